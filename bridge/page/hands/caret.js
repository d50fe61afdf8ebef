// Placing the caret or the selection that the next input will act on.

import { EditorText, select, selectionAt } from '../dom/editable.js';
import { climb, holds, is, parentOf, styleOf } from '../dom/tree.js';
import { isNativeField } from './fields.js';

/** @import { Span } from './spans.js' */

/** An email or number field has no caret that a script can place. @param {Element} el */
export const hidesCaret = (el) => isNativeField(el) && el.selectionStart === null;

/** @param {Element} el @param {Span} span */
export function selectSpan(el, { start, end }) {
  if (isNativeField(el)) return el.setSelectionRange(start, end);
  const range = new EditorText(el).rangeOf(start, end);
  if (range) select(el, range);
  else selectionAt(el).collapse(el, 0);
}

/** @param {Element} el */
export function selectedText(el) {
  if (isNativeField(el)) return el.value.slice(el.selectionStart ?? 0, el.selectionEnd ?? 0);
  return holds(el, selectionAt(el).anchorNode) ? String(selectionAt(el)) : '';
}

/** Leaves a caret and no selection, so that what is typed removes nothing. @param {Element} el @param {number} [end] the text's length, to go there */
export function placeCaret(el, end) {
  const selection = selectionAt(el);
  if (hidesCaret(el)) {
    if (end !== undefined || String(selection)) selection.modify('move', 'forward', 'documentboundary');
  } else if (end !== undefined) {
    selectSpan(el, { start: end, end });
  } else if (isNativeField(el)) {
    el.selectionStart = el.selectionEnd;
  } else if (!selection.isCollapsed) {
    const range = selection.getRangeAt(0).cloneRange();
    range.collapse();
    select(el, range);
  }
}

/** The part of a replacement that differs, so that the words which stay keep their formatting. @param {string} whole @param {Span} span @param {string} text */
export function narrowed(whole, { start, end }, text) {
  const [was, now] = [whole.slice(start, end), text].map((words) => words.match(/[\p{L}\p{N}\p{M}]+|./gsu) ?? []);
  if (was.join('') === text) return { start, end, text };
  for (; was.length && was[0] === now[0]; now.shift()) start += was.shift()?.length ?? 0;
  for (; was.length && was.at(-1) === now.at(-1); now.pop()) end -= was.pop()?.length ?? 0;
  return { start, end, text: now.join('') };
}

/** @param {Element} el */
function lookOf(el) {
  const { fontWeight, fontStyle, fontSize, fontFamily, color, textDecorationLine } = styleOf(el);
  return [fontWeight, fontStyle, fontSize, fontFamily, color, textDecorationLine].join();
}

/** @param {Element} el */
const formatsBlock = (el) => is(el, 'h1,h2,h3,h4,h5,h6,li,blockquote,pre');

/** @param {Element} el */
const formats = (el) =>
  formatsBlock(el) ||
  is(el, 'a,mark,td,[contenteditable=false]') ||
  (styleOf(el).display.startsWith('inline') && lookOf(el) !== lookOf(parentOf(el) ?? el));

/**
 * Text that is typed over a selection takes the formatting of its start, in every editor. So if plain words follow
 * formatted ones, this selects what must be removed first. @param {Element} editor
 * @returns {number} how often to press Backspace: an emptied heading or list goes with the second
 */
export function selectFormattedLead(editor) {
  const content = new EditorText(editor);
  /** @param {{ node: Node }} piece @param {(el: Element) => boolean} test */
  const isIn = ({ node }, test) => climb(node, (el) => el === editor || test(el)) !== editor;
  const words = content.pieces.filter(({ at, length }) => content.text.slice(at, at + length).trim());
  const plain = words.find((piece) => !isIn(piece, formats));
  if (!plain || plain === words[0]) return 0;
  const whole = isIn(words[0], formatsBlock);
  selectSpan(editor, { start: 0, end: whole ? content.text.length : plain.at });
  return whole ? 2 : 1;
}
