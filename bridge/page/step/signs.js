// What a page shows when something is amiss: messages, invalid fields, a dialog that asks, a sign-in form.
// This says only how each is marked or painted. Go reads their words, and knows which are new.

import { isOperable } from '../control/controls.js';
import { namesOf } from '../control/names.js';
import { mask, publish } from '../control/privacy.js';
import { hueOf } from '../dom/paint.js';
import { CONTROLS, DIALOGS, takesText } from '../dom/roles.js';
import { queryAll } from '../dom/scan.js';
import { linesOf, wordsIn } from '../dom/text.js';
import { attr, climb, closest, holds, is, isElement, outermost, rawText } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { kindOf, LIVE, LONGEST_MESSAGE, markedMessages, NO_MESSAGE } from '../view/messages.js';
import { step } from './state.js';

const MOST_SIGNS = 40;
/** A page with more to offer is not there only to sign in. */
const MOST_SIGN_IN_CONTROLS = 40;
const MOST_SIGN_IN_FIELDS = 3;

/** @param {Node} node */
const wordsOf = (node) =>
  wordsIn(linesOf([node]))
    .slice(0, 10)
    .map((line) => publish(line, 500));

/** A red sentence is an error, while a red word or figure may be a state or a debt. @param {Node} node @param {Element} el @returns {Sign['kind']} */
function kindOfUnmarked(node, el) {
  const text = rawText(node).trim();
  if (text.length > LONGEST_MESSAGE || text.split(/\s+/).length < 3 || hueOf(el) !== 'red') return 'plain';
  return /\d/.test(text) ? 'warning' : 'error';
}

/** @returns {Sign[]} */
function messages() {
  const shown = markedMessages().filter(isVisible);
  // A box that holds several messages is none itself.
  const single = shown.filter(
    (el) => outermost(shown.filter((inner) => inner !== el && holds(el, inner) && is(inner, `${LIVE},li`))).length < 2,
  );
  const marked = /** @type {Element[]} */ (outermost(single));
  const written = (step.writing?.shown() ?? []).filter(
    ({ node, el, isNew }) =>
      isNew &&
      !marked.some((outer) => holds(outer, node)) &&
      !closest(el, `${NO_MESSAGE},li`) &&
      !(isElement(node) && node.querySelector('tr,li')),
  );
  return [
    ...marked.map((el) => ({ kind: kindOf(el), lines: wordsOf(el), marked: true })),
    ...written.map(({ node, el }) => ({ kind: kindOfUnmarked(node, el), lines: wordsOf(node), marked: false })),
  ];
}

/** @returns {Sign[]} */
const invalidFields = () =>
  queryAll('[aria-invalid=true],input.is-invalid,select.is-invalid,textarea.is-invalid')
    .slice(0, MOST_SIGNS)
    .filter(isVisible)
    .map((el) => ({ kind: 'invalid', lines: [publish(namesOf(el).label, 100)], marked: true }));

/** @returns {Sign[]} */
const questions = () =>
  queryAll(DIALOGS)
    .filter(
      (el) =>
        isVisible(el) &&
        rawText(el).length < LONGEST_MESSAGE &&
        (is(el, '[role=alertdialog]') || /[?\uff1f\u061f]/.test(rawText(el))),
    )
    .map((el) => ({ kind: 'question', lines: wordsOf(el), marked: true }));

/** @returns {Sign[]} */
function signIn() {
  const fields = queryAll('input[type=password]:not([readonly])').filter(isOperable);
  if (fields.length !== 1 || /new-password/.test(attr(fields[0], 'autocomplete'))) return [];
  const place = climb(fields[0], (el) => is(el, DIALOGS)) ?? document.body;
  const controls = [...place.querySelectorAll(CONTROLS)].filter(isVisible);
  const isAlone = controls.length <= MOST_SIGN_IN_CONTROLS && controls.filter(takesText).length <= MOST_SIGN_IN_FIELDS;
  return isAlone ? [{ kind: 'sign-in', lines: [mask(namesOf(fields[0]).label)], marked: true }] : [];
}

export const signs = () =>
  [...signIn(), ...questions(), ...invalidFields(), ...messages()]
    .filter(({ lines }) => lines.length)
    .slice(0, 2 * MOST_SIGNS);
