// A code with one box for each character.

import { takesText } from '../dom/roles.js';
import { boxOf, parentOf } from '../dom/tree.js';

/** Fewer boxes, with no limit set, are more likely a date or a size. */
const FEWEST_UNMARKED = 4;

/** @param {Element} el @returns {el is HTMLInputElement} */
const isBox = (el) =>
  el instanceof HTMLInputElement &&
  (el.maxLength === 1 || (el.value.length <= 1 && !el.closest('td') && boxOf(el).width <= boxOf(el).height * 1.5));

/** The row of boxes that el begins, or none. @param {Element} el @returns {HTMLInputElement[]} */
export function boxesFrom(el) {
  /** @type {HTMLInputElement[]} */
  let boxes = [];
  // The row may be in groups, with a dash between them.
  for (let around = parentOf(el), up = 0; around && up < 4 && isBox(el); around = parentOf(around), up++) {
    const fields = [...around.querySelectorAll('input')].filter((input) => takesText(input) && boxOf(input).width > 1);
    if (!fields.every((field) => isBox(field) && Math.abs(boxOf(field).top - boxOf(el).top) < boxOf(el).height)) break;
    boxes = fields;
  }
  const marked = boxes.every((box) => box.maxLength === 1);
  return boxes[0] === el && boxes.length >= (marked ? 2 : FEWEST_UNMARKED) ? boxes : [];
}
