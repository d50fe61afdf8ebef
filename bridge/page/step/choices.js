// Choosing options, in a native select and in ARIA lists and comboboxes.

import { checkedOf, DIALOGS, isInert, roleOf, takesText } from '../dom/roles.js';
import { nextTurn } from '../dom/scan.js';
import { linesOf, textOf } from '../dom/text.js';
import { attr, boxOf, climb, closest, focused, holds, is, styleOf } from '../dom/tree.js';
import { hasWords, nameKey, Phrase } from '../dom/words.js';
import { isOperable, roleControls, surfaceOf } from '../outline/controls.js';
import { chipsWith, displayOf, OPTION_ROLES } from '../outline/display.js';
import { announce, leave, shownValue } from '../outline/fields.js';
import { describe } from '../outline/identity.js';
import { namesOf } from '../outline/names.js';
import { labelled, nearestFirst } from '../outline/options.js';

/** @param {HTMLSelectElement} select @param {HTMLOptionElement[]} chosen */
export function setNative(select, chosen) {
  for (const option of select.options) option.selected = chosen.includes(option);
  announce(select);
}

const LISTS = '[role=listbox],[role=menu]';

const shownOptions = () => roleControls().filter((el) => OPTION_ROLES.includes(roleOf(el)) && surfaceOf(el));

/** Options that were showing before the list was opened belong to something else. @type {WeakSet<Element>} */
let foreign = new WeakSet();
/** @type {string[]} */
let shownBefore = [];
/** Labels seen marked in a list of several choices, which may since have closed. @type {Set<string>} */
let markedBefore = new Set();
/** The whole names of wanted options that were asked for by their first line. @type {Set<string>} */
let picked = new Set();

/** @param {Element} el */
export function beginChoice(el) {
  foreign = new WeakSet(attr(el, 'aria-expanded') === 'true' ? [] : shownOptions());
  shownBefore = displayOf(el);
  markedBefore = new Set();
  picked = new Set();
}

/** @param {Element} el */
function optionsOf(el) {
  const root = /** @type {Document} */ (el.getRootNode());
  const ids = `${attr(el, 'aria-controls')} ${attr(el, 'aria-owns')}`.split(' ');
  const lists = [el, ...ids.map((id) => root.getElementById(id))];
  const options = shownOptions();
  const own = options.filter((option) => lists.some((list) => list && holds(list, option)));
  // Some lists hold plain links or buttons.
  const entries = () =>
    roleControls().filter(
      (entry) =>
        entry !== el &&
        ['link', 'button'].includes(roleOf(entry)) &&
        surfaceOf(entry) &&
        lists.some((list) => list && holds(list, entry) && holds(list, closest(entry, LISTS))),
    );
  if (!own.length && entries().length) return entries();
  return own.length || lists.filter(Boolean).length > 1 ? own : options.filter((option) => !foreign.has(option));
}

/** @param {Element} option */
const isChosen = (option) => attr(option, 'aria-selected') === 'true' || checkedOf(option) === 'true';

/** @param {Element} option */
const nameOf = (option) => namesOf(option).name;

/** @param {Element[]} options */
const takesSeveral = (options) => options.some((option) => closest(option, '[aria-multiselectable=true]'));

/** A virtual list has only the options that are in view. @param {Element[]} options */
function drawMore(options) {
  const last = options.at(-1) ?? null;
  const box = climb(last, (el) => /auto|scroll/.test(styleOf(el).overflowY) && el.scrollHeight > el.clientHeight);
  if (last && box && box !== document.body && box !== document.documentElement && boxOf(last).bottom > boxOf(box).top)
    box.scrollBy({ top: boxOf(last).top - boxOf(box).top, behavior: 'instant' });
}

