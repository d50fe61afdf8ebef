// Knowing that an input made the page set a timer. Timer ids are shared between
// worlds, so a gap between two of ours is the page's. Their delays cannot be known.

import { nextTimerId } from '../dom/timers.js';
import { step } from './state.js';

function nextFrameId() {
  const id = requestAnimationFrame(() => {});
  cancelAnimationFrame(id);
  return id;
}

export function markTimers() {
  step.marks = { timer: nextTimerId(), frame: nextFrameId() };
}

/** Whether the page has asked for an animation frame since the mark. Those are numbered in the same way. */
export const awaitsFrame = () => nextFrameId() > step.marks.frame + 1;

/** Whether the page has set any since the mark, which this uses up. */
export function takeTimers() {
  const since = step.marks.timer;
  step.marks.timer = 0;
  return since > 0 && nextTimerId() > since + 1;
}
