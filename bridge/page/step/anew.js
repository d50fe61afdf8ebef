// Whether the page has written a message again, where the last row's was still showing.

import { scan } from '../dom/scan.js';
import { is, isElement, parentOf, rawText } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { Phrase } from '../dom/words.js';

/** Longer than any step's proof. */
const WATCH_MS = 130_000;
/** A message comes with little else. More text, or a field, is a redrawn region, which may only have carried the old one along. */
const FIELDS = 'input,select,textarea';
const MOST_OTHER_CHARACTERS = 120;

/** @type {{text: string, phrase: Phrase, until: number, written: Node[]} | null} */
let watch = null;

/** @param {Node} node */
const hasField = (node) => isElement(node) && (is(node, FIELDS) || node.querySelector(FIELDS) !== null);

/** @param {MutationRecord[]} records */
function note(records) {
  if (!watch || performance.now() > watch.until) {
    watch = null;
    watcher.disconnect();
    return;
  }
  const { text, phrase, written } = watch;
  const redrawn = new Set(
    records.filter(({ addedNodes }) => [...addedNodes].some(hasField)).map(({ target }) => target),
  );
  for (const { type, target, addedNodes } of records) {
    if (redrawn.has(target)) continue;
    for (const node of type === 'characterData' ? [target] : addedNodes) {
      const words = rawText(node).replace(/\s+/g, ' ');
      if (words.length <= text.length + MOST_OTHER_CHARACTERS && phrase.isIn(words)) written.push(node);
    }
  }
}

const watcher = new MutationObserver(note);

/** Forgets what has been written so far. @param {string} text */
export function watchFor(text) {
  watcher.disconnect();
  watch = { text, phrase: new Phrase(text), until: performance.now() + WATCH_MS, written: [] };
  for (const root of scan().roots) watcher.observe(root, { subtree: true, childList: true, characterData: true });
}

/** @param {string | undefined} text @param {(el: Element) => boolean} isInPlace */
export function isRewritten(text, isInPlace) {
  note(watcher.takeRecords());
  if (!watch || watch.text !== text) return false;
  return watch.written.some((node) => {
    const el = isElement(node) ? node : parentOf(node);
    return node.isConnected && el !== null && isVisible(el) && isInPlace(el);
  });
}
