// The short texts that the page has written since a step began. One may be a message, though nothing marks it as one.

import { scan } from '../dom/scan.js';
import { is, isElement, parentOf, rawText } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { Phrase, tidy } from '../dom/words.js';
import { step } from './state.js';

/** Longer than any step's proof. */
const WATCH_MS = 130_000;
/** A message comes with little else. More text, or a field, is a redrawn region, which may only have carried the old one along. */
const FIELDS = 'input,select,textarea';
const LONGEST_MESSAGE = 300;
const MOST_OTHER_CHARACTERS = 120;
const MOST_WRITTEN = 30;
/** A page that changes this much at once is drawing a view. */
const MOST_RECORDS = 200;

/** @param {Node} node */
const hasField = (node) => isElement(node) && (is(node, FIELDS) || node.querySelector(FIELDS) !== null);

/** @param {Node} node */
const shortText = (node) => (rawText(node).length > 4 * LONGEST_MESSAGE ? '' : tidy(rawText(node)));

export class Writing {
  /** @type {Set<Node>} */
  nodes = new Set();
  /** What the page took away. It is nothing new if it comes back. @type {Set<string>} */
  removed = new Set();
  until = performance.now() + WATCH_MS;
  watcher = new MutationObserver((records) =>
    performance.now() > this.until ? this.watcher.disconnect() : this.note(records),
  );

  /** @param {MutationRecord[]} all */
  note(all) {
    const records = all.slice(-MOST_RECORDS);
    const redrawn = new Set(
      records.filter(({ addedNodes }) => [...addedNodes].some(hasField)).map(({ target }) => target),
    );
    for (const { type, target, addedNodes, removedNodes, oldValue } of records) {
      if (redrawn.has(target) || addedNodes.length + removedNodes.length > MOST_RECORDS) continue;
      for (const node of type === 'characterData' ? [target] : removedNodes)
        if (!this.nodes.has(node) && this.removed.size < MOST_RECORDS)
          this.removed.add(oldValue === null ? shortText(node) : tidy(oldValue));
      for (const node of type === 'characterData' ? [target] : addedNodes) {
        const { length } = shortText(node);
        if (length && length <= LONGEST_MESSAGE) this.nodes.add(node);
      }
    }
    for (const node of [...this.nodes].slice(0, -MOST_WRITTEN)) this.nodes.delete(node);
  }

  /** Those that show now, each with the element that it is or lies in. */
  shown() {
    this.note(this.watcher.takeRecords());
    return [...this.nodes].flatMap((node) => {
      const el = isElement(node) ? node : parentOf(node);
      return node.isConnected && el && isVisible(el) ? [{ node, el, isNew: !this.removed.has(shortText(node)) }] : [];
    });
  }
}

/** Forgets what has been written so far. */
export function watchWriting() {
  step.writing?.watcher.disconnect();
  step.writing = new Writing();
  for (const root of scan().roots)
    step.writing.watcher.observe(root, { subtree: true, childList: true, characterDataOldValue: true });
}

/** Whether the page has written this text again, where the last row's was still showing. @param {string | undefined} text @param {(el: Element) => boolean} isInPlace */
export function isRewritten(text, isInPlace) {
  if (!text || !step.writing) return false;
  const phrase = new Phrase(text);
  /** @param {string} words */
  const saysIt = (words) => words.length <= text.length + MOST_OTHER_CHARACTERS && phrase.isIn(words);
  return step.writing.shown().some(({ node, el }) => saysIt(shortText(node)) && isInPlace(el));
}
