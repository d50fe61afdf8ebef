// What earlier steps have set, which a click or a key must not submit once the page has changed it.

import { allControls, shownRole, surfaceOf } from '../control/controls.js';
import { describe, elementOf, isSameRecord, successor } from '../control/identity.js';
import { isPassword, isSensitive } from '../control/privacy.js';
import { floats } from '../dom/reach.js';
import { checkedOf, isCheckable, isDisabled, roleOf, takesText } from '../dom/roles.js';
import { refresh } from '../dom/scan.js';
import { pageShows } from '../dom/search.js';
import { attr, climb, closest, focused, holds, is } from '../dom/tree.js';
import { hasWords, Phrase } from '../dom/words.js';
import { isNativeField, leave, shownValue } from '../hands/fields.js';
import { chipsBefore } from '../view/chips.js';
import { isFormatting } from './formatting.js';
import { step } from './state.js';

const MOST_LOST = 5;
const ALL = /\b(all|alles?|tout|tous|tod[oa]s?|tutt[io]|alla)\b|\u0432\u0441\u0435|\u3059\u3079\u3066|\u5168/i;

/**
 * @typedef {object} Fill what a control showed when its step was verified
 * @property {Handle} handle
 * @property {string} value
 * @property {number} run
 * @property {() => boolean} [isHandedOn] set once the field has been left, which may make a chip of its text
 */

/** The fills since the last input in the tab that may have submitted a form. They outlast their steps. */
const round = {
  number: 0,
  run: 0,
  /** @type {Map<number, Fill>} */
  filled: new Map(),
  /** Those that were last reported as lost. @type {Fill[]} */
  lost: [],
};
const { filled } = round;

/** @param {number} number @param {number} [run] */
export function enterRound(number, run) {
  if (number !== round.number) filled.clear();
  round.number = number;
  round.run = run ?? round.run;
}

/** @param {Element} el */
function readOf(el) {
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map((option) => option.value).join();
  return isCheckable(el) ? checkedOf(el) : shownValue(el);
}

