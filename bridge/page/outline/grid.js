// The one model of a table or an ARIA grid: its rows, its titles and the place of each cell.
// Names, `within` and the table view all ask it, so they agree.

import { hasSpans, standIn } from '../dom/cells.js';
import { isField, ROWS } from '../dom/roles.js';
import { perScanOf, queryAll } from '../dom/scan.js';
import { cellText, textOf } from '../dom/text.js';
import {
  attr,
  boxOf,
  childrenOf,
  climb,
  closest,
  is,
  isElement,
  parentOf,
  perCall,
  rawText,
  styleOf,
} from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { hasWords } from '../dom/words.js';
import { CELLS } from './kinds.js';
import { hasText, peersOf } from './likeness.js';
import { isDivider } from './sections.js';

export const TABLES = 'table,[role=table],[role=grid],[role=treegrid]';
const TITLES = 'th:not([scope=row],[role=rowheader]),[role=columnheader]';
const ARROWS = /^[\s\u2191-\u2195\u21c5\u25b2-\u25bf]+|[\s\u2191-\u2195\u21c5\u25b2-\u25bf]+$/g;
const WIDEST_SPAN = 1000;
const MOST_HEADER_ROWS = 6;
/** How far apart, in pixels, two tables may be that are drawn as one. */
const SEAM = 6;

/** A row, in the pieces that a grid with pinned columns draws it in. @typedef {Element[]} GridRow */

/** The outermost matches below el, through shadow roots. @param {Element} el @param {string} selector @returns {Generator<Element>} */
function* outermostIn(el, selector) {
  for (const child of childrenOf(el)) {
    if (!isElement(child)) continue;
    if (is(child, selector)) yield child;
    else yield* outermostIn(child, selector);
  }
}

/** @param {Element} el */
export const isRendered = (el) => el.checkVisibility() || (styleOf(el).display === 'contents' && isVisible(el));

const cellsIn = perCall((/** @type {Element} */ row) => [...outermostIn(row, CELLS)].filter(isRendered));

/** @param {GridRow} row */
export const cellsOf = (row) => row.flatMap(cellsIn);

/** @param {Element} cell */
const spanOf = (cell) => Math.min(+attr(cell, 'colspan') || +attr(cell, 'aria-colspan') || 1, WIDEST_SPAN);

/** @param {GridRow} row */
export const widthOf = (row) => cellsOf(row).reduce((width, cell) => width + spanOf(cell), 0);

/** It only takes up the room of rows that are not drawn. @param {Element} row */
const isSpacer = (row) =>
  row.childElementCount < 2 && !row.shadowRoot && !row.firstElementChild?.firstElementChild && !rawText(row).trim();

/** @param {Element} table */
const drawnRowsIn = (table) => outermostIn(table, ROWS).filter((row) => !isSpacer(row) && isRendered(row));

/** Kept for the scan, for a long table is read in parts. @type {(table: Element) => GridRow[]} */
const ownRowsIn = perScanOf((table) => {
  const rows = [...drawnRowsIn(table)];
  if (!rows.every((row) => row.hasAttribute('aria-rowindex'))) return rows.map((row) => [row]);
  return [...Map.groupBy(rows, (row) => +attr(row, 'aria-rowindex'))]
    .sort(([a], [b]) => a - b)
    .map(([, pieces]) => pieces);
});

const allTables = perCall(() => queryAll(TABLES));

