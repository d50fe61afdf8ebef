// Labels that the markup does not tie to their field, and a person does: one assignment for each box.
// Each field has at most one free text on each side. Fields that compete for texts take the same side, and a tie gives no name.

import { isBoxed } from '../dom/paint.js';
import { startOf } from '../dom/reach.js';
import { DIALOGS, isCheckable, isInput, ROWS, roleOf } from '../dom/roles.js';
import { labelsOf } from '../dom/scan.js';
import { CODE_EDITORS, textOf } from '../dom/text.js';
import { boxOf, childrenOf, climb, closest, holds, is, isElement, parentOf, perCall, styleOf } from '../dom/tree.js';
import { isHeaderRow } from '../outline/grid.js';
import { HEADINGS, RECORDS } from '../outline/kinds.js';
import { isButton } from '../outline/likeness.js';
import { areLevel, areStacked, flowOf, isSmall, piecesNear, piecesOf, unionOf } from '../outline/sight.js';
import { chooseLabels, isRemark } from './sides.js';

const LONGEST = 100;
/** How far from its field a label may be, in pixels. One above may have a tool bar between. */
const FARTHEST = { inside: 24, before: 1200, above: 90, after: 320, below: 30 };
/** A text this near behind a box is that box's, whatever stands under it. */
const SNUG = 24;

/** @typedef {import('./sides.js').Label} Label @typedef {import('./sides.js').Blank} Blank @typedef {import('./sides.js').Side} Side */

/** @param {Node} node */
const inputsIn = (node) => piecesOf(node).filter((piece) => isInput(piece.node));

/** The largest element around a text that is one run of words, such as a sentence with a link in it. @param {Piece} piece */
function runAround({ node }) {
  /** @param {Element} el */
  const isRun = (el) =>
    isSmall(el) &&
    piecesOf(el).every(({ text }) => text) &&
    childrenOf(el).every(
      (child) => !isElement(child) || (child.localName !== 'br' && /^(inline|none)/.test(styleOf(child).display)),
    );
  let run = node;
  for (let el = parentOf(node); el && el !== document.body && isRun(el); el = parentOf(el)) run = el;
  return run;
}

/** The texts among pieces, each with the box whose fields it may name. @param {Piece[]} pieces @returns {Label[]} */
function labelsAmong(pieces) {
  const runs = Map.groupBy(
    pieces.filter(({ text }) => text),
    (piece) => (isElement(runAround(piece)) ? runAround(piece) : piece),
  );
  return [...runs.values()].map((parts) => {
    const run = runAround(parts[0]);
    const tied = /** @type {HTMLLabelElement | null} */ (closest(parts[0].node, 'label'))?.control;
    const text = isElement(run)
      ? textOf(run)
      : parts[0].text +
        (/^\s*[:*]/.test(run.nextSibling?.textContent ?? '') && isElement(run.nextSibling ?? run)
          ? ` ${textOf(run.nextSibling ?? [])}`
          : '');
    return {
      piece: parts[0],
      text,
      box: unionOf(parts.map(({ box }) => box)),
      cell: isElement(run) ? boxOf(run) : parts[0].box,
      home: climb(run, (el) => !isSmall(el) || inputsIn(el).length > 0) ?? document.body,
      tied: tied ?? undefined,
      isLink: parts.every(({ link }) => link) || parts.every(({ el }) => !closest(el, 'label') && opensOnClick(el)),
    };
  });
}

/** Whether a text is a control with no role. In a row that is clickable as a whole, everything has the pointer cursor. @param {Element} el */
function opensOnClick(el) {
  if (styleOf(el).cursor !== 'pointer') return false;
  const outer = climb(el, (box) => styleOf(parentOf(box) ?? box).cursor !== 'pointer' || box === document.body) ?? el;
  return isSmall(outer) && !inputsIn(outer).length;
}

/** A field with the wrappers that add no words, such as the frame of a dropdown. @param {Element} field */
function frameOf(field) {
  let frame = field;
  for (let el = parentOf(field); el && el !== document.body && isSmall(el) && !is(el, ROWS); el = parentOf(el)) {
    if (piecesOf(el).some(({ node, text }) => text || (node !== field && isInput(node)))) break;
    frame = el;
  }
  return frame;
}

/** A frame's box, less the padding above it that is not painted. @param {Element} field @param {Element} frame @returns {Box} */
function inkOfFrame(field, frame) {
  let top = Math.min(...piecesOf(frame).map(({ box }) => (box.height ? box.top : Infinity)), boxOf(frame).bottom);
  climb(field, (el) => {
    if (isBoxed(el) && boxOf(el).height) top = Math.min(top, boxOf(el).top);
    return el === frame;
  });
  return { ...boxOf(frame), top };
}

