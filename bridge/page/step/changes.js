// Seeing that something changed when no text says so: a class, a place, a selection.

import { isSensitive } from '../control/privacy.js';
import { hash } from '../dom/hash.js';
import { checkedOf, isCheckable, stateOf, takesText } from '../dom/roles.js';
import { focused, holds, parentOf, rawText } from '../dom/tree.js';
import { shownValue } from '../hands/fields.js';
import { step } from './state.js';

/** What pages set for the pointer, the focus or a wait, and not because anything was done. */
const PASSING = /hover|focus|ripple|tooltip|describedby|highlighted|disabled|busy|loading|tabindex|^title$/i;
const MOST_ELEMENTS = 200;

/** An element's attributes, one for each class. A password may be mirrored in `value`. @param {Element} el */
export function marksOf(el) {
  return el.getAttributeNames().flatMap((name) => {
    if (name === 'class') return [...el.classList].filter((token) => !PASSING.test(token));
    const value = el.getAttribute(name);
    return PASSING.test(name) || name === 'value' || (name === 'style' && !value) ? [] : [`${name}=${value}`];
  });
}

/** What is selected, and where the caret is in a field. */
export function selectionNow() {
  const el = /** @type {HTMLInputElement | null} */ (focused());
  const selection = getSelection();
  if (!el || !takesText(el)) return String(selection);
  if (typeof el.selectionStart === 'number') return `${el.selectionStart}-${el.selectionEnd}`;
  return `${selection} ${selection?.anchorOffset} ${hash(selection?.anchorNode?.textContent ?? '')}`;
}

/** @param {Element} el @param {boolean} withCaret a click moves it merely by giving the focus */
function featuresOf(el, withCaret) {
  /** @param {Element} inner */
  const isPassing = (inner) => PASSING.test(inner.getAttribute('class') ?? '') && !rawText(inner);
  const inside = [...el.querySelectorAll('*')].slice(0, MOST_ELEMENTS).filter((inner) => !isPassing(inner));
  const parent = parentOf(el);
  const selected = holds(el, focused()) && withCaret ? selectionNow() : '';
  return new Set([
    ...marksOf(el),
    ...inside.flatMap((inner) => marksOf(inner).map((mark) => `${inner.localName} ${mark}`)),
    // A row or an item is often marked in place of the link that fills it.
    ...(parent && parent !== document.body && rawText(parent).trim() === rawText(el).trim()
      ? marksOf(parent).map((mark) => `parent ${mark}`)
      : []),
    `text ${rawText(el)}`,
    `value ${isCheckable(el) ? checkedOf(el) : isSensitive(el) ? '' : shownValue(el)}`,
    `place ${placeOf(el)}`,
    `selection ${selected}`,
  ]);
}

/** Where el is among its kind, which neither scrolling nor a message above it changes. @param {Element} el */
function placeOf(el) {
  const path = [];
  for (let node = el; node.parentElement && path.length < 4; node = node.parentElement) {
    const kind = `${node.localName} ${node.getAttribute('role')}`;
    const alike = [...node.parentElement.children].filter(
      (other) => `${other.localName} ${other.getAttribute('role')}` === kind && (other === node || isLike(other, node)),
    );
    path.push(alike.indexOf(node));
  }
  return path.join();
}

/** @param {Element} one @param {Element} other */
const isLike = (one, other) =>
  one.classList[0] === other.classList[0] && one.firstElementChild?.localName === other.firstElementChild?.localName;

/** Notes el as it is when the input reaches it, after the pointer has, and leaves out what gaining the focus then does. @param {Element} el @param {boolean} withCaret */
export function watchChange(el, withCaret) {
  step.watched?.listening.abort();
  const watch = { features: featuresOf(el, withCaret), withCaret, listening: new AbortController() };
  step.watched = watch;
  const once = { capture: true, once: true, signal: watch.listening.signal };
  for (const type of ['pointerdown', 'keydown'])
    addEventListener(type, () => (watch.features = featuresOf(el, withCaret)), once);
  const discountFocus = () => {
    const unfocused = featuresOf(el, withCaret);
    const discount = () => {
      const now = featuresOf(el, withCaret);
      watch.features = watch.features.difference(unfocused.difference(now)).union(now.difference(unfocused));
    };
    addEventListener('focusin', discount, { ...once, capture: false });
  };
  addEventListener('focus', discountFocus, once);
}

/** The states that an expect can name. @param {Element} el */
export function statesOf(el) {
  const states = stateOf(el);
  if (isCheckable(el) && checkedOf(el) === 'false') states.push('unchecked');
  if (holds(el, focused())) states.push('focused');
  return states;
}

/** @param {Element} el @param {string} state */
export function hasState(el, state) {
  if (state !== 'changed') return statesOf(el).includes(state);
  const { watched } = step;
  watched?.listening.abort();
  return watched !== undefined && watched.features.symmetricDifference(featuresOf(el, watched.withCaret)).size > 0;
}
