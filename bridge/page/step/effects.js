// What has come of an input that was given no expect.

import { surfaceOf } from '../control/controls.js';
import { namesOf } from '../control/names.js';
import { mask } from '../control/privacy.js';
import { DIALOGS, isInput, stateOf } from '../dom/roles.js';
import { queryAll } from '../dom/scan.js';
import { attr, closest, focused, is } from '../dom/tree.js';
import { hasArea, isVisible } from '../dom/visible.js';
import { hasState } from './changes.js';
import { step } from './state.js';

const LAYERS = `${DIALOGS},[role=menu],[role=listbox],[popover]:not([popover=hint],[role=tooltip])`;
const SENDERS = `form,${DIALOGS}`;
const MOST_PARTS = 30;

const openLayers = () => queryAll(LAYERS).filter((el) => isVisible(el) && hasArea(el));

/** What a person would call its state. Pages disable a button, or mark a field, for their own reasons. @param {Element} el */
const stateFor = (el) => String(stateOf(el).filter((state) => !/disabled|invalid|required/.test(state)));

/** The names of a form's or dialog's fields or, if it has none, of its buttons. @param {Element} sender */
function partsOf(sender) {
  const shown = [...sender.querySelectorAll('input,select,textarea,button,[role]')].filter(surfaceOf);
  const fields = shown.filter(isInput);
  return (fields.length ? fields : shown).slice(0, MOST_PARTS).map((el) => attr(el, 'name') || mask(namesOf(el).label));
}

/** Notes the page before the input. @param {Element} el @param {string} gesture @returns {string[] | undefined} how its form or dialog is known again */
export function noteScene(el, gesture) {
  step.scene = { el, gesture, layers: openLayers(), state: stateFor(el), focus: focused() };
  const sender = /** @type {HTMLInputElement} */ (el).form ?? closest(el, SENDERS);
  return sender ? partsOf(sender) : undefined;
}

/** @param {string[]} sender @returns {Effects} */
export function effectsOf(sender) {
  const senderStays = queryAll(SENDERS).some((other) => {
    const parts = partsOf(other);
    return sender.length > 0 && 2 * sender.filter((part) => parts.includes(part)).length > sender.length;
  });
  if (!step.scene) return { senderStays };
  const { el, gesture, layers, state, focus } = step.scene;
  const now = openLayers();
  const holder = focused();
  // A form that the browser holds back moves the focus to what is wrong.
  const isHeldBack = holder !== null && holder !== focus && is(holder, ':user-invalid');
  const hasMoved = gesture === 'press' || gesture === 'drag';
  return {
    senderStays,
    opened: now.some((layer) => !layers.includes(layer)),
    closed: layers.some((layer) => !now.includes(layer)),
    changed: el.isConnected && (stateFor(el) !== state || (hasMoved && holder === focus && hasState(el, 'changed'))),
    focus: gesture === 'press' && holder !== focus && !isHeldBack,
  };
}
