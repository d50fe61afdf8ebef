// The columns of a table or an ARIA grid.

import { hasSpans } from '../dom/cells.js';
import { attr, closest, is, parentOf, perCall, rawText } from '../dom/tree.js';
import { hasWords } from '../dom/words.js';
import { CELLS } from './kinds.js';
import { hasText, peersOf } from './likeness.js';
import { isDivider } from './sections.js';

export const ROWS = 'tr,[role=row]';
export const TABLES = 'table,[role=table],[role=grid],[role=treegrid]';
const HEADERS = 'th,thead td,[role=columnheader]';

/** @param {Element} row */
const cellsOf = (row) => [...row.children].filter((child) => is(child, CELLS));

/** @param {Element} table */
const rowsOf = (table) => [...table.querySelectorAll(ROWS)].filter((row) => closest(row, TABLES) === table);

/** @param {Element} cell */
export const spanOf = (cell) => +attr(cell, 'colspan') || +attr(cell, 'aria-colspan') || 1;

/** A row's cells, each as often as it has columns. @param {Element} row */
const slotsOf = perCall((/** @type {Element} */ row) =>
  cellsOf(row).flatMap((cell) => /** @type {Element[]} */ (Array(Math.min(spanOf(cell), 1000)).fill(cell))),
);

/** A row of column titles. Its corner may be a plain, empty cell. */
export const isHeaderRow = perCall((/** @type {Element} */ row) => {
  const cells = cellsOf(row);
  const isHeader = (/** @type {Element} */ cell, /** @type {number} */ i) =>
    is(cell, HEADERS) || (i === 0 && cells.length > 2 && !cell.hasChildNodes());
  return cells.length > 0 && cells.every(isHeader) && !isDivider(row);
});

/** The last of the rows of titles that a table opens with. */
const headerRowOf = perCall((/** @type {Element} */ table) => {
  let header = null;
  for (let row = table.querySelector(ROWS); row && isHeaderRow(row); row = row.nextElementSibling) header = row;
  return header;
});

/** Whether a row of header cells far down a table gives new titles, rather than totals. @param {Element} row */
function retitles(row) {
  const texts = isHeaderRow(row) ? cellsOf(row).map(rawText).filter(hasWords) : [];
  return texts.length > 1 && !texts.some((text) => /^\P{L}*\d/u.test(text));
}

/** For the rows that come after a later row of titles, that row. */
const laterHeadersIn = perCall((/** @type {Element} */ table) => {
  /** @type {Map<Element, Element>} */
  const headers = new Map();
  const first = headerRowOf(table);
  const titles = [...table.querySelectorAll('th+th,[role=columnheader]')];
  if (titles.every((title) => parentOf(title) === first)) return headers;
  let header = null;
  for (const row of rowsOf(table))
    if (retitles(row)) header = row;
    else if (row === first) header = null;
    else if (header) headers.set(row, header);
  return headers;
});

/** The cell that titles this one's column. Rows that a cell from above reaches into have none. @param {Element} cell */
export function headerOf(cell) {
  const row = parentOf(cell);
  const table = closest(row, TABLES);
  const header = row && table && (laterHeadersIn(table).get(row) ?? headerRowOf(table));
  if (!row || !header || header === row || slotsOf(header).length !== slotsOf(row).length) return null;
  return slotsOf(header)[slotsOf(row).indexOf(cell)] ?? null;
}

/** A title's cell and those below it, or null if it titles no column. @param {Element} title */
export function columnUnder(title) {
  const row = parentOf(title);
  const table = closest(row, TABLES);
  if (!row || !table || !isHeaderRow(row)) return null;
  const slots = slotsOf(row);
  const rows = rowsOf(table);
  const end = rows.findIndex((other, i) => i > rows.indexOf(row) + 1 && isHeaderRow(other));
  return rows
    .slice(rows.indexOf(row), end < 0 ? undefined : end)
    .filter((other) => slotsOf(other).length === slots.length)
    .flatMap((other) => slotsOf(other).slice(slots.indexOf(title), slots.lastIndexOf(title) + 1));
}

/** The rows that a cell spans. @param {Element} cell @param {Element} row */
export function rowsSpannedBy(cell, row) {
  const rows = [row];
  const span = cell instanceof HTMLTableCellElement ? cell.rowSpan || Infinity : 1;
  for (let next = row.nextElementSibling; next && rows.length < span; next = next.nextElementSibling) rows.push(next);
  return rows;
}

/** For each row of a table's body, the cells that reach into it from above. */
const reachingInto = perCall((/** @type {Element} */ body) => {
  /** @type {Map<Element, Element[]>} */
  const cells = new Map();
  for (const cell of body.querySelectorAll(':scope>tr>[rowspan]:not([rowspan="1"])'))
    for (const row of rowsSpannedBy(cell, parentOf(cell) ?? cell).slice(1))
      cells.set(row, [...(cells.get(row) ?? []), cell]);
  return cells;
});

/** @param {Element} row */
export const cellsFromAbove = (row) =>
  (hasSpans() && row.localName === 'tr' && reachingInto(parentOf(row) ?? row).get(row)) || [];

const rowsByIndex = perCall((/** @type {Element} */ grid) =>
  Map.groupBy(grid.querySelectorAll('[role=row][aria-rowindex]'), (row) => attr(row, 'aria-rowindex')),
);

/** The rows of one of a table's several bodies, if all but the first only add buttons. @param {Element | null} body */
function rowsOfRecord(body) {
  if (body?.localName !== 'tbody' || !peersOf(body).length) return null;
  const rows = [...body.children];
  return rows.length > 1 && rows.findLast(hasText) === rows[0] ? rows : null;
}

/** All of a row, which a grid with pinned columns draws in pieces. @param {Element} row */
export function piecesOfRow(row) {
  const index = attr(row, 'aria-rowindex');
  const grid = index && closest(row, TABLES);
  return (grid && rowsByIndex(grid).get(index)) || rowsOfRecord(row.parentElement) || [row];
}
