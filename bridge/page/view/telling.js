// Lines as a result tells them: a row's cells together, and what matters first.

import { ROWS } from '../dom/roles.js';
import { boxOf, closest, holds, perCall } from '../dom/tree.js';
import { tidy } from '../dom/words.js';
import { lastForm } from './forms.js';
import { isInFront } from './front.js';
import { errorMessages } from './messages.js';

const LONGEST_ROW = 600;

/** A line without its spacing, but with its icons and with each cell in its place. @param {Line} line */
export const compact = ({ text, parts = [text] }) => parts.map(tidy).join(' | ').trim();

/** A row that only lays a page or a form out is no record. */
const isRecord = perCall(
  (/** @type {Element} */ row) =>
    row.textContent.length < 4 * LONGEST_ROW &&
    tidy(row.textContent).length < LONGEST_ROW &&
    !row.querySelector('table,form,pre,h1,h2,h3,textarea,[role=row],[role=alert]'),
);

/** @param {Line} line */
function rowOf({ at }) {
  const row = at && closest(at, ROWS);
  return row && isRecord(row) ? row : null;
}

/** Side by side in one box, and each a single line high. @param {Element | undefined} left @param {Element | undefined} right */
function areAbreast(left, right) {
  if (!left || !right || left.parentElement !== right.parentElement) return false;
  const [a, b] = [boxOf(left), boxOf(right)];
  const apart = a.right <= b.left + 1 || b.right <= a.left + 1;
  return (
    apart &&
    Math.max(a.height, b.height) < 64 &&
    Math.abs(a.top + a.bottom - b.top - b.bottom) < Math.min(a.height, b.height)
  );
}

/**
 * Joins the lines that a style has made of one row's cells.
 * @param {Line[]} lines @param {(line: Line) => boolean} [isTold] a marked-up row is told whole if any of it is
 * @returns {Line[]}
 */
export function inRows(lines, isTold = () => true) {
  /** @type {Line[][]} */
  const rows = [];
  for (const [i, line] of lines.entries()) {
    const before = lines[i - 1];
    const joins =
      before &&
      (rowOf(line) ? rowOf(line) === rowOf(before) : isTold(line) && isTold(before) && areAbreast(before.at, line.at));
    if (joins) rows[rows.length - 1].push(line);
    else rows.push([line]);
  }
  return rows
    .filter((row) => row.some(isTold))
    .map((row) => (row.length === 1 ? row[0] : { ...row[0], parts: row.map(compact).filter(Boolean) }));
}

/** Error messages, then what is in front or in the form that was last worked, then the rest. @param {Line[]} lines */
export function byWeight(lines) {
  if (lines.length < 2) return lines;
  const [errors, form] = [errorMessages(), lastForm()];
  /** @param {Line} line */
  const weightOf = ({ at }) => {
    if (!at) return 2;
    if (errors.some((error) => holds(error, at))) return 0;
    return isInFront(at) || (form && holds(form, at)) ? 1 : 2;
  };
  /** @type {Line[][]} */
  const weighed = [[], [], []];
  for (const line of lines) weighed[weightOf(line)].push(line);
  return weighed.flat();
}
