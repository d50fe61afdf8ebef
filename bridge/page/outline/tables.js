// Rows and columns that have no element of their own.

import { textOf } from '../dom/text.js';
import { attr, boxOf, closest, styleOf } from '../dom/tree.js';
import { hasControls, isUnit } from './rows.js';

/** @param {Element} row */
const isHeaderRow = (row) => !row.querySelector('td') && !hasControls(row);

/** What a table's header cell heads: its column or, if it stands alone, whole rows. @param {Node} place */
export function underHeader(place) {
  const header = closest(place, 'th');
  const row = header?.parentElement;
  const rows = [...(header?.closest('table')?.rows ?? [])];
  if (!(header instanceof HTMLTableCellElement && row instanceof HTMLTableRowElement && isHeaderRow(row))) return null;
  const end = rows.findIndex((other) => other.rowIndex > row.rowIndex && isHeaderRow(other));
  const section = rows.slice(row.rowIndex, end < 0 ? undefined : end);
  if ([...row.cells].filter((cell) => textOf(cell)).length < 2) return section;
  return section
    .filter((other) => other.cells.length === row.cells.length)
    .map((other) => other.cells[header.cellIndex]);
}

/** The cells beside this one, in a CSS grid whose rows have no element. @param {Element} cell @param {Element} grid */
export function gridRowOf(cell, grid) {
  if (!styleOf(grid).display.endsWith('grid') || grid.childElementCount > 2000) return null;
  const { top, bottom } = boxOf(cell);
  const row = [...grid.children].filter((other) => boxOf(other).top < bottom - 1 && boxOf(other).bottom > top + 1);
  if (row.length < 2 || grid.childElementCount < 2 * row.length || row.some(isUnit)) return null;
  // A line of like cells over a line of another kind is a line of labels.
  const below = grid.children[[...grid.children].indexOf(cell) + row.length];
  const isLike = (/** @type {Element} */ other) =>
    other.localName === cell.localName && attr(other, 'class') === attr(cell, 'class');
  return below && !isLike(below) && row.every(isLike) ? [cell, below] : row;
}

/** The parts of a row that is split: by a cell that spans several, or by a grid's pinned columns. @param {Element} row @param {Node} place */
export function partsOf(row, place) {
  const index = attr(row, 'aria-rowindex');
  const grid = index && closest(row, '[role=grid],[role=treegrid]');
  if (grid) return [...grid.querySelectorAll('[role=row]')].filter((part) => attr(part, 'aria-rowindex') === index);
  const cell = closest(place, 'td,th');
  const parts = [row];
  const span = cell instanceof HTMLTableCellElement && cell.parentElement === row ? cell.rowSpan : 1;
  for (let next = row.nextElementSibling; next && parts.length < span; next = next.nextElementSibling) parts.push(next);
  return parts;
}
