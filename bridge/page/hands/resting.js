// A toast or a hover card stays for as long as the pointer is on it. This finds the pointer a better place.

import { floats } from '../dom/reach.js';
import { roleOf } from '../dom/roles.js';
import { textOf } from '../dom/text.js';
import { climb, elementAt, holds, hoveredIn, is } from '../dom/tree.js';
import { viewport } from '../dom/visible.js';
import { Phrase } from '../dom/words.js';

/** Fractions of the window. Its top is left out, for pages take a pointer there for one that is leaving. */
const SPOTS = [
  [0.003, 0.5],
  [0.97, 0.5],
  [0.5, 0.5],
  [0.003, 0.97],
  [0.5, 0.97],
];

/** A point off the layer, and off any control. @param {Element} layer @returns {Point | undefined} */
function pointOff(layer) {
  const { width, height } = viewport(0);
  return SPOTS.map(([fx, fy]) => ({ x: width * fx, y: height * fy })).find((point) => {
    const hit = elementAt(point);
    return hit && !holds(layer, hit) && !is(hit, 'iframe,frame') && !climb(hit, roleOf);
  });
}

/** Where to move, if what covers el may be there only because of the pointer. @param {Element} el @param {Element | null} obstacle */
export function awayFromCover(el, obstacle) {
  const [layer, under] = [climb(obstacle, floats), hoveredIn(document)];
  if (!layer || !under || holds(layer, el)) return undefined;
  // A hover card is kept open by its trigger as well.
  return holds(layer, under) || climb(under, roleOf) ? pointOff(layer) : undefined;
}

/** Where to move, if the pointer is on a floating thing with words that are to go. @param {string} words */
export function awayFromWords(words) {
  const layer = climb(hoveredIn(document), floats);
  return (layer && new Phrase(words).isIn(textOf(layer, { limit: 10 })) && pointOff(layer)) || null;
}
