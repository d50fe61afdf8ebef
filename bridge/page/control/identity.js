// Describing a control, and knowing later that it is still the same one.

import { chromeSays } from '../dom/reveal.js';
import { inputType, SET_FORMATS, stateOf } from '../dom/roles.js';
import { textOf } from '../dom/text.js';
import { attr, rawText } from '../dom/tree.js';
import { tidy } from '../dom/words.js';
import { isRich, shownValue } from '../hands/fields.js';
import { optionLabels, optionText, usableOptions } from '../hands/options.js';
import { partsAround } from '../outline/outline.js';
import { isOwn } from '../outline/owners.js';
import { textsOnLineOf } from '../outline/rivals.js';
import { timeless } from './clocks.js';
import { allControls, shownRole, surfaceOf } from './controls.js';
import { elementOf, idOf } from './ids.js';
import { hintOf, namesOf } from './names.js';
import { isPassword, isSensitive, publish } from './privacy.js';
import { isInSameScene, sceneOf } from './scene.js';
import { nearestTo, openingAround, surroundingsOf } from './surroundings.js';
import { brokenTerm, hiddenByHover, stillSaid } from './terms.js';
import { standingOf } from './twins.js';

export { elementOf, idOf };

const MOST_BOUND = 8;

/** @param {Element} el */
const editedText = (el) => (isRich(el) ? tidy(rawText(el)) : '');

/** @param {Element} el @param {string} role */
function labelOf(el, role) {
  if (role === 'page') return '';
  return publish(role === 'text' ? textOf(el) || editedText(el) || attr(el, 'aria-label') : namesOf(el).label, 300);
}

/** Text without what a plan's own steps or the clock may change: counts, prices and ages. @param {string} text */
const steady = (text) =>
  tidy(
    timeless(text)
      .replace(/\d+([.,:]\d+)*/g, ' ')
      .replace(/s\b/g, ''),
  );

/** The texts by which el's record is known again. @param {Element} el @param {string} label @param {string} [context] @returns {Bound} */
function recordOf(el, label, context) {
  if (!context && !el.closest('dialog,[role$=dialog]')) {
    const lead = openingAround(el).pieces.find((piece) => piece !== label);
    return { lead: lead ? [lead] : undefined, scene: sceneOf(el) };
  }
  const inRecord = partsAround(el).some(isOwn);
  const nearest = nearestTo(el);
  const { pieces, own } = !context || context === nearest.pieces[0] ? nearest : surroundingsOf(el);
  const lead = pieces.filter((piece, i) => (i === 0 && inRecord) || context?.includes(piece));
  // A context that the outline does not have is the text on the control's line.
  if (context && !pieces.some((piece) => context.includes(piece))) return { lead: [context] };
  const rest = pieces.slice(0, Math.min(own, MOST_BOUND));
  return { lead, rest: rest.filter((piece) => !lead.includes(piece)).map(steady) };
}

/** @param {Element} el @param {string} [role] "text" or "page" for what is not a control @returns {Control} */
export function describe(el, role = shownRole(el)) {
  const plain = role === 'text' || role === 'page';
  const label = labelOf(el, role);
  /** @type {Control} */
  const control = { handle: { id: idOf(el), role, label }, role, name: plain ? label : publish(namesOf(el).name, 300) };
  if (role === 'page') return control;

  if (!plain) Object.assign(control, standingOf(el));
  control.handle.bound = recordOf(el, label, control.context);
  if (plain) return control;

  if (control.name && namesOf(el).borrowed) control.nameFrom = 'nearby';
  if (!control.name) control.hint = publish(hintOf(el), 60);
  control.state = stateOf(el);
  const value = shownValue(el);
  if (value && isSensitive(el)) control.state.push('filled');
  else control.value = publish(value, 300);
  const options = usableOptions(el);
  if (options) control.options = optionLabels(options.map(optionText));
  if (inputType(el) in SET_FORMATS || ['file', 'number'].includes(inputType(el))) control.type = inputType(el);
  if (el.hasAttribute('autocomplete')) control.autocomplete = attr(el, 'autocomplete').slice(0, 60);
  if (isPassword(el)) control.password = true;
  if (chromeSays.has(el)) control.opaque = true;
  return control;
}

/** A message may be added to a record, but what it said must still be there. @param {Element} el @param {Bound} bound @param {string[] | null} hidden by hover */
function isInSameRecord(el, { lead = [], rest = [] }, hidden) {
  if (!lead.length && !rest.length) return true;
  /** @param {Element} control */
  const onLine = (control) => ({ pieces: textsOnLineOf(control).map(({ text }) => publish(text, 80)) });
  return [openingAround, nearestTo, surroundingsOf, onLine].some((around) => {
    const { pieces } = around(el);
    return stillSaid(lead, pieces, hidden) && stillSaid(rest, pieces.map(steady), hidden);
  });
}

/** A control that a step has found is held to what the question showed; one that was only listed, to its record and scene. @param {Element} el @param {Handle} handle @returns {string} what differs, or "" */
export function difference(el, { role, label, bound = {} }) {
  if (!el.isConnected) return 'it has left the page';
  if (role !== 'text' && role !== 'page' && shownRole(el) !== role) return 'its role has changed';
  const { lead, scene, terms } = bound;
  const hidden = hiddenByHover(el, terms);
  if (labelOf(el, role) !== label && !hidden) return 'its name has changed';
  if (!isInSameRecord(el, terms ? { lead } : bound, hidden)) return 'the row around it has changed';
  if (terms) return brokenTerm(el, terms);
  return scene && !isInSameScene(el, scene) ? 'the words around it have changed' : '';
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