/** The state of an ARIA list, and the option with this label. @param {Element} el @param {string} label @param {string[]} wanted */
export function lookForOption(el, label, wanted) {
  const options = optionsOf(el).filter(isOperable);
  let matches = labelled(options, nameOf, label);
  if (!matches.length) matches = labelled(options, (option) => linesOf([option])[0]?.text ?? '', label);
  if (matches.length === 1 && wanted.includes(label)) picked.add(nameOf(matches[0]));
  if (!matches.length && !takesText(el)) drawMore(options);
  const several = takesSeveral(options);
  if (several) for (const option of options.filter(isChosen)) markedBefore.add(nameOf(option));
  // In a list of one choice, "selected" may be only the highlight.
  const listed = matches.length
    ? several && isChosen(matches[0])
    : wanted.length > 1 && displayOf(el).includes(nameKey(label));
  return {
    open: options.length > 0,
    typeable: takesText(el) && !is(el, '[readonly]'),
    count: matches.length,
    option: matches.length === 1 ? describe(matches[0]) : undefined,
    chosen: listed || chipsWith(el, [label]).length > 0,
    options: nearestFirst(options.map(nameOf), label),
  };
}

/**
 * What is chosen but not wanted, each with the button that removes it if the list does not.
 * @param {Element} el @param {string[]} wanted
 */
export function unwantedChoices(el, wanted) {
  const options = optionsOf(el);
  const shown = displayOf(el);
  const chips = chipsWith(el, wanted);
  const listed = takesSeveral(options)
    ? options.filter(isChosen).map(nameOf)
    : [...markedBefore].filter((label) => shown.includes(nameKey(label)));
  const isWanted = (/** @type {string} */ label) =>
    wanted.some((one) => nameKey(one) === nameKey(label)) || picked.has(label);
  return [...listed.map((label) => ({ label, remover: null })), ...chips]
    .filter(({ label }) => !isWanted(label))
    .map(({ label, remover }) => ({ label, remover: remover ? describe(remover) : undefined }));
}

/**
 * Ends the choosing. A text box may show an option that the page refused until it is left.
 * @param {Element} el @returns {Promise<Control | undefined>} what has the focus, if a list of several choices is still open
 */
export async function endChoice(el) {
  const open = optionsOf(el).length > 0 && roleOf(el) !== 'listbox';
  const holder = focused();
  // In a dialog, Escape could close more than the list, unless that is modal too.
  const closable = isInert(el) || !closest(el, DIALOGS);
  if (open && closable && takesSeveral(optionsOf(el)) && holder && roleOf(holder)) return describe(holder);
  if (!open && takesText(el) && shownValue(el)) {
    leave(el);
    await nextTurn();
  }
  return undefined;
}

/** Whether the choice is committed; a highlight in an open list is not. @param {Element} el @param {string[]} labels */
export function hasChosen(el, labels) {
  const keys = labels.map(nameKey);
  /** @param {string[]} chosen */
  const exactly = (chosen) => keys.every((key) => chosen.includes(key)) && chosen.every((key) => keys.includes(key));
  if (el instanceof HTMLSelectElement) return exactly([...el.selectedOptions].map((option) => nameKey(option.label)));
  const options = optionsOf(el);
  const marked = options.filter(isChosen).map((option) => nameKey(namesOf(option).name));
  if (roleOf(el) === 'listbox') return exactly(marked);
  if (takesSeveral(options) && exactly(marked)) return true;
  if (unwantedChoices(el, labels).length) return false;
  // While its list is open, a text box shows only what was typed to search it.
  if (options.length && takesText(el) && keys.includes(nameKey(shownValue(el)))) return false;
  const shown = [...displayOf(el), ...chipsWith(el, labels).map(({ label }) => nameKey(label))];
  if (keys.every((key) => shown.includes(key))) return true;
  // A button may wrap the choice in words of its own, as in "Sort: Newest".
  const changed = !takesText(el) && !shownBefore.includes(nameKey(textOf(el)));
  return (
    changed &&
    labels.every(
      (label) =>
        new Phrase(`: ${label}`).isIn(textOf(el)) ||
        // Or it shows only the title or the code of the option that was clicked.
        (picked.has(label) && hasWords(textOf(el)) && new Phrase(textOf(el)).isIn(label)) ||
        shown.some((text) => text.replace(/^\P{L}+|\P{L}+$/gu, '') === nameKey(label)),
    )
  );
}
