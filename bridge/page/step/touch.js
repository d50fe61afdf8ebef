// Hearing that the person has taken up the page, while a step only waits.

/** Resolves at the next real press of a pointer or a key. @returns {Promise<void>} */
export function nextTouch() {
  const heard = new AbortController();
  return new Promise((resolve) => {
    /** @param {Event} event */
    const hear = (event) => {
      if (!event.isTrusted) return;
      heard.abort();
      resolve();
    };
    for (const type of ['pointerdown', 'keydown'])
      addEventListener(type, hear, { capture: true, signal: heard.signal });
  });
}
