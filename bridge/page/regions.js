// The part of the page that `within` names.

import { columnOf } from './nearby.js';
import { isSensitive } from './privacy.js';
import { DIALOGS, roleOf } from './roles.js';
import { CELLS, GROUPS, HEADINGS, hasControls, isRow, isUnit, levelOf, peersOf, ROWS, titleOf } from './rows.js';
import { queryAll } from './scan.js';
import { piecesOf, surroundingsOf } from './surroundings.js';
import { linesOf, placesShowing } from './text.js';
import { attr, boxOf, childrenOf, climb, closest, holds, is, isElement, isText, parentOf, styleOf } from './tree.js';
import { isVisible } from './visible.js';
import { fold, hasWords, Phrase, tidy } from './words.js';

/** @param {Element} el */
const isPair = (el) => el.childElementCount > 0 && childrenOf(el).some((node) => isText(node) && hasWords(node.data));

/** Whether text inside el says nothing about what lies outside it. @param {Element} el @param {boolean} forControls */
function isBoundary(el, forControls) {
  const parent = parentOf(el);
  if (is(el, ROWS)) return !forControls || (parent !== null && hasControls(parent));
  if (is(el, GROUPS)) return !forControls || hasControls(el) || is(el, '[role=alert],[role=status]');
  if (isRow(el)) return true;
  if (!forControls) {
    if (parent && isRow(parent)) return false;
    const isRecord = (/** @type {Element} */ one) => one.childElementCount > 1;
    if (isRecord(el) && peersOf(el).some(isRecord)) return true;
    // "Job A: <b>queued</b>" is a row too, unless it is a line of a card.
    return isPair(el) && peersOf(el).some(isPair) && !(parent && peersOf(parent).some(isRecord));
  }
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

/** The cells beside this one, in a CSS grid whose rows have no element. @param {Element} cell @param {Element} grid */
function gridRowOf(cell, grid) {
  if (!styleOf(grid).display.endsWith('grid') || grid.childElementCount > 2000) return null;
  const { top, bottom } = boxOf(cell);
  const row = [...grid.children].filter((other) => boxOf(other).top < bottom - 1 && boxOf(other).bottom > top + 1);
  return row.length > 1 && grid.childElementCount >= 2 * row.length && !row.some(isUnit) ? row : null;
}

/** The parts of a row that is split: by a cell that spans several, or by a grid's pinned columns. @param {Element} row @param {Node} place */
function partsOf(row, place) {
  const index = attr(row, 'aria-rowindex');
  const grid = index && closest(row, '[role=grid],[role=treegrid]');
  if (grid) return [...grid.querySelectorAll('[role=row]')].filter((part) => attr(part, 'aria-rowindex') === index);
  const cell = closest(place, 'td,th');
  const parts = [row];
  const span = cell instanceof HTMLTableCellElement && cell.parentElement === row ? cell.rowSpan : 1;
  for (let next = row.nextElementSibling; next && parts.length < span; next = next.nextElementSibling) parts.push(next);
  return parts;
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

/** @param {Node} place @param {boolean} forControls @returns {Region} */
function regionAround(place, forControls) {
  const heading = closest(place, HEADINGS);
  if (heading) return { nodes: sectionOf(heading), titled: true };
  const header = closest(place, 'th');
  if (header && !header.parentElement?.querySelector('td') && forControls)
    return { nodes: columnOf(header), titled: true };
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
  const phrase = new Phrase(within);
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

/** @param {Element} el @param {Element} other */
const isLike = (el, other) =>
  el.localName === other.localName &&
  attr(el, 'class') === attr(other, 'class') &&
  (is(el, ROWS) || attr(el, 'class') !== '');

/**
 * Those of the elements that lie in a region that `within` names.
 * @param {Element[]} elements @param {string} within @param {boolean} [byName] they all have one name
 */
export function narrow(elements, within, byName) {
  const regions = regionsNamed(within, true);
  if (!regions.length) {
    // A context that we printed may join text from a row and from its group.
    const phrase = new Phrase(within);
    return elements.length > 200 ? [] : elements.filter((el) => phrase.isIn(surroundingsOf(el).pieces.join(' ')));
  }
  /** @type {Map<Node, boolean>} */
  const titled = new Map();
  for (const region of regions)
    for (const node of region.nodes) titled.set(node, region.titled || titled.get(node) === true);
  /** @type {Element[][]} */
  const [direct, nested] = [[], []];
  /** @param {Element} el */
  const topOf = (el) => climb(el, (ancestor) => titled.has(ancestor));
  const alsoElsewhere = !elements.every(topOf);
  for (const el of elements) {
    const top = topOf(el);
    if (!top) continue;
    // In a tree or a thread, a parent that lacks the button must not borrow its child's.
    const child = climb(parentOf(el), (ancestor) => ancestor === top || isLike(ancestor, top));
    if (
      child &&
      child !== top &&
      top !== el &&
      byName &&
      (alsoElsewhere || attr(top, 'class')) &&
      piecesOf(child, el).length
    )
      continue;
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
