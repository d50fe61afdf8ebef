// Whether a control bears the name that a step gives.

import { perScan, perScanOf, scan } from '../dom/scan.js';
import { nameKey } from '../dom/words.js';
import { roughText, surfaceOf } from './controls.js';
import { namesOf, visibleLabelsOf } from './names.js';

const knownRoughText = perScanOf(roughText);

/** On a large page, rules out controls that cannot bear the phrase. @param {Element[]} elements @param {import('../dom/words.js').Phrase} phrase */
export function shortlist(elements, phrase) {
  if (!scan().large) return elements;
  return elements.filter((el) => {
    const text = knownRoughText(el);
    return text === null || phrase.mayBeIn(text);
  });
}

/** @param {Element} el @param {string} key */
export const isNamed = (el, key) => nameKey(namesOf(el).name) === key || nameKey(namesOf(el).label) === key;

/** The names of the controls that were visible in this scan, so that a plan's later steps need not work them out again. */
const knownKeys = perScan(() => /** @type {Map<Element, string>} */ (new Map()));

/** False only if el is known by another name. @param {Element} el @param {string} key */
export function mayBeNamed(el, key) {
  const known = knownKeys();
  if (!known.has(el) && surfaceOf(el) && !namesOf(el).varies) known.set(el, nameKey(namesOf(el).name));
  return (known.get(el) ?? key) === key;
}

/** @param {Element} el @param {string} key */
export const isLabelled = (el, key) => visibleLabelsOf(el).some((label) => nameKey(label) === key);
