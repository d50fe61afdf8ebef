// Matching a label to a list's options.

import { publish } from '../control/privacy.js';
import { roleOf } from '../dom/roles.js';
import { attr, is, isElement, isText, rawText } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { bare, hasWords, nameKey, tidy } from '../dom/words.js';

const MOST_OPTIONS = 25;

/** @template T @param {T[]} options @param {(option: T) => string} labelOf @param {string} label */
export function labelled(options, labelOf, label) {
  const alike = options.filter((option) => nameKey(labelOf(option)) === nameKey(label));
  const exact = alike.filter((option) => bare(labelOf(option)) === bare(label));
  return exact.length ? exact : alike;
}

/** The datalist of a text field. @param {Element} el */
export const suggestionsOf = (el) => (el instanceof HTMLInputElement && roleOf(el) === 'combobox' ? el.list : null);

/** The texts of an option that is made of parts, as in a customizable select: its label runs them together. @param {Node} node @returns {string[]} */
const partsOf = (node) =>
  isElement(node) && !is(node, '[aria-hidden=true]')
    ? [...node.childNodes].flatMap(partsOf)
    : isText(node) && hasWords(node.data)
      ? [tidy(node.data)]
      : [];

/** @param {HTMLOptionElement} option */
export const optionText = (option) =>
  (option.firstElementChild && !option.hasAttribute('label') ? partsOf(option).join(' ') : option.label) ||
  (option.closest('datalist') ? option.value : '');

/** The options of a select or a datalist; null for any other control. @param {Element} el */
export function usableOptions(el) {
  const list = el instanceof HTMLSelectElement ? el : suggestionsOf(el);
  return list && [...list.options].filter((option) => !is(option, ':disabled,[hidden]'));
}

/** What an option may be called, the best first. @type {((option: HTMLOptionElement) => string)[]} */
const OPTION_NAMES = [
  (option) => option.label,
  optionText,
  (option) => (option.firstElementChild ? (partsOf(option)[0] ?? '') : ''),
  (option) => (option.closest('datalist') ? option.value : ''),
];

/** @param {Element} el a select, or a field with a datalist @param {string[]} labels @returns {HTMLOptionElement[] | Problem} */
export function nativeOptions(el, labels) {
  const usable = usableOptions(el) ?? [];
  if (labels.length > 1 && !is(el, 'select[multiple]')) return { problem: 'misfit', detail: 'it takes one option' };
  const chosen = [];
  for (const label of labels) {
    const matches = (label ? OPTION_NAMES : OPTION_NAMES.slice(0, 1))
      .map((name) => labelled(usable, name, label))
      .find((found) => found.length);
    if (!matches) return { problem: 'no-option', detail: label, options: nearestFirst(usable.map(optionText), label) };
    if (new Set(matches.map((option) => option.value)).size > 1) return { problem: 'twin-options', detail: label };
    chosen.push(matches[0]);
  }
  return chosen;
}

const LIST_WORDS = /select|drop.?down|picker|combo|menu|choos/i;

/** Hidden entries that wait inside el or right after it. @param {Element} el */
const hasListBeside = (el) =>
  [...el.children, el.nextElementSibling].some(
    (list) =>
      list &&
      !isVisible(list) &&
      !is(list, 'script,style,template,svg,dialog') &&
      (is(list, 'ul,ol') || list.querySelector('*+*')),
  );

/** Whether a control that declares no list shows signs of one. To click any other could do anything. @param {Element} el */
export function mayOpenList(el) {
  if (el instanceof HTMLInputElement) return ['text', 'search'].includes(el.type);
  if (!['', 'button', 'link'].includes(roleOf(el)) || is(el, 'a[href]:not([href^="#"]),form button:not([type=button])'))
    return false;
  const marks = [el, el.parentElement ?? el].flatMap((part) => [attr(part, 'class'), attr(part, 'id')]);
  return (
    el.hasAttribute('aria-expanded') ||
    LIST_WORDS.test(marks.join(' ').replace(/select-none|selected|menu-?item/gi, '')) ||
    /[\u25be\u25bc\u25bd\u2304]|^\s*(choose|pick|select an?)\b/i.test(rawText(el)) ||
    hasListBeside(el)
  );
}

/** @param {string[]} labels @param {string} wanted */
export function nearestFirst(labels, wanted) {
  const start = nameKey(wanted).slice(0, 3);
  return optionLabels(labels.toSorted((a, b) => +nameKey(b).includes(start) - +nameKey(a).includes(start)));
}

/** @param {string[]} labels */
export function optionLabels(labels) {
  const shown = labels.slice(0, MOST_OPTIONS).map((label) => publish(tidy(label), 60));
  return labels.length > shown.length ? [...shown, `\u2026 ${labels.length - shown.length} more`] : shown;
}
