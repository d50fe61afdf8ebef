// What a control with no twin is about, besides its record's first words. A step may rightly change that.
// If it changes by itself, as when the person picks another item, this is no longer the control that was seen.

import { isInput } from '../dom/roles.js';
import { isButton } from '../outline/likeness.js';
import { textsOnLineOf } from '../outline/rivals.js';
import { publish } from './privacy.js';
import { headingAbove } from './stakes.js';
import { nearestTo, openingAround } from './surroundings.js';
import { stillSaid } from './terms.js';

let stepsTaken = 0;

/** For when a step is about to act. */
export function endScenes() {
  stepsTaken++;
}

/** @param {Element} el */
function textsAbout(el) {
  const { pieces } = openingAround(el);
  // What follows a field's title is its hint or its error.
  if (pieces.length) return isButton(el) ? pieces.slice(1) : [];
  return [headingAbove(el), ...(isInput(el) ? [] : textsOnLineOf(el)).map(({ text }) => text)].map((text) =>
    publish(text, 80),
  );
}

/** Without a count in brackets, which comes and goes. @param {string} text */
const lasting = (text) => text.replace(/\(\d+\)/g, ' ');

/** @param {Element} el @returns {Scene | undefined} */
export function sceneOf(el) {
  const texts = textsAbout(el).filter(Boolean);
  return texts.length ? { after: stepsTaken, texts } : undefined;
}

/** @param {Element} el @param {Scene} scene */
export function isInSameScene(el, { after, texts }) {
  if (after !== stepsTaken) return true;
  // A message may have come before its record's words.
  const now = [...textsAbout(el), ...nearestTo(el).pieces];
  return stillSaid(texts.map(lasting).filter(Boolean), now.map(lasting), null);
}