/** Whether a field holds the text in a form of its own. @param {Element} el @param {string} text @param {string} [before] what it showed until it was filled */
export function holdsFormatted(el, text, before = '') {
  const language = document.documentElement.lang.match(/^[a-z]{2,3}\b/i)?.[0];
  const template = [before, attr(el, 'placeholder')].find((shown) => /[_#*]/.test(shown));
  return (
    takesText(el) && !isPassword(el) && isNativeField(el) && isFormatting(text, shownValue(el), { language, template })
  );
}

/** A box such as "Select all" rightly changes others, and is changed by them. @param {Element} el @param {Handle} handle */
const standsForOthers = (el, handle) =>
  checkedOf(el) === 'mixed' ||
  is(el, '[aria-controls]') ||
  ALL.test(handle.label) ||
  closest(el, 'thead,th,[role=columnheader]') !== null;

/** @param {Element} el @param {Handle} handle */
export function remember(el, handle) {
  for (const [id, other] of isCheckable(el) ? filled : []) {
    const earlier = elementOf(id) ?? el;
    const isRival = /radio/.test(handle.role)
      ? attr(earlier, 'name') === attr(el, 'name')
      : standsForOthers(el, handle) || standsForOthers(earlier, other.handle);
    if (other.handle.role === handle.role && isRival) filled.delete(id);
  }
  if (roleOf(el) !== 'combobox' || el instanceof HTMLSelectElement || takesText(el))
    filled.set(handle.id, { handle, value: readOf(el), run: round.run });
}

/** The texts that have been filled, for the page that takes this one's place if a field posts it back. @returns {Kept[]} */
export const keptFills = () =>
  [...filled.values()].flatMap(({ handle: { id, role, label }, value }) => {
    const el = elementOf(id);
    return el && label && isNativeField(el) && takesText(el) && !isSensitive(el) ? [{ role, label, value }] : [];
  });

/** @param {Kept[]} kept */
export function adoptFills(kept) {
  const fields = allControls().filter((el) => takesText(el) && surfaceOf(el));
  for (const { role, label, value } of kept) {
    const same = fields
      .filter((el) => shownRole(el) === role)
      .map((el) => describe(el).handle)
      .filter((handle) => handle.label === label);
    if (same.length === 1 && !filled.has(same[0].id))
      filled.set(same[0].id, { handle: same[0], value, run: round.run });
  }
}

/** @param {Element} el @param {string} text one or more entries, such as addresses */
function standsAsChips(el, text) {
  const chips = chipsBefore(el);
  return (
    chips.length > 0 &&
    text
      .split(/[,;]/)
      .filter(hasWords)
      .every((entry) => chips.some((chip) => new Phrase(entry, 'proof').isIn(chip)))
  );
}

/** @param {Element} el @param {Fill} fill */
function hasChanged(el, { value, isHandedOn }) {
  const now = readOf(el);
  return now !== value && !(now ? holdsFormatted(el, value) : isHandedOn?.() || standsAsChips(el, value));
}

/** @param {Fill} fill @param {'submit' | 'end'} when */
function isLost(fill, when) {
  const { handle, run } = fill;
  // A search box may well be emptied by the choice that it led to.
  if (when === 'end' && (run !== round.run || handle.role === 'searchbox')) return false;
  const el = successor(handle);
  if (!el || !surfaceOf(el) || isDisabled(el) || !hasChanged(el, fill)) return false;
  // A list may have given the box to another row.
  return !isCheckable(el) || isSameRecord(el, handle);
}

/** The names of the controls that no longer show what was verified. @param {'submit' | 'end'} when */
export function lostFill(when) {
  round.lost = [...filled.values()].filter((fill) => isLost(fill, when));
  return round.lost
    .slice(0, MOST_LOST)
    .map(({ handle }) => handle.label || handle.role)
    .join(', ');
}

export function forgetLostFill() {
  for (const { handle } of round.lost) filled.delete(handle.id);
}

export const hasFills = () => filled.size > 0;

/** The fill of the control that has the focus. */
export const focusedFill = () => [...filled.values()].find(({ handle }) => elementOf(handle.id) === focused());

/** A field that empties itself as it is left may have made a chip of its text. @param {Fill} fill */
function expectLeaving(fill) {
  const phrase = new Phrase(fill.value.slice(0, 200));
  const wasShown = pageShows(phrase);
  fill.isHandedOn = () => !wasShown && pageShows(phrase);
}

/** A button that works on the field, or is one of its suggestions, may be built to leave the focus there. @param {Element} button @param {Element} field */
function belongsTo(button, field) {
  const layer = climb(
    button,
    (el) => is(el, '[role=toolbar],[role=listbox],[role=menu]') || (floats(el) && el !== button),
  );
  return layer !== null && !holds(layer, field);
}

/**
 * Leaves the last filled field, so that the page does what it does then: save it, format it, close a calendar.
 * @param {Element} [next] the control whose click would leave it
 * @returns {boolean} whether there was one to leave
 */
export function leaveFill(next) {
  const [el, fill] = [focused(), focusedFill()];
  if (!el || !fill || (next && (!isNativeField(el) || holds(next, el) || belongsTo(next, el)))) return false;
  if (takesText(el) && readOf(el) === fill.value) expectLeaving(fill);
  leave(el);
  return true;
}

/** The input to come leaves the focused field, which may then clamp or drop its text: too late for lostFill. */
export function watchLeaving() {
  const el = focused();
  const entry = focusedFill();
  if (!el || !entry?.value || !takesText(el)) return;
  const leaving = { listening: new AbortController(), spoiled: '' };
  step.leaving = leaving;
  const options = { capture: true, signal: leaving.listening.signal };
  let leftIntact = false;
  expectLeaving(entry);
  for (const type of ['change', 'blur'])
    el.getRootNode().addEventListener(type, () => (leftIntact ||= readOf(el) === entry.value), options);
  /** @param {Event} event */
  const judge = (event) => {
    refresh();
    leaving.listening.abort();
    if (!leftIntact || !el.isConnected || !hasChanged(el, entry)) return;
    leaving.spoiled = entry.handle.label || entry.handle.role;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ['click', 'submit']) addEventListener(type, judge, options);
}

/** @returns {string} the name of the field, if it was spoiled */
export function stopWatching() {
  const { leaving } = step;
  step.leaving = undefined;
  leaving?.listening.abort();
  return leaving?.spoiled ?? '';
}
