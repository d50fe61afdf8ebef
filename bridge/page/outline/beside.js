// The words on a button's own line, which say what it is for where no record does.

import { isCheckable, isField, roleOf } from '../dom/roles.js';
import { linesOf } from '../dom/text.js';
import { boxOf, childrenOf, climb, is, parentOf, perCall } from '../dom/tree.js';
import { MESSAGES } from './kinds.js';

/** How many nodes on each side are measured. */
const NEAR = 6;
/** What is taller than this, in pixels, is another column of the page. */
const TALLEST = 120;

/** @param {Element} el */
const isSpokenFor = (el) => roleOf(el) !== '' || is(el, `label,[role=tooltip],${MESSAGES}`);

/** A node's first words that are no control's. A price or a count is none. */
const wordsIn = perCall(
  (/** @type {Node} */ node) =>
    linesOf([node], { skip: isSpokenFor, cells: true, limit: 3 }).find(({ text }) => /\p{L}/u.test(text))?.text ?? '',
);

const nodesIn = perCall(childrenOf);

/** @param {Node} node @param {Box} line */
function liesOn(node, line) {
  const range = new Range();
  range.selectNode(node);
  const { top, bottom, height } = range.getBoundingClientRect();
  return top < line.bottom - 1 && bottom > line.top + 1 && height <= TALLEST;
}

/** Those words, and the box that has both them and the button. @param {Element} el */
export function wordsBeside(el) {
  const branch = isField(el) || isCheckable(el) ? null : climb(el, (inner) => wordsIn(parentOf(inner) ?? inner));
  const box = branch && parentOf(branch);
  if (!branch || !box) return { box, words: [] };
  const at = nodesIn(box).indexOf(branch);
  const near = nodesIn(box).slice(Math.max(0, at - NEAR), at + NEAR + 1);
  return { box, words: near.filter((node) => wordsIn(node) && liesOn(node, boxOf(el))).map(wordsIn) };
}
