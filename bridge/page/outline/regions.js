// What `within` names: from a text, up the outline to the part that it is about.

import { isEditingHost, roleOf } from '../dom/roles.js';
import { queryAll, scan } from '../dom/scan.js';
import { placesShowing } from '../dom/search.js';
import { linesOf } from '../dom/text.js';
import { attr, childrenOf, climb, closest, holds, is, isElement, parentOf, perCall, rawText } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { fold, Phrase, tidy } from '../dom/words.js';
import { columnUnder, rowsSpannedBy } from './columns.js';
import { CELLS, echoes, HEADINGS, kindOf, LISTS, ownerLike } from './kinds.js';
import { hasControls, isOrHasText } from './likeness.js';
import { givenTitle, headingOf, keepsItsText, partAt, partsAround, recordAround } from './outline.js';
import { isSensitive, typedText } from './privacy.js';
import { isDivider } from './sections.js';
import { answeringTo, textsBeside } from './surroundings.js';

/** Of more controls than this, only the likely ones have their surroundings read. */
const MOST_READ = 200;

/** @param {Element} el */
const isPage = (el) => el === document.body || el.localName === 'main';

/** All that a heading heads: its outermost section, or the container in which it has no rival. @param {Element} heading @returns {Region} */
export function regionUnder(heading) {
  const section = [...partsAround(heading)].findLast((part) => part.heading === heading);
  const nodes = section?.nodes ?? [heading];
  const container = parentOf(nodes[0]);
  return {
    nodes: container && !isPage(container) && headingOf(container) === heading ? [container] : nodes,
    titled: true,
  };
}

/** The largest box around el that adds buttons and no other text, such as a panel with its tool bar. @param {Element} el @param {Element | undefined} limit */
const widened = (el, limit) =>
  climb(el, (box) => {
    const parent = parentOf(box);
    return (
      box === limit || !parent || isPage(parent) || childrenOf(parent).some((node) => node !== box && isOrHasText(node))
    );
  }) ?? el;

/** @param {Node} place @param {Part} part */
const isTitleOf = (place, part) =>
  closest(place, 'legend,caption,summary') !== null ||
  (part.kind !== 'list' && linesOf(part.nodes, { limit: 1, cells: true })[0]?.text === tidy(rawText(place)));

/** @param {Node} place @param {Part} record @returns {Region} */
function regionOfRecord(place, record) {
  const cell = closest(place, CELLS);
  const spans = cell && record.el && record.nodes.length === 1 && parentOf(cell) === record.el;
  const titled = isTitleOf(place, record);
  return {
    nodes: spans && record.el ? rowsSpannedBy(cell, record.el) : record.nodes,
    titled,
    loose: Boolean(spans && !titled && cell.querySelector(LISTS)),
  };
}

/** The innermost part that text at this place is confined to. @param {Node} place @param {boolean} forControls */
function confiningPart(place, forControls) {
  /** @param {Part} part */
  const confines = (part) =>
    !['section', 'cell'].includes(part.kind) &&
    !(part.kind === 'list' && part.el && is(part.el, 'ul,ol')) &&
    (!forControls || keepsItsText(part));
  const own = isElement(place) ? partAt(place) : null;
  return own && confines(own) ? own : partsAround(place).find(confines);
}

/** @param {Node} place @param {boolean} forControls @returns {Region} */
function regionAround(place, forControls) {
  const row = closest(place, 'tr');
  const heading = closest(place, HEADINGS) ?? (row && isDivider(row) ? row : null);
  if (heading) return regionUnder(heading);
  const cell = forControls ? closest(place, CELLS) : null;
  const column = cell && columnUnder(cell);
  if (column) return { nodes: column, titled: true };

  const part = confiningPart(place, forControls);
  if (part?.kind === 'record') return regionOfRecord(place, part);
  const titled = part !== undefined && isTitleOf(place, part);
  if (part && (titled || part.kind === 'dialog')) return { nodes: part.nodes, titled };
  // Loose text is about the smallest box that has something else in it.
  const box = climb(
    place,
    (el) => el === part?.el || isPage(el) || (forControls ? hasControls(el) : el.childElementCount > 1),
  );
  if (!box || isPage(box)) return { nodes: [isElement(place) ? place : (parentOf(place) ?? place)], titled: false };
  return { nodes: [box], titled: false, wider: [widened(box, part?.el)] };
}

/** In an editable table a row's name is what its field holds, and twin editors differ only in that. @param {Phrase} phrase @returns {Region[]} */
function regionsHolding(phrase) {
  const fields = queryAll('input:not([type=hidden],[type=checkbox],[type=radio]),textarea,[contenteditable]').filter(
    (el) =>
      el instanceof HTMLInputElement
        ? fold(el.value) === phrase.folded
        : (el instanceof HTMLTextAreaElement || isEditingHost(el)) && phrase.isIn(typedText(el)),
  );
  return fields
    .filter((el) => !isSensitive(el) && isVisible(el))
    .map((el) => ({ nodes: recordAround(el)?.nodes ?? [el], titled: false }));
}

