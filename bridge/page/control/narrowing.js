// Which controls `within` reaches.

import { textNodes } from '../dom/search.js';
import { climb, parentOf, perCall } from '../dom/tree.js';
import { fold } from '../dom/words.js';
import { regionAround } from '../outline/owners.js';
import { reachOf } from '../outline/rivals.js';
import { regionsNamed } from './regions.js';
import { answeringTo } from './surroundings.js';

/** Of more controls than this, only the likely ones have their surroundings read. */
const MOST_READ = 200;

/** Of a great many controls, those that `within` could leave, so that the others need not be named. @param {Element[]} elements @param {string} within */
export function likelyWithin(elements, within) {
  const regions = elements.length > MOST_READ ? regionsNamed(within, true) : [];
  const tops = new Set(regions.flatMap(({ nodes, wider = [] }) => [...nodes, ...wider]));
  return tops.size ? elements.filter((el) => climb(el, (outer) => tops.has(outer))) : elements;
}

/** An element and those around it. A listing asks this of every twin, for each row. @type {(el: Element | null) => Element[]} */
const ancestryOf = perCall((el) => (el ? [el, ...ancestryOf(parentOf(el))] : []));

/** The elements that lie in each region. @param {Element[]} elements @param {Region[]} regions @param {'nodes' | 'wider'} extent */
function lyingIn(elements, regions, extent) {
  const placed = regions.flatMap((region) => (region[extent] ?? []).map((node) => ({ region, node })));
  const regionsAt = Map.groupBy(placed, ({ node }) => node);
  /** @type {Map<Region, Set<Element>>} */
  const lying = new Map(regions.map((region) => [region, new Set()]));
  for (const el of regionsAt.size ? elements : [])
    for (const outer of ancestryOf(el)) for (const { region } of regionsAt.get(outer) ?? []) lying.get(region)?.add(el);
  return lying;
}

/** @param {Element[]} elements @param {Region[]} regions @param {'nodes' | 'wider'} extent @param {Reaching} [how] */
function reachedBy(elements, regions, extent, how = {}) {
  /** @type {Map<Region, Partial<Record<string, Element[]>>>} */
  const reached = new Map();
  for (const [region, lying] of lyingIn(elements, regions, extent)) {
    /** @param {Element} el */
    const reach = (el) => (region.titled && lying.size > MOST_READ ? 'own' : reachOf(region, el, how));
    reached.set(region, Object.groupBy(lying, reach));
  }
  const hasAny = (/** @type {Region} */ region) => reached.get(region)?.own ?? reached.get(region)?.inner;
  const naming = regions.filter(({ yieldsTo = [] }) => how.broadly || yieldsTo.every(hasAny));
  const [own, inner, doubtful] = ['own', 'inner', 'doubtful'].map(
    (kind) => new Set(naming.flatMap((region) => reached.get(region)?.[kind] ?? [])),
  );
  if (own.size) return elements.filter((el) => own.has(el) || doubtful.has(el));
  return doubtful.size ? [] : elements.filter((el) => inner.has(el));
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
  return reachedBy(elements, regions, 'nodes');
}

/**
 * Those of the elements that `within` reaches. Words that the page does not show together may be a context that was listed.
 * @param {Element[]} elements @param {string} within
 * @param {Reaching} [how]
 */
export function narrow(elements, within, how = {}) {
  const regions = regionsNamed(within, true);
  if (!regions.length)
    return answeringTo(elements.length <= MOST_READ ? elements : nearStartOf(elements, within), within);
  const found = reachedBy(elements, regions, 'nodes', how);
  // Words that run through several cells are still a whole text of one row.
  const spelled =
    found.length > 1 && found.length <= MOST_READ && !how.broadly && regions.every(({ whole }) => !whole)
      ? answeringTo(found, within)
      : [];
  if (spelled.length && new Set(regions.map(({ record }) => record)).size > 1) return spelled;
  return found.length ? found : reachedBy(elements, regions, 'wider', how);
}
