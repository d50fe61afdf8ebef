// What earlier steps have set, which a click or a key must not submit once the page has changed it.

import { surfaceOf } from './controls.js';
import { leave, shownValue } from './fields.js';
import { elementOf, successor } from './identity.js';
import { checkedOf, isCheckable, isDisabled, roleOf, takesText } from './roles.js';
import { expireScan } from './scan.js';
import { pageShows } from './text.js';
import { focused, forgetLayout } from './tree.js';
import { Phrase } from './words.js';

const WATCH_MS = 2000;

/** What each control showed when its step was verified. @type {Map<number, { handle: Handle, value: string }>} */
const filled = new Map();

/** @param {Element} el */
const readOf = (el) => (isCheckable(el) ? checkedOf(el) : shownValue(el));

/** @param {Element} el @param {Handle} handle */
export function remember(el, handle) {
  // One box may rightly change another, as "Select all" does.
  for (const [id, other] of filled) if (isCheckable(el) && other.handle.role === handle.role) filled.delete(id);
  if (roleOf(el) !== 'combobox' || el instanceof HTMLSelectElement || takesText(el))
    filled.set(handle.id, { handle, value: readOf(el) });
}

/** The name of the first of these controls that no longer shows what was verified. @param {number[]} ids */
export function lostFill(ids) {
  for (const id of filled.keys()) if (!ids.includes(id)) filled.delete(id);
  for (const { handle, value } of filled.values()) {
    const el = successor(handle);
    if (el && surfaceOf(el) && !isDisabled(el) && readOf(el) !== value) return handle.label || handle.role;
  }
  return '';
}

const focusedFill = () => [...filled.values()].find(({ handle }) => elementOf(handle.id) === focused());

/** Lets the page do what it does when the last field is left, such as close a calendar or enable a button. */
export function leaveFill() {
  const el = focused();
  if (el && focusedFill() && takesText(el)) leave(el);
}

/** Whether a field has dropped its text or changed its number. Any other change is taken for formatting. @param {string} before @param {string} now */
function isSpoiled(before, now) {
  // It may have turned its text into a chip.
  if (!now) return before !== '' && !pageShows(new Phrase(before));
  // Longer numbers are phones, cards and dates, which gain prefixes.
  if (!/^\d{1,5}(\.\d+)?$/.test(before)) return false;
  const digits = (/** @type {string} */ text) =>
    text
      .replace(/[.,]0+\D*$|(?<=[.,]\d)0\D*$/, '')
      .replace(/\D/g, '')
      .replace(/^0+/, '');
  return digits(now) !== digits(before) && now.replace(/\D/g, '') !== before;
}

let watch = new AbortController();
let spoiled = '';

/** The input to come leaves the focused field, which may then clamp or drop its text: too late for lostFill. */
export function watchLeaving() {
  stopWatching();
  const el = focused();
  const entry = focusedFill();
  if (!el || !entry || !takesText(el)) return;
  watch = new AbortController();
  const options = { capture: true, signal: AbortSignal.any([watch.signal, AbortSignal.timeout(WATCH_MS)]) };
  let leftIntact = false;
  for (const type of ['change', 'blur'])
    el.getRootNode().addEventListener(type, () => (leftIntact ||= readOf(el) === entry.value), options);
  /** @param {Event} event */
  const judge = (event) => {
    forgetLayout();
    expireScan();
    if (!leftIntact || !el.isConnected || !isSpoiled(entry.value, readOf(el))) return void watch.abort();
    spoiled = entry.handle.label || entry.handle.role;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ['click', 'submit']) addEventListener(type, judge, options);
}

/** @returns {string} the name of the field, if it was spoiled */
export function stopWatching() {
  watch.abort();
  const name = spoiled;
  spoiled = '';
  return name;
}
