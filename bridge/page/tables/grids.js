// A table or an ARIA grid as a collection: its titles, records and totals.

import { attr, parentOf, rawText, styleOf } from '../dom/tree.js';
import {
  cellsOf,
  headerOf,
  holdsTitles,
  ownHeaderOf,
  panesOf,
  placer,
  rowsIn,
  tableBeside,
  titlesOf,
  widthOf,
} from '../outline/grid.js';
import { templateOf } from '../outline/likeness.js';
import { addressIn, masked, valueIn } from './values.js';

const PINNED =
  /(floating|pinned|sticky)[\w-]*bottom|bottom[\w-]*pinned|(footer|summary|totals?)-?row|row-?(footer|summary)/i;

/** @param {string[]} texts which may have holes @returns {Field[]} */
const asFields = (texts) => texts.flatMap((text, x) => ({ key: `${x}`, text }));

/** A lone cell across the table, such as "No results" or "Loading", is no record. @param {Element[][]} body @param {Element[][]} header */
const isOnlyNotice = (body, header) =>
  body.length === 1 && cellsOf(body[0]).length === 1 && header.some((row) => widthOf(row) > 1);

/** How many columns a table has if it has no titles, and else 0. @param {Element} table */
function untitledWidthOf(table) {
  const rows = table instanceof HTMLTableElement && !table.caption ? rowsIn(table) : [];
  return rows.length && !ownHeaderOf(table).length ? widthOf(rows[0]) : 0;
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

/** @param {Element[]} row */
function isFooter([row]) {
  const group = parentOf(row) ?? row;
  if (group.localName === 'tfoot' || (row.localName === 'tr' && row.nextElementSibling))
    return group.localName === 'tfoot';
  // A grid pins its totals under the rows that scroll.
  return [row, group].some(
    (el) =>
      PINNED.test(attr(el, 'class')) ||
      (!el.nextElementSibling && styleOf(el).position === 'sticky' && styleOf(el).bottom !== 'auto'),
  );
}

/** Totals that must stay in view are often a table of their own, just after that of the rows. @param {Element} table @param {Element[]} row */
function splitFooterOf(table, row) {
  const after = tableBeside(table, 1);
  const rows = after?.querySelector('tfoot') ? rowsIn(after) : [];
  return rows.length && rows.every(isFooter) && widthOf(rows[0]) === widthOf(row) ? rows : [];
}

/** @param {Element} table @returns {Collection | null} */
export function gridAt(table) {
  const rows = continuesTable(table) || panesOf(table)[0] !== table ? [] : rowsFrom(table);
  if (!rows.length) return null;
  const own = ownHeaderOf(table);
  const [totals, body] = partition(rows.slice(own.length), isFooter);
  const footer = totals.length || !body.length ? totals : splitFooterOf(table, body[0]);
  const header = headerOf(table);
  const titles = asFields(titlesOf(header).map(masked));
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
    reader(links) {
      const place = placer();
      return (record) => {
        const row = /** @type {Element[]} */ (record);
        return repeatsTitles(row)
          ? []
          : place(row).flatMap((cell, x) => ({
              key: `${x}`,
              text: valueIn([cell]),
              address: links ? addressIn([cell]) : '',
            }));
      };
    },
  };
}

/** @template T @param {T[]} items @param {(item: T) => boolean} test */
const partition = (items, test) => [items.filter(test), items.filter((item) => !test(item))];
