// Animations that will soon end. Endless ones are left to the guard.

import { holds } from './tree.js';

const GEOMETRY = /transform|translate|scale|rotate|top|left|right|bottom|height|width|margin|inset|grid/i;
const SOON_MS = 1500;

/** The keyframes of each such animation that el takes part in. @param {Element} el */
function keyframesAround(el) {
  const roots = new Set([document, /** @type {Document | ShadowRoot} */ (el.getRootNode())]);
  return [...roots]
    .flatMap((root) => root.getAnimations())
    .flatMap(({ effect, playState, currentTime, playbackRate }) => {
      if (playState !== 'running' || !(effect instanceof KeyframeEffect) || effect.pseudoElement || !effect.target)
        return [];
      const { endTime, direction } = effect.getComputedTiming();
      if (Number(endTime) - Number(currentTime) > SOON_MS || !holds(effect.target, el)) return [];
      return [(direction === 'reverse') !== playbackRate < 0 ? effect.getKeyframes().reverse() : effect.getKeyframes()];
    });
}

/** @param {Element} el */
export const isMoving = (el) =>
  keyframesAround(el)
    .flat()
    .some((frame) => Object.keys(frame).some((property) => GEOMETRY.test(property) && !/color|radius/i.test(property)));

/** @param {Element} el */
export const isFading = (el) => keyframesAround(el).some((frames) => String(frames.at(-1)?.opacity) === '0');