/** Whether two tables touch side by side and their rows line up, as when columns are pinned. @param {Element} table @param {Element} other */
function areJoined(table, other) {
  /** @param {Element} el */
  const frameOf = (el) =>
    boxOf(climb(el, (outer) => parentOf(outer)?.contains(el === table ? other : table) ?? true) ?? el);
  if (table.contains(other) || other.contains(table) || Math.abs(boxOf(table).top - boxOf(other).top) > SEAM)
    return false;
  const [a, b] = [table, other].map((el) => ({
    left: Math.max(boxOf(el).left, frameOf(el).left),
    right: Math.min(boxOf(el).right, frameOf(el).right),
  }));
  if (Math.min(Math.abs(a.right - b.left), Math.abs(b.right - a.left)) > SEAM) return false;
  const [rows, others] = [ownRowsIn(table), ownRowsIn(other)];
  if (
    rows.length < 2 ||
    rows.length !== others.length ||
    [table, other].some((el) => el.querySelector(':scope>caption'))
  )
    return false;
  const linesUp = (/** @type {number} */ y) => Math.abs(boxOf(rows[y][0]).top - boxOf(others[y][0]).top) <= SEAM;
  // Two like lists may stand side by side too.
  return linesUp(1) && linesUp(rows.length - 1) && rawText(rows[0][0]).trim() !== rawText(others[0][0]).trim();
}

/** The tables that are drawn as one with this, itself included. @type {(table: Element) => Element[]} */
export const panesOf = perCall((table) => {
  const [tables, panes] = [allTables(0), [table]];
  const at = tables.indexOf(table);
  for (let i = at - 1; i >= 0 && areJoined(tables[i], panes[0]); i--) panes.unshift(tables[i]);
  for (let i = at + 1; i < tables.length && areJoined(tables[i - 1], tables[i]); i++) panes.push(tables[i]);
  return panes;
});

/** @type {(table: Element) => GridRow[]} */
export const rowsIn = perCall((table) => {
  const panes = panesOf(table).map(ownRowsIn);
  return panes.length === 1 ? panes[0] : panes[0].map((_, y) => panes.flatMap((rows) => rows[y]));
});

/** Whether each row is one element, so that a question about one need not find the others. */
const isPlain = perCall(
  (/** @type {Element} */ table) => panesOf(table).length === 1 && !table.querySelector('[aria-rowindex]'),
);

const rowsByPiece = perCall(
  (/** @type {Element} */ table) => new Map(rowsIn(table).flatMap((row) => row.map((piece) => [piece, row]))),
);

/** @param {Element} piece @returns {GridRow} */
function wholeRowOf(piece) {
  const table = closest(parentOf(piece), TABLES);
  return (table && !isPlain(table) && rowsByPiece(table).get(piece)) || [piece];
}

/** The rows of one of a table's several bodies, if all but the first only add buttons. @param {Element | null} body */
function rowsOfRecord(body) {
  if (body?.localName !== 'tbody' || !peersOf(body).length) return null;
  const rows = [...body.children];
  return rows.length > 1 && rows.findLast(hasText) === rows[0] ? rows : null;
}

/** All the elements of the record that a row is. @param {Element} row */
export const piecesOfRow = (row) => (is(row, ROWS) ? (rowsOfRecord(row.parentElement) ?? wholeRowOf(row)) : [row]);

/** A row of column titles. Its corner may be a plain, empty cell. @param {GridRow} row */
export function holdsTitles(row) {
  if (is(row[0], 'thead>tr')) return true;
  const cells = cellsOf(row);
  /** @param {Element} cell @param {number} i */
  const isCorner = (cell, i) => cells.length > 2 && i === 0 && !cellText([cell], {});
  return cells.some((cell) => is(cell, TITLES)) && cells.every((cell, i) => is(cell, TITLES) || isCorner(cell, i));
}

/** The rows of titles that a table opens with. One wide cell below them heads a group of rows instead. @type {(table: Element) => GridRow[]} */
export const ownHeaderOf = perCall((table) => {
  const rows = isPlain(table)
    ? [...drawnRowsIn(table).take(MOST_HEADER_ROWS)].map((row) => [row])
    : rowsIn(table).slice(0, MOST_HEADER_ROWS);
  const isGroup = (/** @type {number} */ i) =>
    i > 0 && cellsOf(rows[i]).length === 1 && cellsOf(rows[i - 1]).length > 1 && !is(rows[i][0], 'thead>tr');
  const end = rows.findIndex((row, i) => !holdsTitles(row) || isGroup(i));
  return end < 0 ? rows : rows.slice(0, end);
});

