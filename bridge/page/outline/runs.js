// Records that have no element of their own: bands, lines and stretches of a line that are seen to repeat.

import { isBoxed } from '../dom/paint.js';
import { startOf } from '../dom/reach.js';
import { ROWS } from '../dom/roles.js';
import { perScan } from '../dom/scan.js';
import { boxOf, childrenOf, hoveredIn, is, isElement, parentOf, perCall, styleOf } from '../dom/tree.js';
import { bandsIn, linesIn, splitBefore } from './bands.js';
import { HEADINGS, isOneThing, kindOf, LISTS, RECORDS } from './kinds.js';
import { areOfAKind, captionsIn, isOrHasText, shareCaption } from './likeness.js';
import { areLevel, extentOf, isAction, isSmall, linesAmong, lookAlike, openingPiecesOf, standsOut } from './sight.js';

/** How many runs are compared before a list is taken to have no two of a kind. */
const SAMPLE = 12;
const MOST_COLUMNS = 12;
const MOST_MEASURED = 50;

/** @param {Node[]} run */
const piecesIn = (run) => run.flatMap(openingPiecesOf);

/** Has words, and something else to act on. @param {Node[]} run */
function isUnitRun(run) {
  const pieces = piecesIn(run);
  return pieces.some(
    (action) => isAction(action) && pieces.some(({ text, link }) => text && (!link || link !== action.link)),
  );
}

/** @param {Node[][]} runs */
const repeatAKind = (runs) =>
  runs.slice(0, SAMPLE).some((run, i) => runs.slice(Math.max(0, i - 3), i).some((other) => areOfAKind(run, other)));

/**
 * Those with words, if they are records. Where an edge may as well part the lines of one thing, they must be of a kind.
 * @param {Node[][]} runs @param {Element} parent @param {boolean} isPlainEdge
 */
function ifRecords(runs, parent, isPlainEdge) {
  const worded = runs.filter((run) => run.some(isOrHasText));
  if (worded.length < 2 || !worded.some(isUnitRun)) return [];
  return (isPlainEdge && !isOneThing(parent) && kindOf(parent) !== 'cell') || repeatAKind(worded) ? worded : [];
}

/** A card or a chip, rather than a cell of a line. @param {Node} node */
export function standsAlone(node) {
  if (!isElement(node) || !node.firstElementChild || !isUnitRun([node])) return false;
  const pieces = piecesIn([node]);
  const hasButton = pieces.some(({ text }) => !text) && pieces.some((piece) => !isAction(piece));
  return hasButton || isBoxed(node) || linesAmong(pieces).length > 1;
}

/**
 * Words and a button, then other words and the same button, with no edge between. Only their rhythm parts them.
 * @param {Node[]} nodes @returns {Node[][]}
 */
function byRhythm(nodes) {
  const rest = nodes.filter((node) => !isElement(node) || !(is(node, HEADINGS) || node.querySelector(HEADINGS)));
  if (
    rest.length < 4 ||
    styleOf(parentOf(rest[0]) ?? document.body).whiteSpaceCollapse !== 'collapse' ||
    nodes.length - rest.length > 1
  )
    return [];
  const captions = rest.map((node) => (isElement(node) && node.childElementCount < 3 ? captionsIn(node).join() : ''));
  const counts = Map.groupBy(captions, String);
  /** @param {number} i */
  const isRepeated = (i) => captions[i] !== '' && counts.get(captions[i])?.length !== 1 && !standsAlone(rest[i]);
  const last = captions.findLastIndex((_, i) => isRepeated(i));
  if (last < 0) return [];
  const leads = isRepeated(0);
  const runs = leads
    ? splitBefore(rest, (_, i) => captions[i] === captions[0])
    : splitBefore(rest.slice(0, last + 1), (_, i) => captions[i - 1] === captions[last]);
  // What makes one run longer than the others may be a record that has lost its button.
  const length = runs.reduce((least, run) => Math.min(least, run.length), Infinity);
  const trimmed = runs.map((run) => (leads ? run.slice(0, length) : run.slice(-length)));
  const [[first, second], [after]] = [piecesIn(trimmed[0]), piecesIn(leads ? [] : rest.slice(last + 1))];
  // With more such words after the last button, the buttons may as well come first.
  const mayLead = after?.text && second && lookAlike(after, first) && !standsOut(first, second);
  return mayLead || !trimmed.every(isUnitRun) ? [] : trimmed;
}

