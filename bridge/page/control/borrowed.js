// The names that a field takes from around it: its column's title, the text beside it, or its row's.

import { CONTROLS, isCheckable, isInput, ROWS, roleOf } from '../dom/roles.js';
import { textOf } from '../dom/text.js';
import { closest, holds, is, parentOf } from '../dom/tree.js';
import { hasWords } from '../dom/words.js';
import { isHeaderRow, titlesOver } from '../outline/grid.js';
import { CELLS } from '../outline/kinds.js';
import { partAt, recordAround, titleOf } from '../outline/outline.js';
import { titleSeenOver } from '../outline/titles.js';
import { nearbyLabel } from './labels.js';

/** The titles of el's column, from the top. @param {Element} el */
export function columnTitles(el) {
  const cell = is(el, CELLS) ? el : closest(parentOf(el), CELLS);
  const marked = cell && partAt(cell)?.kind === 'cell' ? titlesOver(cell) : [];
  return marked.length || !isInput(el) ? marked : [titleSeenOver(el)].filter(Boolean);
}

/** The first words of a record in which no other field is of el's kind, though a description or a unit may stand nearer. @param {Element} el */
export function titleOfSetting(el) {
  const record = recordAround(el);
  if (!record?.el || (is(record.el, ROWS) && isHeaderRow(record.el))) return '';
  const inputs = [...record.el.querySelectorAll(CONTROLS)].filter(isInput);
  const rivals = is(record.el, ROWS) ? inputs.filter((other) => roleOf(other) === roleOf(el)) : inputs;
  return rivals.length === 1 ? titleOf(record) : '';
}

/** The legend of a field set in which el is the one field of its kind. @param {Element} el */
export function legendOfOnly(el) {
  const set = isInput(el) ? closest(el, 'fieldset') : null;
  const legend = set?.querySelector(':scope>legend');
  if (!set || !legend) return '';
  const alike = [...set.querySelectorAll(CONTROLS)].filter(
    (other) => roleOf(other) === roleOf(el) && other.checkVisibility(),
  );
  return alike.length === 1 ? textOf(legend) : '';
}

/** The name for a field that has none. In a grid, only words in its own cell come before its column's. @param {Element} el */
export function borrowedName(el) {
  const [title, cell] = [columnTitles(el).join(' / '), closest(parentOf(el), CELLS)];
  if (title && !(cell && titlesOver(cell).length && hasWords(textOf(cell)))) return title;
  const { text, node } = nearbyLabel(el);
  const isInCell =
    cell && node && holds(cell, node) && (isCheckable(el) || cell.querySelectorAll('input,select,textarea').length > 1);
  return title && !isInCell ? title : text;
}
