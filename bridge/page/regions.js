// Rows, cards and groups: the part of the page that some text names, and the
// text that names the part around a control.

import { CONTROLS, DIALOGS, isField, roleOf } from './roles.js';
import { labelsOf, queryAll } from './scan.js';
import { linesOf, placesShowing, textOf } from './text.js';
import { attr, childrenOf, climb, closest, holds, isElement, isText, parentOf, perCall } from './tree.js';
import { isVisible } from './visible.js';
import { clip, fold, hasWords, Phrase, tidy } from './words.js';

const ROWS = 'tr,li,article,[role=row],[role=listitem],[role=article],[role=treeitem]';
const GROUPS = `${DIALOGS},fieldset,form,section,details,nav,aside,table,[role=group],[role=radiogroup],[role=region],[role=form],[role=tabpanel],[role=toolbar],[role=menu],[role=grid],[role=alert],[role=status]`;
const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading]';
const CELLS = 'td,th,tbody,thead,label,[role=cell],[role=gridcell]';

/** @param {Element} el */
const levelOf = (el) => +attr(el, 'aria-level') || +el.localName[1] || 2;

/** @param {Element} el */
const hasControls = (el) =>
  el.querySelector(`${CONTROLS},[onclick],[tabindex]`) !== null ||
  [...el.querySelectorAll('*')].some((inner) => inner.shadowRoot) ||
  el.shadowRoot !== null;

/** @param {Element} el */
const isButton = (el) => roleOf(el) === 'button';

/** Has both a control and text of its own. */
const isUnit = perCall(
  (/** @type {Element} */ el) => hasControls(el) && linesOf([el], { skip: isButton, limit: 1 }).length > 0,
);

/** Neighbours made from the same template. @param {Element} el */
function peersOf(el) {
  if (el.matches(CELLS) || roleOf(el)) return [];
  const kind = attr(el, 'class').split(' ')[0];
  const before = el.previousElementSibling;
  const after = el.nextElementSibling;
  const near = [before, after, before?.previousElementSibling, after?.nextElementSibling];
  return /** @type {Element[]} */ (
    near.filter((peer) => peer?.localName === el.localName && attr(peer, 'class').split(' ')[0] === kind)
  );
}

/** One of a list of like things, by its markup or by its likeness to a neighbour. */
const isRow = perCall((/** @type {Element} */ el) => el.matches(ROWS) || (peersOf(el).some(isUnit) && isUnit(el)));

/** Whether text inside el says nothing about what lies outside it. @param {Element} el @param {boolean} forControls */
function isBoundary(el, forControls) {
  const parent = parentOf(el);
  if (el.matches(ROWS)) return !forControls || (parent !== null && hasControls(parent));
  if (el.matches(GROUPS)) return !forControls || hasControls(el) || el.matches('[role=alert],[role=status]');
  if (isRow(el)) return true;
  if (!forControls)
    return (
      el.childElementCount > 1 && peersOf(el).some((peer) => peer.childElementCount > 1) && !(parent && isRow(parent))
    );
  // A row that has lost its buttons must not borrow those of the next.
  return peersOf(el).some(isUnit) && !(parent && (isRow(parent) || parent.matches(DIALOGS)));
}

/** @param {Node} node @param {number} level */
const opensSection = (node, level) =>
  isElement(node) &&
  [node, ...node.querySelectorAll(HEADINGS)].some((el) => el.matches(HEADINGS) && levelOf(el) <= level);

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
    if (parent === document.body || parent.matches(ROWS) || parent.matches(GROUPS)) return [parent];
  }
  return [branch];
}

/** The rest of node's line, where a flat layout ends its rows with <br> or <hr>. @param {Node} node */
function flatRowOf(node) {
  const parent = parentOf(node);
  const siblings = parent ? childrenOf(parent) : [];
  const ends = (/** @type {Node} */ sibling) => ['BR', 'HR', 'DT'].includes(sibling.nodeName);
  const at = siblings.indexOf(node);
  const start = siblings.findLastIndex((sibling, i) => i <= at && ends(sibling));
  const end = siblings.findIndex((sibling, i) => i > at && ends(sibling));
  const row = siblings.slice(Math.max(start, 0), end < 0 ? undefined : end);
  return (start >= 0 || end >= 0) &&
    row.some((sibling) => isElement(sibling) && (roleOf(sibling) || hasControls(sibling)))
    ? row
    : null;
}

