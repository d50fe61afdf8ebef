// Whether the page is doing anything that a wait could be for.

import { queryAll, scan } from '../dom/scan.js';
import { mayHaveTimers } from '../dom/timers.js';
import { isVisible } from '../dom/visible.js';
import { step } from './state.js';

const SPINNERS =
  '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:not([value]),[class*=spinner i],[class*=skeleton i]';

/** A box around a number field may be called a spinner too. */
export const spinners = () =>
  queryAll(SPINNERS).filter((el) => isVisible(el) && (el.ariaBusy === 'true' || !el.querySelector('input')));

/** It stops at the first change, so a page that nobody is waiting for pays nothing. */
const watcher = new MutationObserver(() => {
  watcher.disconnect();
  step.activeAt = 0;
});

/** For how many milliseconds the page has been seen to show no change, animation or spinner, with no timer that could bring one. */
export function idleFor() {
  const { roots } = scan();
  const isAnimated = roots.some((root) => root.getAnimations().some(({ playState }) => playState === 'running'));
  if (!step.activeAt || isAnimated || spinners().length || mayHaveTimers()) step.activeAt = performance.now();
  for (const root of roots)
    watcher.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  return Math.round(performance.now() - step.activeAt);
}
