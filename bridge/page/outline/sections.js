// The recogniser of sections: what a heading heads, up to the next one of its rank.

import { DIALOGS } from '../dom/roles.js';
import { perScan, queryAll } from '../dom/scan.js';
import { attr, childrenOf, is, parentOf, perCall, rawText } from '../dom/tree.js';
import { hasWords, tidy } from '../dom/words.js';
import { GROUPS, HEADINGS, LISTS, RECORDS } from './kinds.js';
import { hasControls } from './likeness.js';

/** A heading inside one of these says nothing about what follows it. */
const CLOSED = `body,main,td,${DIALOGS},${RECORDS},${GROUPS},${LISTS}`;
/** A box with no more text than this beside its heading is a title bar. */
const LONGEST_BAR = 80;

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
const levelOf = (heading) => (is(heading, 'tr') ? 7 : +attr(heading, 'aria-level') || +heading.localName[1] || 2);

/** For each element with headings inside it, the children that hold them. */
const openersByParent = perScan(() => {
  /** @type {Map<Element, Map<Element, Opener>>} */
  const index = new Map();
  const dividers = queryAll('th:only-child,th[colspan]').flatMap((cell) => cell.parentElement ?? []);
  for (const heading of [...queryAll(HEADINGS), ...new Set(dividers.filter(isDivider))]) {
    if (!heading.checkVisibility()) continue;
    const level = levelOf(heading);
    let closed = false;
    for (let child = heading, parent = parentOf(child); parent; child = parent, parent = parentOf(child)) {
      const openers = index.get(parent) ?? new Map();
      index.set(parent, openers);
      const known = openers.get(child);
      if (known && (known.level < level || (known.level === level && known.closed))) break;
      closed ||= known?.level === level;
      openers.set(child, { child, heading, level, closed });
      closed ||= is(parent, CLOSED);
    }
  }
  return index;
});

/** The last opener at or before each child, with the openers linked to one another. */
const layoutOf = perCall((/** @type {Element} */ parent) => {
  /** @type {Map<Node, Opener>} */
  const under = new Map();
  const openers = openersByParent().get(parent);
  if (!openers || openers.values().every(({ closed }) => closed)) return under;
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
  return !rivalled && tidy(rawText(child)).length - tidy(rawText(heading)).length < LONGEST_BAR;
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
  const openers = [...(openersByParent().get(el)?.values() ?? [])];
  const level = openers.reduce((top, opener) => Math.min(top, opener.level), Infinity);
  const top = openers.filter((opener) => opener.level === level);
  return top.length === 1 && !top[0].closed ? top[0].heading : null;
}
