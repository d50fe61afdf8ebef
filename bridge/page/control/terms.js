// What an approval rests on besides which control it is: the step's `within` and `nth`, the amounts in the
// control's record or dialog, where it leads, and what its form would send. Clocks and ages may tick.

import { checkedOf, DIALOGS, isCheckable, roleOf } from '../dom/roles.js';
import { attr, childrenOf, closest, focused, is, isElement, isText, parentOf } from '../dom/tree.js';
import { Phrase, tidy } from '../dom/words.js';
import { shownValue } from '../hands/fields.js';
import { RECORDS } from '../outline/kinds.js';
import { captionOf, partAt } from '../outline/outline.js';
import { surfaceOf } from './controls.js';
import { elementOf, idOf } from './ids.js';
import { countedTwins } from './matching.js';
import { narrow } from './narrowing.js';
import { publish } from './privacy.js';
import { isPressed, ownRecordOf, saidAround, stakesOf, tickedBeside } from './stakes.js';
import { answeringTo, textsBeside } from './surroundings.js';
import { standingOf } from './twins.js';

const AGES =
  /just now|(less than |about )?(\d+|an?|a few) ?\p{L}+( \d+ ?\p{L}+)? ago|(vor|il y a|hace|h\u00e1) \d+ \p{L}+|\d+ ?(\u79d2|\u5206\u949f?|\u6642\u9593|\u5c0f\u65f6)\u524d|\d+:\d\d:\d\d/giu;
const CLOCKS = /\d+:\d\d( ?[ap]m\b)?|(?<![\p{Sc}\d.,] ?)\d+ ?(s|secs?|seconds?|mins?|minutes?)\b/giu;

/** @param {string} text */
export const ageless = (text) => tidy(text.replace(AGES, ' '));

/** @param {string} text */
export const timeless = (text) => tidy(ageless(text).replace(CLOCKS, ' '));

/** A digest may be of a password, so it differs from document to document. */
const [salt] = crypto.getRandomValues(new Int32Array(1));

/** @param {string} text */
function digest(text) {
  let sum = salt;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 16777619) ^ (sum >>> 15);
  return sum;
}

/** What the control's record and dialog say. @param {Element} el @param {boolean} all not only what has a number */
function statedAround(el, all) {
  const record = ownRecordOf(el);
  const dialog = closest(parentOf(el), DIALOGS);
  return [record, dialog && partAt(dialog)].flatMap((part) => {
    if (!part) return [];
    const texts = [captionOf(part), ...textsBeside(part, el)].map((text) => timeless(publish(text, 500)));
    const certain = all && part.el && is(part.el, RECORDS);
    return texts.filter((text, i) => text && (certain || i === 0 || /\p{N}/u.test(text)));
  });
}

/** @param {Element} el */
const formOf = (el) => /** @type {HTMLInputElement} */ (el).form ?? closest(el, 'form');

/** @param {Element} el */
function addressOf(el) {
  const link = closest(el, 'a[href]');
  const form = formOf(el);
  const sent = form ? [attr(form, 'action'), attr(form, 'method'), attr(el, 'formaction'), attr(el, 'formmethod')] : [];
  return digest([link instanceof HTMLAnchorElement ? link.href : '', ...sent].join('\n'));
}

/** What the fields around a button show. @param {Element} el @param {Element} [leftOut] */
function valuesAround(el, leftOut) {
  const form = formOf(el) ?? closest(el, 'dialog,[role$=dialog]');
  const fields = [...(form?.querySelectorAll('input,select,textarea,[contenteditable],[aria-checked]') ?? [])];
  const values = fields
    .filter((field) => field !== leftOut && roleOf(field) !== 'button' && surfaceOf(field))
    .map((field) => (isCheckable(field) ? checkedOf(field) : shownValue(field)));
  return digest(values.filter(Boolean).join('\n'));
}

