// Where controls lie in the window, for the labels on a screenshot.

import { surfaceOf } from '../control/controls.js';
import { elementOf } from '../control/identity.js';
import { elementAt, holds } from '../dom/tree.js';
import { looksCovered } from '../hands/aim.js';
import { originOf, pointOf, shownBoxOf, sizeOf } from '../hands/places.js';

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
  const frame = elementOf(id);
  if (!frame) return { x: 0, y: 0, scale: 1, shown: { left: 0, top: 0, right: innerWidth, bottom: innerHeight } };
  const shown = shownBoxOf(frame);
  const isSeen = sizeOf(shown) > 0 && holds(frame, elementAt(pointOf(shown, 'center')));
  return { ...originOf(frame), shown: isSeen ? shown : undefined };
}
