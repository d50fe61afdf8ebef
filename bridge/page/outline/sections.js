// The recogniser of sections: what a heading heads, up to the next one of its rank.

import { DIALOGS } from '../dom/roles.js';
import { perScanOf, scan } from '../dom/scan.js';
import { attr, boxOf, childrenOf, is, isElement, parentOf, perCall, rawText } from '../dom/tree.js';
import { hasWords, tidy } from '../dom/words.js';
import { GROUPS, HEADINGS, LISTS, RECORDS } from './kinds.js';
import { hasControls } from './likeness.js';

/** A heading inside one of these says nothing about what follows it. */
const CLOSED = `body,main,td,${DIALOGS},${RECORDS},${GROUPS},${LISTS}`;
const MARKS = `${HEADINGS},th:only-child,th[colspan]`;
/** A title bar adds no more characters, and pixels of height, to its heading. */
const LONGEST_BAR = 80;
const TALLEST_BAR = 60;

/**
 * A child that is, or holds, a heading.
 * @typedef {object} Opener
 * @property {Element} child
 * @property {Element} heading the first of the highest rank
 * @property {number} level
 * @property {boolean} closed it ends the section before it, and opens none
 * @property {boolean} [rivalled] a sibling has a heading of its rank or higher
 * @property {Opener} [outer] the nearest of a higher rank before it
 * @property {Opener} [next] the one that ends its section
 */

/** A table's row of one title, such as "Overdue". @param {Element} row */
export const isDivider = (row) =>
  row instanceof HTMLTableRowElement &&
  [...row.cells].every((cell) => cell.localName === 'th') &&
  [...row.cells].filter((cell) => hasWords(rawText(cell))).length === 1 &&
  !hasControls(row);

/** @param {Element} heading */
export const levelOf = (heading) =>
  is(heading, 'tr') ? 7 : +attr(heading, 'aria-level') || +heading.localName[1] || 2;

/** @param {Element} el */
const isHeading = (el) =>
  is(el, HEADINGS) || (el.localName === 'tr' && el.querySelector(':scope>td') === null && isDivider(el));

/** Rules out most elements cheaply, but cannot see into shadow roots. @param {Element} el */
const mayHoldHeadings = (el) => scan().roots.length > 1 || el.querySelector(MARKS) !== null;

/** The children of an element that are or hold headings. @type {(parent: Element) => Opener[]} */
const openersIn = perScanOf((parent) => {
  if (!mayHoldHeadings(parent)) return [];
  return childrenOf(parent)
    .filter(isElement)
    .flatMap((child) => {
      if (isHeading(child))
        return child.checkVisibility() ? [{ child, heading: child, level: levelOf(child), closed: false }] : [];
      const [top, rival] = topOpenersIn(child);
      if (!top) return [];
      return [
        { child, heading: top.heading, level: top.level, closed: top.closed || Boolean(rival) || is(child, CLOSED) },
      ];
    });
});

/** Those of the highest rank. @param {Element} el */
function topOpenersIn(el) {
  const openers = openersIn(el);
  const level = openers.reduce((top, opener) => Math.min(top, opener.level), Infinity);
  return openers.filter((opener) => opener.level === level);
}

/** The last opener at or before each child, with the openers linked to one another. */
const layoutOf = perCall((/** @type {Element} */ parent) => {
  /** @type {Map<Node, Opener>} */
  const under = new Map();
  if (openersIn(parent).every(({ closed }) => closed)) return under;
  const openers = new Map(openersIn(parent).map((opener) => [opener.child, opener]));
  /** @type {Opener | undefined} */
  let open;
  for (const child of childrenOf(parent)) {
    const opener = openers.get(/** @type {Element} */ (child));
    if (opener) {
      opener.rivalled = open !== undefined && (open.level <= opener.level || open.outer !== undefined);
      for (; open && open.level >= opener.level; open = open.outer) {
        open.next = opener;
        open.rivalled = true;
      }
      opener.outer = open;
      open = opener;
    }
    if (open) under.set(child, open);
  }
  return under;
});

/** Whether an opener heads its later siblings too, rather than being a card by itself. @param {Opener} opener */
function reachesOn({ child, heading, rivalled }) {
  if (child === heading || !hasControls(child)) return true;
  if (rivalled || child.querySelector('table,textarea,select')) return false;
  const isShort = tidy(rawText(child)).length - tidy(rawText(heading)).length < LONGEST_BAR;
  return isShort && boxOf(child).height < boxOf(heading).height + TALLEST_BAR;
}

const sectionOf = perCall((/** @type {Opener} */ opener) => {
  const { child, heading, next } = opener;
  /** @type {Part} */
  const section = {
    kind: 'section',
    heading,
    get nodes() {
      if (!reachesOn(opener)) return [child];
      const siblings = childrenOf(parentOf(child) ?? child);
      return siblings.slice(siblings.indexOf(child), next && siblings.indexOf(next.child));
    },
  };
  return section;
});

/** The sections among parent's children that child lies in, innermost first. @param {Node} child @param {Element} parent */
export function* sectionsAround(child, parent) {
  for (let opener = layoutOf(parent).get(child); opener; opener = opener.outer)
    if (!opener.closed && (opener.child === child || reachesOn(opener))) yield sectionOf(opener);
}

/** The one heading that outranks all others inside el, if there is one. @param {Element} el */
export function topHeadingIn(el) {
  const top = topOpenersIn(el);
  return top.length === 1 && !top[0].closed ? top[0].heading : null;
}
