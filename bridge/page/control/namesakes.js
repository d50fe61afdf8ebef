// A step that opens a menu is proven by the next step's control, whose name the page may have already:
// the filter "bug" beside a row's label "bug". Those namesakes are not what the two steps mean.

import { stateOf } from '../dom/roles.js';
import { isOperable } from './controls.js';
import { controlsNamed } from './matching.js';

/** By the name that they share. @type {Map<string | undefined, { opener: Element, namesakes: WeakSet<Element> }>} */
const openings = new Map();

/** @param {Element} el */
const isCollapsed = (el) => el.isConnected && stateOf(el).includes('collapsed');

/** For before the input. @param {Element} opener the step's control @param {Query} next */
export function noteNamesakes(opener, next) {
  const namesakes = isCollapsed(opener) && !next.nth ? controlsNamed(next).elements.filter(isOperable) : [];
  if (namesakes.length) openings.set(next.name, { opener, namesakes: new WeakSet(namesakes) });
  else openings.delete(next.name);
}

/** `controlsNamed`, less the namesakes if a step was to bring the control. @param {Query} query @param {boolean} [byLabel] */
export function controlsMeant(query, byLabel) {
  const named = controlsNamed(query, byLabel);
  const opening = query.brought && openings.get(query.name);
  if (!opening) return named;
  const { opener, namesakes } = opening;
  // While the menu is shut, a new control of that name is only a namesake drawn again.
  return { ...named, elements: isCollapsed(opener) ? [] : named.elements.filter((el) => !namesakes.has(el)) };
}
