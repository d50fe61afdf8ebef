// Words inside a longer text: finding them in an editor, and aiming at them.

import { roleControls, surfaceOf } from '../control/controls.js';
import { EditorText } from '../dom/editable.js';
import { isEditingHost } from '../dom/roles.js';
import { climb, elementAt } from '../dom/tree.js';
import { Phrase } from '../dom/words.js';
import { reaches } from './aim.js';
import { spanOf, spansOf } from './spans.js';

/** The innermost elements of editors that hold the words. What is typed is not page text, but it can be pointed at. @param {string} words */
export function editedTexts(words) {
  const phrase = new Phrase(words);
  return roleControls()
    .filter((editor) => isEditingHost(editor) && surfaceOf(editor))
    .flatMap((editor) => {
      const content = new EditorText(editor);
      const spans = phrase.isIn(content.text) ? spansOf(content.text, words) : [];
      const ranges = spans.flatMap(({ start, end }) => content.rangeOf(start, end) ?? []);
      return ranges.flatMap((range) => climb(range.commonAncestorContainer, () => true) ?? []);
    });
}

/** The middle of the words, if they occur once in el and a pointer would reach them. @param {Element} el @param {string} words @returns {Point | null} */
export function pointOnWords(el, words) {
  if (!words) return null;
  const content = new EditorText(el);
  const span = spanOf(content.text, words);
  if ('problem' in span || span.end - span.start === content.text.length) return null;
  const [box] = content.rangeOf(span.start, span.end)?.getClientRects() ?? [];
  const point = box && { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  return point && reaches(el, elementAt(point)) ? point : null;
}
