// Matching a label to a list's options.

import { is } from '../dom/tree.js';
import { bare, nameKey } from '../dom/words.js';
import { optionLabels } from './identity.js';

/** @template T @param {T[]} options @param {(option: T) => string} labelOf @param {string} label */
export function labelled(options, labelOf, label) {
  const alike = options.filter((option) => nameKey(labelOf(option)) === nameKey(label));
  const exact = alike.filter((option) => bare(labelOf(option)) === bare(label));
  return exact.length ? exact : alike;
}

/** @param {HTMLSelectElement} select @param {string[]} labels @returns {HTMLOptionElement[] | Problem} */
export function nativeOptions(select, labels) {
  const usable = [...select.options].filter((option) => !is(option, ':disabled,[hidden]'));
  if (labels.length > 1 && !select.multiple) return { problem: 'misfit', detail: 'it takes one option' };
  const chosen = [];
  for (const label of labels) {
    const matches = labelled(usable, (option) => option.label, label);
    if (new Set(matches.map((option) => option.value)).size > 1) return { problem: 'twin-options', detail: label };
    if (!matches.length)
      return {
        problem: 'no-option',
        detail: label,
        options: nearestFirst(
          usable.map((option) => option.label),
          label,
        ),
      };
    chosen.push(matches[0]);
  }
  return chosen;
}

/** @param {string[]} labels @param {string} wanted */
export function nearestFirst(labels, wanted) {
  const start = nameKey(wanted).slice(0, 3);
  return optionLabels(labels.toSorted((a, b) => +nameKey(b).includes(start) - +nameKey(a).includes(start)));
}
