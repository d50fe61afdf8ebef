// What a page shows when something is amiss: messages, invalid fields, a dialog that asks, a sign-in form.
// This says only how each is marked or painted. Go reads their words, and knows which are new.

import { isOperable } from '../control/controls.js';
import { namesOf } from '../control/names.js';
import { mask, publish } from '../control/privacy.js';
import { hueOf } from '../dom/paint.js';
import { CONTROLS, DIALOGS, takesText } from '../dom/roles.js';
import { perScan, queryAll } from '../dom/scan.js';
import { linesOf, wordsIn } from '../dom/text.js';
import { attr, climb, closest, holds, is, isElement, outermost, rawText } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { hasWords } from '../dom/words.js';
import { step } from './state.js';

const LIVE = '[role=alert],[role=status],[aria-live]:not([aria-live=off]),output';
/** The ways in which class names call a thing a message, and say of what kind. */
const MESSAGE = /alert|toast|flash|snack|notif|notice|message|\bmsg|banner|feedback|callout/i;
const ERROR = /error|danger|invalid|fail|negative|critical|destructive/i;
const WARNING = /warn|caution/i;
const SUCCESS = /success|positive/i;
/** In a record or a control, red words are its state or its purpose. */
const NO_MESSAGE =
  'tr,[role=row],a,button,label,option,code,pre,[role=button],[role^=menuitem],[role=option],[role=tab],[contenteditable]';
const LONGEST_MESSAGE = 1500;
const MOST_SIGNS = 40;
const MOST_TRIED = 400;
/** A page with more to offer is not there only to sign in. */
const MOST_SIGN_IN_CONTROLS = 40;
const MOST_SIGN_IN_FIELDS = 3;

/** A utility class such as "aria-invalid:text-danger" applies only in that state. @param {Element} el */
const classesOf = (el) => attr(el, 'class').replace(/\S*[:[]\S*/g, '');

/** @param {Element} el */
const isMarked = (el) => is(el, LIVE) || MESSAGE.test(classesOf(el));

const candidates = perScan(() =>
  queryAll(`${LIVE},[class]`)
    .filter((el) => isMarked(el) || ERROR.test(classesOf(el)))
    .slice(0, MOST_TRIED)
    .filter((el) => rawText(el).length < LONGEST_MESSAGE && hasWords(rawText(el)))
    .filter((el) => !el.querySelector('input:not([type=hidden]),select,textarea,table') && !isInNoMessage(el)),
);

/** A row that has the form's fields may have their errors too. @param {Element} el */
function isInNoMessage(el) {
  const outer = closest(el, NO_MESSAGE);
  return (
    outer !== null &&
    !is(el, LIVE) &&
    !(is(outer, 'tr,label') && outer.querySelector('input:not([type=checkbox],[type=hidden]),select,textarea'))
  );
}

/** By the class of the message or of the first box in it that has one, or else by its colour. @param {Element} el @returns {Sign['kind']} */
function kindOf(el) {
  const parts = [el, ...el.querySelectorAll('*')]
    .slice(0, 20)
    .filter((part) => !closest(part, 'a,button') && isVisible(part));
  for (const classes of parts.map(classesOf)) {
    if (SUCCESS.test(classes)) return 'success';
    if (WARNING.test(classes)) return 'warning';
    if (ERROR.test(classes)) return 'error';
  }
  const hues = parts.filter((part) => hasWords(rawText(part))).map(hueOf);
  return hues.includes('red') ? 'error' : hues.includes('amber') ? 'warning' : 'plain';
}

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
  const shown = candidates().filter(isVisible);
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

/** What is marked or painted as an error or a warning. */
export const errorMessages = () => candidates().filter((el) => isVisible(el) && /error|warning/.test(kindOf(el)));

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
