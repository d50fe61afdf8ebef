// What a field has handed on as chips, such as a mail's recipients.

import { isInput } from '../dom/roles.js';
import { linesOf, textOf } from '../dom/text.js';
import { attr, boxOf, climb, parentOf, styleOf } from '../dom/tree.js';
import { hasWords } from '../dom/words.js';

const MOST_LEVELS = 3;

/** @param {Element} el */
const isFramed = (el) => Number.parseFloat(styleOf(el).borderBottomWidth) > 0;

/** The words that share a frame with a field that has none of its own. A chip's title often has its address. @param {Element} field */
export function chipsBefore(field) {
  if (!(field instanceof HTMLInputElement) || isFramed(field)) return [];
  let levels = 0;
  const frame = climb(parentOf(field), (box) => isFramed(box) || ++levels >= MOST_LEVELS);
  if (
    !frame ||
    !isFramed(frame) ||
    [...frame.querySelectorAll('input,select,textarea')].some(
      (other) =>
        other !== field &&
        isInput(other) &&
        boxOf(other).height > 1 &&
        other.checkVisibility({ opacityProperty: true }),
    )
  )
    return [];
  /** @param {Element} el */
  const instead = (el) => {
    if (el.matches('label,button,[role=button],[role=listbox]')) return '';
    return attr(el, 'title').includes('@') && !el.contains(field) && !textOf(el).includes('@')
      ? attr(el, 'title')
      : undefined;
  };
  return linesOf([frame], { instead })
    .map((line) => line.text)
    .filter(hasWords);
}