/** The nearest table that is drawn before or after this one and its panes. @param {Element} table @param {-1 | 1} side */
export function tableBeside(table, side) {
  const tables = allTables(0);
  let at = tables.indexOf(panesOf(table).at(side < 0 ? 0 : -1) ?? table) + side;
  while (tables[at] && !isRendered(tables[at])) at += side;
  return tables.at(at < 0 ? tables.length : at);
}

/** Its own or else, since a header that must stay in view is often a table of its own, those just before it. @type {(table: Element) => GridRow[]} */
export const headerOf = perCall((table) => {
  const before = ownHeaderOf(table).length ? undefined : tableBeside(table, -1);
  const header = before ? ownHeaderOf(before) : [];
  if (!before || !header.length) return ownHeaderOf(table);
  const [first] = rowsIn(table);
  return first && header.length === rowsIn(before).length && widthOf(header[0]) === widthOf(first) ? header : [];
});

/** Returns a function that gives the cell in each column of successive rows. One that spans several is in them all. */
export function placer() {
  /** What reaches down into each column of each pane. @type {({ cell: Element, rows: number } | undefined)[]} */
  let above = [];
  /** @type {Element | null} */
  let last = null;
  return (/** @type {GridRow} */ row) => {
    if (!last || parentOf(last) !== parentOf(row[0])) above = [];
    // A row with no cells is one of those that a span counts.
    let steps = 1;
    if (above.length)
      for (
        let other = row[0].previousElementSibling;
        other && other !== last && isSpacer(other);
        other = other.previousElementSibling
      )
        steps += +isRendered(other);
    [last] = row;
    /** @type {Element[]} */
    const slots = [];
    above.forEach((span, x) => {
      if (span) span.rows -= steps;
      if (span && span.rows >= 0) slots[x] = span.cell;
    });
    let x = 0;
    for (const cell of cellsOf(row)) {
      const stated = Math.min(+attr(cell, 'aria-colindex'), 100 * WIDEST_SPAN);
      if (stated > 0 && !slots[stated - 1]) x = stated - 1;
      else while (slots[x]) x++;
      const down = +attr(cell, 'aria-rowspan') || (cell instanceof HTMLTableCellElement ? cell.rowSpan || Infinity : 1);
      for (const end = x + spanOf(cell); x < end; x++) {
        slots[x] = cell;
        if (down > 1) above[x] = { cell, rows: down - 1 };
      }
    }
    return slots;
  };
}

/** The slots of every row of a table in which cells reach down. */
const spannedSlots = perCall((/** @type {Element} */ table) => {
  const reachesDown = table.querySelector(':not(thead)>*>:is([rowspan]:not([rowspan="1"]),[aria-rowspan])') !== null;
  const place = placer();
  return new Map(reachesDown ? rowsIn(table).map((row) => [row[0], place(row)]) : []);
});

/** The cell in each of a row's columns. @type {(piece: Element) => Element[]} */
const slotsOf = perCall((piece) => {
  const [row, table] = [wholeRowOf(piece), closest(parentOf(piece), TABLES)];
  return (table && spannedSlots(table).get(row[0])) || placer()(row);
});

/** The cells that reach into a row from above. @param {Element} row */
export function cellsFromAbove(row) {
  const table = hasSpans() && row.localName === 'tr' ? closest(row, TABLES) : null;
  const slots = (table && spannedSlots(table).get(row)) || [];
  return [...new Set(slots.filter((cell) => !wholeRowOf(row).includes(parentOf(cell) ?? cell)))];
}

/** The rows that a cell spans. @param {Element} cell @param {Element} row */
export function rowsSpannedBy(cell, row) {
  const rows = [row];
  const span = cell instanceof HTMLTableCellElement ? cell.rowSpan || Infinity : 1;
  for (let next = row.nextElementSibling; next && rows.length < span; next = next.nextElementSibling) rows.push(next);
  return rows;
}

