// Reading a slider while Go moves it with keys.

import { inputType } from '../dom/roles.js';
import { attr, styleOf } from '../dom/tree.js';

/** @param {Element} el */
export const positionOf = (el) =>
  Number(attr(el, 'aria-valuenow') || (el instanceof HTMLInputElement ? el.value : Number.NaN));

/** @param {Element} el @param {'min' | 'max'} end */
function limitOf(el, end) {
  const stated = attr(el, `aria-value${end}`) || attr(el, end);
  return stated ? Number(stated) : undefined;
}

/** @param {Element} el @param {string} text @returns {Problem | null} */
export function sliderMisfit(el, text) {
  const [min = -Infinity, max = Infinity] = [limitOf(el, 'min'), limitOf(el, 'max')];
  if (Number.isNaN(positionOf(el))) return { problem: 'misfit', detail: 'it states no number, so press its keys' };
  if (/^-?\d*\.?\d+$/.test(text) && +text >= min && +text <= max) return null;
  const range = Number.isFinite(max - min) ? ` from ${min} to ${max}` : '';
  return { problem: 'misfit', detail: `it takes a number${range}, and is at ${positionOf(el)}` };
}

/** Slider in internal/script/typing.go. @param {Element} el */
export const sliderState = (el) => ({
  now: positionOf(el),
  span: (limitOf(el, 'max') ?? 100) - (limitOf(el, 'min') ?? 0) || 0,
  // The browser's own slider takes Up for more in either direction of writing.
  upright: inputType(el) === 'range' || attr(el, 'aria-orientation') === 'vertical',
});

/** The browser's slider is put one step short, so that one real key lands it and the page hears of no value between. @param {Element} el @param {number} wanted */
export function stopShortOf(el, wanted) {
  // One that states its value is moved by the page's script, from a value of its own.
  const isBrowsers = el instanceof HTMLInputElement && el.type === 'range' && !el.hasAttribute('aria-valuenow');
  if (!isBrowsers || styleOf(el).writingMode !== 'horizontal-tb') return;
  const rising = wanted > el.valueAsNumber;
  el.valueAsNumber = wanted;
  el.stepDown(rising ? 1 : -1);
}
