// Choosing options, in a native select and in the lists that pages draw.

import { isControl, isOperable } from '../control/controls.js';
import { describe } from '../control/identity.js';
import { addsOnlyShortcut, controlsNamed } from '../control/matching.js';
import { namesOf } from '../control/names.js';
import { DIALOGS, isInert, roleOf, takesText } from '../dom/roles.js';
import { nextTurn } from '../dom/scan.js';
import { textOf } from '../dom/text.js';
import { attr, boxOf, climb, closest, focused, holds, is, parentOf, styleOf } from '../dom/tree.js';
import { hasWords, nameKey, Phrase } from '../dom/words.js';
import { chipsWith, displayOf, OPTION_ROLES } from '../hands/display.js';
import { announce, leave, shownValue } from '../hands/fields.js';
import { labelled, nativeOptions, nearestFirst, suggestionsOf } from '../hands/options.js';
import { isInFront } from '../view/front.js';
import { pending } from './activity.js';
import { marksOf } from './changes.js';
import { chosenAmong, NAMES, nameOf, noteClosed, optionsOf, takesSeveral, textsBeside, wasShut } from './lists.js';
import { Choice, step } from './state.js';

/** @param {HTMLOptionElement} option */
const namesakesOf = (option) => controlsNamed({ use: 'point', name: option.label }).elements.length;

/** @param {HTMLSelectElement} select @param {HTMLOptionElement[]} chosen */
export function setNative(select, chosen) {
  step.choice.set = chosen.map((option) => ({ option, namesakes: namesakesOf(option) }));
  for (const option of select.options) option.selected = chosen.includes(option);
  announce(select);
}

/** A datalist's pop-up is the browser's, and choosing in it only writes the option's value. @param {Element} el @param {string[]} labels */
export function suggestionFor(el, labels) {
  const [{ value }] = /** @type {HTMLOptionElement[]} */ (nativeOptions(el, labels));
  step.choice.suggested = value;
  return value;
}

/** @param {Element} el */
export function beginChoice(el) {
  step.choice = new Choice();
  step.choice.focusBefore = focused();
  noteClosed(el);
  step.choice.besideBefore = textsBeside(el).map(nameKey);
  step.choice.shownBefore = displayOf(el);
  step.choice.wasEmpty = shownValue(el) === '';
}

/** A virtual list has only the options that are in view. @param {Element[]} options */
function drawMore(options) {
  const last = options.at(-1) ?? null;
  const box = climb(last, (el) => /auto|scroll/.test(styleOf(el).overflowY) && el.scrollHeight > el.clientHeight);
  if (last && box && box !== document.body && box !== document.documentElement && boxOf(last).bottom > boxOf(box).top)
    box.scrollBy({ top: boxOf(last).top - boxOf(box).top, behavior: 'instant' });
}

/** @param {Element} option */
const describeOption = (option) =>
  describe(option, isControl(option) && nameOf(option) !== '' && !hasHint(option) ? undefined : 'text');

/** Its name may change under the pointer, by words that CSS adds to the one that is highlighted. @param {Element} option */
const hasHint = (option) => roleOf(option) === 'option' && hasWords(textOf(option));

/** The box that has taken the focus to search an open list. @param {Element} el */
function searcherOf(el) {
  const box = focused();
  const isNew =
    box &&
    box !== el &&
    box !== step.choice.focusBefore &&
    box instanceof HTMLInputElement &&
    takesText(box) &&
    !box.readOnly;
  return isNew && !takesText(el) && (attr(el, 'aria-expanded') === 'true' || optionsOf(el).length) ? box : null;
}

