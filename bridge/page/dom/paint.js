// Whether text stands out from what is painted behind it.

import { overlap } from './reach.js';
import { queryAll } from './scan.js';
import { boxOf, childrenOf, is, isElement, parentOf, perCall, rawText, styleOf } from './tree.js';

/** The least difference in a colour's channel, of 255, that an eye picks up in text. */
const LEAST_CONTRAST = 10;
/** The least by which a pale box is tinted, and not merely a warm grey. */
const LEAST_TINT = 18;
const SMALLEST_FONT = 3;
/** How many children at each end of a long list are searched for a picture that lies under the others. */
const NEIGHBOURS = 20;

/** Red, green, blue, and alpha from 0 to 1. @typedef {number[]} Colour */

/** @type {Map<string, Colour>} */
const colours = new Map();
/** @type {OffscreenCanvasRenderingContext2D | null} */
let swatch = null;

/** A colour of another space, such as oklch, is painted and read back. @param {string} css @returns {Colour} */
function converted(css) {
  swatch ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!swatch) return [0, 0, 0, 1];
  swatch.clearRect(0, 0, 1, 1);
  swatch.fillStyle = css;
  swatch.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = swatch.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}

/** @param {string} css a computed colour */
function colourOf(css) {
  let colour = colours.get(css);
  if (!colour) {
    colour = css.startsWith('rgb') ? [...(css.match(/[\d.]+/g) ?? []).map(Number), 1].slice(0, 4) : converted(css);
    if (colours.size > 1000) colours.clear();
    colours.set(css, colour);
  }
  return colour;
}

/** The window's own colour is known only in a light page that is not framed. */
const canvasColour = () =>
  window === top &&
  !/dark/.test(styleOf(document.documentElement).colorScheme) &&
  !document.querySelector('meta[name=color-scheme][content*=dark]')
    ? [255, 255, 255, 1]
    : null;

/** The colour of el's background and those behind it; null if that is unknown. @type {(el: Element) => Colour | null} */
const backdropOf = perCall((el) => {
  const own = colourOf(styleOf(el).backgroundColor);
  const alpha = own[3];
  if (alpha === 1) return own;
  const parent = parentOf(el);
  const behind = parent ? backdropOf(parent) : canvasColour();
  return behind && alpha ? behind.map((channel, i) => own[i] * alpha + channel * (1 - alpha)) : behind;
});

/** @param {CSSStyleDeclaration} style */
const fills = (style) => style.backgroundImage !== 'none' || colourOf(style.backgroundColor)[3] > 0;

/** @param {Element} el */
const hasPaintedPseudo = perCall((/** @type {Element} */ el) =>
  ['::before', '::after'].some((which) => {
    const style = getComputedStyle(el, which);
    return style.content !== 'none' && fills(style);
  }),
);

const neighboursIn = perCall((/** @type {Element} */ el) => {
  const children = childrenOf(el).filter(isElement);
  return children.length > 2 * NEIGHBOURS
    ? [...children.slice(0, NEIGHBOURS), ...children.slice(-NEIGHBOURS)]
    : children;
});

/** Whether el or anything in it paints at this place, or stays under it as the page scrolls. @param {Element} el @param {Box} place @returns {boolean} */
function paintsAt(el, place) {
  const box = boxOf(el);
  const style = styleOf(el);
  if (style.display === 'none') return false;
  if (box.width && box.height) {
    if (!overlap(box, place) && !(style.position === 'fixed' && box.height >= innerHeight * 0.9)) return false;
    if (is(el, 'img,video,canvas,svg,image,use,iframe,object') || fills(style) || style.borderBottomWidth !== '0px')
      return true;
    if (el instanceof SVGGeometryElement || hasPaintedPseudo(el)) return true;
  }
  return neighboursIn(el).some((child) => paintsAt(child, place));
}

/** Whether one of el's siblings paints where it lies. @param {Element} el @param {Box} [place] */
export function liesOnSibling(el, place = boxOf(el)) {
  const parent = parentOf(el);
  return parent !== null && neighboursIn(parent).some((other) => other !== el && paintsAt(other, place));
}

