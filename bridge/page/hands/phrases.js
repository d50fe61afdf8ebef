// Finding the one place in a control's text that a phrase names.

import { codeEditorOf } from '../control/controls.js';
import { isSensitive } from '../control/privacy.js';
import { EditorText } from '../dom/editable.js';
import { isNativeField } from './fields.js';
import { spanOf } from './spans.js';

/** @param {Element} el */
export const textIn = (el) => (isNativeField(el) ? el.value : new EditorText(el).text);

/** Why the phrase names no one place in el. @param {Element} el @param {Intent} intent @returns {Problem | null} */
export function phraseProblem(el, { phrase, use }) {
  if (!phrase) return null;
  // Trying phrases would spell its value out.
  if (isSensitive(el)) return { problem: 'misfit', detail: 'its value is private, so it is only filled whole' };
  if (codeEditorOf(el) && use === 'fill') return null;
  if (codeEditorOf(el) && !(/** @type {HTMLElement} */ (el).isContentEditable))
    return { problem: 'misfit', detail: 'it draws its own selection, which only keys can move' };
  const span = spanOf(textIn(el), phrase);
  return 'problem' in span ? span : null;
}