/** Where one line holds several records, the others are cut at the same places. @param {Node[][]} lines @param {Element} parent */
function cutAlike(lines, parent) {
  const model = lines.slice(0, SAMPLE).find((line) => byRhythm(line).length > 1);
  if (!model) return lines;
  if (!/grid/.test(styleOf(parent).display))
    return lines.flatMap((line) => (byRhythm(line).length ? byRhythm(line) : [line]));
  const starts = byRhythm(model).map(([node]) => startOf(extentOf(node), parent));
  /** @param {Node} node */
  const placeOf = (node) => starts.findLastIndex((start) => startOf(extentOf(node), parent) >= start - 1);
  return lines.flatMap((line) => splitBefore(line, (node, i) => placeOf(node) !== placeOf(line[i - 1])));
}

/** @param {Node[][]} lines @param {Element} parent @param {boolean} [inBand] */
function byLines(lines, parent, inBand) {
  const whole = lines.filter((line) => line.length === 1 || !line.some(standsAlone));
  const full = whole.filter((line) => line.length > 1);
  if (styleOf(parent).flexWrap === 'wrap' && full.some((line) => line.length !== full[0].length)) return [];
  const isBroken = parent.querySelector(':scope>br') !== null;
  const isFlat = (/** @type {Node[]} */ [node]) =>
    !isElement(node) || (isSmall(node) && !is(node, `${HEADINGS},${LISTS}`) && linesAmong(piecesIn([node])).length < 2);
  const runs = isBroken ? whole : full.length > 1 ? full : whole.filter((line) => line.length > 1 || isFlat(line));
  const [title, next] = runs.slice(0, 2).map(piecesIn);
  if (title?.length === 1 && next?.every((piece) => !piece.text || standsOut(title[0], piece))) runs.shift();
  if (inBand && !runs.some((run, i) => i > 0 && shareCaption(run, runs[i - 1]))) return [];
  return ifRecords(cutAlike(runs, parent), parent, isBroken || full.length > 1);
}

/** @param {Element} parent */
function byBands(parent) {
  const bands = bandsIn(parent);

  if (!bands.some((band) => band.length > 1)) return [];
  const runs = bands.map((band) => band.flat());
  // Gaps and borders also set a list's title and its foot apart, which is no reason to take the list for a record.
  const isRuled = parent.querySelector(':scope>hr') !== null;
  if (!isRuled && bands.some((band) => byLines(band, parent, true).length || band.flat().some(standsAlone))) return [];
  if (!ifRecords(runs, parent, isRuled).length) return [];
  return bands.flatMap((band, i) => {
    const lines = byLines(band, parent, true);
    return lines.length ? lines : runs[i].some(isOrHasText) ? [runs[i]] : [];
  });
}

/** Each term with its descriptions. Inside one thing they are its fields, unless they are of a kind. @param {Element} list */
function byTerms(list) {
  const runs = (bandsIn(list).length ? bandsIn(list) : [linesIn(list)]).map((band) => band.flat());
  return isOneThing(list.parentElement) ? ifRecords(runs, list, false) : runs;
}

/** A grid that is built column by column: its cells line up, and one column has the same button all the way. @param {Element} parent @returns {Node[][]} */
function acrossColumns(parent) {
  const columns = parent.childElementCount > MOST_COLUMNS || is(parent, ROWS) ? [] : [...parent.children];
  const length = columns[0]?.childElementCount;
  if (columns.length < 2 || length < 2 || columns.some((column) => column.childElementCount !== length)) return [];
  if (!areLevel(boxOf(columns[0]), boxOf(columns[1])) || columns.some(isBoxed)) return [];
  const rows = [...columns[0].children].map((_, y) => columns.map((column) => column.children[y]));
  /** @param {Element[]} row @param {number} y */
  const linesUp = (row, y) =>
    row.every((cell) => Math.abs(boxOf(cell).top - boxOf(row[0]).top) < 4 && !standsAlone(cell)) &&
    (!y || boxOf(row[0]).top > boxOf(rows[y - 1][0]).top);
  /** @param {Element} column */
  const repeatsButton = ({ children }) => {
    const captions = [...children].map((cell) => captionsIn(cell).join()).filter(Boolean);
    const hasOnlyButtons = piecesIn([...children]).every(isAction);
    return captions.length > +!hasOnlyButtons && captions.every((caption) => caption === captions[0]);
  };
  return rows.every(linesUp) && columns.some(repeatsButton) ? rows : [];
}

