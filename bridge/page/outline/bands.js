// How an element's children are seen to fall into lines, and the lines into bands between rules or wide gaps.

import { hasBorder, isBoxed } from '../dom/paint.js';
import { startOf } from '../dom/reach.js';
import { childrenOf, is, isElement, isText, perCall, rawText, styleOf } from '../dom/tree.js';
import { areLevel, extentOf, isSmall, piecesOf, unionOf } from './sight.js';

/** More children than this are not measured. */
const MOST_CHILDREN = 4000;
/** An empty box that is no thicker than this, in pixels, is a rule. */
const THICKEST_RULE = 4;
/** A gap parts two bands if it is wider than those inside them by this factor, and then by this many pixels. */
const WIDER_BY = 1.4;
const WIDER_STILL = 7;
/** A gap with no other to compare it with is wide beyond this many pixels. */
const WIDE_ALONE = 20;

/** @typedef {{ nodes: Node[], box: Box }} Row */

/** @template T @param {T[]} items @param {(item: T, i: number) => boolean} starts */
export function splitBefore(items, starts) {
  /** @type {T[][]} */
  const runs = [];
  for (const [i, item] of items.entries()) {
    if (!i || starts(item, i)) runs.push([]);
    runs[runs.length - 1].push(item);
  }
  return runs;
}

/** @param {Node} node */
function isRule(node) {
  if (!isElement(node) || rawText(node).trim()) return false;
  const { width, height } = extentOf(node);
  if (node.localName === 'hr') return width > height;
  return (
    height <= THICKEST_RULE && width > 40 && (isBoxed(node) || hasBorder(node, 'Top') || hasBorder(node, 'Bottom'))
  );
}

/** A custom element is inline unless it is styled, and often holds a block. @param {Node} node @returns {boolean} */
function isInline(node) {
  if (!isElement(node)) return true;
  const { display } = styleOf(node);
  const isBlock = (/** @type {Node} */ child) =>
    isElement(child) && /^(block|flex|grid)/.test(styleOf(child).display) && styleOf(child).position === 'static';
  return display === 'inline' ? !childrenOf(node).some(isBlock) : display.startsWith('inline');
}

/** Where a run of text wraps is an accident, so it counts as one line up to a break. @param {Element} parent @returns {Row[]} */
function unbrokenIn(parent) {
  const isFlow = !/flex|grid/.test(styleOf(parent).display);
  /** @param {Node} node */
  const flows = (node) => isFlow && isInline(node);
  const drawn = childrenOf(parent).filter(
    (node) =>
      node.nodeName === 'BR' || ((isElement(node) || (isText(node) && node.data.trim())) && extentOf(node).width),
  );
  return splitBefore(drawn, (node, i) => node.nodeName === 'BR' || !flows(node) || !flows(drawn[i - 1]))
    .map((run) => run.filter((node) => node.nodeName !== 'BR'))
    .filter((nodes) => nodes.length)
    .map((nodes) => ({ nodes, box: unionOf(nodes.map(extentOf)) }));
}

/** As in a newspaper, where what is level in two columns is not on one line. @param {Element} el */
export function hasTextColumns(el) {
  const { columnCount, columnWidth } = styleOf(el);
  return Number(columnCount) > 1 || columnWidth !== 'auto';
}

/** The lines of an element's children, from the top, with its rules among them. @type {(parent: Element) => Row[]} */
const rowsIn = perCall((parent) => {
  if (parent.childElementCount > MOST_CHILDREN) return [];
  const drawn = unbrokenIn(parent).filter(({ box, nodes }) => box.height || isRule(nodes[0]));
  if (hasTextColumns(parent)) return drawn;
  /** @type {Row[][]} */
  const rows = [];
  for (const row of drawn.sort((a, b) => a.box.top - b.box.top)) {
    const last = rows.at(-1);
    if (last?.some(({ box }) => areLevel(box, row.box))) last.push(row);
    else rows.push([row]);
  }
  return rows.map((parts) => ({
    nodes: parts.sort((a, b) => startOf(a.box, parent) - startOf(b.box, parent)).flatMap(({ nodes }) => nodes),
    box: unionOf(parts.map(({ box }) => box)),
  }));
});

