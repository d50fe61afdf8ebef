// Fields that follow one another with no words between them, whose labels stand together elsewhere:
// on the line above, in the column beside them, or at the head of their list. Only their places pair them.

import { isInput, roleOf } from '../dom/roles.js';
import { textOf } from '../dom/text.js';
import { boxOf, boxOfNode, childrenOf, climb, is, isElement, isText, parentOf, perCall } from '../dom/tree.js';
import { hasArea } from '../dom/visible.js';
import { hasWords } from '../dom/words.js';

/** A box with more elements than this is not taken apart. */
const MOST_ELEMENTS = 300;

/** The fields and texts in a node, in order. A text is the largest element that has nothing else. @type {(node: Node) => Node[]} */
const piecesOf = perCall((node) => {
  if (!isElement(node)) return isText(node) && hasWords(node.data) ? [node] : [];
  if (roleOf(node)) return isInput(node) && hasArea(node) ? [node] : [];
  const pieces = childrenOf(node).flatMap(piecesOf);
  if (!pieces.length || pieces.some(isInput)) return pieces;
  if (pieces.length > 1 && !pieces.some(isText)) return pieces;
  return hasWords(textOf(node)) ? [node] : [];
});

export const isSmall = perCall((/** @type {Element} */ el) => el.querySelectorAll('*').length <= MOST_ELEMENTS);

/** @param {Element | null | undefined} el */
export const piecesIfSmall = (el) => (el && isSmall(el) ? piecesOf(el) : []);

/** @typedef {['left' | 'top', 'right' | 'bottom']} Axis */
/** @type {Axis} */
export const DOWN = ['top', 'bottom'];
/** @type {Axis[]} */
export const AXES = [['left', 'right'], DOWN];

/** Whether most of the shorter lies along the longer. @param {Box} a @param {Box} b @param {Axis} axis */
export const areInLine = (a, b, [from, to]) =>
  2 * (Math.min(a[to], b[to]) - Math.max(a[from], b[from])) > Math.min(a[to] - a[from], b[to] - b[from]);

/** A text for each field, if each is in line with exactly one, and no two with the same. @param {Element[]} bank @param {Node[]} pieces */
export function pair(bank, pieces) {
  const texts = pieces.some(isInput) ? [] : pieces;
  return AXES.map((axis) => bank.map((field) => texts.filter((text) => areInLine(boxOfNode(text), boxOf(field), axis))))
    .find((found) => found.every(({ length }) => length === 1) && new Set(found.flat()).size === bank.length)
    ?.flat();
}

const labelsIn = perCall((/** @type {Element} */ box) => {
  /** @type {Map<Element, Node>} */
  const labels = new Map();
  const before = piecesIfSmall(box.previousElementSibling);
  const pieces = [...before, ...piecesIfSmall(box)];
  const head = parentOf(box)?.firstElementChild;
  for (let start = before.length, end = start; start < pieces.length; start = ++end) {
    while (end < pieces.length && isInput(pieces[end])) end++;
    const bank = pieces.slice(start, end).filter(isElement);
    if (bank.length < 2) continue;
    const texts =
      pair(bank, pieces.slice(Math.max(0, start - bank.length), start)) ?? pair(bank, piecesIfSmall(head)) ?? [];
    for (const [i, text] of texts.entries()) labels.set(bank[i], text);
  }
  return labels;
});

/** @param {Element} field */
export function labelInLine(field) {
  const box = climb(parentOf(field), (el) => !isSmall(el) || piecesOf(el).length > 1);
  const label = box && labelsIn(box).get(field);
  // A label that is tied to a field is that field's alone.
  return label && !(isElement(label) && is(label, 'label[for],:has(label[for])')) ? textOf(label).slice(0, 100) : '';
}