/** @param {Node} place @param {boolean} forControls @returns {Region} */
function regionAround(place, forControls) {
  const heading = closest(place, HEADINGS);
  if (heading) return { nodes: sectionOf(heading), titled: true };
  /** @type {Element | null} */
  let smallest = null;
  let node = place;
  for (let el = isElement(node) ? node : parentOf(node); el; node = el, el = parentOf(el)) {
    const flat = !smallest && el !== node && !el.matches(ROWS) && !el.matches(CELLS) && !isRow(el) && flatRowOf(node);
    if (flat) return { nodes: flat, titled: false };
    if (el === document.body || el.localName === 'main') break;
    if (isBoundary(el, forControls)) {
      const first = linesOf([el], { limit: 1, cells: true })[0]?.text ?? '';
      const titled =
        closest(place, 'legend,caption,summary') !== null ||
        el.matches(DIALOGS) ||
        (!el.matches('table') && first === tidy(place.textContent ?? ''));
      return { nodes: [titled || isRow(el) || el.matches(DIALOGS) ? el : (smallest ?? el)], titled };
    }
    if (!smallest && (forControls ? hasControls(el) : el.childElementCount > 1)) smallest = el;
  }
  return { nodes: [smallest ?? (isElement(place) ? place : (parentOf(place) ?? place))], titled: false };
}

/** @param {Element} el */
function titleOf(el) {
  const references = el.ariaLabelledByElements;
  if (references?.length) return textOf([...references]);
  return tidy(attr(el, 'aria-label') || (el.localName === 'iframe' ? attr(el, 'title') || attr(el, 'name') : ''));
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
  const whole = found.filter((match) => match.whole);
  return (whole.length ? whole : found).map((match) => match.region());
}

/**
 * Those of the elements that lie in a region that `within` names.
 * @param {Element[]} elements @param {string} within
 */
export function narrow(elements, within) {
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
  for (const el of elements) {
    const top = climb(el, (ancestor) => titled.has(ancestor));
    if (!top) continue;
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

/** The short texts in container that are not the control's own; plain text comes before buttons. @param {Element} container @param {Element} control */
function piecesOf(container, control) {
  const own = new Set([control, ...labelsOf(control)]);
  /** @param {(el: Element) => boolean} skip */
  const read = (skip) =>
    linesOf([container], { cells: true, limit: 8, skip: (el) => own.has(el) || isField(el) || skip(el) }).map((line) =>
      clip(line.text, 80),
    );
  const plain = read(isButton).filter(hasWords);
  return plain.length || !container.matches(ROWS) ? plain : read(() => false).filter(hasWords);
}

/** @param {Element} el */
function headingBefore(el) {
  let sibling = el.previousElementSibling;
  for (let steps = 0; sibling && steps < 40; steps++, sibling = sibling.previousElementSibling) {
    if (sibling.matches(HEADINGS)) return textOf(sibling);
  }
  return '';
}

/** The text that leads up to el in a flat list of look-alike controls. @param {Element} el */
function flatLead(el) {
  const parent = parentOf(el);
  if (!parent || parent.childElementCount > 500 || isField(el)) return '';
  const alike = childrenOf(parent).some(
    (node) => node !== el && node.nodeName === el.nodeName && node.textContent === el.textContent,
  );
  for (let node = alike ? el.previousSibling : null; node && node.nodeName !== 'BR'; node = node.previousSibling) {
    const text = isText(node) || (isElement(node) && !isButton(node)) ? textOf(node) : '';
    if (hasWords(text)) return text;
  }
  return '';
}

/**
 * The texts around a control, nearest first. The first `own` of them are those
 * of its row or message box, and are part of its identity.
 */
export const surroundingsOf = perCall((/** @type {Element} */ control) => {
  const pieces = [clip(flatLead(control), 80)].filter(Boolean);
  let own = pieces.length;
  let containers = 0;
  let el = control;
  for (let parent = parentOf(el); parent && containers < 2; el = parent, parent = parentOf(el)) {
    const row = isRow(parent);
    const heading = row ? '' : headingBefore(el);
    if (heading) pieces.push(clip(heading, 80));
    if (!row && !parent.matches(GROUPS)) continue;
    const message = parent.matches(DIALOGS) && !parent.querySelector('input,textarea,select');
    const texts = piecesOf(parent, control);
    const added = [
      titleOf(parent),
      ...(row || message ? texts : texts.slice(0, heading || parent.matches('table') ? 0 : 1)),
    ].filter(Boolean);
    pieces.push(...added);
    if (!added.length) continue;
    // A page's columns look like rows too, but their text comes and goes.
    const small = parent.matches(ROWS) || parent.textContent.length < 400;
    if (!containers++ && ((row && small) || message)) own = pieces.length;
  }
  const distinct = [...new Set(pieces)];
  return { pieces: distinct, own: new Set(pieces.slice(0, own)).size };
});

/** How many of el's surrounding texts it takes to tell it from its twins. @param {Element} el @param {Element[]} twins */
export function tellingLength(el, twins) {
  const { pieces } = surroundingsOf(el);
  let alike = twins.filter((twin) => twin !== el);
  let length = 0;
  let telling = Math.min(1, pieces.length);
  while (alike.length && length < pieces.length) {
    const remaining = alike.filter((twin) => surroundingsOf(twin).pieces[length] === pieces[length]);
    length++;
    if (remaining.length < alike.length) telling = length;
    alike = remaining;
  }
  return telling;
}

/** @param {Region[]} regions @param {Element} el */
export const inRegions = (regions, el) => regions.some((region) => region.nodes.some((node) => holds(node, el)));
