// Labels that the markup does not tie to their field, and a person does.
// None is taken from another control, or from across the edge of a record.

import { overlap, startOf } from '../dom/reach.js';
import { CONTROLS, isCheckable, isField, isInput, roleOf } from '../dom/roles.js';
import { labelsOf } from '../dom/scan.js';
import { textOf } from '../dom/text.js';
import { attr, boxOf, climb, closest, is, isElement, parentOf, perCall, rawText, styleOf } from '../dom/tree.js';
import { hasArea } from '../dom/visible.js';
import { hasWords } from '../dom/words.js';
import { isHeaderRow } from '../outline/columns.js';
import { CELLS, HEADINGS, kindOf, RECORDS } from '../outline/kinds.js';
import { hasControls, invitesInput, isAlike, isButton, shareCaption } from '../outline/likeness.js';
import { captionOf, partAt, recordAround, titleOf } from '../outline/outline.js';
import { AXES, areInLine, labelInLine } from './banks.js';
import { trailingLabel } from './trailing.js';

/** How far into its field a floating label may begin, in pixels. */
const LABEL_INSET = 24;

/** @typedef {'previousSibling' | 'nextSibling'} Side */

/** @param {Element} el @param {(el: Element) => boolean} test */
const isOrHolds = (el, test) => test(el) || [...el.querySelectorAll(CONTROLS)].some(test);

/** @param {Element} el */
const isOtherControl = (el) => !is(el, 'label,label *') && invitesInput(el);

/** Whether the search for node's label must stop at this sibling. @param {Element} sibling @param {Element} node @param {Side} side */
function blocks(sibling, node, side) {
  // A new line or a heading belongs to what follows it.
  if (side === 'nextSibling' && (is(sibling, 'br') || (is(sibling, HEADINGS) && !isCheckable(node)))) return true;
  if (isOrHolds(sibling, isInput) || is(sibling, `hr,${RECORDS}`)) return true;
  // Repeated rows often repeat their ids too, which ties every label to the first field.
  if (sibling instanceof HTMLLabelElement) return sibling.control !== null && sibling.control.id !== attr(node, 'id');
  return hasControls(sibling) && (kindOf(sibling) === 'record' || shareCaption([sibling], [node]));
}

/** What a sibling lends: '' if it has no words, null if they are all another control's. @param {Node} sibling @param {Element} node @param {boolean} links */
function wordsIn(sibling, node, links) {
  const text = textOf(sibling, { skip: isButton });
  if (!isElement(sibling)) return text;
  // In a row that is clickable as a whole, everything has the pointer cursor.
  const inherits = invitesInput(parentOf(node) ?? node);
  const isOther = (/** @type {Element} */ el) =>
    (inherits ? roleOf(el) !== '' : isOtherControl(el)) && !(links && roleOf(el) === 'link');
  if (hasWords(textOf(sibling, { skip: isOther }))) return text;
  return roleOf(sibling) || hasWords(textOf(sibling)) ? null : '';
}

/** Whether both were put in place by coordinates, and not in line: their order in the markup then means nothing. @param {Element} sibling @param {Element} node */
const isPlacedApart = (sibling, node) =>
  [sibling, node].every((el) => styleOf(el).position === 'absolute' && hasArea(el)) &&
  !AXES.some((axis) => areInLine(boxOf(sibling), boxOf(node), axis));

/** The first text on one side of node, or null if another control comes first. @param {Element} node @param {Side} side @param {boolean} [links] */
function textBeside(node, side, links = false) {
  for (let sibling = node[side], steps = 0; sibling && steps < 8; sibling = sibling[side], steps++) {
    if (isElement(sibling)) {
      // An editor's toolbar stands between it and its label.
      if (is(sibling, '[role=toolbar]') || isToolBarOf(sibling, node) || isPlacedApart(sibling, node)) continue;
      if (blocks(sibling, node, side)) return null;
    }
    const text = wordsIn(sibling, node, links);
    if (text === null || hasWords(text)) return text && text.length <= 100 ? text : null;
  }
  return '';
}

/** @param {Element} sibling @param {Element} node */
const isToolBarOf = (sibling, node) =>
  is(node, 'textarea,[contenteditable]') &&
  sibling.querySelectorAll('button').length > 1 &&
  !isOrHolds(sibling, isInput) &&
  !hasWords(textOf(sibling, { skip: isButton }));

/** Whether anything but a button follows box on its line. @param {Element} box */
function isFollowed(box) {
  for (let next = box.nextSibling; next && next.nodeName !== 'BR'; next = next.nextSibling) {
    if (!isElement(next) ? textOf(next) : roleOf(next) !== 'button' && !is(next, 'script,[hidden],[type=hidden]'))
      return !isElement(next) || !hasArea(box) || boxOf(next).top < boxOf(box).bottom;
  }
  return false;
}

/** Whether each of several boxes has one like element before it, and what follows the last is of another kind. @param {Element[]} boxes */
function endsInNote(boxes) {
  const labels = boxes.flatMap((box) => box.previousElementSibling ?? []);
  if (boxes.length < 2 || labels.length < boxes.length || /[?:]$/.test(textOf(labels[0]))) return false;
  const note = boxes[boxes.length - 1].nextElementSibling;
  /** @param {Element} label @param {number} i */
  const standsAlone = (label, i) => !i || textBeside(boxes[i - 1], 'nextSibling') === textOf(label);
  return (
    labels.every((label, i) => isAlike(label, labels[0]) && hasWords(textOf(label)) && standsAlone(label, i)) &&
    !(note && isAlike(note, labels[0]))
  );
}

