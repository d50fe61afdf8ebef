// Labels that come after their fields: under them, or to their right. Any one of them looks like the
// label of the next field, so only the whole box tells: the last field has one, and the first has no other.

import { isCheckable, isInput } from '../dom/roles.js';
import { labelsOf } from '../dom/scan.js';
import { textOf } from '../dom/text.js';
import { boxOfNode, climb, closest, holds, is, isElement, parentOf, perCall } from '../dom/tree.js';
import { RECORDS } from '../outline/kinds.js';
import { isAlike } from '../outline/likeness.js';
import { areInLine, DOWN, isSmall, pair, piecesIfSmall } from './banks.js';

/** @typedef {{ field: Element, label: Node }} Couple */

/** @param {Node} node @param {Node} other */
const areAlike = (node, other) =>
  isElement(node) && isElement(other) ? isAlike(node, other) : node.nodeType === other.nodeType;

/** @param {Element} field */
const needsLabel = (field) =>
  !isCheckable(field) && !labelsOf(field).length && !is(field, '[aria-label],[aria-labelledby],[title],[placeholder]');

/** @param {Node} node @param {Node} other */
function gapBetween(node, other) {
  const [a, b] = [boxOfNode(node), boxOfNode(other)];
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
}

/** Each bank of fields with as many texts after it; none, if any field is left over. @param {Node[]} pieces from the first field on */
function couplesIn(pieces) {
  /** @type {Couple[]} */
  const couples = [];
  for (let start = 0, end = 0; start < pieces.length && isInput(pieces[start]); start = end) {
    while (end < pieces.length && isInput(pieces[end])) end++;
    const bank = pieces.slice(start, end).filter(isElement);
    const labels = pair(bank, pieces.slice(end, end + bank.length)) ?? [];
    couples.push(...labels.map((label, i) => ({ field: bank[i], label })));
    end += bank.length;
  }
  return couples.length === pieces.filter(isInput).length ? couples : [];
}

/** Whether the texts are a set of labels, and not units, or words that join two fields on a line. @param {Couple[]} couples */
const areLabels = (couples) =>
  new Set(couples.map(({ label }) => textOf(label))).size === couples.length &&
  couples.every(
    ({ field, label }) =>
      needsLabel(field) &&
      !textOf(label).endsWith(':') &&
      areAlike(label, couples[0].label) &&
      closest(label, RECORDS) === closest(field, RECORDS) &&
      couples.filter((other) => areInLine(boxOfNode(label), boxOfNode(other.field), DOWN)).length < 2,
  );

/** Above 0 if a text keeps to its own field, below 0 if to the one that comes after it. @param {Couple} couple @param {Node} next */
function leaning({ field, label }, next) {
  const wrapper = climb(field, (el) => holds(el, label));
  if (wrapper && !holds(wrapper, next)) return 1;
  return Math.round(gapBetween(label, next) - gapBetween(label, field));
}

const trailingLabelsIn = perCall((/** @type {Element} */ box) => {
  const pieces = piecesIfSmall(box);
  const first = pieces.findIndex(isInput);
  const couples = first < 0 || isInput(pieces[pieces.length - 1]) ? [] : couplesIn(pieces.slice(first));
  if (couples.length < 2 || !areLabels(couples)) return null;
  const lead = pieces[first - 1] ?? (is(box, RECORDS) ? undefined : piecesIfSmall(box.previousElementSibling).at(-1));
  if (lead && areAlike(lead, couples[0].label)) return null;
  // The words before the first field may be its label in another style, and those after the last a note.
  const next = pieces.slice(pieces.indexOf(couples[0].label)).find(isInput);
  const lean = next ? leaning(couples[0], next) : 1;
  if (lean < 0) return null;
  const isSure = lean > 0 || !lead;
  return new Map(couples.map(({ field, label }) => [field, isSure ? textOf(label).slice(0, 100) : '']));
});

/** Whether a box has several fields and the words before them, or nothing outside it can be theirs. */
const showsItsStart = perCall((/** @type {Element} */ box) => {
  const outer = parentOf(box);
  if (is(box, `body,${RECORDS}`) || !outer || !isSmall(outer)) return true;
  const pieces = piecesIfSmall(box);
  return pieces.filter(isInput).length > 1 && !isInput(pieces[0]);
});

/** @param {Element} field @returns {string | undefined} "" if the labels may as well lead as trail */
export function trailingLabel(field) {
  if (!needsLabel(field)) return undefined;
  const box = climb(parentOf(field), showsItsStart);
  return (box && trailingLabelsIn(box))?.get(field);
}
