// A table or an ARIA grid as a collection: its titles, its rows and the place of each cell.

import { perScanOf, queryAll } from '../dom/scan.js';
import { attr, childrenOf, is, isElement, parentOf, perCall, rawText, styleOf } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { ROWS, spanOf, TABLES } from '../outline/columns.js';
import { CELLS } from '../outline/kinds.js';
import { templateOf } from '../outline/likeness.js';
import { titleIn, valueIn } from './values.js';

const WIDEST_SPAN = 1000;
const MOST_HEADER_ROWS = 6;

/** The outermost matches below el, through shadow roots. @param {Element} el @param {string} selector @param {Element[]} found */
function outermostIn(el, selector, found = []) {
  for (const child of childrenOf(el)) {
    if (!isElement(child)) continue;
    if (is(child, selector)) found.push(child);
    else outermostIn(child, selector, found);
  }
  return found;
}

/** @param {Element} el */
export const isRendered = (el) => el.checkVisibility() || (styleOf(el).display === 'contents' && isVisible(el));

/** @param {Element} row */
const cellsIn = perCall((/** @type {Element} */ row) => outermostIn(row, CELLS).filter(isRendered));

/** @param {Element[]} pieces */
const cellsOf = (pieces) => pieces.flatMap(cellsIn);

/** It only takes up the room of rows that are not drawn. @param {Element} row */
const isSpacer = (row) =>
  row.childElementCount < 2 && !row.shadowRoot && !row.firstElementChild?.firstElementChild && !rawText(row).trim();

/** Each row in its pieces: a grid with pinned columns draws several. Kept for the scan, for a long table is read in parts. */
const rowsIn = perScanOf((table) => {
  const rows = outermostIn(table, ROWS).filter((row) => !isSpacer(row) && isRendered(row));
  if (!rows.every((row) => row.hasAttribute('aria-rowindex'))) return rows.map((row) => [row]);
  return [...Map.groupBy(rows, (row) => +attr(row, 'aria-rowindex'))]
    .sort(([a], [b]) => a - b)
    .map(([, pieces]) => pieces);
});

/** @param {Element[]} pieces */
function holdsTitles(pieces) {
  const cells = cellsOf(pieces);
  const isTitle = (/** @type {Element} */ cell) => is(cell, 'th:not([scope=row],[role=rowheader]),[role=columnheader]');
  if (is(pieces[0], 'thead>tr')) return true;
  return (
    cells.some(isTitle) && cells.every((cell, i) => isTitle(cell) || (cells.length > 2 && i === 0 && !valueIn([cell])))
  );
}

/** How many rows of titles a table opens with. One wide cell below them heads a group of rows instead. @param {Element[][]} rows */
function headerLength(rows) {
  const opening = rows.slice(0, MOST_HEADER_ROWS);
  const isGroup = (/** @type {number} */ i) =>
    i > 0 && cellsOf(rows[i]).length === 1 && cellsOf(rows[i - 1]).length > 1 && !is(rows[i][0], 'thead>tr');
  const end = opening.findIndex((row, i) => !holdsTitles(row) || isGroup(i));
  return end < 0 ? opening.length : end;
}

/** @param {Element[]} row */
const widthOf = (row) => cellsOf(row).reduce((width, cell) => width + spanOf(cell), 0);

/** A header that must stay in view is often a table of its own, just before that of the rows. @param {Element} table @param {Element[]} row */
function splitHeaderOf(table, row) {
  const tables = queryAll(TABLES);
  const before = tables.slice(0, tables.indexOf(table)).findLast(isRendered);
  const rows = before ? rowsIn(before) : [];
  const fits = rows.length > 0 && headerLength(rows) === rows.length && widthOf(rows[0]) === widthOf(row);
  return fits ? rows : [];
}

