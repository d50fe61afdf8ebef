// Which of a great many controls have changed since an earlier listing, without describing any.

import { knownId } from '../control/ids.js';
import { queryAll } from '../dom/scan.js';

const STATES = ['aria-checked', 'aria-expanded', 'aria-selected', 'aria-pressed', 'aria-current'];

/**
 * A listing's controls, each with a hash of what it showed; and those that it, or one that it followed, has described.
 * @typedef {{ elements: Element[], hashes: Int32Array, described: WeakSet<Element> }} Marks
 */

/** @param {Element} el @param {boolean} hasStates */
function hashOf(el, hasStates) {
  let text = el.textContent + (el.getAttribute('aria-label') ?? '');
  if ('value' in el) text += `\n${el.value}`;
  if ('checked' in el) text += `\n${el.checked}`;
  if (hasStates) for (const name of STATES) text += `\n${el.getAttribute(name) ?? ''}`;
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return hash;
}

/** @param {Element[]} elements @returns {Marks} */
export function marksOf(elements) {
  const withStates = new Set(queryAll(STATES.map((name) => `[${name}]`).join()));
  const hashes = new Int32Array(elements.map((el) => hashOf(el, withStates.has(el))));
  return { elements, hashes, described: new WeakSet() };
}

/** The controls that are new or changed, and the ids of those that have left. @param {Marks} before @param {Marks} now */
export function compare(before, now) {
  const earlier = new Map(before.elements.map((el, i) => [el, before.hashes[i]]));
  const changed = new Set(now.elements.filter((el, i) => earlier.get(el) !== now.hashes[i]));
  for (const el of now.elements) earlier.delete(el);
  return { changed, left: [...earlier.keys()].flatMap((el) => knownId(el) ?? []) };
}
