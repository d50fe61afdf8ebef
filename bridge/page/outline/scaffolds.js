// The recognisers of tables that only lay things out. Their rows are no records, though what is in them may be.

import { CONTROLS } from '../dom/roles.js';
import { climb, closest, parentOf, perCall } from '../dom/tree.js';
import { hasControls, hasLines, hasText, nearSiblingsOf, shareCaption } from './likeness.js';

/** @param {Element | null} row @returns {row is HTMLTableRowElement} */
const isBareRow = (row) => row instanceof HTMLTableRowElement && !row.hasAttribute('role');

const hasTitles = perCall(
  (/** @type {Element | null} */ table) => table?.querySelector(':scope>:is(caption,thead),:scope>*>tr>th') != null,
);

/** Each cell is a card, and two of them have the same button. */
const repeatsCards = perCall((/** @type {Element} */ row) => {
  const cells = [...row.children].filter(hasText);
  return cells.every(hasLines) && cells.some((cell, i) => shareCaption([cell], cells.slice(0, i)));
});

/** A line of a catalogue, whose cells are the records. */
export const isShelf = perCall(
  (/** @type {Element | null} */ row) =>
    isBareRow(row) &&
    row.querySelector('br,p,div') !== null &&
    !hasTitles(row.closest('table')) &&
    [row, ...nearSiblingsOf(row)].some(repeatsCards),
);

/** Whether the outermost table around a row holds most of the page's controls. @param {Element} row */
function isInFrameOfPage(row) {
  const frame = climb(row, (el) => el.localName === 'table' && !closest(parentOf(el), 'table')) ?? row;
  return 2 * frame.querySelectorAll(CONTROLS).length > document.querySelectorAll(CONTROLS).length;
}

/** A row of a page's frame: one of its cells holds lines and controls such as no other row has, and none only its buttons. */
export const isScaffold = perCall((/** @type {Element | null} */ row) => {
  if (!isBareRow(row)) return false;
  const others = nearSiblingsOf(row).filter((other) => other.childElementCount === row.childElementCount);
  // A head, a body and a foot are three rows too, but of one cell.
  if (others.length > 1 && row.childElementCount > 1) return false;
  if (hasTitles(row.closest('table')) || shareCaption([row], others)) return false;
  const cells = [...row.children];
  return (
    cells.some(
      (cell, i) => hasControls(cell) && hasLines(cell) && !others.some((other) => hasLines(other.children[i])),
    ) &&
    cells.every((cell) => hasText(cell) || !hasControls(cell)) &&
    isInFrameOfPage(row)
  );
});
