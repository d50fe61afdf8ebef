// Nameless twins that follow one another, such as the squares of a heat map, which a listing gives as one line.

import { shownRole } from '../control/controls.js';
import { hintOf, namesOf } from '../control/names.js';
import { isInput, stateOf } from '../dom/roles.js';
import { climb, holds, is, parentOf, rawText } from '../dom/tree.js';

/** Fewer than this cost little, and are more likely a tool bar than a grid. */
const LEAST_RUN = 12;

/** A cheap test that most controls fail. @param {Element} el */
const seemsBlank = (el) => !is(el, 'input,select,textarea,[aria-label],[title]') && !rawText(el).trim();

/** All that a listing would say of a nameless control; "" if it has more to say. @param {Element} el */
function likeness(el) {
  if (!seemsBlank(el) || isInput(el) || namesOf(el).name) return '';
  return [shownRole(el), hintOf(el).replace(/\d+/g, ''), stateOf(el), el.innerHTML].join('\n');
}

/** Whether el has text around it that `other` does not share, which makes it part of a record. @param {Element} el @param {Element} other */
function hasOwnText(el, other) {
  const branch = climb(el, (outer) => holds(parentOf(outer) ?? outer, other)) ?? el;
  const beside = [branch.previousSibling, branch.previousElementSibling];
  return [branch, ...beside].some((node) => node && node !== other && rawText(node).trim());
}

/**
 * Keeps the first of each run, and counts how many more it stands for.
 * @param {Element[]} controls in page order
 */
export function foldAlike(controls) {
  /** @type {Map<Element, number>} */
  const alike = new Map();
  /** @type {Set<Element>} */
  const folded = new Set();
  /** @param {number} i */
  const continues = (i) =>
    likeness(controls[i]) === likeness(controls[i - 1]) && !hasOwnText(controls[i], controls[i - 1]);
  // Any run holds one of every LEAST_RUN controls, so the others need not be looked at.
  for (let at = LEAST_RUN - 1, end = 0; at < controls.length; at += LEAST_RUN) {
    if (at < end || !likeness(controls[at])) continue;
    let start = at;
    while (start > end && continues(start)) start--;
    for (end = at + 1; end < controls.length && continues(end); ) end++;
    if (end - start < LEAST_RUN) continue;
    alike.set(controls[start], end - start - 1);
    for (let i = start + 1; i < end; i++) folded.add(controls[i]);
  }
  return { kept: folded.size ? controls.filter((el) => !folded.has(el)) : controls, alike };
}