/** The state of a drawn list, and the option with this label. @param {Element} el @param {string} label @param {string[]} wanted */
export function lookForOption(el, label, wanted) {
  step.choice.hasList = false;
  const options = optionsOf(el).filter(isOperable);
  let matches = NAMES.map((name) => labelled(options, name, label)).find((found) => found.length) ?? [];
  if (!matches.length) matches = options.filter((option) => addsOnlyShortcut(nameOf(option), label));
  step.choice.hasList = matches.length > 0;
  if (matches.length === 1 && wanted.includes(label)) step.choice.picked.set(nameOf(matches[0]), label);
  if (!matches.length && !takesText(el)) drawMore(options);
  const several = takesSeveral(options);
  const chosen = chosenAmong(el, options);
  const searcher = searcherOf(el);
  step.choice.takesSeveral ||= several;
  if (several) for (const option of chosen) step.choice.markedBefore.add(nameOf(option));
  // In a list of one choice, "selected" may be only the highlight.
  const listed = matches.length
    ? several && chosen.includes(matches[0])
    : wanted.length > 1 && displayOf(el).includes(nameKey(label));
  const shut = !options.length && !takesText(el) && wasShut(el, label);
  if (shut) noteClosed(el);
  return {
    shut,
    // Text that has appeared, such as a hint, may be no list.
    open: options.some(roleOf) || matches.length > 0 || searcher !== null,
    searcher: searcher && !matches.length ? describe(searcher) : undefined,
    typeable: takesText(el) && !is(el, '[readonly]'),
    count: matches.length,
    option: matches.length === 1 ? describeOption(matches[0]) : undefined,
    chosen: listed || chipsWith(el, [label], step.choice.takesSeveral).length > 0,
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
  const chips = chipsWith(el, wanted, step.choice.takesSeveral);
  const listed = takesSeveral(options)
    ? chosenAmong(el, options).map(nameOf)
    : [...step.choice.markedBefore].filter((label) => shown.includes(nameKey(label)));
  const isWanted = (/** @type {string} */ label) =>
    wanted.some((one) => nameKey(one) === nameKey(label)) || step.choice.picked.has(label);
  return [...listed.map((label) => ({ label, remover: null })), ...chips]
    .filter(({ label }) => !isWanted(label))
    .map(({ label, remover }) => ({
      label,
      remover: remover ? describe(remover, isControl(remover) ? undefined : 'text') : undefined,
    }));
}

/** The ways to close el's list, if it is open: Closer in internal/script/typing.go. @param {Element} el */
export function closerOf(el) {
  const expanded = attr(el, 'aria-expanded') === 'true';
  const options = optionsOf(el);
  const searched = takesText(el) && step.choice.wasEmpty && shownValue(el) !== '';
  if (roleOf(el) === 'listbox' || (!expanded && !options.length)) return { searched };
  const holder = focused() ?? document.body;
  // In a dialog, Escape could close more than the list, unless that is modal too.
  const escapes =
    (isInert(el) || !(closest(el, DIALOGS) || isInFront(el))) &&
    (roleOf(holder) || holder === document.body || holds(el, holder));
  // A list with ARIA options answers to Escape, and may only be fading.
  const toggles =
    !takesText(el) &&
    options.length > 0 &&
    ((expanded && !escapes) || !options.some((option) => OPTION_ROLES.includes(roleOf(option))));
  return {
    escape: escapes ? describe(holder, holder === document.body ? 'page' : undefined) : undefined,
    toggle: toggles ? describe(el) : undefined,
    unmoved: options.length > 0 && isUnmoved(options[0]),
    searched,
  };
}

/** Whether a list is as it was at the first asking, with no animation or newer timer by which it might yet close. @param {Element} option */
function isUnmoved(option) {
  const boxes = [];
  for (let box = /** @type {Element | null} */ (option); box; box = parentOf(box)) boxes.push(box);
  const marks = String(boxes.flatMap(marksOf));
  step.choice.closing ??= { marks, since: performance.now() };
  const age = performance.now() - step.choice.closing.since;
  const timers = pending()?.timers;
  return (
    marks === step.choice.closing.marks &&
    timers?.every(({ own, delayMs, dueMs }) => own || (dueMs > 0 && delayMs - dueMs > age)) &&
    !boxes.some((box) => box.getAnimations().length)
  );
}

/**
 * Ends the choosing. A text box may show an option that the page refused until it is left.
 * @param {Element} el
 */
export async function endChoice(el) {
  const open = optionsOf(el).length > 0 && roleOf(el) !== 'listbox';
  if (open && (takesSeveral(optionsOf(el)) || step.choice.picked.size > 1 || is(parentOf(el) ?? el, '.multiple')))
    return closerOf(el);
  if (!open && takesText(el) && shownValue(el)) {
    leave(el);
    await nextTurn();
  }
  return {};
}

/** A dropdown such as "Add a filter" returns to its prompt, and uses its option up or brings a control by that name. @param {HTMLSelectElement} el */
function hasActed(el) {
  const { set } = step.choice;
  const isAtPrompt = !el.multiple && el.selectedIndex <= 0 && el.value === '';
  return (
    isAtPrompt &&
    set.length === 1 &&
    set[0].option.value !== '' &&
    (!set[0].option.isConnected || set[0].option.disabled || namesakesOf(set[0].option) > set[0].namesakes) &&
    el.options.length > 1
  );
}

/** @param {Element} el @param {string[]} labels */
function hasNativeChoice(el, labels) {
  if (!(el instanceof HTMLSelectElement)) return shownValue(el) === step.choice.suggested;
  if (hasActed(el)) return true;
  const [wanted, chosen] = [nativeOptions(el, labels), [...el.selectedOptions]];
  // A page may disable the option once it is chosen.
  const [keys, shown] = [
    Array.isArray(wanted) ? wanted.map((option) => option.label) : labels,
    chosen.map((option) => option.label),
  ].map((texts) => new Set(texts.map(nameKey)));
  return keys.symmetricDifference(shown).size === 0;
}

/** Whether each label has newly come to stand beside el, or stands there and was marked in its list. @param {Element} el @param {string[]} labels */
function standsBeside(el, labels) {
  const beside = textsBeside(el).map(nameKey);
  const marked = [...step.choice.markedBefore].map(nameKey);
  return labels
    .map(nameKey)
    .every((key) => beside.includes(key) && (!step.choice.besideBefore.includes(key) || marked.includes(key)));
}

/** Whether the choice is committed; a highlight in an open list is not. @param {Element} el @param {string[]} labels */
export function hasChosen(el, labels) {
  const keys = labels.map(nameKey);
  /** @param {string[]} chosen */
  const exactly = (chosen) => keys.every((key) => chosen.includes(key)) && chosen.every((key) => keys.includes(key));
  if (el instanceof HTMLSelectElement || suggestionsOf(el)) return hasNativeChoice(el, labels);
  const options = optionsOf(el);
  const marked = chosenAmong(el, options).map((option) =>
    nameKey(step.choice.picked.get(nameOf(option)) ?? nameOf(option)),
  );
  if (roleOf(el) === 'listbox') return exactly(marked);
  if (unwantedChoices(el, labels).length) return false;
  // Ticks that are only drawn may not count until their list closes.
  if (options.some((option) => closest(option, '[aria-multiselectable=true]')) && exactly(marked)) return true;
  // While its list is open, a text box shows only what was typed to search it.
  if (options.length && takesText(el) && keys.includes(nameKey(shownValue(el)))) return false;
  // An open list inside the control would be read as its choice.
  if (options.some((option) => !roleOf(option) && holds(el, option))) return false;
  const shown = [
    ...displayOf(el),
    ...(textOf(el) || takesText(el) ? [] : [nameKey(namesOf(el).name)]),
    ...chipsWith(el, labels, step.choice.takesSeveral).map(({ label }) => nameKey(label)),
  ];
  if (keys.every((key) => shown.includes(key)) || (!options.length && standsBeside(el, labels))) return true;
  // A button may wrap the choice in words of its own, as in "Sort: Newest".
  const changed = !takesText(el) && !step.choice.shownBefore.includes(nameKey(textOf(el)));
  return (
    changed &&
    labels.every(
      (label) =>
        new Phrase(`: ${label}`).isIn(textOf(el)) ||
        // Or it shows only the title or the code of the option that was clicked.
        (step.choice.picked.has(label) && hasWords(textOf(el)) && new Phrase(textOf(el)).isIn(label)) ||
        shown.some((text) => text.replace(/^\P{L}+|\P{L}+$/gu, '') === nameKey(label)),
    )
  );
}
