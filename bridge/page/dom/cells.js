// What a table's cell shows besides its text: icons, and its place in the row.

import { perScan, perScanOf, queryAll } from './scan.js';
import { attr, is, rawText, styleOf } from './tree.js';
import { tidy } from './words.js';

/** More than this is no longer the name of an icon. */
const LONGEST_LABEL = 200;
/** A margin of this many pixels is seen as a space. */
const LEAST_SPACE = 4;

/** The alternative text of a picture, or of an element that shows nothing but one. @param {Element} el */
export function iconText(el) {
  const tag = el.localName;
  if (tag === 'img')
    return is(el, '[role=none],[role=presentation]') ? '' : short(el.getAttribute('alt') ?? labelOf(el));
  if (tag === 'svg')
    return el.querySelector('text')
      ? ''
      : short(labelOf(el) || rawText(el.querySelector(':scope>title') ?? new Text()));
  if (!el.hasAttributes()) return '';
  const label = labelOf(el);
  return label && (attr(el, 'role') === 'img' || !tidy(rawText(el))) ? short(label) : '';
}

/** @param {Element} el */
const labelOf = (el) => attr(el, 'aria-label') || attr(el, 'title');

/** @param {string} label */
const short = (label) => (label.length > LONGEST_LABEL ? '' : tidy(label));

/** What a style writes in a cell, such as a tick or a line's number. @param {Element} cell */
function generatedText(cell) {
  const styled = [cell, cell.firstElementChild].filter(
    (el) => el?.hasAttributes() && !is(el, 'input,button,select,textarea'),
  );
  const contents = styled.flatMap((el) =>
    ['::before', '::after'].map((which) => getComputedStyle(/** @type {Element} */ (el), which)),
  );
  const shown = contents.filter(
    (style) => style.content.startsWith('"') && style.display !== 'none' && style.opacity !== '0',
  );
  return short(shown.map((style) => /^"([^"\\]*)"$/.exec(style.content)?.[1] ?? '').join(' '));
}

/** What a person takes from a cell that has no text. @param {Element} cell */
export const standIn = (cell) => iconText(cell) || spokenText(cell) || generatedText(cell);

/** The words that a cell has for screen readers, which stand for an icon that has none of its own. @param {Element} cell */
function spokenText(cell) {
  const spoken = cell.querySelector(
    '[class*=sr-only],[class*=visually-hidden i],[class*=visuallyhidden i],[class*=screen-reader]',
  );
  return spoken?.checkVisibility() ? short(rawText(spoken)) : '';
}

/** Smaller and higher than the text before it, as a power or cents are. @param {Element} el */
export function isRaised(el) {
  const { verticalAlign, fontSize, position, top } = styleOf(el);
  const isSmaller =
    Number.parseFloat(fontSize) <
    Number.parseFloat(styleOf(el.previousElementSibling ?? el.parentElement ?? el).fontSize);
  const isLifted = /super|top|^[1-9]|^0\.\d/.test(verticalAlign) || (position === 'relative' && top.startsWith('-'));
  return el.localName === 'sup' || verticalAlign === 'super' || (isSmaller && isLifted);
}

/** What sets an inline box apart from the rest of its cell: a line through an old number, or a margin. @param {Element} el @param {boolean} inCell */
export function markAround(el, inCell) {
  const text = inCell && (el.previousSibling || el.nextSibling) ? rawText(el) : '';
  if (!text.trim()) return '';
  const { textDecorationLine, marginLeft, marginRight, paddingLeft, paddingRight } = styleOf(el);
  if (
    textDecorationLine.includes('line-through') &&
    /\d/.test(text) &&
    rawText(el.parentNode ?? el).trim() !== text.trim()
  )
    return '~~';
  const isSpaced = [marginLeft, marginRight, paddingLeft, paddingRight].some(
    (space) => Number.parseFloat(space) >= LEAST_SPACE,
  );
  return isSpaced && el.localName !== 'mark' ? ' ' : '';
}

/** Whether any cell of the page spans rows or columns. */
export const hasSpans = perScan(() => queryAll('[rowspan],[colspan]').length > 0);

/** For each cell of a table with spans, how many places before it are taken by other cells' spans. */
const spannedPlaces = perScanOf((table) => {
  /** @type {Map<Element, number>} */
  const places = new Map();
  if (!table.querySelector('[rowspan],[colspan]')) return places;
  /** For each column, the first row that is free of the spans above it. @type {number[]} */
  const freeFrom = [];
  for (const [y, row] of [.../** @type {HTMLTableElement} */ (table).rows].entries()) {
    // No span reaches into the next section.
    if (!row.previousElementSibling) freeFrom.length = 0;
    let x = 0;
    let afterLast = 0;
    for (const cell of row.cells) {
      while (freeFrom[x] > y) x++;
      if (x > afterLast) places.set(cell, x - afterLast);
      afterLast = x + 1;
      const down = cell.rowSpan || Infinity;
      for (const end = x + cell.colSpan; x < end; x++) freeFrom[x] = y + down;
    }
  }
  return places;
});

/** @param {Element} cell */
export function blanksBefore(cell) {
  const table = hasSpans() && cell instanceof HTMLTableCellElement ? cell.closest('table') : null;
  return table ? (spannedPlaces(table).get(cell) ?? 0) : 0;
}
