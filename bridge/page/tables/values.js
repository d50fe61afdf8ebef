// What a person reads in one cell or field of a record.

import { mask, typedText } from '../control/privacy.js';
import { iconText, standIn } from '../dom/cells.js';
import { checkedOf, isCheckable, isInput, roleOf } from '../dom/roles.js';
import { cellText, textOf } from '../dom/text.js';
import { attr, is, isElement, parentOf, rawText, styleOf } from '../dom/tree.js';
import { tidy } from '../dom/words.js';

/** @type {Record<string, string>} */
const TICKS = { true: 'checked', mixed: 'mixed' };

/** A box is often transparent, under a picture of one. @param {Element} el */
const tickOf = (el) =>
  el.hasAttributes() && isCheckable(el) && el.checkVisibility() ? (TICKS[checkedOf(el)] ?? '') : undefined;

/** @param {Element} el */
const isTooltip = (el) => attr(el, 'role') === 'tooltip';

/** @type {import('../dom/text.js').Reading} */
const AS_VALUE = { fields: typedText, instead: tickOf, skip: isTooltip, ahead: true };

/** An icon that does something, such as copy the value beside it. @param {Element} el */
function isTool(el) {
  if (roleOf(el) === 'button' && /^(\w+_)?copy$/i.test(textOf(el))) return true;
  const label = iconText(el);
  if (!(label || roleOf(el) === 'button') || isInput(el) || is(el, 'input') || textOf(el)) return false;
  const isPointed = styleOf(el).cursor === 'pointer' && styleOf(parentOf(el) ?? el).cursor !== 'pointer';
  return roleOf(el) === 'button' || /^(click to )?copy\b/i.test(label) || (isPointed && !is(el, 'a[href]'));
}

/** @param {Node} node */
const mayHaveTools = (node) =>
  isElement(node) && node.querySelector('button,[role=button],svg,img,[title],[aria-label]') !== null;

/** @type {import('../dom/text.js').Reading} */
const WITHOUT_TOOLS = { ...AS_VALUE, skip: (el) => isTooltip(el) || isTool(el) };

/** Where the link in or around a value leads. @param {Node[]} nodes */
export function addressIn(nodes) {
  const links = nodes.filter(isElement).flatMap((el) => el.closest('a[href]') ?? [...el.querySelectorAll('a[href]')]);
  const leading = links.filter((link) => link.checkVisibility() && !/^\s*(#?$|javascript:)/i.test(attr(link, 'href')));
  const link = leading.find((each) => rawText(each).trim()) ?? leading[0];
  return link instanceof HTMLAnchorElement ? masked(link.href) : '';
}

/** A sensitive value is known in its tidy form, so spacing must not hide one. @param {string} text */
export function masked(text) {
  const hidden = mask(text);
  const flat = tidy(hidden);
  return mask(flat) === flat ? hidden : mask(flat);
}

/** @param {Node[]} nodes */
export function valueIn(nodes) {
  const [first] = nodes;
  const text = (nodes.some(mayHaveTools) && cellText(nodes, WITHOUT_TOOLS)) || cellText(nodes, AS_VALUE);
  if (text || !isElement(first) || is(first, 'input,select,textarea') || tickOf(first) !== undefined)
    return masked(text);
  return first.checkVisibility({ visibilityProperty: true }) ? masked(standIn(first)) : '';
}
