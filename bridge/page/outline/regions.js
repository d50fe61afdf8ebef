// The part of the page that `within` names.

import { DIALOGS, roleOf } from '../dom/roles.js';
import { queryAll } from '../dom/scan.js';
import { linesOf, placesShowing, textOf } from '../dom/text.js';
import { attr, childrenOf, climb, closest, holds, is, isElement, isText, parentOf, styleOf } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { fold, hasWords, Phrase, tidy } from '../dom/words.js';
import { isSensitive } from './privacy.js';
import { CELLS, GROUPS, HEADINGS, hasControls, isRow, isUnit, levelOf, peersOf, ROWS, titleOf } from './rows.js';
import { piecesOf, surroundingsOf } from './surroundings.js';
import { gridRowOf, partsOf, underHeader } from './tables.js';

/** Whether text inside el says nothing about what lies outside it. @param {Element} el @param {boolean} forControls */
function isBoundary(el, forControls) {
  const parent = parentOf(el);
  if (is(el, ROWS)) return !forControls || (parent !== null && hasControls(parent));
  if (is(el, GROUPS)) return !forControls || hasControls(el) || is(el, '[role=alert],[role=status]');
  if (isRow(el)) return true;
  if (!forControls)
    return (
      el.childElementCount > 1 && peersOf(el).some((peer) => peer.childElementCount > 1) && !(parent && isRow(parent))
    );
  // A row that has lost its buttons must not borrow those of the next.
  return peersOf(el).some(isUnit) && !(parent && (isRow(parent) || is(parent, DIALOGS)));
}

/** @param {Node} node @param {number} level */
const opensSection = (node, level) =>
  isElement(node) && [node, ...node.querySelectorAll(HEADINGS)].some((el) => is(el, HEADINGS) && levelOf(el) <= level);

/** What a heading heads: up to the next one of its rank. @param {Element} heading @returns {Node[]} */
function sectionOf(heading) {
  const level = levelOf(heading);
  let branch = heading;
  for (let parent = parentOf(branch); parent; branch = parent, parent = parentOf(parent)) {
    const siblings = childrenOf(parent);
    const at = siblings.indexOf(branch);
    const next = siblings.findIndex((node, i) => i > at && opensSection(node, level));
    if (next >= 0 || siblings.some((node, i) => i < at && opensSection(node, level))) {
      return branch !== heading && hasControls(branch) ? [branch] : siblings.slice(at, next < 0 ? undefined : next);
    }
    if (parent === document.body || is(parent, ROWS) || is(parent, GROUPS)) return [parent];
  }
  return [branch];
}

/** The rest of node's line, where a flat layout ends its rows with <br> or <hr>. @param {Node} node @param {boolean} forControls */
function flatRowOf(node, forControls) {
  const parent = parentOf(node);
  const siblings = parent ? childrenOf(parent) : [];
  const ends = (/** @type {Node} */ sibling) => ['BR', 'HR', 'DT'].includes(sibling.nodeName);
  const at = siblings.indexOf(node);
  const start = siblings.findLastIndex((sibling, i) => i <= at && ends(sibling));
  const end = siblings.findIndex((sibling, i) => i > at && ends(sibling));
  const row = siblings.slice(Math.max(start, 0), end < 0 ? undefined : end);
  /** @param {Node} sibling */
  const operable = (sibling) => isElement(sibling) && (roleOf(sibling) !== '' || hasControls(sibling));
  if (start < 0 && end < 0) return parent && isElement(node) ? gridRowOf(node, parent) : null;
  if (row.some(operable) || (!forControls && row[0].nodeName === 'DT')) return row;
  // A line that has lost its button must not borrow that of a line with text of its own.
  const hasTextBefore = (/** @type {number} */ i) =>
    isText(siblings[i - 1] ?? node) && hasWords(siblings[i - 1]?.textContent ?? '');
  return siblings.some((sibling, i) => operable(sibling) && hasTextBefore(i)) ? row : null;
}

/** A label and its value, such as "Job A: <b>queued</b>", among others of their kind. @param {Node} place */
function pairAround(place) {
  const pair = parentOf(place);
  if (!pair || !isText(place) || textOf(pair) === tidy(place.data) || !peersOf(pair).length) return null;
  return tidy(place.data).endsWith(':') || styleOf(parentOf(pair) ?? pair).display.endsWith('grid') ? pair : null;
}

