// Which elements are the options of a list that is not a native one.

import { roleControls, surfaceOf } from '../control/controls.js';
import { namesOf } from '../control/names.js';
import { checkedOf, isField, roleOf } from '../dom/roles.js';
import { scan } from '../dom/scan.js';
import { linesOf, textOf } from '../dom/text.js';
import { attr, boxOf, climb, closest, holds, is, isText, parentOf, rawText, styleOf } from '../dom/tree.js';
import { isVisible, seemsVisible } from '../dom/visible.js';
import { nameKey, Phrase } from '../dom/words.js';
import { displayOf, isInDisplay, OPTION_ROLES } from '../hands/display.js';
import { step } from './state.js';

const LISTS = '[role=listbox],[role=menu]';
/** How far from its control a list with no roles may open, in pixels. */
const NEAR = 60;

const shownOptions = () =>
  roleControls().filter((el) => OPTION_ROLES.includes(roleOf(el)) && surfaceOf(el) && !isInDisplay(el));

/** @param {Element} el */
const hasOwnText = (el) => [...el.childNodes].some((node) => isText(node) && node.data.trim());

/** Elements that show text of their own. @param {(el: Element) => boolean} among */
const shownTexts = (among) =>
  scan().elements.filter((el) => hasOwnText(el) && among(el) && (scan().large ? seemsVisible(el) : isVisible(el)));

/** @param {Element} el */
function namedLists(el) {
  const root = /** @type {Document} */ (el.getRootNode());
  return `${attr(el, 'aria-controls')} ${attr(el, 'aria-owns')}`
    .split(' ')
    .flatMap((id) => root.getElementById(id) ?? []);
}

/** Notes what shows before el's list is opened. @param {Element} el */
export function noteClosed(el) {
  const foreign = new WeakSet(attr(el, 'aria-expanded') === 'true' ? [] : shownOptions());
  const older = new WeakSet([el]);
  const textsBefore = namedLists(el).length ? [] : shownTexts(() => true);
  for (const text of textsBefore) climb(text, (outer) => (outer !== el && older.has(outer)) || !older.add(outer));
  Object.assign(step.choice, { foreign, older, textsBefore, panels: [], hasList: false });
}

/** Whether the option showed before the click that was to open its list, and no longer does: the list was open. @param {Element} el @param {string} label */
export const wasShut = (el, label) =>
  step.choice.textsBefore.some(
    (text) => nameKey(rawText(text)) === nameKey(label) && !holds(el, text) && !isVisible(text),
  );

/** @param {Element} a @param {Element} b */
function isNear(a, b) {
  const [one, other] = [boxOf(a), boxOf(b)];
  return (
    Math.max(one.top - other.bottom, other.top - one.bottom, one.left - other.right, other.left - one.right) < NEAR
  );
}

/** The entry that a text is part of: its link or button, or else its line. @param {Element} text @param {Element} list */
function entryAround(text, list) {
  const control = climb(text, (el) => el === list || roleOf(el) || is(el, 'label,li'));
  if (control && control !== list) return control;
  const line = climb(text, (el) => el === list || !styleOf(el).display.startsWith('inline'));
  return line && (line !== list || hasOwnText(list)) ? line : text;
}

/** @param {Element} list */
const entriesOf = (list) =>
  [...new Set(shownTexts((el) => holds(list, el)).map((text) => entryAround(text, list)))].filter((el) => !isField(el));

/** What has come into view beside el since it was closed. @param {Element} el */
function newPanels(el) {
  const { older } = step.choice;
  const texts = shownTexts((text) => !older.has(text));
  const panels = new Set(texts.flatMap((text) => climb(text, (part) => older.has(parentOf(part) ?? el)) ?? []));
  return [...panels]
    .filter((panel) => !is(panel, '[role=alert],[role=status],[role=tooltip]'))
    .filter((panel) =>
      // A wrapper of floating parts has no place of its own.
      [panel, ...panel.querySelectorAll(':scope>*,:scope>*>*')].some((part) => boxOf(part).height && isNear(el, part)),
    );
}

/** The options that el's list declares, by their own role or by the list's. @param {Element} el */
function declaredOptions(el) {
  const named = namedLists(el);
  const lists = [el, ...named];
  const options = shownOptions();
  const own = options.filter((option) => lists.some((list) => holds(list, option)));
  if (own.length) return own;
  const entries = roleControls().filter(
    (entry) =>
      entry !== el &&
      ['link', 'button'].includes(roleOf(entry)) &&
      surfaceOf(entry) &&
      lists.some(
        (list) => holds(list, entry) && (holds(list, closest(entry, LISTS)) || (list !== el && !textOf(list))),
      ),
  );
  return entries.length || named.length ? entries : options.filter((option) => !step.choice.foreign.has(option));
}

/** The options that show, with roles or without. @param {Element} el */
export function optionsOf(el) {
  const declared = declaredOptions(el);
  if (declared.length) return declared;
  const named = namedLists(el).filter((list) => !holds(list, el));
  if (named.length || roleOf(el) === 'listbox') return (named.length ? named : [el]).flatMap(entriesOf);
  const { choice } = step;
  if (!choice.hasList) choice.panels = newPanels(el);
  return choice.panels.filter((panel) => panel.isConnected).flatMap(entriesOf);
}

/** @param {Element} option */
export const nameOf = (option) => (roleOf(option) ? namesOf(option).name : textOf(option));

/** What an option may be called, the best first: its name, its words without a hint that CSS adds, and its first line or column. @type {((option: Element) => string)[]} */
export const NAMES = [
  nameOf,
  (option) => textOf(option),
  (option) => linesOf([option], { cells: true })[0]?.text ?? '',
];

/** Marked as a list of several choices marks them where it has no ARIA state. @param {Element} option */
const isTicked = (option) => is(option, '.checked,.is-checked,:has(input[type=checkbox]:checked)');

/** @param {Element} option */
const isSelected = (option) => attr(option, 'aria-selected') === 'true';

/**
 * Those of el's options that are chosen. Some lists call the one under the pointer selected, and then their control does not show it.
 * @param {Element} el @param {Element[]} options
 */
export function chosenAmong(el, options) {
  const selected = options.filter(isSelected);
  const shown = selected.length === 1 && roleOf(el) !== 'listbox' ? displayOf(el).join('\n') : null;
  const isHighlight =
    shown !== null && !/\b1\b/.test(shown) && !NAMES.some((name) => new Phrase(name(selected[0])).isIn(shown));
  return options.filter(
    (option) => checkedOf(option) === 'true' || isTicked(option) || (isSelected(option) && !isHighlight),
  );
}

/** @param {Element[]} options */
export const takesSeveral = (options) =>
  options.some((option) => isTicked(option) || closest(option, '[aria-multiselectable=true]'));

/** The texts in the small box that el shares with no other field, where some lists show their choice. @param {Element} el */
export function textsBeside(el) {
  const box = parentOf(el);
  const isOther = (/** @type {Element} */ field) => isField(field) && !holds(el, field) && surfaceOf(field);
  if (!box || is(box, 'body,main,form') || roleControls().some((field) => holds(box, field) && isOther(field)))
    return [];
  const options = optionsOf(el);
  return shownTexts((text) => holds(box, text) && !options.some((option) => holds(option, text))).map((text) =>
    textOf(text),
  );
}