/** A title without its filter and the marks of sorting. */
const titleIn = perCall((/** @type {Element} */ cell) => {
  const skip = (/** @type {Element} */ el) => isField(el) || attr(el, 'role') === 'tooltip';
  const words = textOf(cell, { skip }).replace(ARROWS, '');
  return (
    words || (cell.querySelector('input,select,[role=checkbox]') ? '' : cellText([cell], { skip }) || standIn(cell))
  );
});

/** The titles over each column, from the top. One that spans the table is its caption. @type {(header: GridRow[]) => Element[][]} */
const stacksOf = perCall((header) => {
  const titled = header.filter((row) => header.length === 1 || cellsOf(row).length > 1 || widthOf(row) === 1);
  /** @type {Element[][]} */
  const stacks = [];
  for (const slots of titled.map(placer()))
    slots.forEach((cell, x) => {
      stacks[x] = [...(stacks[x] ?? []), cell];
    });
  return stacks;
});

/** @param {Element[]} stack */
const wordsOver = (stack) => [...new Set(stack.map(titleIn))].filter(Boolean);

/** The title of each column, with stacked ones joined. It may have holes. @param {GridRow[]} header */
export const titlesOf = (header) => stacksOf(header).map((stack) => wordsOver(stack).join(' / '));

/** Whether a row of header cells far down a table gives new titles, rather than totals. @param {GridRow} row */
function retitles(row) {
  const texts =
    is(row[0], ':has(>th+th,[role=columnheader])') && holdsTitles(row)
      ? cellsOf(row).map(rawText).filter(hasWords)
      : [];
  return texts.length > 1 && !texts.some((text) => /^\P{L}*\d/u.test(text));
}

/** For the rows that come after a later row of titles, that row. */
const laterHeadersIn = perCall((/** @type {Element} */ table) => {
  /** @type {Map<Element, GridRow[]>} */
  const headers = new Map();
  const own = ownHeaderOf(table);
  const isLater = (/** @type {Element} */ title) => !own.flat().includes(closest(title, ROWS) ?? title);
  if (![...table.querySelectorAll('th+th,[role=columnheader]')].some(isLater)) return headers;
  let header = null;
  for (const row of rowsIn(table).slice(own.length))
    if (retitles(row)) header = [row];
    else if (header) for (const piece of row) headers.set(piece, header);
  return headers;
});

/** The cells that title this one's column, from the top. @param {Element} cell */
function stackOver(cell) {
  const row = closest(parentOf(cell), ROWS);
  const table = closest(row, TABLES);
  if (!row || !table) return [];
  const header = laterHeadersIn(table).get(row) ?? headerOf(table);
  if (!header.length || header.flat().includes(row) || (isDivider(header[0][0]) && header.length === 1)) return [];
  const [stacks, slots] = [stacksOf(header), slotsOf(row)];
  const [first, last] = [stacks[slots.indexOf(cell)] ?? [], stacks[slots.lastIndexOf(cell)] ?? []];
  return first.filter((title) => last.includes(title));
}

/** The titles of a cell's column, from the top. @param {Element} cell */
export const titlesOver = (cell) => wordsOver(stackOver(cell));

/** @param {Element} row */
export const isHeaderRow = (row) => holdsTitles(wholeRowOf(row)) && !isDivider(row);

/** A title's cell and those below it, or null if it titles no column. @param {Element} title */
export function columnUnder(title) {
  const row = closest(parentOf(title), ROWS);
  const table = closest(row, TABLES);
  if (!row || !table || !isHeaderRow(row)) return null;
  const after = tableBeside(table, 1);
  const body = after && headerOf(after) === ownHeaderOf(table) ? after : table;
  return [
    title,
    ...rowsIn(body)
      .flatMap(cellsOf)
      .filter((cell) => stackOver(cell).includes(title)),
  ];
}