/** @param {Node} place @param {boolean} forControls @returns {Region} */
function regionAround(place, forControls) {
  const heading = closest(place, HEADINGS);
  if (heading) return { nodes: sectionOf(heading), titled: true };
  const under = forControls ? underHeader(place) : null;
  if (under) return { nodes: under, titled: true };
  const pair = forControls ? null : pairAround(place);
  if (pair) return { nodes: [pair], titled: false };
  /** @type {Element | null} */
  let smallest = null;
  let node = place;
  for (let el = isElement(node) ? node : parentOf(node); el; node = el, el = parentOf(el)) {
    const flat =
      !smallest && el !== node && !is(el, ROWS) && !is(el, CELLS) && !isRow(el) && flatRowOf(node, forControls);
    if (flat) return { nodes: flat, titled: false };
    if (el === document.body || el.localName === 'main') break;
    if (isBoundary(el, forControls)) {
      const first = linesOf([el], { limit: 1, cells: true })[0]?.text ?? '';
      const titled =
        closest(place, 'legend,caption,summary') !== null ||
        is(el, DIALOGS) ||
        (!is(el, 'table') && first === tidy(place.textContent ?? ''));
      if (isRow(el)) return { nodes: partsOf(el, place), titled };
      return { nodes: [titled || is(el, DIALOGS) ? el : (smallest ?? el)], titled };
    }
    if (!smallest && (forControls ? hasControls(el) : el.childElementCount > 1)) smallest = el;
  }
  return { nodes: [smallest ?? (isElement(place) ? place : (parentOf(place) ?? place))], titled: false };
}

/** The regions that `within` names. @param {string} within @param {boolean} forControls @returns {Region[]} */
export function regionsNamed(within, forControls) {
  const phrase = new Phrase(within, 'row');
  const found = placesShowing(phrase).map(({ node, whole }) => ({
    whole,
    region: () => regionAround(node, forControls),
  }));
  for (const el of queryAll('[aria-label]:not(a,button,input),[aria-labelledby]:not(a,button,input),iframe')) {
    const title = roleOf(el) && roleOf(el) !== 'listbox' ? '' : titleOf(el);
    if (title && phrase.isIn(title) && isVisible(el))
      found.push({ whole: fold(title) === phrase.folded, region: () => ({ nodes: [el], titled: true }) });
  }
  for (const image of found.length ? [] : queryAll('img[alt]'))
    if (fold(attr(image, 'alt')) === phrase.folded && isVisible(image))
      found.push({ whole: true, region: () => regionAround(image, forControls) });
  if (!found.length && forControls) {
    // In an editable table, a row's name is what its field holds.
    const fields = /** @type {HTMLInputElement[]} */ (
      queryAll('input:not([type=hidden],[type=checkbox],[type=radio])')
    );
    const naming = fields.filter((el) => fold(el.value) === phrase.folded && !isSensitive(el) && isVisible(el));
    return naming.flatMap((el) => climb(el, isRow) ?? []).map((row) => ({ nodes: [row], titled: false }));
  }
  const whole = found.filter((match) => match.whole);
  return (whole.length ? whole : found).map((match) => match.region());
}

/** @param {Element} el */
const templateKey = (el) => `${el.localName} ${attr(el, 'class').replace(/\d+/g, '')}`;

/**
 * In a tree or a thread, a parent that lacks the button that its neighbours have must not borrow its child's.
 * @param {Element} el @param {Element} top the row that was named @param {Element[]} twins
 */
function belongsToChild(el, top, twins) {
  /** @param {Element} control */
  const ownerOf = (control) => climb(parentOf(control), (outer) => templateKey(outer) === templateKey(top));
  if (top === el || ownerOf(el) === top || [...top.children].some((child) => is(child, HEADINGS))) return false;
  return twins.some((twin) => ownerOf(twin)?.parentNode === top.parentNode && ownerOf(twin) !== top);
}

/**
 * Those of the elements that lie in a region that `within` names.
 * @param {Element[]} elements @param {string} within @param {boolean} [byName] they all have one name
 */
export function narrow(elements, within, byName) {
  const regions = regionsNamed(within, true);
  if (!regions.length) {
    // A context that we printed may join text from a row and from its group.
    const phrase = new Phrase(within, 'row');
    return elements.length > 200 ? [] : elements.filter((el) => phrase.isIn(surroundingsOf(el).pieces.join(' ')));
  }
  /** @type {Map<Node, boolean>} */
  const titled = new Map();
  for (const region of regions)
    for (const node of region.nodes) titled.set(node, region.titled || titled.get(node) === true);
  /** @type {Element[][]} */
  const [direct, nested] = [[], []];
  for (const el of elements) {
    const top = climb(el, (ancestor) => titled.has(ancestor));
    if (!top || (byName && belongsToChild(el, top, elements))) continue;
    // Loose text says nothing about a row that has text of its own.
    const ownRow = climb(
      parentOf(el),
      (ancestor) => ancestor === top || (isRow(ancestor) && piecesOf(ancestor, el).length > 0),
    );
    if (!ownRow || ownRow === top || top === el) direct.push(el);
    else if (titled.get(top) || isRow(top)) (isRow(top) ? nested : direct).push(el);
  }
  return direct.length ? direct : nested;
}

/** @param {Region[]} regions @param {Element} el */
export const inRegions = (regions, el) => regions.some((region) => region.nodes.some((node) => holds(node, el)));