/** Whether the boxes in parent come after their labels: then the first has text before it, and one has no label after. */
const labelsLead = perCall((/** @type {Element} */ parent) => {
  const boxes = [...parent.children].filter((child) => isOrHolds(child, isCheckable));
  // A lone box in an empty label was meant to have its words after it.
  if (boxes.length === 1 && is(boxes[0], 'label')) return false;
  if (!boxes.length || !textBeside(boxes[0], 'previousSibling')) return false;
  return (
    boxes.some((box, i) => (hasArea(box) || i === boxes.length - 1) && !isFollowed(box)) ||
    Boolean(textBeside(boxes[0], 'nextSibling')?.endsWith(':')) ||
    endsInNote(boxes)
  );
});

/** Whether nothing outside el labels what is in it. A header row's cells each title their own column. @param {Element} el */
function isEdge(el) {
  if (el === document.body || is(el, RECORDS) || kindOf(el) === 'dialog') return true;
  return is(el, CELLS) && isHeaderRow(parentOf(el) ?? el);
}

/** Whether what follows node is drawn over the field, as a label is that floats up once it is filled. @param {Element} node @param {Element} field */
function hasFloatingLabel(node, field) {
  const next = node.nextElementSibling;
  if (!next || styleOf(next).position !== 'absolute' || !overlap(boxOf(next), boxOf(field))) return false;
  // A unit or a count of characters is drawn over a field too.
  return (
    /\p{L}{3}/u.test(rawText(next)) &&
    Math.abs(startOf(boxOf(next), field) - startOf(boxOf(field), field)) < LABEL_INSET &&
    !textBeside(node, 'previousSibling')
  );
}

/** The text next to a field. @param {Element} el @param {boolean} [links] a link's words count too */
export function nearbyLabel(el, links) {
  const trailing = trailingLabel(el);
  if (trailing !== undefined) return trailing;
  const inLine = labelInLine(el);
  if (inLine) return inLine;
  let fallback = '';
  let node = el;
  for (let depth = 0; depth < 5 && (node === el || !isEdge(node)); depth++) {
    const parent = parentOf(node);
    if (!parent) break;
    // A dropdown's caption is not that of the list or the search box inside it.
    if (is(parent, '[role=combobox],[role=menu]') && !isCheckable(el) && hasWords(textOf(parent, { skip: isField })))
      break;
    const follows = isCheckable(el) ? !labelsLead(parent) : hasFloatingLabel(node, el);
    const text = textBeside(node, follows ? 'nextSibling' : 'previousSibling', links);
    if (text) return text;
    // Its label is a link, so the words on its other side are another box's.
    if (follows && text === null && textBeside(node, 'nextSibling', true)) break;
    const other = textBeside(node, follows ? 'previousSibling' : 'nextSibling', links);
    if (depth < 2) fallback ||= other ?? '';
    if (text === null || (other === null && fallback)) break;
    node = parent;
  }
  return fallback;
}

/** The title of el's column in a table. @param {Element} el */
export function columnHeader(el) {
  const cell = closest(parentOf(el), CELLS);
  const part = cell && partAt(cell);
  return part?.kind === 'cell' ? captionOf(part) : '';
}

/** The first words of a record whose only field is el, though a description or a unit may stand nearer. @param {Element} el */
export function titleOfSetting(el) {
  const record = recordAround(el);
  if (!record?.el || is(record.el, RECORDS)) return '';
  return [...record.el.querySelectorAll(CONTROLS)].filter(isInput).length === 1 ? titleOf(record) : '';
}

/** The name for a field that has none. In a row of several, only their columns tell them apart. @param {Element} el */
export function borrowedName(el) {
  const inRow = [...(el.closest('tr,[role=row]')?.querySelectorAll(CONTROLS) ?? [])].filter(isInput);
  return (inRow.length > 1 && columnHeader(el)) || nearbyLabel(el);
}

/**
 * The text just before a control that has a caption of its own. It is `certain` if it is a label element or
 * ends in a colon; the caption is then the control's value. @param {Element} el
 */
export function labelBefore(el) {
  let box = el;
  for (let depth = 0; depth < 3 && textBeside(box, 'previousSibling') === ''; depth++) {
    const parent = parentOf(box);
    if (!parent || isEdge(parent)) break;
    box = parent;
  }
  const text = textBeside(box, 'previousSibling') ?? '';
  const before = box.previousElementSibling;
  const isFrom = (/** @type {string} */ selector) => before !== null && is(before, selector) && textOf(before) === text;
  return { text: isFrom(HEADINGS) ? '' : text, certain: text.endsWith(':') || isFrom('label,:has(>label)') };
}

/** The hidden select that a widget is drawn in place of, and that still has the label. @param {Element} el */
export function replacedSelect(el) {
  if (roleOf(el) !== 'combobox' || labelsOf(el).length) return null;
  const widget = climb(el, (outer) => outer.previousElementSibling || outer === document.body);
  const before = widget?.previousElementSibling;
  return before && is(before, 'select[aria-hidden=true]') ? before : null;
}
