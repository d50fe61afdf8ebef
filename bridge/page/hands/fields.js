// Fields and editors: getting one ready for text, and reading it back.

import { codeEditorOf } from '../control/controls.js';
import { typedText } from '../control/privacy.js';
import { EditorText, selectionAt } from '../dom/editable.js';
import { inputType, isEditingHost, isField, roleOf, SET_FORMATS } from '../dom/roles.js';
import { textOf } from '../dom/text.js';
import { attr, boxOf, childrenOf, climb, focused, holds, is, isText } from '../dom/tree.js';
import { optionText } from './options.js';

/** @param {Element} el @returns {el is HTMLInputElement | HTMLTextAreaElement} */
export const isNativeField = (el) => el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement;

/** An editor of formatted text, or a part of one. @param {Element} el */
export const isRich = (el) =>
  el instanceof HTMLElement && el.isContentEditable && !isNativeField(el) && !codeEditorOf(el);

/** The boxes in which code editors draw their lines. */
const LINE_BOXES = '.view-lines,.cm-content,.CodeMirror-code,.ace_text-layer';
/** More room than a few lines take. */
const GAP = 100;

/** @param {Element} editor */
const blockText = (editor) => new EditorText(editor).text;

/** @param {Element} editor */
const lineBoxOf = (editor) => (is(editor, LINE_BOXES) ? editor : editor.querySelector(LINE_BOXES));

/** The room that stands for lines which are not drawn. @param {Element} el */
const isSpacer = (el) => is(el, '.cm-gap,[contenteditable=false]:empty');

/** From top to bottom: an editor that reuses its lines keeps them in any order. @param {Element} box */
const drawnLines = (box) =>
  [...box.children]
    .filter((line) => !isSpacer(line) && boxOf(line).height > 0)
    .sort((a, b) => boxOf(a).top - boxOf(b).top);

/** The text of an editor, or of the frame of a code editor. @param {Element} editor */
export function editorText(editor) {
  const box = lineBoxOf(editor);
  if (!box) return blockText(editor);
  const lines = childrenOf(box).some(isText) ? [] : drawnLines(box);
  return (lines.length ? lines.map(blockText).join('\n') : blockText(box)).replaceAll('\u00a0', ' ');
}

/** Whether a code editor has more lines than it has drawn. @param {Element} el its frame, or the field that takes its keys */
export function drawsOnlySomeLines(el) {
  const editor = codeEditorOf(el) ?? el;
  const box = lineBoxOf(editor);
  const lines = box ? drawnLines(box) : [];
  if (!box || !lines.length) return false;
  if ([...box.children].some((child) => isSpacer(child) && boxOf(child).height > 0)) return true;
  if (is(box, '.cm-content')) return false;
  const sizer = editor.querySelector('.CodeMirror-sizer,.ace_scrollbar-v>*') ?? box;
  const [first, last] = [boxOf(lines[0]), boxOf(lines[lines.length - 1])];
  const scrolledPast = !is(box, '.ace_text-layer') && first.top - boxOf(sizer).top > first.height;
  const goesOn =
    last.bottom >= boxOf(editor).bottom - last.height && boxOf(sizer).height > last.bottom - first.top + GAP;
  return scrolledPast || goesOn;
}

/** The value that a control shows; of a code editor, the lines that are drawn. @param {Element} el */
export function shownValue(el) {
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map(optionText).join(', ');
  if (inputType(el) === 'file') return fileNames(el).join(', ');
  if (!isField(el) || roleOf(el) === 'listbox') return '';
  const editor = codeEditorOf(el);
  if (editor) return editorText(editor).replaceAll('\u00a0', ' ');
  if (isNativeField(el)) return el.value;
  if (['textbox', 'searchbox'].includes(roleOf(el)) || /** @type {HTMLElement} */ (el).isContentEditable)
    return blockText(el);
  return (
    attr(el, 'aria-valuetext') ||
    attr(el, 'aria-valuenow') ||
    textOf(el, { skip: (inner) => roleOf(inner) === 'listbox', fields: typedText })
  );
}

/** @param {Element} el */
export const fileNames = (el) => [...((el instanceof HTMLInputElement && el.files) || [])].map((file) => file.name);

/** What a browser makes of text in a field of this type; "" if it takes none of it. @param {HTMLInputElement} el @param {string} text */
function sanitized(el, text) {
  const scratch = document.createElement('input');
  for (const name of ['type', 'min', 'max', 'step'])
    if (el.hasAttribute(name)) scratch.setAttribute(name, attr(el, name));
  scratch.value = text;
  return scratch.value;
}