/** The first that finds any runs decides. @type {((parent: Element) => Node[][])[]} */
const SPLITTERS = [
  acrossColumns,
  byBands,
  (parent) => byLines(linesIn(parent), parent),
  (parent) => (bandsIn(parent).length ? [] : ifRecords(byRhythm(linesIn(parent).flat()), parent, true)),
];

/** @param {Element} parent */
function splitIntoRuns(parent) {
  /** @type {Map<Node, Part>} */
  const records = new Map();
  const runs = (is(parent, 'dl') ? [byTerms] : SPLITTERS).reduce(
    (found, split) => (found.length ? found : split(parent)),
    /** @type {Node[][]} */ ([]),
  );
  for (const nodes of runs) {
    const [only] = nodes;
    if (nodes.length === 1 && isElement(only) && kindOf(only) === 'record') continue;
    /** @type {Part} */
    const record = { kind: 'record', nodes };
    for (const node of nodes) records.set(node, record);
  }
  return records;
}

/** What may differ though the document does not: where an element's children lie, and what the pointer is over. @param {Element} parent */
function arrangementOf(parent) {
  const origin = boxOf(parent);
  const places = childrenOf(parent)
    .filter(isElement)
    .map(boxOf)
    .map(({ left, top, width, height }) => (width ? [left - origin.left, top - origin.top, width, height] : 0));
  return { places: String([origin.width, origin.height, places]), hovered: hoveredIn(parent) };
}

/** Each step of a plan asks about the same form, and splitting it takes measuring every text. */
const lastSplits = perScan(
  () => /** @type {Map<Element, ReturnType<typeof arrangementOf> & { runs: Map<Node, Part> }>} */ (new Map()),
);

/** The record that each child of an element belongs to, if any; in a grid of columns, each of their cells. @type {(parent: Element) => Map<Node, Part>} */
export const runsIn = perCall((parent) => {
  if (parent.childElementCount < 2 || is(parent, `${LISTS},tbody,tr,[role=row],label,a,button,select,svg *`))
    return new Map();
  if (!isSmall(parent)) return splitIntoRuns(parent);
  const [now, last] = [arrangementOf(parent), lastSplits().get(parent)];
  const runs = last?.places === now.places && last.hovered === now.hovered ? last.runs : splitIntoRuns(parent);
  lastSplits().set(parent, { ...now, runs });
  return runs;
});

/** Whether el's children are the cells of one column, and belong to the records that run across it. @param {Element} el */
export function isColumn(el) {
  const [parent, cell] = [parentOf(el), el.firstElementChild];
  const sibling = el.nextElementSibling ?? el.previousElementSibling;
  if (!parent || !cell || sibling?.childElementCount !== el.childElementCount) return false;
  return areLevel(boxOf(el), boxOf(sibling)) && runsIn(parent).has(cell);
}

/** The run that a node is one of the nodes of. @param {Node} child @param {Element} parent */
export function runAt(child, parent) {
  if (isColumn(parent)) return runsIn(parentOf(parent) ?? parent).get(child);
  // A record that is plainly one by itself saves measuring a long list.
  const isWide = (/** @type {Element} */ el) =>
    parent.childElementCount > MOST_MEASURED && boxOf(el).width > 0.8 * boxOf(parent).width;
  const isRecord =
    isElement(child) && kindOf(child) === 'record' && (is(child, RECORDS) || isWide(child) || standsAlone(child));
  return isRecord ? undefined : runsIn(parent).get(child);
}
