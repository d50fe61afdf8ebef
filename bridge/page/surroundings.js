// The text around a control: what tells it from its twins, and what says that its row is still the same.

import { DIALOGS, isField, roleOf } from './roles.js';
import { GROUPS, HEADINGS, isButton, isRow, ROWS, titleOf } from './rows.js';
import { labelsOf } from './scan.js';
import { linesOf, textOf } from './text.js';
import { childrenOf, holds, isElement, isText, parentOf, perCall } from './tree.js';
import { clip, hasWords } from './words.js';

/** The short texts in container that are not the control's own; plain text comes before buttons. @param {Element} container @param {Element} control */
export function piecesOf(container, control) {
  const own = new Set([control, ...labelsOf(control)]);
  const inRow = isRow(container);
  /** @param {Element} el */
  const foreign = (el) => own.has(el) || isField(el) || (!inRow && isRow(el) && !holds(el, control));
  /** @param {(el: Element) => boolean} skip */
  const read = (skip) =>
    linesOf([container], { cells: true, limit: 8, skip: (el) => foreign(el) || skip(el) }).map((line) =>
      clip(line.text, 80),
    );
  const plain = read(isButton).filter(hasWords);
  return plain.length || !container.matches(ROWS) || isField(control) ? plain : read(() => false).filter(hasWords);
}

/** The text of the control just before, where a row is made of nothing but controls. @param {Element} el */
function controlBefore(el) {
  const before = el.previousElementSibling ?? parentOf(el)?.previousElementSibling;
  return before && (isButton(before) || roleOf(before) === 'link') ? clip(textOf(before), 80) : '';
}

/** @param {Element} el */
function headingBefore(el) {
  let sibling = el.previousElementSibling;
  for (let steps = 0; sibling && steps < 40; steps++, sibling = sibling.previousElementSibling) {
    if (sibling.matches(HEADINGS)) return textOf(sibling);
  }
  return '';
}

/** The text that leads up to el in a flat list of look-alike controls. @param {Element} el */
function flatLead(el) {
  const parent = parentOf(el);
  if (!parent || parent.childElementCount > 500 || isField(el)) return '';
  const alike = childrenOf(parent).some(
    (node) => node !== el && node.nodeName === el.nodeName && node.textContent === el.textContent,
  );
  for (let node = alike ? el.previousSibling : null; node && node.nodeName !== 'BR'; node = node.previousSibling) {
    const text = isText(node) || (isElement(node) && !isButton(node)) ? textOf(node) : '';
    if (hasWords(text)) return text;
  }
  return '';
}

/**
 * The texts around a control, nearest first. The first `own` of them are those
 * of its row or message box, and are part of its identity.
 */
export const surroundingsOf = perCall((/** @type {Element} */ control) => {
  const pieces = [clip(flatLead(control), 80)].filter(Boolean);
  let own = pieces.length;
  let containers = 0;
  let el = control;
  for (let parent = parentOf(el); parent && containers < 2; el = parent, parent = parentOf(el)) {
    const row = isRow(parent);
    const heading = row ? '' : headingBefore(el);
    if (heading) pieces.push(clip(heading, 80));
    if (!row && !parent.matches(GROUPS)) continue;
    const message = parent.matches(DIALOGS) && !parent.querySelector('input,textarea,select');
    const texts = piecesOf(parent, control);
    const added = [
      titleOf(parent),
      ...(row || message ? texts : texts.slice(0, heading || parent.matches('table') ? 0 : 1)),
    ].filter(Boolean);
    pieces.push(...added);
    if (!added.length) continue;
    // A page's columns look like rows too, but their text comes and goes.
    const small = parent.matches(ROWS) || parent.textContent.length < 400;
    if (!containers++ && ((row && small) || message)) own = pieces.length;
  }
  const distinct = [...new Set([...pieces, isButton(control) ? controlBefore(control) : ''])].filter(Boolean);
  return { pieces: distinct, own: new Set(pieces.slice(0, own)).size };
});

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
