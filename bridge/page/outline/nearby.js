// Labels that the markup does not tie to their field, and a person does.

import { CONTROLS, isCheckable, isField, roleOf } from '../dom/roles.js';
import { labelsOf } from '../dom/scan.js';
import { textOf } from '../dom/text.js';
import { attr, climb, is, isElement, parentOf, perCall } from '../dom/tree.js';
import { hasWords } from '../dom/words.js';
import { HEADINGS } from './rows.js';

/** @param {Element} el @param {(el: Element) => boolean} test */
const isOrHolds = (el, test) => test(el) || [...el.querySelectorAll(CONTROLS)].some(test);

/** @param {Element} el */
const isInput = (el) => isField(el) || isCheckable(el);

/** The first text on one side of node, or null if another control comes first. @param {Element} node @param {'previousSibling' | 'nextSibling'} side */
function textBeside(node, side) {
  for (let sibling = node[side], steps = 0; sibling && steps < 8; sibling = sibling[side], steps++) {
    if (isElement(sibling)) {
      // An editor's toolbar stands between it and its label.
      if (is(sibling, '[role=toolbar]')) continue;
      // A new line or a heading belongs to what follows it.
      if (side === 'nextSibling' && (is(sibling, 'br') || (is(sibling, HEADINGS) && !isCheckable(node)))) return null;
      const terms = side === 'nextSibling' && isCheckable(node) && roleOf(sibling) === 'link';
      if (!terms && (roleOf(sibling) || isOrHolds(sibling, isInput))) return null;
      // Repeated rows often repeat their ids too, which ties every label to the first field.
      if (sibling instanceof HTMLLabelElement && sibling.control && sibling.control.id !== attr(node, 'id'))
        return null;
    }
    const text = textOf(sibling);
    if (hasWords(text)) return text.length <= 100 ? text : null;
  }
  return '';
}

/** Whether anything but a button follows box on its line. @param {Element} box */
function isFollowed(box) {
  for (let next = box.nextSibling; next && next.nodeName !== 'BR'; next = next.nextSibling) {
    if (!isElement(next) ? textOf(next) : roleOf(next) !== 'button' && !is(next, 'script,[hidden],[type=hidden]'))
      return true;
  }
  return false;
}

/** Whether the boxes in parent come after their labels: then the first has text before it, and the last nothing after. */
const labelsLead = perCall((/** @type {Element} */ parent) => {
  const boxes = [...parent.children].filter((child) => isOrHolds(child, isCheckable));
  if (boxes.length < 2 || !textBeside(boxes[0], 'previousSibling')) return false;
  return !isFollowed(boxes[boxes.length - 1]) || Boolean(textBeside(boxes[0], 'nextSibling')?.endsWith(':'));
});

/** The text next to a field. @param {Element} el */
export function nearbyLabel(el) {
  let fallback = '';
  let node = el;
  for (let depth = 0; node !== document.body && depth < 5; depth++) {
    const parent = parentOf(node);
    if (!parent) break;
    const follows = isCheckable(el) && !labelsLead(parent);
    const text = textBeside(node, follows ? 'nextSibling' : 'previousSibling');
    if (text) return text;
    const other = textBeside(node, follows ? 'previousSibling' : 'nextSibling');
    if (depth < 2) fallback ||= other ?? '';
    if (text === null || is(parent, 'li,tr') || (other === null && fallback)) break;
    node = parent;
  }
  return fallback;
}

/** The heading of el's column in a table. @param {Element} el */
export function columnHeader(el) {
  const cell = el.closest('td');
  const first = cell?.closest('table')?.rows[0];
  const header = first?.cells.length === cell?.parentElement?.childElementCount && first?.cells[cell?.cellIndex ?? -1];
  return header && header.localName === 'th' && !header.contains(el) ? textOf(header) : '';
}

/** The name for a field that has none. In a row of several, only their columns tell them apart. @param {Element} el */
export function borrowedName(el) {
  const inRow = [...(el.closest('tr')?.querySelectorAll(CONTROLS) ?? [])].filter(isInput);
  return (inRow.length > 1 && columnHeader(el)) || nearbyLabel(el);
}

/** The hidden select that a widget is drawn in place of, and that still has the label. @param {Element} el */
export function replacedSelect(el) {
  if (roleOf(el) !== 'combobox' || labelsOf(el).length) return null;
  const widget = climb(el, (outer) => outer.previousElementSibling || outer === document.body);
  const before = widget?.previousElementSibling;
  return before && is(before, 'select[aria-hidden=true]') ? before : null;
}
