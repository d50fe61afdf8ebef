// What shuts a control off although it is drawn: a modal dialog, `inert`, and at times `aria-hidden`.

import { floats, inViewport, isFixed, isPage, viewport } from './reach.js';
import { perScan, queryAll } from './scan.js';
import { attr, boxOf, climb, elementAt, holds, is, parentOf, perCall, styleOf } from './tree.js';

const FENCES = '[inert],[aria-hidden=true],[aria-disabled=true]';

/** What an element and its ancestors say of being out of use; `hiddenBy` is the nearest with aria-hidden. @typedef {{ disabled: boolean, inert: boolean, hiddenBy: Element | null }} Fence */

/** @type {Fence} */
const OPEN = { disabled: false, inert: false, hiddenBy: null };
const anyFence = perScan(() => queryAll(FENCES).length > 0);

/** @type {(el: Element) => Fence} */
const inheritedFence = perCall((el) => {
  const parent = parentOf(el);
  const outer = parent ? inheritedFence(parent) : OPEN;
  if (!is(el, FENCES)) return outer;
  return {
    disabled: outer.disabled || attr(el, 'aria-disabled') === 'true',
    inert: outer.inert || el.hasAttribute('inert'),
    hiddenBy: attr(el, 'aria-hidden') === 'true' ? el : outer.hiddenBy,
  };
});

/** @param {Element} el */
export const fenceOf = (el) => (anyFence() ? inheritedFence(el) : OPEN);

const nativeDialogs = perScan(() => queryAll('dialog'));

const topModal = perCall(() => {
  const open = nativeDialogs().filter((dialog) => is(dialog, ':modal'));
  return open.find((dialog) => is(dialog, ':focus-within')) ?? open.at(-1) ?? null;
});

/** What a pointer meets at three places across the part of a box that is on screen. @param {import('./reach.js').Area} box */
function hitsAcross(box) {
  const { width, height } = viewport(0);
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  const [across, down] = [Math.min(box.right, width) - left, Math.min(box.bottom, height) - top];
  return [0.5, 0.1, 0.9].map((part) => elementAt({ x: left + across * part, y: top + down * part }));
}

/** A layer that is fixed over the whole window, as a modal dialog's backdrop is. */
const blanket = perCall(() => {
  const { width, height } = viewport(0);
  /** @param {Element} el */
  const fillsWindow = (el) => boxOf(el).width > 0.9 * width && boxOf(el).height > 0.9 * height && isFixed(el);
  const layers = hitsAcross({ left: 0, top: 0, right: width, bottom: height }).map((hit) => climb(hit, fillsWindow));
  return layers.find(Boolean) ?? null;
});

/** Whether a pointer gets to something in el, or would after scrolling up or down. */
const isExposed = perCall((/** @type {Element} */ el) => {
  const box = boxOf(el);
  if (!box.width || !box.height) return false;
  if (inViewport(box)) return hitsAcross(box).some((hit) => holds(el, hit));
  const stage = climb(parentOf(el), (outer) => isPage(outer) || styleOf(outer).overflowX !== 'visible');
  const middle = (box.left + box.right) / 2;
  const layer = blanket(0);
  return (
    styleOf(el).pointerEvents !== 'none' &&
    stage !== null &&
    middle > boxOf(stage).left &&
    middle < boxOf(stage).right &&
    (!layer || holds(layer, el))
  );
});

/** Pages leave aria-hidden on what is in plain use, so it only counts if a pointer agrees. @param {Element} el @param {Element} hiddenBy */
function isWithdrawn(el, hiddenBy) {
  // The usual marks of a second link to the same place, and of a field that only carries a widget's value.
  if (is(el, ':is(a,input,select,textarea)[tabindex="-1"]') && (hiddenBy === el || el.localName === 'a')) return true;
  if (isExposed(hiddenBy)) return false;
  // What is fixed to the window lies outside its wrapper's box.
  const layer = climb(el, (outer) => outer === hiddenBy || floats(outer));
  return !layer || layer === hiddenBy || !isExposed(layer);
}

/** Whether anything on the page can be inert. */
export const hasFences = () => anyFence() || topModal(0) !== null;

/** @param {Element} el */
export function isInert(el) {
  const modal = topModal(0);
  const { inert, hiddenBy } = fenceOf(el);
  return inert || (modal !== null && !holds(modal, el)) || (hiddenBy !== null && isWithdrawn(el, hiddenBy));
}
