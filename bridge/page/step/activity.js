// What the document is still doing, as far as it can tell. Go adds the requests.

import { askProbe } from '../dom/probe.js';
import { SPINNERS } from '../dom/roles.js';
import { queryAll, scan } from '../dom/scan.js';
import { ownTimers } from '../dom/timers.js';
import { isVisible } from '../dom/visible.js';
import { step } from './state.js';

/** A box around a number field may be called a spinner too. */
export const spinners = () =>
  queryAll(SPINNERS).filter((el) => isVisible(el) && (el.ariaBusy === 'true' || !el.querySelector('input')));

/** Tells the probe that what follows is an input's work. @param {number} run @param {boolean} points */
export const beginInput = (run, points) => askProbe({ run, input: { points }, ownTimers });

/** @param {number} [run] */
export const pending = (run) => askProbe({ run, ownTimers });

/** It stops at the first change, so a page that nobody is waiting for pays nothing. */
const watcher = new MutationObserver(() => {
  watcher.disconnect();
  step.activeAt = 0;
});

/** For how many milliseconds the page has been seen to show no change, animation or spinner. */
export function stillFor() {
  const { roots } = scan();
  const isAnimated = roots.some((root) => root.getAnimations().some(({ playState }) => playState === 'running'));
  if (!step.activeAt || isAnimated || spinners().length) step.activeAt = performance.now();
  for (const root of roots)
    watcher.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  return Math.round(performance.now() - step.activeAt);
}

const navigation = () =>
  /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType('navigation')[0]);

/** Until its deferred scripts have run, a page may be empty or deaf. */
export function loading() {
  const isDeaf = document.readyState === 'interactive' && !navigation()?.domContentLoadedEventEnd;
  return { readyState: isDeaf ? 'deferred' : document.readyState, status: navigation()?.responseStatus ?? 0 };
}
