// What an approval rests on besides which control it is: the step's `within` and `nth`, the very strings that
// the question showed, where it leads, and what its form would send.

import { checkedOf, isCheckable, roleOf } from '../dom/roles.js';
import { attr, childrenOf, closest, focused, is, isElement, isText, parentOf } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { hasWords, Phrase } from '../dom/words.js';
import { shownValue } from '../hands/fields.js';
import { hasJumped, timeless } from './clocks.js';
import { surfaceOf } from './controls.js';
import { elementOf, idOf } from './ids.js';
import { countedTwins } from './matching.js';
import { narrow } from './narrowing.js';
import { publish } from './privacy.js';
import { allSaidAround, isPressed, ownRecordOf, shownAround, stakesOf, tickedBeside } from './stakes.js';
import { answeringTo } from './surroundings.js';
import { standingOf } from './twins.js';

/** A digest may be of a password, so it differs from document to document. */
const [salt] = crypto.getRandomValues(new Int32Array(1));

/** @param {string} text */
function digest(text) {
  let sum = salt;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 16777619) ^ (sum >>> 15);
  return sum;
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

/** @param {Node} node @returns {Text[]} */
function textNodesIn(node) {
  if (isElement(node)) return childrenOf(node).flatMap(textNodesIn);
  return isText(node) && node.data.trim() ? [node] : [];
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
    shown: query.use === 'point' ? { ...shownAround(el, false), heading: '' } : shownAround(el, presses),
    shownAt: Date.now(),
    address: addressOf(el),
  };
  if (use === 'press' || (presses && roleOf(el) === 'button')) {
    if (elementOf(filling) === focused()) terms.filling = filling;
    terms.values = valuesAround(el, elementOf(terms.filling ?? 0));
  }
  if (presses && !is(el, ':hover')) terms.unhovered = textNodesIn(el).map(({ data }) => publish(data, 80));
  return terms;
}

/** Gives a found control its terms, and what a question is to say of them. @param {Element} el @param {Query} query @param {Control} control */
export function bind(el, query, control) {
  if (!control.handle.bound) return;
  const terms = termsOf(el, query, control);
  control.handle.bound.terms = terms;
  if (query.use === 'point') return;
  control.stakes = stakesOf(el, control.role, query);
  if (isPressed(query)) terms.ticked = control.stakes.ticked;
}

/**
 * If the pointer has come since and the control's own words still stand, the texts around it that are now hidden:
 * a row may trade one detail for another. Otherwise null.
 * @param {Element} el @param {Terms | undefined} terms
 */
export function hiddenByHover(el, terms) {
  if (!terms?.unhovered || !is(el, ':hover')) return null;
  const own = textNodesIn(el).map(({ data }) => publish(data, 80));
  if (!terms.unhovered.every((text) => own.includes(text))) return null;
  return (ownRecordOf(el)?.nodes ?? [])
    .flatMap(textNodesIn)
    .filter((node) => !isVisible(parentOf(node) ?? el))
    .map(({ data }) => publish(data, 80));
}

/** Whether all that was said still is. More may be added, under the pointer even to the same line. @param {string[]} said @param {string[]} now @param {string[] | null} hidden by hover */
export function stillSaid(said, now, hidden) {
  const lines = now.map(timeless);
  /** @param {string} text */
  const partsOf = (text) =>
    (hidden ?? [])
      .map(timeless)
      .filter(hasWords)
      .reduce(
        (parts, gone) => parts.flatMap((part) => (new Phrase(gone, 'row').isIn(part) ? part.split(gone) : part)),
        [text],
      );
  /** @param {string} part */
  const isOnALine = (part) => !hasWords(part) || lines.some((line) => new Phrase(part, 'row').isIn(line));
  return said
    .map(timeless)
    .every((text) => !text || lines.includes(text) || (hidden !== null && partsOf(text).every(isOnALine)));
}

/** @param {Element} el @param {Terms} terms @returns {string} which of them no longer holds, or "" */
export function brokenTerm(el, terms) {
  const { query, standing, shown } = terms;
  const hidden = hiddenByHover(el, terms);
  const { within } = query;
  if (
    within &&
    !narrow([el], within, { broadly: true }).length &&
    !answeringTo([el], within).length &&
    !hidden?.includes(within)
  )
    return 'it no longer lies where within said';
  // Under the pointer it may have another name, and so no twins.
  if (standing && !hidden && placeOf(el, query) !== standing) return 'its place among its twins has changed';
  const now = allSaidAround(el);
  if (!stillSaid(shown.row, now.row, hidden)) return 'what its row says has changed';
  if (!stillSaid([shown.heading], [now.heading], hidden) || !stillSaid(shown.dialog, now.dialog, hidden))
    return 'its heading or what its dialog says has changed';
  const [said, says] = [shown, now].map(({ heading, dialog, row }) => [heading, ...dialog, ...row]);
  if (hasJumped(said, [...says, ...(hidden ?? [])], (Date.now() - terms.shownAt) / 1000))
    return 'a time that was shown with it has changed';
  if (terms.ticked !== undefined && tickedBeside(el) !== terms.ticked) return 'the number of ticked rows has changed';
  if (addressOf(el) !== terms.address) return 'the address that it leads to has changed';
  if (terms.values !== undefined && valuesAround(el, elementOf(terms.filling ?? 0)) !== terms.values)
    return 'a field of its form has changed';
  return '';
}
