// What a person reads in one cell or field of a record.

import { mask, typedText } from '../control/privacy.js';
import { standIn } from '../dom/cells.js';
import { checkedOf, isCheckable, isField } from '../dom/roles.js';
import { cellText, textOf } from '../dom/text.js';
import { attr, is, isElement } from '../dom/tree.js';
import { tidy } from '../dom/words.js';

const ARROWS = /^[\s\u2191-\u2195\u21c5\u25b2-\u25bf]+|[\s\u2191-\u2195\u21c5\u25b2-\u25bf]+$/g;

/** @type {Record<string, string>} */
const TICKS = { true: 'checked', mixed: 'mixed' };

/** A box is often transparent, under a picture of one. @param {Element} el */
const tickOf = (el) =>
  el.hasAttributes() && isCheckable(el) && el.checkVisibility() ? (TICKS[checkedOf(el)] ?? '') : undefined;

/** @param {Element} el */
const isTooltip = (el) => attr(el, 'role') === 'tooltip';

/** @type {import('../dom/text.js').Reading} */
const AS_VALUE = { fields: typedText, instead: tickOf, skip: isTooltip, ahead: true };

/** A sensitive value is known in its tidy form, so spacing must not hide one. @param {string} text */
export function masked(text) {
  const hidden = mask(text);
  const flat = tidy(hidden);
  return mask(flat) === flat ? hidden : mask(flat);
}

/** @param {Node[]} nodes */
export function valueIn(nodes) {
  const [first] = nodes;
  const text = cellText(nodes, AS_VALUE);
  if (text || !isElement(first) || is(first, 'input,select,textarea') || tickOf(first) !== undefined)
    return masked(text);
  return first.checkVisibility({ visibilityProperty: true }) ? masked(standIn(first)) : '';
}

/** A column's title, without its filter and the marks of sorting. @param {Element} cell */
export function titleIn(cell) {
  const words = textOf(cell, { skip: (el) => isField(el) || isTooltip(el) }).replace(ARROWS, '');
  return masked(words || (cell.querySelector('input,select,[role=checkbox]') ? '' : valueIn([cell])));
}
