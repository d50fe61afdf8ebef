// Where the window is, and how far scrolling could move it.

import { boxOf, parentOf, perCall, styleOf } from './tree.js';

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Area */

export const viewport = perCall(() => ({ width: innerWidth, height: innerHeight, x: scrollX, y: scrollY }));

/** @param {Element} el */
export const isFixed = (el) => styleOf(el).position === 'fixed';

/** Whether el is out of the flow, and so may lie over the rest. @param {Element} el */
export const floats = (el) => /absolute|fixed/.test(styleOf(el).position);

/** @param {Area} box */
export function inViewport(box) {
  const { width, height } = viewport(0);
  return box.bottom > 0 && box.right > 0 && box.top < height && box.left < width;
}

/** @param {Area} a @param {Area} b */
export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @param {Element} el */
export const isPage = (el) => el === document.body || el === document.documentElement;

/** How much a zoom or a transform enlarges a box. Its scrolling is measured as if none did. @param {Element} el */
export function scaleOf(el) {
  if (isPage(el) || !(el instanceof HTMLElement) || !el.offsetHeight) return 1;
  // offsetHeight is rounded.
  return Math.abs(boxOf(el).height - el.offsetHeight) <= 1 ? 1 : boxOf(el).height / el.offsetHeight;
}

/** Where a box begins on a line of its parent's, counted in the direction of writing. @param {Area} box @param {Element} parent */
export const startOf = (box, parent) => (styleOf(parent).direction === 'rtl' ? -box.right : box.left);

/** Fixed to the window: a transformed ancestor would carry it along instead. @param {Element} el */
const isPinned = (el) => isFixed(el) && !(/** @type {HTMLElement} */ (el).offsetParent);

/**
 * The area that scrolling a box passes through. Right-to-left and reversed boxes scroll back from their far end.
 * @param {Element} scroller @param {Area} frame @param {CSSStyleDeclaration} style @returns {Area}
 */
function scrolledArea(scroller, frame, style) {
  const scale = scaleOf(scroller);
  const across = (scroller.scrollWidth - scroller.clientWidth) * scale;
  const down = (scroller.scrollHeight - scroller.clientHeight) * scale;
  const flow = style.display.endsWith('flex') ? style.flexFlow : '';
  const [scrollLeft, scrollTop] = [scroller.scrollLeft * scale, scroller.scrollTop * scale];
  const fromRight = (style.direction === 'rtl') !== flow.includes('row-reverse') || style.writingMode.endsWith('-rl');
  const fromBottom = /column-reverse|wrap-reverse/.test(flow);
  const toLeft = scrollLeft + (scrollLeft < 0 || (!scrollLeft && fromRight) ? across : 0);
  const toTop = scrollTop + (scrollTop < 0 || (!scrollTop && fromBottom) ? down : 0);
  return {
    left: frame.left - toLeft,
    right: frame.right - toLeft + across,
    top: frame.top - toTop,
    bottom: frame.bottom - toTop + down,
  };
}

/**
 * What scrolling can bring into the window; `pinned` if nothing there scrolls, and `sideways` if a person can scroll across.
 * @typedef {Area & { pinned: boolean, sideways: boolean }} Reach
 */

/** @type {(key: 0) => Reach} */
const windowReach = perCall(() => {
  const { width, height } = viewport(0);
  return { left: 0, top: 0, right: width, bottom: height, pinned: true, sideways: false };
});

/** @type {(key: 0) => Reach} */
const pageReach = perCall(() => {
  const root = document.documentElement;
  const body = document.body ?? root;
  const { direction, writingMode } = styleOf(body);
  const flow = /** @type {CSSStyleDeclaration} */ ({ direction, writingMode, display: 'block' });
  const sideways = [root, body].every((el) => !/hidden|clip/.test(styleOf(el).overflowX));
  return { ...scrolledArea(document.scrollingElement ?? root, windowReach(0), flow), pinned: false, sideways };
});

/** The reach of what lies in el. It takes in that of the boxes around el, for a positioned child may leave its own. @type {(el: Element) => Reach} */
const reachInside = perCall((el) => {
  const outer = reachOf(el);
  const style = styleOf(el);
  if (style.overflowY === 'visible' || el === document.documentElement) return outer;
  const own = scrolledArea(el, boxOf(el), style);
  return {
    left: Math.min(own.left, outer.left),
    top: Math.min(own.top, outer.top),
    right: Math.max(own.right, outer.right),
    bottom: Math.max(own.bottom, outer.bottom),
    pinned: false,
    sideways: /auto|scroll/.test(style.overflowX)
      ? outer.sideways || el.scrollWidth > el.clientWidth
      : outer.sideways && (isPage(el) || el.scrollWidth <= el.clientWidth),
  };
});

/** @param {Element} el @returns {Reach} */
export function reachOf(el) {
  const parent = parentOf(el);
  return isPinned(el) ? windowReach(0) : parent ? reachInside(parent) : pageReach(0);
}