/** Whether anything but plain backgrounds has a say in how el's text looks. Any doubt counts. @param {Element} el @param {boolean} transparent */
function isSetOff(el, transparent) {
  const { textShadow, webkitTextStrokeWidth } = styleOf(el);
  if (textShadow !== 'none' || webkitTextStrokeWidth !== '0px') return true;
  const place = boxOf(el);
  for (let outer = /** @type {Element | null} */ (el); outer; outer = parentOf(outer)) {
    const style = styleOf(outer);
    if (style.backgroundClip.includes('text') || style.mixBlendMode !== 'normal') return true;
    if (
      !transparent &&
      (style.backgroundImage !== 'none' ||
        style.filter !== 'none' ||
        style.boxShadow.includes('inset') ||
        hasPaintedPseudo(outer))
    )
      return true;
    if (colourOf(style.backgroundColor)[3] === 1)
      return parentOf(outer) !== null && outer !== document.body && !overlap(boxOf(outer), place);
    if (liesOnSibling(outer, place)) return true;
  }
  return false;
}

/** @param {Element} el */
function blendsIn(el) {
  const style = styleOf(el);
  const drawn = el instanceof SVGElement;
  // A drawing's shapes may be anywhere in it.
  if (
    drawn &&
    (el.ownerSVGElement?.querySelector('rect,path,circle,ellipse,polygon,image,use') ||
      !style.fill.startsWith('rgb') ||
      style.stroke !== 'none')
  )
    return false;
  const ink = colourOf(drawn ? style.fill : style.webkitTextFillColor);
  const alpha = ink[3];
  const transparent = alpha * 255 < LEAST_CONTRAST;
  const backdrop = transparent ? ink : backdropOf(el);
  return (
    backdrop !== null &&
    [0, 1, 2].every((i) => Math.abs(ink[i] - backdrop[i]) * alpha < LEAST_CONTRAST) &&
    !isSetOff(el, transparent)
  );
}

/** A drawing may be scaled up from any size. @param {Element} el */
const isTooSmall = (el) =>
  (el instanceof SVGElement ? boxOf(el).height : Number.parseFloat(styleOf(el).fontSize)) < SMALLEST_FONT;

/** @param {Element} el */
const isIndentedAway = (el) => Number.parseFloat(styleOf(el).textIndent) <= -999;

/** Fields that hold something and are themselves unseen, for the page paints their text. */
const clearFields = perCall(() =>
  /** @type {HTMLInputElement[]} */ (queryAll('input:not([type=checkbox],[type=radio],[type=hidden])')).filter(
    (field) => field.value && (styleOf(field).opacity === '0' || colourOf(styleOf(field).color)[3] === 0),
  ),
);

/** One of the boxes that show a field's characters, such as a code's. They are the field's content, not the page's. @param {Element} el */
function paintsAField(el) {
  const text = el.firstElementChild ? '' : rawText(el).trim();
  return (
    text.length === 1 &&
    clearFields(0).some(
      (field) => field.value.toUpperCase().includes(text.toUpperCase()) && overlap(boxOf(field), boxOf(el)),
    )
  );
}

/** Whether the text that lies directly in el can be made out. */
export const isLegible = perCall(
  (/** @type {Element} */ el) => !(isTooSmall(el) || isIndentedAway(el) || blendsIn(el) || paintsAField(el)),
);

/** @param {Element} el @param {'Top' | 'Right' | 'Bottom' | 'Left'} side */
export function hasBorder(el, side) {
  const style = styleOf(el);
  return style[`border${side}Width`] !== '0px' && colourOf(style[`border${side}Color`])[3] > 0;
}

/** Whether el is drawn as a box: framed, raised, or of another colour than what lies behind it. */
export const isBoxed = perCall((/** @type {Element} */ el) => {
  const style = styleOf(el);
  const parent = parentOf(el);
  if (!parent || style.display === 'inline' || style.display === 'contents') return false;
  if (style.boxShadow !== 'none' || (style.outlineStyle !== 'none' && !is(el, ':focus'))) return true;
  if (hasBorder(el, 'Left') && hasBorder(el, 'Right')) return true;
  return fills(style) && (style.backgroundImage !== 'none' || String(backdropOf(el)) !== String(backdropOf(parent)));
});

/** Whether el's text, or the box behind it, is in a colour of warning. @param {Element} el @returns {'red' | 'amber' | ''} */
export function hueOf(el) {
  for (const css of [styleOf(el).backgroundColor, styleOf(el).color]) {
    const [red, green, blue, alpha] = colourOf(css);
    const lead = red - Math.min(green, blue);
    if (alpha < 0.05 || lead < LEAST_TINT || red < green || blue - green > lead / 2) continue;
    return green - blue > lead / 3 ? 'amber' : 'red';
  }
  return '';
}
