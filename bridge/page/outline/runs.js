// Recognisers of records that have no element of their own: runs of siblings, told apart by separators or layout.

import { startOf } from '../dom/reach.js';
import { boxOf, childrenOf, is, isElement, isText, perCall, styleOf } from '../dom/tree.js';
import { HEADINGS, isOneThing, kindOf, LISTS } from './kinds.js';
import { areOfAKind, captionsIn, isOrHasControl, isOrHasText, isUnit, shareCaption, templateOf } from './likeness.js';

/** @typedef {(nodes: Node[], parent: Element) => Node[][]} Splitter gives no runs if the nodes are not of its kind */

/** More children than this are not measured or compared. */
const MOST_CHILDREN = 2000;

/** @template T @param {T[]} items @param {(item: T, i: number) => boolean} starts */
function splitBefore(items, starts) {
  /** @type {T[][]} */
  const runs = [];
  for (const [i, item] of items.entries()) {
    if (!i || starts(item, i)) runs.push([]);
    runs[runs.length - 1].push(item);
  }
  return runs;
}

/** @param {Node[]} run */
const hasTextAndControl = (run) => run.some(isOrHasControl) && run.some(isOrHasText);

/** Inside one record or dialog, lines are records only if they are of a kind. @param {Node[][]} runs @param {Element} parent */
function ifRecords(runs, parent) {
  const worded = runs.filter((run) => run.some(isOrHasText));
  if (worded.length < 2 || !worded.some(hasTextAndControl)) return [];
  const enclosed = isOneThing(parent) || kindOf(parent) === 'cell';
  return !enclosed || worded.some((run, i) => i > 0 && areOfAKind(run, worded[i - 1])) ? worded : [];
}

/** @type {Splitter} */
const terms = (nodes, parent) =>
  is(parent, 'dl') && !isOneThing(parent.parentElement) ? splitBefore(nodes, (node) => node.nodeName === 'DT') : [];

/** @param {string} tag @returns {Splitter} */
const linesEndedBy = (tag) => (nodes, parent) =>
  nodes.some((node) => node.nodeName === tag)
    ? ifRecords(
        splitBefore(nodes, (node) => node.nodeName === tag),
        parent,
      )
    : [];

/** How many cells make a record, where a line of a grid may hold several. @param {Element[][]} lines */
function widthOfRecord(lines) {
  const [first] = lines;
  const columns = first.map((_, i) => lines.slice(0, 20).flatMap((line) => line[i] ?? []));
  const lead = templateOf(first[0]);
  /** @param {number} width */
  const repeatsAt = (width) =>
    columns.some((column, i) => i >= width && shareCaption(column, columns[i - width])) ||
    (!lead.endsWith('.') && first.every((cell, i) => (templateOf(cell) === lead) === (i % width === 0)));
  for (let width = 2; width * 2 <= first.length; width++)
    if (first.length % width === 0 && repeatsAt(width)) return width;
  return first.length;
}

/** Lines of like cells, each over a line of another kind, are labels over their values. @param {Element[][]} lines */
const areLabelled = (lines) =>
  lines.length % 2 === 0 &&
  lines.every((line, i) => line.every((cell) => (templateOf(cell) === templateOf(lines[0][0])) === (i % 2 === 0)));

/** @type {Splitter} */
function gridLines(nodes, parent) {
  if (nodes.length < 4 || nodes.length > MOST_CHILDREN || !styleOf(parent).display.endsWith('grid')) return [];
  const cells = nodes.filter(isElement).filter((cell) => boxOf(cell).width > 0);
  const lines = splitBefore(cells, (cell, i) => {
    const [box, before] = [boxOf(cell), boxOf(cells[i - 1])];
    return box.top >= before.bottom - 1 && startOf(box, parent) <= startOf(before, parent);
  });
  const full = lines.filter((line) => line.length > 1 && !line.some(isUnit));
  if (!full.length) return [];
  if (areLabelled(full))
    return full.flatMap((line, i) => (i % 2 ? line.map((cell, j) => [full[i - 1][j] ?? cell, cell]) : []));
  const width = widthOfRecord(full);
  const runs = full.flatMap((line) => splitBefore(line, (_, i) => width < full[0].length && i % width === 0));
  return isOneThing(parent) ? ifRecords(runs, parent) : runs.length > 1 ? runs : [];
}

/** Words and a button, then other words and the same button, with nothing between. @type {Splitter} */
function repeatedButtons(nodes, parent) {
  if (nodes.length < 4 || nodes.length > MOST_CHILDREN) return [];
  const rest = nodes.filter((node) => !isElement(node) || !(is(node, HEADINGS) || node.querySelector(HEADINGS)));
  if (nodes.length - rest.length > 1) return [];
  const captions = rest.map((node) => (isElement(node) && node.childElementCount < 3 ? captionsIn(node).join() : ''));
  const counts = Map.groupBy(captions, String);
  /** @param {number} i */
  const isRepeated = (i) =>
    captions[i] !== '' && counts.get(captions[i])?.length !== 1 && !isUnit(/** @type {Element} */ (rest[i]));
  const last = captions.findLastIndex((_, i) => isRepeated(i));
  if (last < 0) return [];
  const leads = isRepeated(0);
  const runs = leads
    ? splitBefore(rest, (_, i) => captions[i] === captions[0])
    : splitBefore(rest.slice(0, last + 1), (_, i) => captions[i - 1] === captions[last]);
  // What makes one run longer than the others may be a record that has lost its button.
  const length = Math.min(...runs.filter(hasTextAndControl).map((run) => run.length));
  return ifRecords(
    runs.map((run) => (leads ? run.slice(0, length) : run.slice(-length))),
    parent,
  );
}

/** The first that finds any runs decides. @type {Splitter[]} */
const SPLITTERS = [terms, linesEndedBy('HR'), linesEndedBy('BR'), gridLines, repeatedButtons];

/** A run between two rules may in turn hold a record on each line. @param {Node[]} nodes @param {Element} parent @returns {Node[][]} */
function split(nodes, parent) {
  for (const splitter of SPLITTERS) {
    const runs = splitter(nodes, parent);
    if (runs.length) return runs.flatMap((run) => (repeatsOnLines(run) ? linesEndedBy('BR')(run, parent) : [run]));
  }
  return [];
}

/** @param {Node[]} run */
const repeatsOnLines = (run) =>
  splitBefore(run, (node) => node.nodeName === 'BR').some(
    (line, i, lines) => i > 0 && shareCaption(line, lines[i - 1]),
  );

/** The record that each child of an element belongs to, if any. */
export const runsIn = perCall((/** @type {Element} */ parent) => {
  /** @type {Map<Node, Part>} */
  const records = new Map();
  if (parent.childElementCount < 2 || is(parent, `${LISTS},tbody,tr,label,a,button,select,svg *`)) return records;
  const nodes = childrenOf(parent).filter((node) => isElement(node) || (isText(node) && node.data.trim()));
  for (const run of split(nodes, parent)) {
    /** @type {Part} */
    const record = { kind: 'record', nodes: run };
    for (const node of run) records.set(node, record);
  }
  return records;
});