/** On which side of a field a box lies, and how far off. @param {Blank} blank @param {Box} box @returns {[Side, number] | null} */
function sideOf({ el, box: place, frame }, box) {
  if (areLevel(box, place)) {
    const [start, other] = [startOf(place, el), startOf(box, el)];
    if (other + box.width <= start + 2) return ['before', start - other - box.width];
    return other >= start + place.width - 2
      ? ['after', other - start - place.width]
      : ['inside', Math.abs(other - start)];
  }
  if (!areStacked(box, place) && !(areStacked(box, frame) && Math.abs(startOf(box, el) - startOf(frame, el)) < SNUG))
    return null;
  return box.top < place.top
    ? ['above', Math.max(0, Math.min(place.top, frame.top) - box.bottom)]
    : ['below', Math.max(0, box.top - place.bottom)];
}

/** Whether a text is free to name a field from this side. @param {Label} label @param {Blank} blank @param {Side} side */
function mayName(label, { el, home }, side) {
  const { node } = label.piece;
  // Repeated rows often repeat their ids too, which ties every label to the first field.
  if (label.tied && label.tied.id !== el.id) return false;
  if (!holds(label.home, el) || label.text.length > LONGEST) return false;
  // A code editor's own words are its lines and their numbers.
  if (closest(node, `.cm-editor,${CODE_EDITORS}`)) return false;
  if (side === 'inside')
    return (
      /\p{L}{3}/u.test(label.text) &&
      (closest(node, 'label') !== null || Boolean(el.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING))
    );
  if (closest(node, HEADINGS) && (side === 'below' || (side === 'after' && !isCheckable(el)))) return false;
  if (side === 'below' && isRemark(label)) return false;
  const record = closest(node, RECORDS);
  if (record && is(record, ROWS) && isHeaderRow(record) && holds(record, el))
    return closest(node, 'th,td') === closest(el, 'th,td');
  if (side === 'before' || side === 'after') return !record || holds(record, el) || !closest(el, RECORDS);
  if (record && !holds(record, el) && !is(record, 'tr')) return false;
  // Words with a button of their own are another record's.
  const own = climb(node, (box) => holds(parentOf(box) ?? box, el));
  const twins =
    home && own && !holds(own, el) ? buttonsIn(own).filter((caption) => buttonsIn(home).includes(caption)) : [];
  return /\p{L}/u.test(label.text) && !twins.length;
}

/** @param {Element} el */
const buttonsIn = (el) =>
  (isSmall(el) ? piecesOf(el) : []).filter((piece) => isButton(piece.el)).map((piece) => textOf(piece.el));

/** Gives a field the nearest text on each side that no other field stands before. @param {Blank} blank @param {Label[]} labels @param {Blank[]} blanks @param {Piece[]} order */
function lookAround(blank, labels, blanks, order) {
  /** @type {Map<Side, { label?: Label, gap: number }>} */
  const nearest = new Map();
  /** @param {Box} box @param {Label} [label] */
  const offer = (box, label) => {
    const [side, gap] = sideOf(blank, box) ?? [];
    if (!side || gap === undefined || gap > FARTHEST[side] || (!label && side === 'inside')) return;
    // Of two texts over a field, the one at its start is its label, and the other a link or a count.
    const skew =
      side === 'above' || side === 'below'
        ? Math.min(8, Math.abs(startOf(box, blank.el) - startOf(blank.box, blank.el)) / 10)
        : 0;
    if (gap + skew < (nearest.get(side)?.gap ?? Infinity)) nearest.set(side, { label, gap: gap + skew });
  };
  for (const other of blanks) if (other !== blank) offer(other.box);
  for (const label of labels) offer(label.box, label);
  const adjacent = [...nearest.values()].map(({ label }) => label);
  // Words that are written against the page's direction keep their own order, so in running text the markup has the sides.
  const inFlow = [
    ...labels.map((label) => ({ label, piece: label.piece, box: label.box })),
    ...blanks.map(({ piece, box }) => ({ label: undefined, piece, box })),
  ]
    .filter(({ piece, box }) => flowOf(piece) === flowOf(blank.piece) && areLevel(box, blank.box))
    .sort((a, b) => order.indexOf(a.piece) - order.indexOf(b.piece));
  const at = inFlow.findIndex(({ piece }) => piece === blank.piece);
  if (inFlow.length > 1 && /rtl/.test(styleOf(blank.el).direction))
    for (const [side, next] of /** @type {const} */ ([
      ['before', inFlow[at - 1]],
      ['after', inFlow[at + 1]],
    ]))
      if (next) nearest.set(side, { label: next.label, gap: 0 });
      else if (inFlow.some(({ label }) => label === nearest.get(side)?.label)) nearest.delete(side);
  for (const [side, { label }] of nearest) {
    const gap = (label && adjacent.includes(label) && sideOf(blank, label.box)?.[1]) || 0;
    if (label && mayName(label, blank, side)) blank.offers.set(side, { label, gap });
  }
  // A field whose own wrapper has words before it, or a box that has any, looks no further.
  const own = [...blank.offers].filter(
    ([, { label }]) => label.home !== document.body && inputsIn(label.home).length === 1,
  );
  if (
    own.some(
      ([side, { label }]) => (isCheckable(blank.el) && !isRemark(label)) || (side !== 'after' && side !== 'below'),
    )
  )
    blank.offers = new Map(own);
}

