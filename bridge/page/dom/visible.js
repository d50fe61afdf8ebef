// Whether a person can see something.

import { scan } from './scan.js';
import { boxOf, is, parentOf, perCall, styleOf } from './tree.js';

export const viewport = perCall(() => ({ width: innerWidth, height: innerHeight, x: scrollX, y: scrollY }));

/** @param {DOMRect} box */
export function inViewport(box) {
  const { width, height } = viewport(0);
  return box.bottom > 0 && box.right > 0 && box.top < height && box.left < width;
}

/** @param {DOMRect} box */
const isSpeck = (box) => box.width <= 1 || box.height <= 1;

/**
 * True when el hides all that is in it although it is rendered: it is collapsed
 * and clips, or is parked where no scrolling reaches.
 */
export const conceals = perCall((/** @type {Element} */ el) => {
  const style = styleOf(el);
  const { position } = style;
  if (style.overflowY !== 'visible' && el !== document.body && el !== document.documentElement) {
    if (isSpeck(boxOf(el)) && style.display !== 'inline' && style.display !== 'contents') return true;
  }
  if (position === 'static' || position === 'sticky') return false;
  const box = boxOf(el);
  if (
    style.clip.startsWith('rect(0px, 0px, 0px') ||
    (style.transform !== 'none' && !box.width && !box.height && el.scrollHeight > 0)
  )
    return true;
  if (!box.width || !box.height) return false;
  if (position === 'fixed') return !inViewport(box) && !(/** @type {HTMLElement} */ (el).offsetParent);
  const { offsetLeft, offsetTop } = /** @type {HTMLElement} */ (el);
  const { x, y } = viewport(0);
  return (offsetLeft < -box.width && box.right + x <= 0) || (offsetTop < -box.height && box.bottom + y <= 0);
});

/** The box whose width a carousel's slides have, if el is that box or its track. @type {(el: Element) => Element | null} */
const stageOf = perCall((el) => {
  const clips = (/** @type {Element | null} */ box) => box !== null && /hidden|clip/.test(styleOf(box).overflowX);
  return clips(el) ? el : styleOf(el).overflowX === 'visible' && clips(parentOf(el)) ? parentOf(el) : null;
});

/** A slide that waits beside its carousel, or a toast beside the window. @param {Element} el */
export function isInTheWings(el) {
  const parent = parentOf(el);
  const stage = parent && stageOf(parent);
  if (!parent || !(stage || styleOf(parent).position === 'fixed')) return false;
  const box = boxOf(el);
  if (!stage)
    return box.width > 0 && styleOf(el).transform !== 'none' && (box.left >= viewport(0).width || box.right <= 0);
  const { left, right, width } = boxOf(stage);
  return (
    box.width > 0.8 * width &&
    (box.left >= right - 1 || box.right <= left + 1) &&
    !/absolute|fixed/.test(styleOf(el).position)
  );
}

/** @type {(el: Element) => boolean} */
const concealed = perCall((el) => {
  if (conceals(el)) return true;
  const parent = parentOf(el);
  if (!parent || !concealed(parent)) return false;
  // These are drawn outside whatever clips their ancestors.
  return (
    !(styleOf(el).position === 'fixed' && inViewport(boxOf(el)) && !isSpeck(boxOf(el))) &&
    !is(el, ':modal,:popover-open')
  );
});

const SEEN = { opacityProperty: true, visibilityProperty: true };

/** @param {Element} el @returns {boolean} */
export function isVisible(el) {
  if (el.checkVisibility(SEEN)) return !concealed(el);
  const parent = parentOf(el);
  return (
    parent !== null && styleOf(el).display === 'contents' && styleOf(el).visibility === 'visible' && isVisible(parent)
  );
}

/** The elements that are not further on. Nothing inside a box that is off screen is measured. */
const nearElements = perCall(() => {
  const { elements, ends } = scan();
  const { x, y } = viewport(0);
  const near = new Set();
  for (let i = 0; i < elements.length; i++) {
    const el = elements[i];
    const box = el.getBoundingClientRect();
    const far = !inViewport(box) && !isSpeck(box) && box.right + x > 0 && box.bottom + y > 0;
    if (far && i > 0 && el !== document.body) i = ends[i] - 1;
    else near.add(el);
  }
  return near;
});

/** Whether el lies, or is inside something that lies, where only scrolling would show it. @param {Element} el */
export const isFurtherOn = (el) => !nearElements(0).has(el);

/** Much cheaper than isVisible, but blind to an ancestor that clips el. @param {Element} el */
export const seemsVisible = (el) => el.checkVisibility(SEEN);

/** Laid out and not hidden by an ancestor, though it may itself be transparent. @param {Element} el */
export function isLaidOut(el) {
  const parent = parentOf(el);
  return el.checkVisibility({ visibilityProperty: true }) && parent !== null && isVisible(parent);
}

/** The boxes in which el is drawn: one for each line of a wrapped link. @param {Element} el @returns {DOMRect[]} */
export function fragmentsOf(el) {
  const own = [...el.getClientRects()].filter((box) => !isSpeck(box));
  if (own.length) return own;
  const range = new Range();
  range.selectNodeContents(el);
  return [...range.getClientRects()].filter((box) => !isSpeck(box));
}

/** @param {Element} el */
export const hasArea = (el) => !isSpeck(boxOf(el)) || fragmentsOf(el).length > 0;
