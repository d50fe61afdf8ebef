// Describing a control, and knowing later that it is still the same one.

import { chromeSays } from '../dom/reveal.js';
import { inputType, SET_FORMATS, stateOf } from '../dom/roles.js';
import { textOf } from '../dom/text.js';
import { attr, is } from '../dom/tree.js';
import { hasWords, tidy } from '../dom/words.js';
import { allControls, shownRole, surfaceOf } from './controls.js';
import { shownValue } from './fields.js';
import { hintOf, namesOf } from './names.js';
import { isPassword, isSensitive, publish } from './privacy.js';
import { rowAround, surroundingsOf, tellingLength } from './surroundings.js';
import { twinsOf } from './twins.js';

const MOST_OPTIONS = 25;

/** @type {WeakMap<Element, number>} */
const ids = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const elements = new Map();
const collected = new FinalizationRegistry((/** @type {number} */ id) => elements.delete(id));
let lastId = 0;

/** @param {Element} el */
export function idOf(el) {
  let id = ids.get(el);
  if (!id) {
    id = ++lastId;
    ids.set(el, id);
    elements.set(id, new WeakRef(el));
    collected.register(el, id);
  }
  return id;
}

/** @param {number} id */
export const elementOf = (id) => elements.get(id)?.deref();

/** @param {Element} el @param {string} role */
function labelOf(el, role) {
  if (role === 'page') return '';
  return publish(role === 'text' ? textOf(el) || attr(el, 'aria-label') : namesOf(el).label, 300);
}

/** Text without what ticks by itself: counts, prices, clocks and ages. @param {string} text */
const steady = (text) =>
  tidy(text.replace(/just now|(\d+|an?|a few) ?[a-z]+ ago|\d+([.,:]\d+)*/gi, ' ').replace(/s\b/g, ''));

/** @param {{ pieces: string[] }} around */
const published = ({ pieces }) => pieces.map((piece) => publish(piece, 80));

/** @param {Element} el @param {string} [role] "text" or "page" for what is not a control @returns {Control} */
export function describe(el, role = shownRole(el)) {
  const plain = role === 'text' || role === 'page';
  const label = labelOf(el, role);
  /** @type {Control} */
  const control = { handle: { id: idOf(el), role, label }, role, name: plain ? label : publish(namesOf(el).name, 300) };
  if (role === 'page') return control;

  const twins = plain ? [el] : twinsOf(el);
  const telling = twins.length > 1 || !hasWords(label) ? tellingLength(el, twins) : 0;
  const around = telling ? surroundingsOf(el) : rowAround(el);
  const { own } = around;
  const pieces = published(around);
  if (telling) control.context = pieces.slice(0, telling).join(' ');
  const lead = pieces.slice(0, telling || Math.min(own, 1));
  const rest = telling || el.closest('dialog,[role$=dialog]') ? pieces.slice(lead.length, own).map(steady) : [];
  control.handle.bound = { lead, rest };
  if (plain) return control;

  if (!control.name) control.hint = publish(hintOf(el), 60);
  control.state = stateOf(el);
  const value = shownValue(el);
  if (value && isSensitive(el)) control.state.push('filled');
  else control.value = publish(value, 300);
  if (el instanceof HTMLSelectElement)
    control.options = optionLabels(
      [...el.options].filter((option) => !is(option, ':disabled,[hidden]')).map((option) => option.label),
    );
  if (inputType(el) in SET_FORMATS || inputType(el) === 'file') control.type = inputType(el);
  if (isPassword(el)) control.password = true;
  if (chromeSays.has(el)) control.opaque = true;
  return control;
}

/** @param {string[]} labels */
export function optionLabels(labels) {
  const shown = labels.slice(0, MOST_OPTIONS).map((label) => publish(tidy(label), 60));
  return labels.length > shown.length ? [...shown, `\u2026 ${labels.length - shown.length} more`] : shown;
}

/** @param {Element} el @param {Handle} handle */
function sameRow(el, { bound }) {
  const { lead = [], rest = [] } = bound ?? {};
  if (!lead.length && !rest.length) return true;
  // A message may be added to a row, but what the row said must still be there.
  return [rowAround, surroundingsOf].some((around) => {
    const pieces = published(around(el));
    return lead.every((piece) => pieces.includes(piece)) && rest.every((piece) => pieces.map(steady).includes(piece));
  });
}

/** @param {Element} el @param {Handle} handle @returns {string} what differs, or "" */
export function difference(el, handle) {
  if (!el.isConnected) return 'it has left the page';
  if (handle.role !== 'text' && handle.role !== 'page' && shownRole(el) !== handle.role) return 'its role has changed';
  if (labelOf(el, handle.role) !== handle.label) return 'its name has changed';
  return sameRow(el, handle) ? '' : 'the row around it has changed';
}

/** For after the input, which may rightly change the rest of its row. @param {Element} el @param {Handle} handle */
export const isSameRecord = (el, handle) => !difference(el, { ...handle, bound: { lead: handle.bound?.lead } });

/** The very element, if it is unchanged. @param {Handle} handle @returns {Element | Problem} */
export function recall(handle) {
  const el = elementOf(handle.id);
  const detail = el ? difference(el, handle) : 'it has left the page';
  return el && !detail ? el : { problem: 'stale', detail };
}

/** For reading an outcome, never for input: the element, or the one that the page drew in its place. @param {Handle} handle */
export function successor(handle) {
  const el = elementOf(handle.id);
  if (el?.isConnected) return el;
  const same = allControls().filter(
    (other) => shownRole(other) === handle.role && surfaceOf(other) && isSameRecord(other, handle),
  );
  return same.length === 1 ? same[0] : null;
}
