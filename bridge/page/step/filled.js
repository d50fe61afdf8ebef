// What earlier steps have set, which a click or a key must not submit once the page has changed it.

import { surfaceOf } from '../control/controls.js';
import { elementOf, isSameRecord, successor } from '../control/identity.js';
import { checkedOf, inputType, isCheckable, isDisabled, roleOf, takesText } from '../dom/roles.js';
import { nextTask, refresh } from '../dom/scan.js';
import { pageShows } from '../dom/search.js';
import { attr, climb, focused, holds, is, styleOf } from '../dom/tree.js';
import { Phrase } from '../dom/words.js';
import { isNativeField, leave, shownValue } from '../hands/fields.js';
import { isMoment, isOtherText, saysSomethingElse } from './formatting.js';
import { step } from './state.js';
import { markTimers, takeTimers } from './timers.js';

/** How long the timers that typing set are waited for (`debounceTime` in writes.go), and those that leaving a field set. */
const DEBOUNCE_MS = 600;
const LEAVING_MS = 300;
const MOST_LOST = 5;

/**
 * @typedef {object} Fill what a control showed when its step was verified
 * @property {Handle} handle
 * @property {string} value
 * @property {number} run
 * @property {(now: string) => boolean} [isSpoiled] set once the field has been left for a submit, which may reformat it
 */

/** The fills since the last input in the tab that may have submitted a form. They outlast their steps. */
const round = {
  number: 0,
  run: 0,
  /** @type {Map<number, Fill>} */
  filled: new Map(),
  /** Those that were last reported as lost. @type {Fill[]} */
  lost: [],
  /** When the timers that they set have had their moment. */
  timersDue: 0,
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

/** @param {Element} el @param {Handle} handle */
export function remember(el, handle) {
  // One box may rightly change another: a radio those of its group, "Select all" any.
  for (const [id, other] of isCheckable(el) ? filled : []) {
    const group = attr(elementOf(id) ?? el, 'name');
    if (other.handle.role === handle.role && (handle.role !== 'radio' || group === attr(el, 'name'))) filled.delete(id);
  }
  if (roleOf(el) !== 'combobox' || el instanceof HTMLSelectElement || takesText(el))
    filled.set(handle.id, { handle, value: readOf(el), run: round.run });
}

/**
 * Only before a submit in the same run must a text be exact: otherwise the caller sees how the page has formatted it.
 * @param {Fill} fill @param {'submit' | 'end'} when
 */
function isLost({ handle, value, run, isSpoiled }, when) {
  // A search box may well be emptied by the choice that it led to.
  if (when === 'end' && (run !== round.run || handle.role === 'searchbox')) return false;
  const el = successor(handle);
  if (!el || !surfaceOf(el) || isDisabled(el) || readOf(el) === value) return false;
  // A list may have given the box to another row.
  if (isCheckable(el)) return isSameRecord(el, handle);
  if (isSpoiled) return isSpoiled(readOf(el));
  return (when === 'submit' && run === round.run) || !takesText(el) || isOtherText(value, readOf(el));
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

const focusedFill = () => [...filled.values()].find(({ handle }) => elementOf(handle.id) === focused());

/** Lets the page do what it does when the last field is left, such as close a calendar or enable a button. */
export function leaveFill() {
  const el = focused();
  if (el && focusedFill() && takesText(el)) leave(el);
}

/** Judges what a field holds once it has been left. @param {Fill} entry @returns {(now: string) => boolean} */
function spoilingOf({ value }) {
  const phrase = new Phrase(value.slice(0, 200));
  const wasShown = pageShows(phrase);
  // A field that has emptied itself may have made a chip of its text.
  return (now) => (now ? saysSomethingElse(value, now) : wasShown || !pageShows(phrase));
}

/** A fill has made the page set a timer, which may carry its text on to where a submit takes it from. */
export function noteFillTimers() {
  round.timersDue = performance.now() + DEBOUNCE_MS;
}

/** How many milliseconds a submit must still wait. */
export const fillTimersLeft = () => round.timersDue - performance.now();

export const hasFills = () => filled.size > 0;

/** A button that works on the field, or is one of its suggestions, may be built to leave the focus there. @param {Element} button @param {Element} field */
function belongsTo(button, field) {
  const floats = (/** @type {Element} */ el) => /absolute|fixed/.test(styleOf(el).position) && el !== button;
  const layer = climb(button, (el) => is(el, '[role=toolbar],[role=listbox],[role=menu]') || floats(el));
  return layer !== null && !holds(layer, field);
}

/**
 * Leaves the last filled field before a button is clicked, as the click would, so that what the page then does to it can be read first.
 * @param {Element} button
 */
export async function leaveForSubmit(button) {
  const el = focused();
  const entry = focusedFill();
  if (
    !el ||
    !entry?.value ||
    !isNativeField(el) ||
    !takesText(el) ||
    readOf(el) !== entry.value ||
    belongsTo(button, el)
  )
    return;
  entry.isSpoiled = spoilingOf(entry);
  markTimers();
  leave(el);
  await nextTask();
  // A date picker may close by frames and effects, which set no timer, and only then take its text back.
  const moment = Math.max(
    takeTimers() ? LEAVING_MS : 0,
    inputType(el) === 'text' && isMoment(entry.value) ? DEBOUNCE_MS : 0,
  );
  if (moment) round.timersDue = Math.max(round.timersDue, performance.now() + moment);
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
  const isSpoiled = spoilingOf(entry);
  for (const type of ['change', 'blur'])
    el.getRootNode().addEventListener(type, () => (leftIntact ||= readOf(el) === entry.value), options);
  /** @param {Event} event */
  const judge = (event) => {
    refresh();
    leaving.listening.abort();
    if (!leftIntact || !el.isConnected || !isSpoiled(readOf(el))) return;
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
