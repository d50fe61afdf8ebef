// Whether the page has written a message again, where the last row's was still showing.

import { scan } from '../dom/scan.js';
import { is, isElement, parentOf, rawText } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { Phrase } from '../dom/words.js';
import { step } from './state.js';

/** Longer than any step's proof. */
const WATCH_MS = 130_000;
/** A message comes with little else. More text, or a field, is a redrawn region, which may only have carried the old one along. */
const FIELDS = 'input,select,textarea';
const MOST_OTHER_CHARACTERS = 120;

/** @param {Node} node */
const hasField = (node) => isElement(node) && (is(node, FIELDS) || node.querySelector(FIELDS) !== null);

/** The nodes that say the text and little else. @param {MutationRecord[]} records @param {string} text */
function writtenIn(records, text) {
  const phrase = new Phrase(text);
  const redrawn = new Set(
    records.filter(({ addedNodes }) => [...addedNodes].some(hasField)).map(({ target }) => target),
  );
  return records
    .filter(({ target }) => !redrawn.has(target))
    .flatMap(({ type, target, addedNodes }) => (type === 'characterData' ? [target] : [...addedNodes]))
    .filter((node) => {
      const words = rawText(node).replace(/\s+/g, ' ');
      return words.length <= text.length + MOST_OTHER_CHARACTERS && phrase.isIn(words);
    });
}

/** Forgets what has been written so far. @param {string} text */
export function watchFor(text) {
  step.rewriting?.watcher.disconnect();
  const until = performance.now() + WATCH_MS;
  /** @type {Node[]} */
  const written = [];
  const watcher = new MutationObserver((records) =>
    performance.now() > until ? watcher.disconnect() : written.push(...writtenIn(records, text)),
  );
  step.rewriting = { text, watcher, written };
  for (const root of scan().roots) watcher.observe(root, { subtree: true, childList: true, characterData: true });
}

/** @param {string | undefined} text @param {(el: Element) => boolean} isInPlace */
export function isRewritten(text, isInPlace) {
  const { rewriting } = step;
  if (!rewriting || rewriting.text !== text) return false;
  rewriting.written.push(...writtenIn(rewriting.watcher.takeRecords(), text));
  return rewriting.written.some((node) => {
    const el = isElement(node) ? node : parentOf(node);
    return node.isConnected && el !== null && isVisible(el) && isInPlace(el);
  });
}
