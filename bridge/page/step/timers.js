// Knowing that an input made the page set a timer. Timer ids are shared between
// worlds, so a gap between two of ours is the page's. Their delays cannot be known.

import { nextTimerId } from '../dom/timers.js';

let mark = 0;
let frameMark = 0;

function nextFrameId() {
  const id = requestAnimationFrame(() => {});
  cancelAnimationFrame(id);
  return id;
}

export function markTimers() {
  mark = nextTimerId();
  frameMark = nextFrameId();
}

/** Whether the page has asked for an animation frame since the mark. Those are numbered in the same way. */
export const awaitsFrame = () => nextFrameId() > frameMark + 1;

/** Whether the page has set any since the mark, which this uses up. */
export function takeTimers() {
  const since = mark;
  mark = 0;
  return since > 0 && nextTimerId() > since + 1;
}