/** @param {string} within @param {boolean} forControls @returns {Region[]} */
function findRegions(within, forControls) {
  const phrase = new Phrase(within, 'row');
  const found = placesShowing(phrase).map(({ node, whole }) => ({
    whole,
    region: () => regionAround(node, forControls),
  }));
  for (const el of queryAll('[aria-label]:not(a,button,input),[aria-labelledby]:not(a,button,input),iframe')) {
    const title = roleOf(el) && roleOf(el) !== 'listbox' ? '' : givenTitle(el);
    if (title && phrase.isIn(title) && isVisible(el))
      found.push({ whole: fold(title) === phrase.folded, region: () => ({ nodes: [el], titled: true }) });
  }
  for (const image of found.length ? [] : queryAll('img[alt]'))
    if (fold(attr(image, 'alt')) === phrase.folded && isVisible(image))
      found.push({ whole: true, region: () => regionAround(image, forControls) });
  if (!found.length) return forControls ? regionsHolding(phrase) : [];
  const whole = found.filter((match) => match.whole);
  return (whole.length ? whole : found).map((match) => match.region());
}

const regionsOfControls = perCall((/** @type {string} */ within) => findRegions(within, true));

/** The regions that `within` names. @param {string} within @param {boolean} forControls */
export const regionsNamed = (within, forControls) =>
  forControls ? regionsOfControls(within) : findRegions(within, false);

/** Of a great many controls, those that `within` could leave, so that the others need not be named. @param {Element[]} elements @param {string} within */
export function likelyWithin(elements, within) {
  const regions = elements.length > MOST_READ ? regionsNamed(within, true) : [];
  const tops = new Set(regions.flatMap(({ nodes, wider = [] }) => [...nodes, ...wider]));
  const likely = tops.size ? elements.filter((el) => climb(el, (outer) => tops.has(outer))) : [];
  // Whether a control is a parent's or its child's may depend on the twins outside.
  const isNested = (/** @type {Element} */ el) => {
    const top = climb(el, (outer) => tops.has(outer)) ?? el;
    const owner = ownerLike(el, top);
    return owner !== null && owner !== top && holds(top, owner);
  };
  return likely.length && !likely.some(isNested) ? likely : elements;
}

/**
 * In a tree or a thread, a parent that lacks a button must not borrow its child's.
 * @param {Element} el @param {Element} top the record that was named @param {Element[]} twins
 */
function belongsToChild(el, top, twins) {
  const owner = ownerLike(el, top);
  if (top === el || !owner || owner === top || !holds(top, owner)) return false;
  if (kindOf(top) === 'record' && echoes(owner, top)) return true;
  if ([...top.children].some((child) => is(child, HEADINGS))) return false;
  return twins.some((twin) => ownerLike(twin, top)?.parentNode === top.parentNode && ownerLike(twin, top) !== top);
}

/** Whether el lies in a record with text of its own, below the top of a region. @param {Element} el @param {Element} top */
function isInInnerRecord(el, top) {
  for (const part of partsAround(el)) {
    if (part.kind !== 'record') continue;
    if (part.nodes.includes(top) || !holds(top, part.nodes[0])) return false;
    if (textsBeside(part, el).length) return true;
  }
  return false;
}

/** @param {Element[]} elements @param {Region[]} regions @param {boolean} [byName] */
function inside(elements, regions, byName) {
  /** @type {Map<Node, boolean>} */
  const titled = new Map();
  for (const region of regions)
    for (const node of region.nodes) titled.set(node, region.titled || titled.get(node) === true);
  const loose = new Set(regions.flatMap((region) => (region.loose ? region.nodes : [])));
  /** @type {Element[][]} */
  const [direct, nested] = [[], []];
  for (const el of titled.size ? elements : []) {
    const top = climb(el, (ancestor) => titled.has(ancestor));
    if (!top || (byName && belongsToChild(el, top, elements))) continue;
    const isRecord = kindOf(top) === 'record';
    // Loose text says nothing about a record that has text of its own.
    if ((titled.get(top) && !isRecord) || !isInInnerRecord(el, top)) direct.push(el);
    else if (isRecord && !loose.has(top)) nested.push(el);
  }
  return direct.length ? direct : nested;
}

/** On a large page, those in the records where a context could begin. @param {Element[]} elements @param {string} context */
function nearStartOf(elements, context) {
  const words = fold(context).replace(/\.\.\.$/, '');
  /** @type {Node[]} */
  let starts = [];
  let longest = 1;
  for (const root of scan().roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const text = fold(rawText(node)).slice(0, words.length);
      if (text.length < longest || !words.startsWith(text)) continue;
      if (text.length > longest) [starts, longest] = [[], text.length];
      starts.push(node);
    }
  }
  const regions = starts.length > MOST_READ ? [] : starts.map((node) => regionAround(node, true));
  return inside(elements, regions);
}

/**
 * Those of the elements that lie in what `within` names, which may be a context that was shown.
 * @param {Element[]} elements @param {string} within @param {boolean} [byName] they all have one name
 */
export function narrow(elements, within, byName) {
  const regions = regionsNamed(within, true);
  const found = inside(elements, regions, byName);
  if (found.length && !byName) return found;
  if (found.length === 1 && answeringTo(found, within).length) return found;
  const likely = elements.length <= MOST_READ ? elements : found.length ? found : nearStartOf(elements, within);
  const answering = answeringTo(likely, within);
  if (answering.length || found.length) return answering.length ? answering : found;
  const wider = regions.map(({ wider = [], titled }) => ({ nodes: wider, titled }));
  return inside(elements, wider, byName);
}

/** @param {Region[]} regions @param {Element} el */
export const inRegions = (regions, el) => regions.some((region) => region.nodes.some((node) => holds(node, el)));
