// Which controls a region reaches: not those that are about something else in it.

import { MARKED_STATES, roleOf } from '../dom/roles.js';
import { textNodes } from '../dom/search.js';
import { climb, closest, holds, is, parentOf, perCall } from '../dom/tree.js';
import { fold } from '../dom/words.js';
import { echoes, HEADINGS, kindOf, ownerLike } from '../outline/kinds.js';
import { hasLines } from '../outline/likeness.js';
import { partsAround } from '../outline/outline.js';
import { wordsBeside } from './beside.js';
import { regionAround, regionsNamed } from './regions.js';
import { answeringTo, textsBeside } from './surroundings.js';

/** Of more controls than this, only the likely ones have their surroundings read. */
const MOST_READ = 200;

const CURRENT = `${MARKED_STATES.selected},${MARKED_STATES.current}`;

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

/** Whether a button has words beside it, in a box that a mention is not in: the last row of a list, under news of another. @param {Element} el @param {Node} mention */
function hasNearerWords(el, mention) {
  const box = roleOf(el) ? wordsBeside(el).box : null;
  return box !== null && !holds(box, mention);
}

/** Whether el lies in a box with a heading of its own, as in the pane beside a list. @param {Element} el @param {Node} place */
function hasNearerHeading(el, place) {
  const branch = climb(el, (outer) => holds(parentOf(outer) ?? outer, place)) ?? el;
  if (holds(branch, place)) return false;
  if (holds(branch, closest(el, 'main'))) return true;
  // A caption by itself is about the box that it stands by.
  const beside = climb(place, (outer) => parentOf(outer) === parentOf(branch));
  return (
    beside !== null && hasLines(beside) && partsAround(el).some(({ heading }) => heading && holds(branch, heading))
  );
}

/** Whether a text is a term of a description list, and el describes another. @param {Element} el @param {Node} text */
function isUnderOtherTerm(el, text) {
  const term = closest(text, 'dt');
  const list = closest(term, 'dl');
  if (!term || !list || !holds(list, closest(el, 'dd')) || holds(term, el)) return false;
  let last = term;
  while (last.nextElementSibling?.localName === 'dt') last = last.nextElementSibling;
  for (let own = last.nextElementSibling; own?.localName === 'dd'; own = own.nextElementSibling)
    if (holds(own, el)) return false;
  return true;
}

/** Whether a text is a tab or a step while another is the current one, which all outside their strip is about. @param {Element} el @param {Node} text */
function isUnderOtherTab(el, text) {
  const tab = closest(text, '[role=tab]') ?? closest(text, 'li');
  const strip = closest(tab, '[role=tablist],ol,ul');
  if (!tab || !strip || holds(strip, el)) return false;
  return strip.querySelector(CURRENT) !== null && !is(tab, `${CURRENT},:has(${CURRENT})`);
}

/** Whether other words than a region's say what el is for. @param {Element} el @param {Region} region */
const isAboutOther = (el, { place, inPassing, wider }) =>
  place &&
  (isUnderOtherTerm(el, place) ||
    isUnderOtherTab(el, place) ||
    (wider && hasNearerHeading(el, place)) ||
    (inPassing && hasNearerWords(el, place)));

/** An element and those around it. A listing asks this of every twin, for each row. @type {(el: Element | null) => Element[]} */
const ancestryOf = perCall((el) => (el ? [el, ...ancestryOf(parentOf(el))] : []));

/** @param {Element[]} elements @param {Region[]} regions @param {boolean} [byName] */
function inside(elements, regions, byName) {
  const placed = regions.flatMap((region) => region.nodes.map((node) => ({ ...region, node })));
  const regionsAt = Map.groupBy(placed, ({ node }) => node);
  /** @type {Element[][]} */
  const [direct, nested] = [[], []];
  for (const el of regionsAt.size ? elements : []) {
    const top = ancestryOf(el).find((ancestor) => regionsAt.has(ancestor));
    if (!top || (byName && belongsToChild(el, top, elements))) continue;
    const here = regionsAt.get(top) ?? [];
    if (byName && here.every((region) => isAboutOther(el, region))) continue;
    const isRecord = kindOf(top) === 'record';
    // Loose text says nothing about a record that has text of its own.
    if ((!isRecord && here.some(({ titled }) => titled)) || !isInInnerRecord(el, top)) direct.push(el);
    else if (isRecord && !here.some(({ loose }) => loose)) nested.push(el);
  }
  return direct.length ? direct : nested;
}

/** On a large page, those in the records where a context could begin. @param {Element[]} elements @param {string} context */
function nearStartOf(elements, context) {
  const words = fold(context).replace(/\.\.\.$/, '');
  /** @type {Node[]} */
  let starts = [];
  let longest = 1;
  for (const { node, lower } of textNodes()) {
    const text = fold(lower).slice(0, words.length);
    if (text.length < longest || !words.startsWith(text)) continue;
    if (text.length > longest) [starts, longest] = [[], text.length];
    starts.push(node);
  }
  const regions = starts.length > MOST_READ ? [] : starts.map((node) => regionAround(node, true));
  return inside(elements, regions);
}

/** Whether a row that has none of the controls is named by the text, while those that have one only mention it further on. @param {Element[]} found @param {Region[]} regions */
function areOnlyMentioned(found, regions) {
  const rows = regions.filter(({ column }) => column !== undefined);
  /** @type {Set<Node>} */
  const holders = new Set(rows.length > 1 ? found.flatMap(ancestryOf) : []);
  const having = rows.filter((row) => row.nodes.some((node) => holders.has(node)));
  /** @param {Region} row @param {Region} other */
  const outranks = (row, other) =>
    (row.column ?? 0) < (other.column ?? 0) && parentOf(row.nodes[0]) === parentOf(other.nodes[0]);
  return having.length > 0 && rows.some((row) => having.every((other) => outranks(row, other)));
}

/**
 * Those of the elements that lie in what `within` names, which may be a context that was shown.
 * @param {Element[]} elements @param {string} within @param {boolean} [byName] they all have one name
 * @param {boolean} [broadly] also those that nearer words or another row may name
 */
export function narrow(elements, within, byName, broadly) {
  const named = regionsNamed(within, true);
  const regions = broadly ? named.map((region) => ({ ...region, place: undefined, column: undefined })) : named;
  const found = inside(elements, regions, byName);
  if (found.length && !byName) return found;
  if (areOnlyMentioned(found, regions)) return [];
  if (found.length === 1 && answeringTo(found, within).length) return found;
  const likely = elements.length <= MOST_READ ? elements : found.length ? found : nearStartOf(elements, within);
  const answering = answeringTo(likely, within);
  if (answering.length || found.length) return answering.length ? answering : found;
  const wider = regions.map((region) => ({ ...region, nodes: region.wider ?? [] }));
  return inside(elements, wider, byName);
}