/** @param {Piece[]} pieces */
function assign(pieces) {
  const labels = labelsAmong(pieces);
  /** @type {Blank[]} */
  const blanks = pieces
    .filter(({ node }) => isInput(node))
    .flatMap((piece) => {
      const { el } = piece;
      const frame = frameOf(el);
      const drawn =
        climb(el, (outer) => outer === frame || Math.min(boxOf(outer).width, boxOf(outer).height) > 4) ?? el;
      const isNamed = labelsOf(el).length > 0 || is(el, '[aria-label],[aria-labelledby],[title],[placeholder]');
      return boxOf(drawn).height
        ? [{ el, piece, box: boxOf(drawn), frame: inkOfFrame(el, frame), home: frame, isNamed, offers: new Map() }]
        : [];
    });
  const tied = new Set(labels.map((label) => label.tied));
  const free = blanks.filter(({ el }) => !tied.has(el) || !labelsOf(el).length);
  for (const blank of free) lookAround(blank, labels, blanks, pieces);
  const snug = new Set(
    free.flatMap(({ el, offers }) => {
      const after = offers.get('after');
      return isCheckable(el) && after && after.gap < SNUG ? [after.label] : [];
    }),
  );
  for (const { offers } of free)
    for (const side of /** @type {Side[]} */ (['above', 'below']))
      if (snug.has(/** @type {Label} */ (offers.get(side)?.label))) offers.delete(side);
  return chooseLabels(free);
}

const assignmentIn = perCall((/** @type {Element} */ box) => assign(childrenOf(box).flatMap(piecesOf)));

/** Whether nothing outside el labels what is in it. @param {Element} el */
const isEdge = (el) =>
  is(el, `body,${DIALOGS},article,[role=row],[role=combobox],[role=menu]`) ||
  (is(el, 'li') && piecesOf(el).some(({ text }) => text));

/** @param {Element} field @returns {Label | undefined} */
function labelOf(field) {
  const box = climb(parentOf(field), (el) => !isSmall(el) || isEdge(el) || !isSmall(parentOf(el) ?? el));
  if (!box) return undefined;
  const label = isSmall(box) ? assignmentIn(box).get(field) : undefined;
  if (label || (isSmall(box) && (isEdge(box) || inputsIn(box).length > 1))) return label;
  // A form too large to measure whole is read around each field.
  return assign(piecesNear(isSmall(box) ? (parentOf(box) ?? box) : box, field)).get(field);
}

/** The words in the nearest wrapper of a field that has no place of its own, such as a hidden file input. @param {Element} field */
function wordsAround(field) {
  const box = climb(parentOf(field), (el) => !isSmall(el) || piecesOf(el).some(({ text }) => text));
  if (!box || !isSmall(box) || box.querySelectorAll('input,select,textarea').length > 1) return '';
  const labels = labelsAmong(piecesOf(box)).filter(({ tied, isLink }) => !tied && !isLink);
  const before = labels.findLast(
    ({ piece }) => field.compareDocumentPosition(piece.node) & Node.DOCUMENT_POSITION_PRECEDING,
  );
  return (before ?? labels[0])?.text.slice(0, LONGEST) ?? '';
}

/** The text next to a field, and where it is. @param {Element} field @param {boolean} [links] a link's words count too @returns {{ text: string, node?: Node }} */
export function nearbyLabel(field, links) {
  if (!isInput(field) || !field.checkVisibility()) return { text: wordsAround(field) };
  const label = labelOf(field);
  return label && (links || !label.isLink) ? { text: label.text, node: label.piece.node } : { text: '' };
}

/** A label element that is for nothing, just before a button that opens a list. @param {Element} button */
export function strayLabelOf(button) {
  const label = climb(button, (el) => el.previousElementSibling || el === document.body)?.previousElementSibling;
  return label instanceof HTMLLabelElement && !label.control && is(button, '[aria-haspopup],[aria-expanded]')
    ? textOf(label)
    : '';
}

/** @param {Element | null | undefined} field @param {string} kinds */
const isSetAside = (field, kinds) =>
  field && is(field, kinds) && (is(field, '[aria-hidden=true]') || !field.checkVisibility({ opacityProperty: true }));

/** The hidden field that a widget is drawn in place of or around, and that still has the label. @param {Element} el */
export function replacedField(el) {
  if (roleOf(el) !== 'combobox' || labelsOf(el).length) return null;
  const inner = el.querySelector('select');
  if (inner)
    return inner.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && boxOf(inner).width > 2
      ? null
      : inner;
  const widget = climb(el, (outer) => outer.previousElementSibling || outer === document.body);
  if (isSetAside(widget?.previousElementSibling, 'select')) return widget?.previousElementSibling ?? null;
  // Chips come before the box that takes the next, in a list that follows the field which they stand for.
  const list = closest(el, 'li')?.parentElement;
  const before = list?.querySelectorAll('input').length === 1 ? list.previousElementSibling : null;
  return isSetAside(before, 'textarea,input[type=text]') ? before : null;
}
