// Runs in every new document before the page's own scripts, so that the input
// guard hears each event first and a password field is known as one even if it
// is revealed before anyone looks. It reads nothing from the page.

if (!globalThis.early) {
  const pointer = 'pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu drop';
  const types = `${pointer} keydown keypress keyup beforeinput textInput blur`.split(' ');
  /** @param {Event} event */
  const relay = (event) => early.guard?.(event);
  globalThis.early = {
    guard: null,
    passwords: new WeakSet(),
    listen(on) {
      for (const type of types) on.addEventListener(type, relay, true);
    },
  };
  early.listen(window);
  new MutationObserver((records) => {
    for (const record of records) if (record.oldValue?.toLowerCase() === 'password') early.passwords.add(record.target);
  }).observe(document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
}
