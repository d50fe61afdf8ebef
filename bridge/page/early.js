// Runs in every new document before the page's own scripts, so that the input
// guard hears each event first and a password field is known as one even if it
// is revealed before anyone looks. It reads nothing from the page.

if (!globalThis.early) {
  const pointer = 'pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu drop';
  const types = `${pointer} keydown keypress keyup beforeinput textInput blur`.split(' ');
  /** @param {Event} event */
  const relay = (event) => {
    early.wasUsed ||= event.isTrusted && (event.type === 'pointerdown' || event.type === 'beforeinput');
    early.guard?.(event);
  };
  /** The keys whose press the page has not seen. */
  const kept = new Set();
  /** Keeps keys that were meant for another window from what the agent has focused. @param {Event} event */
  const holdKeys = (event) => {
    if (!globalThis.keysHeld || !event.isTrusted || early.awaits(event.type)) return;
    const { type, key, code, ctrlKey, metaKey } = /** @type {KeyboardEvent} */ (event);
    const toAddressBar = type === 'keydown' && (key === 'F6' || (key === 'l' && (ctrlKey || metaKey)));
    if (type === 'pointerdown' || toAddressBar) {
      globalThis.keysHeld = false;
    } else if (type === 'keyup' ? kept.delete(code) : !/^(Shift|Control|Alt|Meta)$/.test(key) && kept.add(code)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  globalThis.early = {
    guard: null,
    wasUsed: false,
    awaits: () => false,
    passwords: new WeakSet(),
    listen(on) {
      if (on === window)
        for (const type of ['pointerdown', 'keydown', 'keyup']) on.addEventListener(type, holdKeys, true);
      for (const type of types) on.addEventListener(type, relay, true);
    },
  };
  early.listen(window);
  new MutationObserver((records) => {
    for (const record of records) if (record.oldValue?.toLowerCase() === 'password') early.passwords.add(record.target);
  }).observe(document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
}
