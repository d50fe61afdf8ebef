// What has come of an input that was given no expect.

import { allControls, surfaceOf } from '../control/controls.js';
import { controlsNamed } from '../control/matching.js';
import { namesOf } from '../control/names.js';
import { mask } from '../control/privacy.js';
import { floats, isFixed } from '../dom/reach.js';
import { DIALOGS, isInput, ROWS, roleOf, stateOf, takesText } from '../dom/roles.js';
import { queryAll, scan } from '../dom/scan.js';
import { attr, boxOf, climb, closest, focused, holds, is, parentOf, perCall, styleOf } from '../dom/tree.js';
import { hasArea, inViewport, isVisible, seemsVisible } from '../dom/visible.js';
import { front } from '../view/front.js';
import { hasState } from './changes.js';
import { step } from './state.js';

const LAYERS = `${DIALOGS},[role=menu],[role=listbox],[popover]:not([popover=hint],[role=tooltip])`;
const SENDERS = `form,${DIALOGS}`;
const MOST_PARTS = 30;

const CHOSEN = /(^|[-_])(active|selected|checked|pressed|open|current)$/i;

/** @param {Element} box */
const isRaised = (box) => isFixed(box) || (floats(box) && styleOf(box).zIndex !== 'auto');

/** Dialogs and menus that have no markup: boxes that lie over the page, with something to choose from. A toast is none. */
const floatingBoxes = perCall(() => {
  const shown = scan().large ? [] : allControls().filter((el) => surfaceOf(el) && inViewport(boxOf(el)));
  return [...Map.groupBy(shown, (el) => climb(parentOf(el), isRaised))].flatMap(([box, controls]) =>
    box && controls.length > 1 && !closest(controls[0], '[role=alert],[role=status],[aria-live]') ? [box] : [],
  );
});

const openLayers = () => [...queryAll(LAYERS).filter((el) => isVisible(el) && hasArea(el)), ...floatingBoxes(0)];

/** What a person would call its state. Pages disable a button, or mark a field, for their own reasons. @param {Element} el */
const stateFor = (el) =>
  String([
    ...stateOf(el).filter((state) => !/disabled|invalid|required/.test(state)),
    // A link in a list may only pick its row.
    ...[el, closest(el, `li,${ROWS}`) ?? el].flatMap((box) => [
      attr(box, 'aria-selected'),
      ...[...box.classList].filter((name) => CHOSEN.test(name)),
    ]),
  ]);

/** A row or a card that is picked shows that in any way it likes, while a button may only be shaking its head. @param {Element} el @param {string} gesture */
export const anyChangeCounts = (el, gesture) => /press|drag/.test(gesture) || !['button', 'link'].includes(roleOf(el));

/** The names of a form's or dialog's fields or, if it has none, of its buttons. @param {Element} sender */
function partsOf(sender) {
  const shown = [...sender.querySelectorAll('input,select,textarea,button,[role]')].filter(surfaceOf);
  const fields = shown.filter(isInput);
  return (fields.length ? fields : shown).slice(0, MOST_PARTS).map((el) => attr(el, 'name') || mask(namesOf(el).label));
}

/** @param {string} name */
const countNamed = (name) => controlsNamed({ use: 'point', name }).elements.length;

/** Notes the page before the input. @param {Element} el @param {string} gesture @returns {string[] | undefined} how its form or dialog is known again */
export function noteScene(el, gesture) {
  const { name } = namesOf(el);
  step.scene = {
    el,
    name,
    namesakes: countNamed(name),
    gesture,
    layers: openLayers(),
    fields: queryAll('input,textarea,[contenteditable]').filter(seemsVisible),
    state: stateFor(el),
    focus: focused(),
  };
  const sender =
    /** @type {HTMLInputElement} */ (el).form ?? closest(el, SENDERS) ?? front(0).find((layer) => holds(layer, el));
  return sender ? partsOf(sender) : undefined;
}

/** @param {string[]} sender @returns {Effects} */
export function effectsOf(sender) {
  const senderStays = [...queryAll(SENDERS), ...floatingBoxes(0)].some((other) => {
    const parts = partsOf(other);
    return sender.length > 0 && 2 * sender.filter((part) => parts.includes(part)).length > sender.length;
  });
  if (!step.scene) return { senderStays };
  const { el, name, namesakes, gesture, layers, fields, state, focus } = step.scene;
  const now = openLayers();
  const holder = focused();
  // A form that the browser holds back moves the focus to what is wrong.
  const isHeldBack = holder !== null && holder !== focus && is(holder, ':user-invalid');
  const mayHaveChanged = anyChangeCounts(el, gesture) && (gesture !== 'press' || holder === focus);
  return {
    senderStays,
    opened: now.some((layer) => !layers.includes(layer)),
    closed: layers.some(
      (layer) => !now.includes(layer) && !(isVisible(layer) && hasArea(layer) && inViewport(boxOf(layer))),
    ),
    changed: surfaceOf(el)
      ? stateFor(el) !== state || (mayHaveChanged && hasState(el, 'changed'))
      : countNamed(name) < namesakes,
    focus: gesture === 'press' && holder !== focus && !isHeldBack,
    // With one of the old fields gone, it may only be that one drawn again.
    prompted:
      holder !== null &&
      holder !== focus &&
      takesText(holder) &&
      isVisible(holder) &&
      !fields.includes(holder) &&
      fields.every(seemsVisible),
  };
}
