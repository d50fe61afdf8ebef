// Telling rows, cards and groups from the rest of a page's structure.

import { CONTROLS, DIALOGS, roleOf } from '../dom/roles.js';
import { linesOf, textOf } from '../dom/text.js';
import { attr, is, perCall } from '../dom/tree.js';
import { tidy } from '../dom/words.js';

export const ROWS = 'tr,li,article,[role=row],[role=listitem],[role=article],[role=treeitem]';
export const GROUPS = `${DIALOGS},fieldset,form,section,details,nav,aside,table,[role=group],[role=radiogroup],[role=region],[role=form],[role=tabpanel],[role=toolbar],[role=menu],[role=grid],[role=alert],[role=status]`;
export const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading]';
export const CELLS = 'td,th,tbody,thead,label,[role=cell],[role=gridcell]';

/** @param {Element} el */
export const levelOf = (el) => +attr(el, 'aria-level') || +el.localName[1] || 2;

/** @param {Element} el */
export const hasControls = (el) =>
  el.querySelector(`${CONTROLS},[onclick],[tabindex]`) !== null ||
  [...el.querySelectorAll('*')].some((inner) => inner.shadowRoot) ||
  el.shadowRoot !== null;

/** @param {Element} el */
export const isButton = (el) => roleOf(el) === 'button';

/** Has both a control and text of its own. */
export const isUnit = perCall(
  (/** @type {Element} */ el) => hasControls(el) && linesOf([el], { skip: isButton, limit: 1 }).length > 0,
);

/** Without those by which rows of one template differ. @param {Element} el */
const classesOf = (el) =>
  attr(el, 'class')
    .split(' ')
    .filter((name) => name && !/^(odd|even|active|current|selected)$/.test(name));

/** Neighbours made from the same template. @param {Element} el */
export function peersOf(el) {
  if (is(el, CELLS) || roleOf(el)) return [];
  const own = classesOf(el);
  /** @param {Element} peer */
  const isAlike = (peer) => {
    const other = classesOf(peer);
    const shared = own.filter((name) => other.includes(name)).length;
    const [fewer, more] = [Math.min(own.length, other.length), Math.max(own.length, other.length)];
    return other[0] === own[0] || (shared > 0 && (shared === fewer || shared * 2 > more));
  };
  const before = el.previousElementSibling;
  const after = el.nextElementSibling;
  const near = [before, after, before?.previousElementSibling, after?.nextElementSibling];
  return /** @type {Element[]} */ (near.filter((peer) => peer?.localName === el.localName && isAlike(peer)));
}

/** One of a list of like things, by its markup or by its likeness to a neighbour. */
export const isRow = perCall((/** @type {Element} */ el) => is(el, ROWS) || (peersOf(el).some(isUnit) && isUnit(el)));

/** @param {Element} el */
export function titleOf(el) {
  const references = el.ariaLabelledByElements;
  if (references?.length) return textOf([...references]);
  return tidy(attr(el, 'aria-label') || (el.localName === 'iframe' ? attr(el, 'title') || attr(el, 'name') : ''));
}