/** @param {Node} node @returns {string[]} */
function textNodesIn(node) {
  if (isElement(node)) return childrenOf(node).flatMap(textNodesIn);
  return isText(node) && node.data.trim() ? [publish(node.data, 80)] : [];
}

/** @param {Element} el @param {Query} query */
function placeOf(el, query) {
  if (query.nth) {
    const twins = countedTwins(query);
    return `${twins.indexOf(el) + 1}/${twins.length}`;
  }
  const { nth, twins } = standingOf(el);
  return nth ? `${nth}/${twins}` : '';
}

/** The last field that a step set out to fill. Leaving it may reformat it, which filled.js judges. */
let filling = 0;

/** @param {Element} el @param {Query} query @param {Control} control as it is shown @returns {Terms} */
function termsOf(el, query, control) {
  const { use, name, role, within, nth, whole } = query;
  const presses = isPressed(query);
  if (use === 'fill') filling = idOf(el);
  /** @type {Terms} */
  const terms = {
    query: { use, name, role, within, nth, whole },
    standing: control.nth ? `${control.nth}/${control.twins}` : '',
    texts: statedAround(el, presses),
    address: addressOf(el),
  };
  if (use === 'press' || (presses && roleOf(el) === 'button')) {
    if (elementOf(filling) === focused()) terms.filling = filling;
    terms.values = valuesAround(el, elementOf(terms.filling ?? 0));
  }
  if (presses && !is(el, ':hover')) terms.unhovered = textNodesIn(el);
  return terms;
}

/** Gives a found control its terms, and what a question is to say of them. @param {Element} el @param {Query} query @param {Control} control */
export function bind(el, query, control) {
  if (!control.handle.bound) return;
  const terms = termsOf(el, query, control);
  control.handle.bound.terms = terms;
  if (query.use === 'point') return;
  control.stakes = stakesOf(el, control.role, query, (text) => terms.texts.includes(timeless(text)));
  terms.said = saidAround(el, isPressed(query)).map(timeless).filter(Boolean);
  if (isPressed(query)) terms.ticked = control.stakes.ticked;
}

/** Whether the pointer has come since, and the control's own words still stand: it may then show more. @param {Element} el @param {Terms | undefined} terms */
export function isNewlyHovered(el, terms) {
  if (!terms?.unhovered || !is(el, ':hover')) return false;
  const now = textNodesIn(el);
  return terms.unhovered.every((text) => now.includes(text));
}

/** Whether all that was said still is. More may be added, under the pointer even to the same line. @param {string[]} said @param {string[]} now @param {boolean} hovered */
export const stillSaid = (said, now, hovered) =>
  said.every((text) => now.includes(text) || (hovered && now.some((line) => new Phrase(text, 'row').isIn(line))));

/** @param {Element} el @param {Terms} terms @returns {string} which of them no longer holds, or "" */
export function brokenTerm(el, terms) {
  const { query, standing } = terms;
  const hovered = isNewlyHovered(el, terms);
  if (query.within && !answeringTo([el], query.within).length && !narrow([el], query.within, true).length)
    return 'it no longer lies where within said';
  // Under the pointer it may have another name, and so no twins.
  if (standing && !hovered && placeOf(el, query) !== standing) return 'its place among its twins has changed';
  if (terms.texts.length && !stillSaid(terms.texts, statedAround(el, true), hovered))
    return 'what its row or dialog says has changed';
  if (terms.said?.length && !stillSaid(terms.said, saidAround(el, isPressed(query), true).map(timeless), hovered))
    return 'its heading or what its dialog says has changed';
  if (terms.ticked !== undefined && tickedBeside(el) !== terms.ticked) return 'the number of ticked rows has changed';
  if (addressOf(el) !== terms.address) return 'the address that it leads to has changed';
  if (terms.values !== undefined && valuesAround(el, elementOf(terms.filling ?? 0)) !== terms.values)
    return 'a field of its form has changed';
  return '';
}
