// The column titles of a grid that no markup calls one: a line of like texts over rows whose parts line up with them.

import { isBoxed } from '../dom/paint.js';
import { isCheckable, isInput, roleOf } from '../dom/roles.js';
import { textOf } from '../dom/text.js';
import { boxOf, climb, closest, holds, isElement, parentOf, perCall } from '../dom/tree.js';
import { linesIn } from './bands.js';
import { branchOf } from './owners.js';
import {
  areLevel,
  areStacked,
  extentOf,
  isLettered,
  isSmall,
  linesAmong,
  lookAlike,
  piecesOf,
  standsOut,
} from './sight.js';

/** How many rows above a field's are searched, before the first of its list. */
const MOST_ROWS = 30;
/** How many wrappers a field may have in its row, and the rows in their grid. */
const DEEPEST = 5;

/** @typedef {{ text: string, piece: Piece, cell: Box }} Title */

/** @param {Node[]} nodes */
const piecesIn = (nodes) => (nodes.every((node) => !isElement(node) || isSmall(node)) ? nodes.flatMap(piecesOf) : []);

/** @param {Piece} piece */
const isField = ({ node }) => isInput(node);

/** The titles on a line, if that is all it has besides a box that ticks every row. @param {Node[]} line @returns {Title[]} */
function titlesOn(line) {
  const pieces = piecesIn(line).filter(({ el }, i) => i > 0 || !isCheckable(el));
  if (pieces.some(isField) || linesAmong(pieces).length !== 1) return [];
  const titles = pieces.map((piece) => {
    const isOutermost = (/** @type {Element} */ el) =>
      line.includes(el) || pieces.some((other) => other !== piece && holds(parentOf(el) ?? el, other.node));
    const cell = closest(piece.node, 'td,th') ?? null;
    const wrapper = cell && line.some((node) => holds(node, cell)) ? cell : climb(piece.node, isOutermost);
    const isOwn = wrapper && !pieces.some((other) => other !== piece && holds(wrapper, other.node));
    const text = piece.text || (roleOf(piece.el) ? textOf(piece.el) : '');
    return { text, piece, cell: isOwn && pieces.length > 1 ? boxOf(wrapper) : cell ? boxOf(cell) : piece.box };
  });
  const worded = titles.filter(({ text }) => text);
  const areTitles = worded.every(({ text, piece }) => /\p{L}/u.test(text) && lookAlike(piece, worded[0].piece));
  return areTitles && new Set(worded.map(({ text }) => text)).size === worded.length ? worded : [];
}

/** Whether a line's titles are those of a row's columns, and not the values of another row. @param {Title[]} titles @param {Node[]} line @param {Piece[]} row @param {boolean} isFirst */
function areOver(titles, line, row, isFirst) {
  const titleOver = (/** @type {Piece} */ { box }) => titles.find(({ cell }) => areStacked(cell, box));
  const [fields, lead] = [row.filter(isField), row.find(isLettered)];
  const columns = new Set(fields.map(titleOver));
  const corner = lead && titleOver(lead);
  if (
    !titles.length ||
    (corner && columns.has(corner)) ||
    (lead && closest(lead.node, 'label')) ||
    lead?.text.endsWith(':')
  )
    return false;
  if (!lead || !corner) {
    // One text over a field is a title only if a blank cell comes before it.
    const hasCorner = climb(
      titles[0].piece.node,
      (el) => el.previousElementSibling || line.includes(el),
    )?.previousElementSibling;
    const isLine = titles.length > 1 || (hasCorner && areLevel(boxOf(hasCorner), titles[0].cell));
    return isFirst && Boolean(isLine) && !columns.has(undefined) && columns.size === fields.length;
  }
  const isPainted = line.every((node) => isElement(node) && isBoxed(node));
  return (
    standsOut(corner.piece, lead) ||
    !corner.piece.text ||
    (isFirst && (isPainted || (columns.size > 1 && row.filter(isLettered).length === 1)))
  );
}

/** The lines above one, the nearest first, and then the first of its list. @param {Node} child @param {Element} list */
function linesAbove(child, list) {
  if (list.childElementCount > 10 * MOST_ROWS && isElement(child) && boxOf(child).width > 0.8 * boxOf(list).width) {
    const lines = [];
    for (let row = child.previousElementSibling; row && lines.length < MOST_ROWS; row = row.previousElementSibling)
      lines.push([row]);
    return lines.length < MOST_ROWS ? lines : [...lines, [list.children[1]], [list.children[0]]];
  }
  const lines = linesIn(list);
  const above = lines
    .slice(
      0,
      Math.max(
        0,
        lines.findIndex((line) => line.includes(child)),
      ),
    )
    .reverse();
  return above.length > MOST_ROWS + 2 ? [...above.slice(0, MOST_ROWS), ...above.slice(-2)] : above;
}

const titlesAt = perCall((/** @type {Node[]} */ line) => titlesOn(line));

/** The title over a field's column. @param {Element} field */
export function titleSeenOver(field) {
  const place = boxOf(field);
  const hasOtherLines = (/** @type {Element} */ el) =>
    !isSmall(el) || piecesOf(el).some(({ box }) => box.height > 0 && !areLevel(box, place));
  let list = climb(parentOf(field), hasOtherLines);
  if (!list || !place.height) return '';
  let child = branchOf(field, list);
  const row = piecesIn(
    isSmall(list) || boxOf(list).width * 0.8 > extentOf(child).width
      ? (linesIn(list).find((line) => line.includes(child)) ?? [])
      : [child],
  );
  if (row.length < 2) return '';
  const hasLead = row.some(isLettered);
  let passed = 0;
  for (let up = 0; list && up < DEEPEST; child = list, list = parentOf(list), up++) {
    const lines = linesAbove(child, list);
    for (const [i, line] of lines.entries()) {
      const pieces = piecesIn(line);
      if (!pieces.length) continue;
      const titles = titlesAt(line);
      const isFirst =
        up > 0 || !lines.slice(i + 1).some((earlier) => linesAmong(piecesIn(earlier)).some(({ length }) => length > 1));
      // Bare fields right under texts are a form, whose labels may as well be those below.
      if (!hasLead && !passed && !pieces.some(isField)) return '';
      if (areOver(titles, line, row, isFirst)) return titles.find(({ cell }) => areStacked(cell, place))?.text ?? '';
      if (up > 0 || pieces.length < 2 || (!hasLead && !pieces.some(isField))) return '';
      passed++;
    }
  }
  return '';
}
