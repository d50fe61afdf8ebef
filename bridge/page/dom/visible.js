// Whether a person can see something.

import { floats, inViewport, isFixed, isPage, overlap, reachOf, viewport } from './reach.js';
import { scan } from './scan.js';
import { attr, boxOf, climb, closest, is, parentOf, perCall, styleOf } from './tree.js';

export { inViewport, viewport };

/** How far out a page must put something for nobody to scroll there. */
const FAR = 5000;
/** One pixel, also where the page is zoomed. */
const SPECK = 1.5;
/** The most that a closed box keeps of its border and padding. */
const SLIVER = 10;

/** @param {Box} box */
const isSpeck = (box) => box.width <= SPECK || box.height <= SPECK;

/** @typedef {(el: Element, box: Box) => boolean} Concealment */

/** Whether a thin box has no room inside its border and padding, and cuts off what does not fit. @type {Concealment} */
function isCollapsed(el, box) {
  const { overflowX, overflowY, contain, display, paddingTop, paddingBottom } = styleOf(el);
  if (isPage(el) || display === 'inline' || display === 'contents') return false;
  const clipsAll = overflowY !== 'visible' || /paint|content|strict/.test(contain);
  if (box.width <= SPECK) return clipsAll || overflowX !== 'visible';
  const room = el.clientHeight - Number.parseFloat(paddingTop) - Number.parseFloat(paddingBottom);
  return clipsAll && (box.height <= SPECK || (el instanceof HTMLElement && room < 1));
}

/** @param {Element} el */
function isScaledAway(el) {
  const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (el);
  const { transform, scale } = styleOf(el);
  return (transform !== 'none' || scale !== 'none') && offsetWidth > 1 && offsetHeight > 1;
}

/** @param {string} path a computed clip-path */
function enclosesNothing(path) {
  const [, shape, list = ''] = /^(\w+)\(([^()]*)\)/.exec(path) ?? [];
  if (shape === 'circle') return /^0(px|%)( |$)/.test(list);
  if (shape === 'polygon') {
    const points = list.split(', ').map((point) => point.split(' ').map((at) => (/^0(px|%)$/.test(at) ? '0' : at)));
    return [0, 1].some((axis) => points.every((point) => point[axis] === points[0][axis]));
  }
  const sides = list.split(' round ')[0].split(' ');
  const [top, right = top, bottom = top, left = right] = sides.map((side) =>
    side.endsWith('%') ? Number.parseFloat(side) : 0,
  );
  return shape === 'inset' && (top + bottom >= 100 || left + right >= 100);
}