/** @param {Row} row */
const isRuleRow = ({ nodes }) => nodes.length === 1 && isRule(nodes[0]);

/** @param {Element} parent */
export const linesIn = (parent) => rowsIn(parent).flatMap((row) => (isRuleRow(row) ? [] : [row.nodes]));

/** @param {Row} row @param {'Top' | 'Bottom'} side */
const isRuledAt = ({ nodes }, side) =>
  nodes.every((node) => isElement(node) && !is(node, 'h1,h2,h3,h4,h5,h6') && hasBorder(node, side) && !isBoxed(node));

/** Where a line's ink is: padding that is not painted is seen as a gap. @param {Row} row */
function inkOf({ nodes, box }) {
  const boxes = nodes.flatMap((node) =>
    isElement(node) && (isBoxed(node) || !isSmall(node)) ? [extentOf(node)] : piecesOf(node).map((piece) => piece.box),
  );
  return boxes.some(({ height }) => height) ? unionOf(boxes.filter(({ height }) => height)) : box;
}

/** @param {Row[]} rows */
function splitAtGaps(rows) {
  const inks = rows.map(inkOf);
  const gaps = inks.slice(1).map((ink, i) => Math.max(0, ink.top - inks[i].bottom));
  const sorted = gaps.toSorted((a, b) => a - b);
  const least = sorted.find((gap, i) => i > 0 && gap > sorted[i - 1] * WIDER_BY + WIDER_STILL) ?? Infinity;
  return splitBefore(rows, (_, i) => gaps[i - 1] >= least);
}

/** The bands of an element's children, each as its lines; none if nothing parts them. @type {(parent: Element) => Node[][][]} */
export const bandsIn = perCall((parent) => {
  const rows = rowsIn(parent);
  const startsBand = is(parent, 'dl')
    ? (/** @type {Row} */ row, /** @type {number} */ i) =>
        row.nodes[0].nodeName === 'DT' && rows[i - 1].nodes.at(-1)?.nodeName !== 'DT'
    : (/** @type {Row} */ row, /** @type {number} */ i) =>
        isRuleRow(row) || isRuledAt(row, 'Top') || isRuledAt(rows[i - 1], 'Bottom');
  const ruled = splitBefore(rows, startsBand).map((band) => band.filter((row) => !isRuleRow(row)));
  const bands = ruled.flatMap((band) => (band.length > 2 && ruled.length < 2 ? splitAtGaps(band) : [band]));
  return bands.length > 1 ? bands.map((band) => band.map(({ nodes }) => nodes)).filter((band) => band.length) : [];
});

/** The line, or else the band, that each child is in. */
const placesIn = perCall((/** @type {Element} */ parent) => ({
  line: new Map(linesIn(parent).flatMap((line) => line.map((node) => [node, line]))),
  band: new Map(bandsIn(parent).flatMap((lines) => lines.flat().map((node, _, band) => [node, band]))),
}));

/** @param {Node} child @param {Element} parent */
export const lineOf = (child, parent) => placesIn(parent).line.get(child) ?? [child];

/** @param {Node} child @param {Element} parent */
export const bandOf = (child, parent) => placesIn(parent).band.get(child);

/** Whether no rule or wide gap parts two children, in a parent that has such edges. @param {Node} one @param {Node} other @param {Element} parent */
export function shareBand(one, other, parent) {
  const band = bandOf(one, parent);
  if (!band?.includes(other)) return false;
  const rows = rowsIn(parent).filter(({ nodes }) => band.includes(nodes[0]));
  if (rows.length === 2 && inkOf(rows[1]).top - inkOf(rows[0]).bottom > WIDE_ALONE)
    return lineOf(one, parent).includes(other);
  return splitAtGaps(rows).some((run) => [one, other].every((node) => run.some(({ nodes }) => nodes.includes(node))));
}
