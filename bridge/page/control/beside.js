// The words on a button's own line, which say what it is for where no record does.

import { isInput, roleOf } from '../dom/roles.js';
import { linesOf } from '../dom/text.js';
import { boxOf, boxOfNode, is, isElement, parentOf, perCall, rawText } from '../dom/tree.js';
import { hasWords } from '../dom/words.js';
import { MESSAGES } from '../outline/kinds.js';

/** How many nodes on each side are measured. */
const NEAR = 6;
/** How many wrappers a button may have within its line. */
const DEEPEST = 4;
/** What is taller than this, in pixels, is another column of the page. */
const TALLEST = 120;

/** @param {Element} el */
const isSpokenFor = (el) => roleOf(el) !== '' || is(el, `label,[role=tooltip],${MESSAGES}`);

/** A node's first words that are no control's. A price or a count is none. */
const wordsIn = perCall(
  (/** @type {Node} */ node) =>
    linesOf([node], { skip: isSpokenFor, cells: true, limit: 3 }).find(({ text }) => /\p{L}/u.test(text))?.text ?? '',
);

/** The siblings on one side that share a line with a box. @param {Node} node @param {'previousSibling' | 'nextSibling'} side @param {Box} line */
function siblingsOn(node, side, line) {
  const siblings = [];
  for (let next = node[side], steps = 0; next && steps < NEAR; next = next[side], steps++) {
    if (!isElement(next) && !hasWords(rawText(next))) continue;
    const { top, bottom, height } = boxOfNode(next);
    if (top < line.bottom - 1 && bottom > line.top + 1 && height <= TALLEST) siblings.push(next);
    else if (height) break;
  }
  return siblings;
}

/** Those words, and the box that has both them and the button. @param {Element} el */
export function wordsBeside(el) {
  const line = boxOf(el);
  let box = isInput(el) ? null : parentOf(el);
  for (let branch = el, up = 0; box && up < DEEPEST; branch = box, box = parentOf(box), up++) {
    const near = [...siblingsOn(branch, 'previousSibling', line), ...siblingsOn(branch, 'nextSibling', line)];
    const words = near.map(wordsIn).filter(Boolean);
    if (words.length) return { box, words };
  }
  return { box: null, words: [] };
}
