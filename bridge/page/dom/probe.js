// The line to the probe, which runs among the page's own scripts. Only an event's text crosses between the two worlds.

/** A server of another version may have left its probe in the page. */
export const QUESTION = 'fast-browser-probe-1';
export const ANSWER = `${QUESTION}-answer`;

/**
 * @typedef {object} Question
 * @property {number} [run] what the probe tells is of this one alone
 * @property {{ points: boolean }} [input] is about to be given; with `points`, it is the pointer's move or a scroll
 * @property {number} [ownTimers] how many timer ids the asker has used up
 */

/** The events go to `performance`: workers have one too, and document.open() keeps its listeners. @param {Question} question @returns {Pending | undefined} */
export function askProbe(question) {
  let answer;
  /** @param {Event} event */
  const hear = (event) => (answer = JSON.parse(/** @type {CustomEvent} */ (event).detail));
  performance.addEventListener(ANSWER, hear);
  performance.dispatchEvent(new CustomEvent(QUESTION, { detail: JSON.stringify(question) }));
  performance.removeEventListener(ANSWER, hear);
  return answer;
}
