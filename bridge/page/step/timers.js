// Knowing that an input made the page set a timer. Timer ids are shared between
// worlds, so a gap between two of ours is the page's. Their delays cannot be known.

import { nextTimerId } from '../dom/timers.js';

let mark = 0;

export function markTimers() {
  mark = nextTimerId();
}

/** Whether the page has set any since the mark, which this uses up. */
export function takeTimers() {
  const since = mark;
  mark = 0;
  return since > 0 && nextTimerId() > since + 1;
}
