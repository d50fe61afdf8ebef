// The form that a control is part of: what it holds, for a question, and whether an input has moved the focus within it.

import { allControls, surfaceOf } from '../control/controls.js';
import { elementOf, idOf } from '../control/ids.js';
import { hintOf, namesOf } from '../control/names.js';
import { isPassword, isSensitive, publish } from '../control/privacy.js';
import { standingOf } from '../control/twins.js';
import { isFixed } from '../dom/reach.js';
import { checkedOf, DIALOGS, isCheckable, isInput, ROWS, roleOf } from '../dom/roles.js';
import { climb, closest, focused, holds, is, parentOf } from '../dom/tree.js';
import { hasWords, tidy } from '../dom/words.js';
import { listedChoice } from '../hands/display.js';
import { shownValue } from '../hands/fields.js';
import { chipsBefore } from './chips.js';

const FORMS = `form,[role=form],${DIALOGS}`;
const MOST_FIELDS = 100;
const LONGEST_VALUE = 2000;
const MOST_INPUTS = 8;

/** @param {Element} el @returns {Element | null} */
const formOf = (el) =>
  el.hasAttribute('form') ? /** @type {HTMLInputElement} */ (el).form : closest(parentOf(el), FORMS);

/** @param {Element} field */
function shownIn(field) {
  if (isSensitive(field) || isPassword(field)) return '';
  if (isCheckable(field)) return checkedOf(field) === 'true' ? 'ticked' : '';
  const chips = chipsBefore(field);
  const own =
    shownValue(field) ||
    (roleOf(field) === 'combobox' && !chips.length ? listedChoice(field, namesOf(field).label).join(', ') : '');
  return [...chips, tidy(own)].filter(hasWords).join(', ');
}

/**
 * The form of el, if it has one of the buttons. Where the markup has none, or leaves the button outside,
 * that is the nearest box with a field and a button. A dialog speaks for itself.
 * @param {Element} el @param {Element[]} fields @param {Element[]} buttons
 */
function formWith(el, fields, buttons) {
  const marked = formOf(el);
  /** @param {Element} box */
  const isWhole = (box) => [buttons, fields].every((parts) => parts.some((part) => has(box, part)));
  if (marked && isWhole(marked)) return marked;
  const loose = buttons.filter((button) => button === el || !formOf(button));
  if (!loose.length || (marked && is(marked, DIALOGS))) return null;
  return climb(
    parentOf(el),
    (box) => box !== document.documentElement && loose.some((button) => holds(box, button)) && isWhole(box),
  );
}

/** @param {Element} box @param {Element} inner */
const has = (box, inner) => formOf(inner) === box || holds(box, inner);

/**
 * What the form holds that the control would send; or, with `submits`, that its button of such a name would.
 * @param {{ id: number, submits: string[] | null }} request
 */
export function formValues({ id, submits }) {
  const el = elementOf(id);
  if (!el?.isConnected) return [];
  const names = (submits ?? []).map((name) => tidy(name).toLowerCase());
  /** @param {Element} control */
  const isSubmit = (control) =>
    !isInput(control) && surfaceOf(control) && names.includes(namesOf(control).label.toLowerCase());
  const fields = allControls().filter((field) => isInput(field) && roleOf(field) !== 'searchbox' && surfaceOf(field));
  const form = formWith(el, fields, names.length ? allControls().filter(isSubmit) : [el]);
  if (!form) return [];
  // A button in a list's row acts on that row alone.
  const row = !isInput(el) && standingOf(el).context ? closest(el, ROWS) : null;
  return fields
    .filter((field) => has(row ?? form, field))
    .slice(0, 10 * MOST_FIELDS)
    .map((field) => ({ field, value: shownIn(field) }))
    .filter(({ value }) => value)
    .slice(0, MOST_FIELDS)
    .map(({ field, value }) => ({
      id: idOf(field),
      name: publish(namesOf(field).label, 80),
      context: standingOf(field).context ?? '',
      hint: namesOf(field).label ? '' : publish(hintOf(field), 60),
      value: publish(value, LONGEST_VALUE),
    }));
}

/** Where the latest inputs went, by their controls' ids: a grid takes its field away as it is left. @type {Map<number, { places: (Element | null)[], focus: Element | null }>} */
const inputs = new Map();

/** The form, or else the drawer, that took the latest input. @type {Element | null} */
let worked = null;
export const lastForm = () => worked;

/** A dialog inside a form is a form of its own. @param {Element} el */
const placesOf = (el) => [formOf(el), closest(el, ROWS)];

/** @param {Element} el the control that is about to take an input */
export function notePlace(el) {
  worked = formOf(el) ?? climb(el, isFixed);
  inputs.delete(idOf(el));
  inputs.set(idOf(el), { places: placesOf(el), focus: focused() });
  if (inputs.size > MOST_INPUTS) inputs.delete([...inputs.keys()][0]);
}

/** Whether the input to one control has focused the other: a field of the same form or row. @param {{ from: number, to: number }} ids */
export function ledFocus({ from, to }) {
  const [input, el] = [inputs.get(from), elementOf(to)];
  if (!input || !el || el !== focused() || !isInput(el) || (el === input.focus && from !== to)) return false;
  return placesOf(el).some((place, i) => place !== null && place === input.places[i]);
}
