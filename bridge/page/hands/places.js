// Turning a step's `place` into a point of the part of a box that is on screen.

import { floats, isFixed, isPage } from '../dom/reach.js';
import { boxOf, forgetLayout, parentOf, styleOf } from '../dom/tree.js';
import { fragmentsOf, viewport } from '../dom/visible.js';

/** @typedef {import('../dom/reach.js').Area} Area */

/** How far in from its edge a place lies, as a fraction of the box. */
const INSET = 0.15;

/** @param {Area} a @param {Area} b @returns {Area} */
const common = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/** @param {Area[]} boxes @returns {Area} */
export const spanOf = (boxes) => ({
  left: Math.min(...boxes.map((box) => box.left)),
  top: Math.min(...boxes.map((box) => box.top)),
  right: Math.max(...boxes.map((box) => box.right)),
  bottom: Math.max(...boxes.map((box) => box.bottom)),
});

/** @param {Area} box */
export const sizeOf = (box) => Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top);

/** @param {Area} box @param {Point} point */
export const encloses = (box, { x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** What the window and the scrolling boxes around el leave of its own. @param {Element} el @returns {Area} */
export function shownBoxOf(el) {
  const { width, height } = viewport(0);
  let shown = common(spanOf(fragmentsOf(el)), { left: 0, top: 0, right: width, bottom: height });
  for (let inner = el, outer = parentOf(el); outer && !isPage(outer); inner = outer, outer = parentOf(outer)) {
    if (isFixed(inner)) break;
    const clipped = common(shown, boxOf(outer));
    if (/auto|scroll/.test(styleOf(outer).overflow) || (styleOf(outer).overflow === 'hidden' && sizeOf(clipped)))
      shown = clipped;
  }
  return shown;
}

/** Shows all of el if there is room for it, so that its edges are its own. @param {Element} el */
export function showWhole(el) {
  const { width, height } = viewport(0);
  const box = boxOf(el);
  if (box.width > width || box.height > height || sizeOf(shownBoxOf(el)) > 0.95 * sizeOf(box)) return;
  el.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  forgetLayout();
}

/** The edges that `before` and `after` mean for el, by the way in which its list runs. @param {Element} el */
function endsOf(el) {
  const box = boxOf(el);
  const isBeside = (/** @type {Element | null} */ other) =>
    other !== null &&
    sizeOf(boxOf(other)) > 0 &&
    !floats(other) &&
    Math.abs(boxOf(other).top - box.top) < box.height / 2 &&
    Math.abs(boxOf(other).left - box.left) > Math.min(box.width, boxOf(other).width) / 2;
  if (![el.previousElementSibling, el.nextElementSibling].some(isBeside)) return ['top', 'bottom'];
  return styleOf(el).direction === 'rtl' ? ['right', 'left'] : ['left', 'right'];
}

/** The place, with `before` and `after` put as edges. @param {Element} el @param {string} place */
export const edgeOf = (el, place) => endsOf(el)[['before', 'after'].indexOf(place)] ?? place;

/** @param {Area} box @param {string} edge `center`, a side or a corner @param {number} [inset] @returns {Point} */
export function pointOf(box, edge, inset = INSET) {
  /** @param {'left' | 'top'} start @param {'right' | 'bottom'} end */
  const along = (start, end) =>
    box[start] + (box[end] - box[start]) * (edge.includes(start) ? inset : edge.includes(end) ? 1 - inset : 0.5);
  return { x: along('left', 'right'), y: along('top', 'bottom') };
}

/** The points that count as a place, the best first. @param {Area} box @param {string} edge */
export const pointsOf = (box, edge) =>
  sizeOf(box) < 1 ? [] : [INSET, 0.06, 0.27].map((inset) => pointOf(box, edge, inset));

/** Where a frame's document begins in this one, and how much it is enlarged. @param {Element} frame */
export function originOf(frame) {
  // Not boxOf: the frame may just have been scrolled to.
  const { left, top, width } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = styleOf(frame);
  const scale = width / /** @type {HTMLElement} */ (frame).offsetWidth;
  return {
    x: left + (frame.clientLeft + Number.parseFloat(paddingLeft)) * scale,
    y: top + (frame.clientTop + Number.parseFloat(paddingTop)) * scale,
    scale,
  };
}
