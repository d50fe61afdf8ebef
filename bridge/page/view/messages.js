// What a page marks or paints as a message, and of which kind.

import { hueOf } from '../dom/paint.js';
import { perScan, queryAll } from '../dom/scan.js';
import { attr, closest, is, rawText } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { hasWords } from '../dom/words.js';

export const LIVE = '[role=alert],[role=status],[aria-live]:not([aria-live=off]),output';
/** The ways in which class names call a thing a message, and say of what kind. */
const MESSAGE = /alert|toast|flash|snack|notif|notice|message|\bmsg|banner|feedback|callout/i;
const ERROR = /error|danger|invalid|fail|negative|critical|destructive/i;
const WARNING = /warn|caution/i;
const SUCCESS = /success|positive/i;
/** In a record or a control, red words are its state or its purpose. */
export const NO_MESSAGE =
  'tr,[role=row],a,button,label,option,code,pre,[role=button],[role^=menuitem],[role=option],[role=tab],[contenteditable]';
export const LONGEST_MESSAGE = 1500;
const MOST_TRIED = 400;

/** A utility class such as "aria-invalid:text-danger" applies only in that state. Rails marks its list of errors by an id. @param {Element} el */
const classesOf = (el) =>
  attr(el, 'class').replace(/\S*[:[]\S*/g, '') + (/^error/i.test(attr(el, 'id')) ? ' error' : '');

/** @param {Element} el */
const isMarked = (el) => is(el, LIVE) || MESSAGE.test(classesOf(el));

export const markedMessages = perScan(() =>
  queryAll(`${LIVE},[class],[id^=error i]`)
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
export function kindOf(el) {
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

/** What is marked or painted as an error or a warning. */
export const errorMessages = () => markedMessages().filter((el) => isVisible(el) && /error|warning/.test(kindOf(el)));
