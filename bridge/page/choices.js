// Choosing options, in a native select and in ARIA lists and comboboxes.

import { isOperable, roleControls, surfaceOf } from './controls.js';
import { announce, shownValue } from './fields.js';
import { describe, optionLabels } from './identity.js';
import { namesOf } from './names.js';
import { CONTROLS, checkedOf, isField, roleOf, takesText } from './roles.js';
import { labelsOf } from './scan.js';
import { linesOf, textOf } from './text.js';
import { attr, boxOf, holds, is, parentOf } from './tree.js';
import { bare, nameKey, Phrase } from './words.js';

const OPTION_ROLES = ['option', 'menuitem', 'menuitemradio', 'menuitemcheckbox', 'treeitem'];

/** @template T @param {T[]} options @param {(option: T) => string} labelOf @param {string} label */
function labelled(options, labelOf, label) {
  const alike = options.filter((option) => nameKey(labelOf(option)) === nameKey(label));
  const exact = alike.filter((option) => bare(labelOf(option)) === bare(label));
  return exact.length ? exact : alike;
}

/** @param {HTMLSelectElement} select @param {string[]} labels @returns {HTMLOptionElement[] | Problem} */
export function nativeOptions(select, labels) {
  const usable = [...select.options].filter((option) => !is(option, ':disabled,[hidden]'));
  if (labels.length > 1 && !select.multiple) return { problem: 'misfit', detail: 'it takes one option' };
  const chosen = [];
  for (const label of labels) {
    const matches = labelled(usable, (option) => option.label, label);
    if (new Set(matches.map((option) => option.value)).size > 1) return { problem: 'twin-options', detail: label };
    if (!matches.length)
      return {
        problem: 'no-option',
        detail: label,
        options: nearestFirst(
          usable.map((option) => option.label),
          label,
        ),
      };
    chosen.push(matches[0]);
  }
  return chosen;
}

/** @param {string[]} labels @param {string} wanted */
function nearestFirst(labels, wanted) {
  const start = nameKey(wanted).slice(0, 3);
  return optionLabels(labels.toSorted((a, b) => +nameKey(b).includes(start) - +nameKey(a).includes(start)));
}

/** @param {HTMLSelectElement} select @param {HTMLOptionElement[]} chosen */
export function setNative(select, chosen) {
  for (const option of select.options) option.selected = chosen.includes(option);
  announce(select);
}

const shownOptions = () => roleControls().filter((el) => OPTION_ROLES.includes(roleOf(el)) && surfaceOf(el));

/** Options that were showing before the list was opened belong to something else. @type {WeakSet<Element>} */
let foreign = new WeakSet();
/** @type {string[]} */
let shownBefore = [];

/** @param {Element} el */
export function beginChoice(el) {
  foreign = new WeakSet(attr(el, 'aria-expanded') === 'true' ? [] : shownOptions());
  shownBefore = displayOf(el);
}

/** @param {Element} el */
function optionsOf(el) {
  const root = /** @type {Document} */ (el.getRootNode());
  const ids = `${attr(el, 'aria-controls')} ${attr(el, 'aria-owns')}`.split(' ');
  const lists = [el, ...ids.map((id) => root.getElementById(id))];
  const options = shownOptions();
  const own = options.filter((option) => lists.some((list) => list && holds(list, option)));
  return own.length || lists.filter(Boolean).length > 1 ? own : options.filter((option) => !foreign.has(option));
}

/** @param {Element} option */
const isChosen = (option) => attr(option, 'aria-selected') === 'true' || checkedOf(option) === 'true';

/** @param {Element} option */
const takesSeveral = (option) => option.closest('[aria-multiselectable=true]') !== null;

/**
 * The state of an ARIA list: the option with this label, and the chosen ones that are not wanted.
 * @param {Element} el @param {string} label @param {string[]} wanted
 */
export function lookForOption(el, label, wanted) {
  const options = optionsOf(el).filter(isOperable);
  const nameOf = (/** @type {Element} */ option) => namesOf(option).name;
  let matches = labelled(options, nameOf, label);
  if (!matches.length) matches = labelled(options, (option) => linesOf([option])[0]?.text ?? '', label);
  const several = options.some(takesSeveral);
  const keys = wanted.map(nameKey);
  return {
    open: options.length > 0,
    typeable: takesText(el) && !is(el, '[readonly]'),
    count: matches.length,
    option: matches.length === 1 ? describe(matches[0]) : undefined,
    // In a list of one choice, "selected" may be only the highlight.
    chosen: matches.length
      ? several && isChosen(matches[0])
      : wanted.length > 1 && displayOf(el).includes(nameKey(label)),
    unwanted: several
      ? options
          .filter((option) => isChosen(option) && !matches.includes(option) && !keys.includes(nameKey(nameOf(option))))
          .map((option) => describe(option))
      : [],
    options: nearestFirst(options.map(nameOf), label),
  };
}

/** The texts that a combobox displays as its choice, which may be drawn beside the input. @param {Element} el */
export function displayedChoice(el) {
  let box = el;
  for (
    let up = 0, parent = parentOf(box);
    takesText(el) && parent && parent !== document.body && up < 4;
    up++, parent = parentOf(box)
  ) {
    const crowded = [...parent.querySelectorAll(CONTROLS)].some(
      (other) => other !== el && isField(other) && roleOf(other) !== 'listbox' && surfaceOf(other),
    );
    if (
      crowded ||
      labelsOf(el).some((label) => parent?.contains(label)) ||
      boxOf(parent).height > boxOf(el).height * 4 + 24
    )
      break;
    box = parent;
  }
  /** @param {Element} inner */
  const skip = (inner) =>
    inner !== el &&
    (['listbox', ...OPTION_ROLES].includes(roleOf(inner)) || is(inner, 'label,legend,[id$=placeholder]'));
  return box === el && takesText(el) ? [] : linesOf([box], { skip, cells: true }).map((line) => line.text);
}

/** @param {Element} el */
const displayOf = (el) =>
  [shownValue(el), ...displayedChoice(el)]
    .flatMap((text) => [text, ...text.split(/[,;] /)])
    .map(nameKey)
    .filter(Boolean);

/** Whether the choice is committed; a highlight in an open list is not. @param {Element} el @param {string[]} labels */
export function hasChosen(el, labels) {
  const keys = labels.map(nameKey);
  /** @param {string[]} chosen */
  const exactly = (chosen) => keys.every((key) => chosen.includes(key)) && chosen.every((key) => keys.includes(key));
  if (el instanceof HTMLSelectElement) return exactly([...el.selectedOptions].map((option) => nameKey(option.label)));
  const options = optionsOf(el);
  const marked = options.filter(isChosen).map((option) => nameKey(namesOf(option).name));
  if (roleOf(el) === 'listbox') return exactly(marked);
  if (options.some(takesSeveral) && exactly(marked)) return true;
  // While its list is open, a text box shows only what was typed to search it.
  if (options.length && takesText(el) && keys.includes(nameKey(shownValue(el)))) return false;
  const shown = displayOf(el);
  if (keys.every((key) => shown.includes(key))) return true;
  // A button may wrap the choice in words of its own, as in "Sort: Newest".
  const changed = !takesText(el) && !shownBefore.includes(nameKey(textOf(el)));
  return (
    changed &&
    labels.every(
      (label) =>
        new Phrase(`: ${label}`).isIn(textOf(el)) ||
        shown.some((text) => text.replace(/^\P{L}+|\P{L}+$/gu, '') === nameKey(label)),
    )
  );
}
