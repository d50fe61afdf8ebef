// Where controls lie in the window, for the labels on a screenshot.

import { boxOf, elementAt, holds, styleOf } from '../dom/tree.js';
import { looksCovered } from '../outline/aim.js';
import { surfaceOf } from '../outline/controls.js';
import { elementOf } from '../outline/identity.js';
import { pointOf, shownBoxOf, sizeOf } from '../outline/places.js';

/** The part of each control that can be seen, or null. @param {number[]} ids */
export function boxesOf(ids) {
  return ids.map((id) => {
    const el = elementOf(id);
    const surface = el && surfaceOf(el);
    return el && surface && sizeOf(shownBoxOf(surface)) && !looksCovered(el) ? shownBoxOf(surface) : null;
  });
}

/** Where a frame's document begins, its scale, and what of it is shown; with no frame, the window. @param {number} id */
export function windowOf(id) {
  const frame = /** @type {HTMLElement | undefined} */ (elementOf(id));
  if (!frame) return { x: 0, y: 0, scale: 1, shown: { left: 0, top: 0, right: innerWidth, bottom: innerHeight } };
  const { left, top, width } = boxOf(frame);
  const scale = width / frame.offsetWidth;
  const shown = shownBoxOf(frame);
  const isSeen = sizeOf(shown) > 0 && holds(frame, elementAt(pointOf(shown, 'center')));
  return {
    x: left + (frame.clientLeft + Number.parseFloat(styleOf(frame).paddingLeft)) * scale,
    y: top + (frame.clientTop + Number.parseFloat(styleOf(frame).paddingTop)) * scale,
    scale,
    shown: isSeen ? shown : undefined,
  };
}
