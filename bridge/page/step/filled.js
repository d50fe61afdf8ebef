// What earlier steps have set, which a click or a key must not submit once the page has changed it.

import { checkedOf, isCheckable, isDisabled, roleOf, takesText } from '../dom/roles.js';
import { refresh } from '../dom/scan.js';
import { pageShows } from '../dom/text.js';
import { attr, focused } from '../dom/tree.js';
import { fold, Phrase } from '../dom/words.js';
import { surfaceOf } from '../outline/controls.js';
import { leave, shownValue } from '../outline/fields.js';
import { elementOf, isSameRecord, successor } from '../outline/identity.js';

/** What each control showed when its step was verified, and in which run. @type {Map<number, { handle: Handle, value: string, run: number }>} */
const filled = new Map();
const current = { round: 0, run: 0 };

/** A round ends with any input in the tab that may have submitted its fills. @param {number} round @param {number} [run] */
export function enterRound(round, run) {
  if (round !== current.round) filled.clear();
  current.round = round;
  current.run = run ?? current.run;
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
    filled.set(handle.id, { handle, value: readOf(el), run: current.run });
}

/** Whether a field's new text is more than the old one with its formatting changed. @param {string} before @param {string} now */
function isOtherText(before, now) {
  if (!now || saysSomethingElse(before, now)) return true;
  const [was, is] = [before, now].map((text) => fold(text).replace(/[^\p{L}\p{N}]/gu, ''));
  return amountsIn(before).length === 0 && !is.includes(was);
}

let lostId = 0;

/**
 * The name of the first control that no longer shows what was verified. Only before a submit in the same run
 * must it be exact: otherwise the caller sees how the page has formatted it.
 * @param {'submit' | 'end'} when
 */
export function lostFill(when) {
  for (const [id, { handle, value, run }] of filled) {
    // A search box may well be emptied by the choice that it led to.
    if (when === 'end' && (run !== current.run || handle.role === 'searchbox')) continue;
    const el = successor(handle);
    if (!el || !surfaceOf(el) || isDisabled(el) || readOf(el) === value) continue;
    // A list may have given the box to another row.
    if (isCheckable(el) && !isSameRecord(el, handle)) continue;
    if ((when === 'end' || run !== current.run) && takesText(el) && !isOtherText(value, readOf(el))) continue;
    lostId = id;
    return handle.label || handle.role;
  }
  return '';
}

export const forgetLostFill = () => void filled.delete(lostId);

const focusedFill = () => [...filled.values()].find(({ handle }) => elementOf(handle.id) === focused());

/** Lets the page do what it does when the last field is left, such as close a calendar or enable a button. */
export function leaveFill() {
  const el = focused();
  if (el && focusedFill() && takesText(el)) leave(el);
}

/** What a text that is one amount may be worth, with a decimal point or a decimal comma. @param {string} text */
function amountsIn(text) {
  const digits = text.match(/^[^\d-]*(-?\d[\d.,' \u00a0\u202f]*)\D*$/)?.[1].replace(/[^\d.,-]/g, '');
  return digits ? [digits.replaceAll(',', ''), digits.replaceAll('.', '').replace(',', '.')].map(Number) : [];
}

/** Another amount, or other words. Any other change is taken for formatting. @param {string} before @param {string} now */
function saysSomethingElse(before, now) {
  if (before === now) return false;
  if (/^-?\d+(\.\d+)?$/.test(before)) {
    // A long number is a phone or a card, which gains spaces and prefixes.
    const formatted = before.length > 6 && now.replace(/\D/g, '').endsWith(before.replace(/^0/, ''));
    return !formatted && amountsIn(now).length > 0 && !amountsIn(now).includes(Number(before));
  }
  const [was, is] = [before, now].map((text) => fold(text).replace(/\P{L}/gu, ''));
  return was.length > 2 && is.length > 2 && !is.includes(was.slice(0, 3)) && !was.includes(is.slice(0, 3));
}

/** @type {AbortController | undefined} */
let watch;
let spoiled = '';

/** The input to come leaves the focused field, which may then clamp or drop its text: too late for lostFill. */
export function watchLeaving() {
  const el = focused();
  const entry = focusedFill();
  if (!el || !entry?.value || !takesText(el)) return;
  watch = new AbortController();
  const options = { capture: true, signal: watch.signal };
  let leftIntact = false;
  const phrase = new Phrase(entry.value.slice(0, 200));
  const wasShown = pageShows(phrase);
  for (const type of ['change', 'blur'])
    el.getRootNode().addEventListener(type, () => (leftIntact ||= readOf(el) === entry.value), options);
  /** @param {Event} event */
  const judge = (event) => {
    refresh();
    const now = readOf(el);
    // A field that has emptied itself may have made a chip of its text.
    const changed = now ? saysSomethingElse(entry.value, now) : wasShown || !pageShows(phrase);
    if (!leftIntact || !el.isConnected || !changed) return void watch?.abort();
    watch?.abort();
    spoiled = entry.handle.label || entry.handle.role;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ['click', 'submit']) addEventListener(type, judge, options);
}

/** @returns {string} the name of the field, if it was spoiled */
export function stopWatching() {
  watch?.abort();
  const name = spoiled;
  spoiled = '';
  return name;
}
