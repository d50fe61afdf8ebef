// Which table, list or set of cards is meant: the one that `within` names, or else the page's main one.

import { regionsNamed } from '../control/regions.js';
import { DIALOGS, isInert } from '../dom/roles.js';
import { perScan } from '../dom/scan.js';
import { wholePage } from '../dom/text.js';
import { childrenOf, climb, closest, holds, is, isElement, parentOf, perCall } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { TABLES } from '../outline/grid.js';
import { CELLS, LISTS } from '../outline/kinds.js';
import { templateOf } from '../outline/likeness.js';
import { captionOf, partAt, partsAround } from '../outline/outline.js';
import { cardsAt } from './cards.js';
import { gridAt } from './grids.js';
import { isTail } from './pagers.js';

const FURNITURE =
  'nav,aside,body>header,body>footer,[role=navigation],[role=banner],[role=contentinfo],[role=menu],[role=menubar],[role=tablist],[role=toolbar],[class*=pagina i]';
const NO_CARDS = 'thead,tbody,tfoot,tr,[role=row],[role=rowgroup],p,label,button,a,h1,h2,h3';
/** Of more children than this, only the first are searched for collections of their own. */
const MOST_SEARCHED = 60;
const MOST_PARENTS = 60;
const SAMPLE = 6;

/** A grid may be made of tables, such as one for its titles and one for its rows. @param {Element} table */
const isPartOfGrid = (table) => {
  const outer = closest(parentOf(table), `${TABLES},${CELLS}`);
  return outer !== null && !is(outer, CELLS);
};

/** @param {Element} el */
function recognise(el) {
  if (is(el, TABLES)) return isPartOfGrid(el) ? null : gridAt(el);
  return is(el, NO_CARDS) || isPartOfGrid(el) ? null : cardsAt(el);
}

/** @type {(el: Element) => Collection | null} */
export const collectionAt = perCall((el) => {
  const collection = isVisible(el) ? recognise(el) : null;
  const last = collection?.records.at(-1);
  if (last && isTail(last)) collection?.records.pop();
  return collection;
});

/** The elements in or at the nodes that may be collections, in page order. @param {Node[]} nodes */
function containersIn(nodes) {
  /** @type {{ el: Element, size: number }[]} */
  const found = [];
  /** @param {Element} el */
  const visit = (el) => {
    if (is(el, 'svg,select,[hidden]')) return;
    const children = childrenOf(el).filter(isElement);
    found.push({ el, size: is(el, TABLES) ? Infinity : children.length + +is(el, LISTS) });
    const isLong =
      children.length > MOST_SEARCHED && templateOf(children[SAMPLE]) === templateOf(children[MOST_SEARCHED]);
    for (const child of children) if (!isLong || templateOf(child) !== templateOf(children[SAMPLE])) visit(child);
  };
  nodes.filter(isElement).forEach(visit);
  return found;
}

/** @param {Node[]} nodes */
function collectionsIn(nodes) {
  const containers = containersIn(nodes).filter(
    ({ el, size }) => size > 1 && !is(el, NO_CARDS) && el.checkVisibility(),
  );
  const largest = new Set(containers.toSorted((a, b) => b.size - a.size || 0).slice(0, MOST_PARENTS));
  return containers
    .flatMap((container) => (largest.has(container) && collectionAt(container.el)) || [])
    .filter((collection) => scoreOf(collection) > 0);
}

/** How much the place and markup of a collection say that it is the page's data. @param {Collection} collection */
function weightOf({ el, titles, marked, records }) {
  const holdsTable = records
    .slice(0, SAMPLE)
    .some(([node]) => isElement(node) && (is(node, TABLES) || node.querySelector(TABLES)));
  /** @type {[unknown, number][]} */
  const factors = [
    [titles.length, 4],
    [is(el, TABLES) && !is(el, '[role=presentation],[role=none]'), 2],
    [!marked, 0.2],
    [holdsTable && !titles.length, 0.02],
    [closest(el, FURNITURE), 0.01],
    [closest(el, DIALOGS), 1000],
    [isInert(el), 0.001],
  ];
  return factors.reduce((weight, [applies, factor]) => (applies ? weight * factor : weight), 1);
}

/** More for many records with many fields that line up. */
export const scoreOf = perCall((/** @type {Collection} */ collection) => {
  const { records, titles, marked, el } = collection;
  if (!records.length) return titles.length ? weightOf(collection) : 0;
  if (records.length < (is(el, LISTS) ? 1 : marked ? 2 : 3)) return 0;
  const sample = records.slice(0, SAMPLE).map(collection.reader());
  const keys = sample.map((fields) => new Set(fields.filter(({ text }) => text).map(({ key }) => key)));
  const [filled, width] = [keys.reduce((sum, own) => sum + own.size, 0), new Set(keys.flatMap((own) => [...own])).size];
  if (!filled) return titles.length ? weightOf(collection) : 0;
  const breadth = Math.min(sample.flat().length / sample.length, 6);
  return Math.min(records.length, 40) * breadth * (filled / width / sample.length) ** 2 * weightOf(collection);
});