/** Editors keep runs of spaces as no-break spaces. @param {string} text */
export const plainSpacing = (text) => text.replaceAll('\r\n', '\n').replaceAll('\u00a0', ' ');

/** Whether el holds exactly this text. @param {Element} el @param {string} value what it was read as @param {string} text */
export function equalsText(el, value, text) {
  if (inputType(el) === 'range') return Number(value) === Number(text);
  if (
    roleOf(el) === 'slider' &&
    el.hasAttribute('aria-valuenow') &&
    text &&
    Math.abs(+attr(el, 'aria-valuenow') - +text) < 1e-9
  )
    return true;
  if (inputType(el) === 'color') return value === text.toLowerCase();
  if (inputType(el) === 'datetime-local') return value === sanitized(/** @type {HTMLInputElement} */ (el), text);
  const wanted = text.replace(/\r\n?/g, '\n');
  if (isNativeField(el) && !codeEditorOf(el)) return value === wanted;
  // Editors keep a last empty line or not, as they please.
  const plain = (/** @type {string} */ lines) => plainSpacing(lines).replace(/\n$/, '');
  return plain(value) === plain(wanted);
}

/** Why el cannot end up holding text, known before anything is touched. @param {Element} el @param {string} text @param {boolean} reformats @returns {Problem | null} */
export function misfit(el, text, reformats) {
  const format = SET_FORMATS[inputType(el)];
  if (format) {
    const value = sanitized(/** @type {HTMLInputElement} */ (el), text);
    return equalsText(el, value, text) && (value || !text) ? null : { problem: 'misfit', detail: `it takes ${format}` };
  }
  // A line break would submit the form.
  if (el instanceof HTMLInputElement && /[\r\n]/.test(text))
    return { problem: 'misfit', detail: 'it takes a single line' };
  if (isNativeField(el) && !reformats && el.maxLength >= 0 && text.replaceAll('\r\n', '\n').length > el.maxLength) {
    return {
      problem: 'misfit',
      detail:
        el.maxLength === 1
          ? 'it takes one character; a whole code goes into the first of its boxes'
          : `it takes at most ${el.maxLength} characters`,
    };
  }
  return null;
}

/** Whether keys that go to hit are el's. A box inside a larger editor never has the focus, only the caret. @param {Element} el @param {Element | null} hit */
export function keysReach(el, hit) {
  if (holds(el, hit)) return true;
  if (!hit || !isRich(el) || !isRich(hit) || !holds(hit, el)) return false;
  const { anchorNode, focusNode } = selectionAt(el);
  return holds(el, anchorNode) && holds(el, focusNode);
}

/** @param {Element} el */
export function focus(el) {
  const host = (isRich(el) && climb(el, isEditingHost)) || el;
  /** @type {HTMLElement} */ (host).focus({ preventScroll: true });
  if (host !== el && !keysReach(el, focused())) selectionAt(el).collapse(el, 0);
  return keysReach(el, focused());
}

/** @type {Element | null} */
let left = null;

/** Takes the focus away, to see what the field makes of its text. @param {Element} el */
export function leave(el) {
  if (holds(el, focused())) left = el;
  /** @type {HTMLElement} */ (el).blur();
}

export function forgetLeft() {
  left = null;
}

/** Where a key with no target goes: a field that was left only to be read still counts. */
export const keyTarget = () => (focused() === document.body && left?.isConnected ? left : focused());

/** Selects after focusing, for editors move the caret as they gain focus. @param {Element} el */
export function selectAll(el) {
  if (isNativeField(el)) el.select();
  else getSelection()?.selectAllChildren(el);
}

/** Tells the page of a value that was set, not typed. @param {Element} el */
export function announce(el) {
  el.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  el.dispatchEvent(new Event('change', { bubbles: true }));
}

/**
 * Plays a paste or copy to a code editor. The system clipboard is not involved.
 * Pasted text escapes auto-indent and auto-closing; copied text includes lines that are not drawn.
 * @param {Element} el @param {'paste' | 'copy'} type @param {string} [text]
 * @returns {string | null} null if the editor ignored it
 */
export function clipboardEvent(el, type, text) {
  const clipboardData = new DataTransfer();
  if (text !== undefined) clipboardData.setData('text/plain', text);
  const ignored = el.dispatchEvent(
    new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
  return ignored ? null : clipboardData.getData('text/plain');
}
