// Controls that read the same.

import { labelsOf, perScan, scan } from '../dom/scan.js';
import { attr, perCall } from '../dom/tree.js';
import { nameKey } from '../dom/words.js';
import { allControls, shownRole, surfaceOf } from './controls.js';
import { namesOf } from './names.js';

/** Controls that may be twins share this; it is much cheaper than a name. @param {Element} el */
function likeness(el) {
  if (!scan().large) return nameKey(namesOf(el).label);
  const text = el.getAttribute('aria-label') ?? (labelsOf(el)[0] ?? el).textContent;
  return text || attr(el, 'placeholder') + attr(el, 'title');
}

const lookalikes = perScan(() => Map.groupBy(scan().large ? allControls() : allControls().filter(surfaceOf), likeness));

/** Visible controls with el's role and name, el included; of a great many, those nearest to it. @param {Element} el */
export function twinsOf(el) {
  const alike = lookalikes().get(likeness(el)) ?? [];
  if (alike.length < 2) return [el];
  const at = Math.max(0, positionsIn(alike).get(el) ?? 0);
  const key = nameKey(namesOf(el).label);
  const near = alike.length > 60 ? alike.slice(Math.max(0, at - 10), at + 11) : alike;
  return near.filter(
    (twin) =>
      twin === el || (shownRole(twin) === shownRole(el) && surfaceOf(twin) && nameKey(namesOf(twin).label) === key),
  );
}

const positionsIn = perCall((/** @type {Element[]} */ list) => new Map(list.map((el, i) => [el, i])));
