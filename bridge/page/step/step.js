// Answering Go's questions about a step: where its control is, whether it is ready, and what came of it.

import { suspects } from '../dom/reveal.js';
import { nextTurn, refresh, scan } from '../dom/scan.js';
import { find } from '../outline/find.js';
import { noteRun } from '../view/appeared.js';
import { observe } from '../view/listing.js';
import { circumstances, prepare } from './act.js';
import { factsFor } from './expect.js';
import { lostFill, stopWatching, watchLeaving } from './filled.js';
import { verify } from './outcome.js';

/**
 * One round trip's worth of a step: each member asks for the like-named part of the answer.
 * @typedef {object} StepRequest
 * @property {number} run
 * @property {boolean} [revealed] Chrome has just been asked about closed roots
 * @property {boolean} [turn] let the page render first
 * @property {Query} [find]
 * @property {Expect} [expect]
 * @property {number[]} [fills]
 * @property {Parameters<typeof prepare>[0]} [prepare]
 * @property {Parameters<typeof verify>[0]} [verify]
 * @property {Parameters<typeof observe>[0]} [observe] asked alone
 * @property {StepRequest} [next] answered too if all went well; its `prepare` is for the control that was found
 */

let steps = 0;

/** @param {StepRequest} request */
export async function step(request) {
  const number = ++steps;
  if (request.turn) {
    await nextTurn();
    // Its run was cancelled meanwhile, and the guard is now another's.
    if (number !== steps) return {};
    refresh();
  }
  return answer(request);
}

/** The control that was found, if it can be used without a word from Go or Chrome. @param {Found} found */
export const soleMatch = ({ count, matches: [match] }) =>
  count === 1 && !match.problem && !match.opaque ? match : null;

/** @param {StepRequest} request @returns {object} */
export function answer(request) {
  if (request.observe) return { listing: observe(request.observe) };
  if (!request.revealed && (request.find || request.expect) && suspects(0).length) return { unrevealed: true };
  if (request.run) noteRun(request.run);
  scan();
  const lost = request.fills ? lostFill(request.fills) : '';
  const verified = request.verify && verify(request.verify);
  const found = request.find && find(request.find);
  const facts = request.expect && factsFor(request.expect);
  const prepared =
    request.prepare && !lost ? { ...prepare(request.prepare), ...circumstances(request.prepare) } : undefined;
  // A link or an option submits nothing, and a search box may well empty itself for one.
  const submits = request.prepare?.gesture === 'press' || request.prepare?.handle.role === 'button';
  if (request.prepare) stopWatching();
  if (request.fills && submits && !prepared?.problem && !lost) watchLeaving();

  const { next } = request;
  const only = found && soleMatch(found);
  if (next?.prepare && only) next.prepare.handle = only.handle;
  const wentWell = found ? only : facts ? facts.text : verified?.holds && verified.landed && !verified.blocked;
  return { lost, verified, found, facts, prepared, next: next && wentWell ? answer(next) : undefined };
}
