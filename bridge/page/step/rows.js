// What a job asks of a page: which cells a field could take, whether a cell names a record in full, and why a form was not sent.

import { successor } from '../control/identity.js';
import { namesOf } from '../control/names.js';
import { publish } from '../control/privacy.js';
import { regionsNamed } from '../control/regions.js';
import { queryAll } from '../dom/scan.js';
import { placesShowing } from '../dom/search.js';
import { holds } from '../dom/tree.js';
import { Phrase } from '../dom/words.js';
import { isNativeField, misfit } from '../hands/fields.js';
import { nativeOptions } from '../hands/options.js';

/** The options that each list had before the form got any input. @type {WeakMap<Element, string>} */
const firstOptions = new WeakMap();
let hasSeenForm = false;

/** @param {Element} list */
const optionsIn = (list) => [...list.querySelectorAll('option:enabled')].map((option) => option.textContent).join('\n');

/** The browser's own objection to this text, if it would keep the form from being sent. @param {Element} el @param {string} text */
function objection(el, text) {
  if (!(el instanceof HTMLInputElement) || !el.form || el.form.noValidate || !text) return '';
  if (!['email', 'url', 'number', 'date'].includes(el.type)) return '';
  const scratch = /** @type {HTMLInputElement} */ (document.createElement('input'));
  for (const name of ['type', 'min', 'max', 'multiple'])
    if (el.hasAttribute(name)) scratch.setAttribute(name, el.getAttribute(name) ?? '');
  scratch.value = text;
  if (scratch.validity.typeMismatch) return `it takes ${el.type === 'url' ? 'a URL' : 'an e-mail address'}`;
  if (scratch.validity.rangeUnderflow) return `it takes ${el.min} at least`;
  return scratch.validity.rangeOverflow ? `it takes ${el.max} at most` : '';
}

/**
 * Why the field could not take each text, or "". A list that has changed since the first field depends on another.
 * @param {{ handle: Handle, texts: string[], chooses: boolean, reformats: boolean }} request
 */
export function misfits({ handle, texts, chooses, reformats }) {
  if (!hasSeenForm) for (const list of queryAll('select')) firstOptions.set(list, optionsIn(list));
  hasSeenForm = true;
  const el = successor(handle);
  if (!el) return [];
  if (!chooses)
    return isNativeField(el) ? texts.map((text) => misfit(el, text, reformats)?.detail ?? objection(el, text)) : [];
  if (!(el instanceof HTMLSelectElement) || firstOptions.get(el) !== optionsIn(el)) return [];
  return texts.map((text) => {
    const found = nativeOptions(el, [text]);
    return !Array.isArray(found) && found.problem === 'no-option' ? 'it has no such option' : '';
  });
}

/**
 * Whether `within` reached the control by part of a longer text, as "Acme" does in "Acme Holdings".
 * @param {{ handle: Handle, within: string, cells: string[] }} request
 */
export function isPartlyNamed({ handle, within, cells }) {
  const el = successor(handle);
  const own = regionsNamed(within, true)
    .map(({ nodes }) => nodes)
    .filter((nodes) => el && nodes.some((node) => holds(node, el)))
    .flat();
  /** @param {string} words */
  const places = (words) =>
    placesShowing(new Phrase(words, 'row')).filter(({ node }) => !own.length || own.some((part) => holds(part, node)));
  /** @param {string} words */
  const isWhole = (words) => places(words).some(({ whole }) => whole);
  return [within, ...cells].some((words) => places(words).length) && !isWhole(within) && !cells.every(isWhole);
}

/** What the browser says of the fields for which it would not send their form. */
export const unsentFor = () =>
  /** @type {HTMLInputElement[]} */ (queryAll(':is(input,select,textarea):user-invalid'))
    .filter((el) => el.form && !el.form.noValidate)
    .slice(0, 5)
    .map((el) => publish(`${namesOf(el).label}: ${el.validationMessage}`, 300));
