// Animations that will soon end. Endless ones are left to the guard.

import { holds } from './tree.js';

const GEOMETRY = /transform|translate|scale|rotate|top|left|right|bottom|height|width|margin|inset|grid/i;
const SOON_MS = 1500;

/** The keyframes that are still to come, of each such animation that el takes part in. @param {Element} el */
function keyframesAround(el) {
  const roots = new Set([document, /** @type {Document | ShadowRoot} */ (el.getRootNode())]);
  return [...roots]
    .flatMap((root) => root.getAnimations())
    .flatMap(({ effect, playState, currentTime, playbackRate }) => {
      if (playState !== 'running' || !(effect instanceof KeyframeEffect) || effect.pseudoElement || !effect.target)
        return [];
      const { endTime, direction, progress } = effect.getComputedTiming();
      if (Number(endTime) - Number(currentTime) > SOON_MS || !holds(effect.target, el)) return [];
      const backwards = (direction === 'reverse') !== playbackRate < 0;
      const frames = effect.getKeyframes();
      const passed = frames.filter((frame) => frame.computedOffset <= (progress ?? 0)).length;
      return [backwards ? frames.slice(0, passed).reverse() : frames.slice(passed)];
    });
}

/** @param {Element} el */
export const isMoving = (el) =>
  keyframesAround(el)
    .flat()
    .some((frame) => Object.keys(frame).some((property) => GEOMETRY.test(property) && !/color|radius/i.test(property)));

/** @param {Element} el */
export const isFading = (el) =>
  keyframesAround(el).some((frames) => String(frames.at(-1)?.opacity) === '0' && frames.length === 1);