/** Places the cells of successive rows in columns, repeating those that span several. @param {(cell: Element) => string} read */
function placer(read) {
  /** What reaches down into each column. @type {({ text: string, rows: number } | undefined)[]} */
  let above = [];
  /** @type {Element | null} */
  let section = null;
  return (/** @type {Element[]} */ pieces) => {
    if (section !== parentOf(pieces[0])) [section, above] = [parentOf(pieces[0]), []];
    /** @type {string[]} */
    const texts = [];
    above.forEach((span, x) => {
      if (span && span.rows-- > 0) texts[x] = span.text;
    });
    let x = 0;
    for (const cell of cellsOf(pieces)) {
      const stated = Math.min(+attr(cell, 'aria-colindex'), 100 * WIDEST_SPAN);
      if (stated > 0) x = stated - 1;
      else while (texts[x] !== undefined) x++;
      const text = read(cell);
      const down = +attr(cell, 'aria-rowspan') || (cell instanceof HTMLTableCellElement ? cell.rowSpan || Infinity : 1);
      for (const end = x + Math.min(spanOf(cell), WIDEST_SPAN); x < end; x++) {
        texts[x] = text;
        if (down > 1) above[x] = { text, rows: down - 1 };
      }
    }
    return texts;
  };
}

/** @param {string[]} texts which may have holes @returns {Field[]} */
const asFields = (texts) => texts.flatMap((text, x) => ({ key: `${x}`, text }));

/** Stacked titles are joined from the top. One that spans the table is its caption. @param {Element[][]} header */
function titlesOf(header) {
  const titled = header.filter((row) => header.length === 1 || cellsOf(row).length > 1 || widthOf(row) === 1);
  /** @type {Set<string>[]} */
  const stacks = [];
  for (const texts of titled.map(placer(titleIn)))
    texts.forEach((text, x) => {
      stacks[x] = (stacks[x] ?? new Set()).add(text);
    });
  return asFields(stacks.map((stack) => [...stack].filter(Boolean).join(' / ')));
}

/** A lone cell across the table, such as "No results" or "Loading", is no record. @param {Element[][]} body @param {Element[][]} header */
const isOnlyNotice = (body, header) =>
  body.length === 1 && cellsOf(body[0]).length === 1 && header.some((row) => widthOf(row) > 1);

/** How many columns a table has if it has no titles, and else 0. @param {Element} table */
function untitledWidthOf(table) {
  const rows = table instanceof HTMLTableElement && !table.caption ? rowsIn(table) : [];
  return rows.length && !headerLength(rows) ? widthOf(rows[0]) : 0;
}

/** Some lists are a table for each row, one right after the other. @param {Element} table */
function continuesTable(table) {
  const before = table.previousElementSibling;
  if (!before || templateOf(before) !== templateOf(table)) return false;
  return untitledWidthOf(table) > 1 && untitledWidthOf(table) === untitledWidthOf(before);
}

/** @param {Element} table */
function rowsFrom(table) {
  const tables = [table];
  for (let next = table.nextElementSibling; next && continuesTable(next); next = next.nextElementSibling)
    tables.push(next);
  return tables.flatMap(rowsIn);
}

/** @param {Element} table @returns {Collection | null} */
export function gridAt(table) {
  const rows = continuesTable(table) ? [] : rowsFrom(table);
  if (!rows.length) return null;
  const own = rows.slice(0, headerLength(rows));
  const [footer, body] = partition(rows.slice(own.length), ([row]) => parentOf(row)?.localName === 'tfoot');
  const header = own.length || !body.length ? own : splitHeaderOf(table, body[0]);
  const titles = titlesOf(header);
  const repeatsTitles = (/** @type {Element[]} */ row) =>
    header.length > 0 &&
    holdsTitles(row) &&
    header.some((titled) => rawText(titled[0]).trim() === rawText(row[0]).trim());
  const stated = +attr(table, 'aria-rowcount');
  return {
    el: table,
    marked: true,
    sign: `table ${titles.slice(0, 2).map(({ text }) => text)}`,
    titles,
    header: header.flat(),
    records: isOnlyNotice(body, header) ? [] : body,
    footer,
    stated: stated > 0 ? Math.max(0, stated - header.length - footer.length) : stated,
    statedColumns: +attr(table, 'aria-colcount'),
    reader() {
      const place = placer((cell) => valueIn([cell]));
      return (record) => {
        const row = /** @type {Element[]} */ (record);
        return repeatsTitles(row) ? [] : asFields(place(row));
      };
    },
  };
}

/** @template T @param {T[]} items @param {(item: T) => boolean} test */
const partition = (items, test) => [items.filter(test), items.filter((item) => !test(item))];