/** @param {Collection[]} collections @returns {Collection | undefined} */
const bestOf = (collections) => collections.toSorted((a, b) => scoreOf(b) - scoreOf(a))[0];

const pageCollections = perCall(() => {
  const all = collectionsIn(wholePage());
  const splitHeaders = all.flatMap(({ el, header }) => header.filter((row) => !holds(el, row)));
  return all.filter(({ el }) => !is(el, TABLES) || !splitHeaders.some((row) => holds(el, row)));
});

/** The collection that a node is in: the nearest table, else the best of the lists. @param {Node} node */
function collectionAround(node) {
  const titled = pageCollections(0).find(({ header }) => header.some((row) => holds(row, node)));
  if (titled) return titled;
  /** @type {Collection[]} */
  const around = [];
  climb(node, (el) => {
    const collection = collectionAt(el);
    const isIn = collection?.records.some((record) => record.some((piece) => holds(piece, node)));
    if (collection && isIn && scoreOf(collection) > 0) around.push(collection);
    return isIn && is(el, TABLES);
  });
  return bestOf(around);
}

/** @param {Node[]} nodes @param {(collection: Collection) => unknown} [test] */
function collectionAmong(nodes, test = () => true) {
  const inside = collectionsIn(nodes).filter(test);
  return bestOf(
    inside.filter(
      ({ el }) => !is(el, TABLES) || pageCollections(0).some((known) => known.el === el) || inside.length === 1,
    ),
  );
}

/** The collection that loose words stand just before. @param {Node} node */
function collectionAfter(node) {
  const line = climb(node, (el) => el.nextElementSibling !== null);
  return line?.nextElementSibling ? collectionAmong([line.nextElementSibling]) : undefined;
}

/** How a region names a collection, the surest first. @type {((region: Region) => Collection | false | undefined)[]} */
const NAMINGS = [
  ({ nodes, titled }) => titled && collectionAmong(nodes, ({ marked }) => marked),
  ({ nodes }) => collectionAround(nodes[0]),
  ({ nodes }) => collectionAmong(nodes),
  ({ nodes }) => collectionAfter(nodes[nodes.length - 1]),
];

/** The collections that the words name equally well. A menu that has them comes last. @param {string} within */
export function collectionsNamed(within) {
  const regions = regionsNamed(within, false).slice(0, 20);
  const isFurniture = (/** @type {Region} */ { nodes }) => closest(nodes[0], FURNITURE) !== null;
  for (const group of [regions.filter((region) => !isFurniture(region)), regions.filter(isFurniture)])
    for (const naming of NAMINGS) {
      const named = new Set(group.flatMap((region) => naming(region) || []));
      if (named.size) return [...named];
    }
  return [];
}

/** @param {Element} el */
export const collectionOf = (el) => collectionAround(el) ?? collectionAmong([el]);

export const mainCollection = () => bestOf(pageCollections(0));

/** The page's other tables, which a reader of its main one should know of. @param {Collection} main */
export const tablesBesides = (main) =>
  pageCollections(0).filter(
    (other) => other !== main && (other.titles.length > 0 || (other.sign === main.sign && !holds(main.el, other.el))),
  );

/** What the page calls a collection. @param {Collection} collection */
export function nameOf({ el, titles }) {
  const own = partAt(el);
  const captions = [...(own ? [own] : []), ...partsAround(el).take(2)].map(captionOf);
  return captions.find(Boolean) ?? titles.find(({ text }) => text)?.text ?? '';
}

/** Those that a collection could be taken for once the page has been drawn anew. A last page may have one card. @param {string} sign */
function bearersOf(sign) {
  const [kind, template] = sign.split(' ');
  return containersIn(wholePage())
    .filter(({ el }) => (kind === 'table' ? is(el, TABLES) : templateOf(el) === template))
    .flatMap(({ el }) => collectionAt(el) ?? [])
    .filter((collection) => collection.sign === sign && (kind !== 'table' || !isOnlyHeader(collection)));
}

/** @param {Collection} collection */
const isOnlyHeader = ({ el, records }) => !records.length && !pageCollections(0).some((known) => known.el === el);

/** @param {Collection} collection @returns {Likeness} */
export function likenessOf(collection) {
  const bearers = bearersOf(collection.sign);
  return { sign: collection.sign, place: bearers.indexOf(collection), bearers: bearers.length };
}

/** Where each was found, so that the calls which read one page search it once. */
const foundAt = perScan(() => /** @type {Map<string, Element | undefined>} */ (new Map()));

/** The collection on the next page. Of like tables, it is the one in the same place or none. @param {Likeness} likeness */
export function collectionLike({ sign, place, bearers }) {
  const key = `${place}/${bearers} ${sign}`;
  const el = foundAt().get(key);
  const known = el && collectionAt(el);
  if (known?.sign === sign) return known;
  const now = bearersOf(sign);
  const found = now.length === bearers ? now[place] : sign.startsWith('cards') ? bestOf(now) : undefined;
  foundAt().set(key, found?.el);
  return found;
}