/** @param {Element} el */
function isClippedAway(el) {
  const style = styleOf(el);
  const { clipPath, position } = style;
  if (clipPath !== 'none' && enclosesNothing(clipPath)) return true;
  return (position === 'absolute' || position === 'fixed') && /^rect\(([01]px), [01]px, \1/.test(style.clip);
}

/** Put where it is, rather than laid out there: a list that a script scrolls also has rows beyond reach. @param {Element} el */
function isDisplaced(el) {
  const { position, transform, translate, left, top, marginLeft, marginTop } = styleOf(el);
  if (position === 'absolute' || position === 'fixed' || transform !== 'none' || translate !== 'none') return true;
  return [left, top, marginLeft, marginTop].some((offset) => Number.parseFloat(offset) < -100);
}

/** The box with whatever spills out of it, as the slides do out of a carousel's track. @param {Element} el @param {Box} box */
function extentOf(el, box) {
  if (styleOf(el).overflowY !== 'visible') return box;
  const across = Math.max(0, el.scrollWidth - el.clientWidth);
  const back = styleOf(el).direction === 'rtl' ? across : 0;
  const down = Math.max(0, el.scrollHeight - el.clientHeight);
  return { left: box.left - back, right: box.right - back + across, top: box.top, bottom: box.bottom + down };
}

/** @type {Concealment} */
function isBeyondScrolling(el, box) {
  if (!box.width || !box.height || isPage(el)) return false;
  const reach = reachOf(el);
  return !overlap(box, reach) && (reach.pinned || isDisplaced(el)) && !overlap(extentOf(el, box), reach);
}

/** A drawer that waits beside a window which does not scroll that way. @type {Concealment} */
function isParkedAside(el, box) {
  const { width, height } = viewport(0);
  if ((box.left < width && box.right > 0) || box.height <= height / 2 || styleOf(el).position !== 'absolute')
    return false;
  return !reachOf(el).sideways && !inViewport(extentOf(el, box));
}

/** So far from all else that the scroll bar which leads to it is an accident. @type {Concealment} */
function isFlungAway(el, box) {
  if (Math.max(box.left, box.top, -box.right) < FAR || styleOf(el).position !== 'absolute') return false;
  const parent = parentOf(el);
  const isFarFrom = (/** @type {Element | null} */ other) =>
    !other ||
    Math.max(box.left - boxOf(other).right, boxOf(other).left - box.right, box.top - boxOf(other).bottom) > FAR;
  const scrolls = (/** @type {Element} */ outer) => !isPage(outer) && styleOf(outer).overflowX !== 'visible';
  return isFarFrom(parent) && isFarFrom(el.previousElementSibling) && !climb(parent, scrolls);
}

/** @param {CSSStyleDeclaration} style */
function turnOf({ rotate, transform }) {
  const [angle, ...axis] = rotate.split(' ').reverse();
  const turn = axis.length === 1 ? `rotate${axis[0]}(${angle})` : `rotate3d(${axis.reverse()},${angle})`;
  return new DOMMatrix(axis.length ? turn : 'none').multiply(new DOMMatrix(transform));
}

/** The side of a card that faces away. @param {Element} el */
function isTurnedAway(el) {
  if (styleOf(el).backfaceVisibility !== 'hidden') return false;
  let turn = turnOf(styleOf(el));
  for (let outer = parentOf(el); outer && styleOf(outer).transformStyle === 'preserve-3d'; outer = parentOf(outer))
    turn = turnOf(styleOf(outer)).multiply(turn);
  return turn.inverse().m33 < 0;
}

/** Whether a rendered element hides all that is in it. */
export const conceals = perCall((/** @type {Element} */ el) => {
  const box = boxOf(el);
  if (isClippedAway(el) || isTurnedAway(el) || (isSpeck(box) && isScaledAway(el))) return true;
  if ((isSpeck(box) || box.height <= SLIVER) && isCollapsed(el, box)) return true;
  return !inViewport(box) && (isBeyondScrolling(el, box) || isParkedAside(el, box) || isFlungAway(el, box));
});

/** The box whose width a carousel's slides have, if el is that box or its track. @type {(el: Element) => Element | null} */
const stageOf = perCall((el) => {
  const clips = (/** @type {Element | null} */ box) => box !== null && /hidden|clip/.test(styleOf(box).overflowX);
  return clips(el) ? el : styleOf(el).overflowX === 'visible' && clips(parentOf(el)) ? parentOf(el) : null;
});

const mayHaveWings = perCall((/** @type {Element} */ el) => stageOf(el) !== null || isFixed(el));

/** A slide that waits beside its carousel, or a toast beside the window. @param {Element} el */
export function isInTheWings(el) {
  const parent = parentOf(el);
  if (!parent || !mayHaveWings(parent)) return false;
  const stage = stageOf(parent);
  const box = boxOf(el);
  if (!stage)
    return box.width > 0 && styleOf(el).transform !== 'none' && (box.left >= viewport(0).width || box.right <= 0);
  const { left, right, width } = boxOf(stage);
  return box.width > 0.8 * width && (box.left >= right - 1 || box.right <= left + 1) && !floats(el);
}

/** @type {(el: Element) => boolean} */
const concealed = perCall((el) => {
  if (conceals(el)) return true;
  const parent = parentOf(el);
  if (!parent || !concealed(parent)) return false;
  // These are drawn outside whatever clips their ancestors.
  return !(isFixed(el) && inViewport(boxOf(el)) && !isSpeck(boxOf(el))) && !is(el, ':modal,:popover-open');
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

/** Where the siblings end that follow an element down the page and are of its kind. @param {number} position in the scan */
function endOfLikeSiblings(position) {
  const { elements, ends } = scan();
  const el = elements[position];
  const parent = el.parentElement;
  let end = ends[position];
  const flows =
    parent &&
    /^(block|table-row-group)$/.test(styleOf(parent).display) &&
    styleOf(parent).columnCount + styleOf(parent).columnWidth === 'autoauto';
  if (!flows || styleOf(el).position !== 'static') return end;
  // A bare div may be anything, such as a bar that is fixed to the window.
  if (!is(el, 'tr,li,p,[class]')) return end;
  const { localName, className } = el;
  for (let next = el.nextElementSibling; next && next === elements[end]; next = next.nextElementSibling) {
    if (next.localName !== localName || next.className !== className || next.hasAttribute('style')) break;
    end = ends[end];
  }
  return end;
}

/** The elements that are not further on. Nothing inside a box that is off screen is measured. */
export const nearElements = perCall(() => {
  const { elements, ends } = scan();
  const { x, y, height } = viewport(0);
  /** @type {Set<Element>} */
  const near = new Set();
  for (let i = 0; i < elements.length; i++) {
    const el = elements[i];
    const box = boxOf(el);
    const far = !inViewport(box) && !isSpeck(box) && box.right + x > 0 && box.bottom + y > 0;
    if (!far || isPage(el)) near.add(el);
    else i = (box.top >= height ? endOfLikeSiblings(i) : ends[i]) - 1;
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

/** The boxes in which el is drawn: one for each line of a wrapped link. @param {Element} el @returns {Box[]} */
export function fragmentsOf(el) {
  const own = [...el.getClientRects()].filter((box) => !isSpeck(box));
  if (own.length) return own;
  const range = new Range();
  range.selectNodeContents(el);
  return [...range.getClientRects()].filter((box) => !isSpeck(box));
}

/** @param {Element} el */
export const hasArea = (el) => !isSpeck(boxOf(el)) || fragmentsOf(el).length > 0;

/** Whether a transparent element shows signs of being about to fade in. @param {Element} el */
function isPoised(el) {
  const { position, pointerEvents, transitionDuration, animationName, transform } = styleOf(el);
  if (/absolute|fixed/.test(position) || pointerEvents === 'none') return false;
  // What is transparent within a row waits for the pointer instead.
  if (closest(parentOf(el), 'tr,li,[role=row]')) return false;
  return (
    transitionDuration !== '0s' ||
    animationName !== 'none' ||
    transform !== 'none' ||
    /reveal|fade|animat/i.test(attr(el, 'class'))
  );
}

/** Transparent, and not yet scrolled to, as content is that fades in when it is. @param {Element} el */
export function awaitsScrolling(el) {
  const { top, bottom } = boxOf(el);
  const { height } = viewport(0);
  // A page may wait until it is well into the window.
  const away = bottom <= 0 || (bottom > height && top > height / 2);
  return away && styleOf(el).opacity === '0' && isPoised(el);
}

/** Unseen only because it lies in something that awaits scrolling. @param {Element} el */
export function fadesInLater(el) {
  if (seemsVisible(el) || !el.checkVisibility({ visibilityProperty: true }) || !hasArea(el) || concealed(el))
    return false;
  return !climb(el, (outer) => styleOf(outer).opacity === '0' && !awaitsScrolling(outer));
}
