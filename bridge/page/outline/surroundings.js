// The text around a control: what tells it from its twins, and what says that its row is still the same.

import { DIALOGS, isField, roleOf } from '../dom/roles.js';
import { labelsOf, perScanOf } from '../dom/scan.js';
import { linesOf, textOf } from '../dom/text.js';
import { attr, childrenOf, climb, is, isElement, isText, parentOf, perCall, rawText } from '../dom/tree.js';
import { clip, hasWords } from '../dom/words.js';
import { columnHeader } from './nearby.js';
import { GROUPS, HEADINGS, isButton, isRow, ROWS, titleOf } from './rows.js';

/** The short texts in a row that are not the control's own; plain text comes before buttons. @param {Element} row @param {Element} control */
export function piecesOf(row, control) {
  const labels = /** @type {Element[]} */ (labelsOf(control));
  /** @param {Element} el */
  const foreign = (el) => el === control || labels.includes(el) || isField(el);
  const plain =
    !labels.length && addsNoText(control) ? rowTexts(row) : shortTexts(row, (el) => foreign(el) || isButton(el));
  return plain.length || !is(row, ROWS) || isField(control)
    ? plain
    : shortTexts(row, foreign).filter((text) => text !== textOf(control));
}

/** @param {Element} container @param {(el: Element) => boolean} skip */
const shortTexts = (container, skip) =>
  linesOf([container], { cells: true, limit: 8, skip })
    .map((line) => clip(line.text, 80))
    .filter(hasWords);

/** @param {Element} el */
const addsNoText = (el) => isField(el) || isButton(el) || el instanceof HTMLInputElement;

const rowTexts = perCall((/** @type {Element} */ row) => shortTexts(row, (el) => isField(el) || isButton(el)));

/** A group's own texts, without those of its rows. They are read once, however many controls it has. */
const groupTexts = perCall((/** @type {Element} */ group) =>
  shortTexts(group, (el) => isField(el) || isButton(el) || (el !== group && isRow(el))),
);

/** @param {Element} group @param {Element} control */
function openingOf(group, control) {
  const own = [control, ...labelsOf(control)].map((el) => clip(textOf(el), 80));
  return groupTexts(group).find((text) => !own.includes(text)) ?? '';
}

/** The text of the control just before, where a row is made of nothing but controls. @param {Element} el */
function controlBefore(el) {
  let before = el.previousElementSibling ?? parentOf(el)?.previousElementSibling;
  if (before?.localName === 'img' && attr(before, 'alt')) return clip(attr(before, 'alt'), 80);
  for (let icons = 0; before && icons < 3 && !textOf(before); icons++) before = before.previousElementSibling;
  return before && (isButton(before) || roleOf(before) === 'link') ? clip(textOf(before), 80) : '';
}

const headingBefore = perCall((/** @type {Element} */ el) => {
  let sibling = el.previousElementSibling;
  for (let steps = 0; sibling && steps < 40; steps++, sibling = sibling.previousElementSibling) {
    if (is(sibling, HEADINGS)) return textOf(sibling);
  }
  return '';
});

/** The text that leads up to el in a flat list of look-alike controls. @param {Element} el */
function flatLead(el) {
  const parent = parentOf(el);
  if (!parent || !el.previousSibling || parent.childElementCount > 500 || isField(el)) return '';
  const alike = childrenOf(parent).some(
    (node) => node !== el && node.nodeName === el.nodeName && node.textContent === el.textContent,
  );
  for (let node = alike ? el.previousSibling : null; node && node.nodeName !== 'BR'; node = node.previousSibling) {
    const text = isText(node) || (isElement(node) && !isButton(node)) ? textOf(node) : '';
    if (hasWords(text)) return text;
  }
  return '';
}

/** Whether box holds a field, its labels and no more. It then has nothing to add, and is slow to tell from a row. @param {Element} box @param {Element} control */
function onlyWraps(box, control) {
  const own = /** @type {Node[]} */ ([control, ...labelsOf(control)]);
  return (
    own.length > 1 &&
    !own.includes(box) &&
    !is(box, `${GROUPS},[aria-label],[aria-labelledby]`) &&
    childrenOf(box).every((child) => own.includes(child) || (isText(child) && !hasWords(child.data)))
  );
}

/**
 * The texts around a control, nearest first. The first `own` of them are those
 * of its row or message box, and are part of its identity.
 * @param {Element} control @param {number} depth how many rows or groups to read
 */
function textsAround(control, depth) {
  const pieces = [clip(flatLead(control), 80)].filter(Boolean);
  let own = pieces.length;
  let containers = 0;
  let el = control;
  for (let parent = parentOf(el); parent && containers < depth; el = parent, parent = parentOf(el)) {
    if (onlyWraps(parent, control)) continue;
    const row = isRow(parent);
    const heading = row ? '' : headingBefore(el);
    if (heading) pieces.push(clip(heading, 80));
    if (!row && !is(parent, GROUPS)) continue;
    const message = is(parent, DIALOGS) && !parent.querySelector('input,textarea,select');
    // A group's text is no part of a control's identity, and reading it is slow.
    if (depth === 1 && !row && !message && !climb(parentOf(parent), (outer) => isRow(outer) || is(outer, DIALOGS)))
      break;
    const added = [titleOf(parent)];
    if (row || message) added.push(...piecesOf(parent, control));
    else if (!heading && parent.localName !== 'table') added.push(openingOf(parent, control));
    if (!added.some(Boolean)) continue;
    pieces.push(...added.filter(Boolean));
    // A page's columns look like rows too, but their text comes and goes.
    if (!containers++ && (message || (row && (is(parent, ROWS) || rawText(parent).length < 400)))) own = pieces.length;
  }
  if (depth > 1) pieces.push(columnHeader(control), isButton(control) ? controlBefore(control) : '');
  return { pieces: [...new Set(pieces)].filter(Boolean), own: new Set(pieces.slice(0, own)).size };
}

/** Enough to know a control's row again. It takes a mutation to give a control to another row. */
export const rowAround = perScanOf((control) => textsAround(control, 1));

/** Enough to tell it from its twins. It starts as rowAround does. */
export const surroundingsOf = perCall((/** @type {Element} */ control) => textsAround(control, 2));

/** How many of el's surrounding texts it takes to tell it from its twins. @param {Element} el @param {Element[]} twins */
export function tellingLength(el, twins) {
  const { pieces } = surroundingsOf(el);
  let alike = twins.filter((twin) => twin !== el);
  let length = 0;
  let telling = Math.min(1, pieces.length);
  while (alike.length && length < pieces.length) {
    const remaining = alike.filter((twin) => surroundingsOf(twin).pieces[length] === pieces[length]);
    length++;
    if (remaining.length < alike.length) telling = length;
    alike = remaining;
  }
  return telling;
}
