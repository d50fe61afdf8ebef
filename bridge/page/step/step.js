// Answering Go's questions about a step: where its control is, whether it is ready, and what came of it.

import { suspects } from '../dom/reveal.js';
import { nextTurn, refresh, scan } from '../dom/scan.js';
import { find } from '../outline/find.js';
import { noteRun } from '../view/appeared.js';
import { observe } from '../view/listing.js';
import { circumstances, prepare } from './act.js';
import { factsFor } from './expect.js';
import { enterRound, lostFill, stopWatching, watchLeaving } from './filled.js';
import { gestureEnd } from './guard.js';
import { verify } from './outcome.js';

/**
 * One round trip's worth of a step. Request in internal/script/step.go says what each member is for.
 * @typedef {object} StepRequest
 * @property {number} [run]
 * @property {number} round
 * @property {number} guard
 * @property {number} [after]
 * @property {boolean} [turn]
 * @property {'submit' | 'end'} [fills]
 * @property {Query} [find]
 * @property {Expect} [expect]
 * @property {import('./act.js').Preparation & Intent} [prepare]
 * @property {import('./outcome.js').Outcome} [verify]
 * @property {Parameters<typeof observe>[0]} [observe]
 * @property {boolean} [revealed]
 */

let steps = 0;

/** @param {StepRequest} request */
export async function step(request) {
  const number = ++steps;
  if (request.after || request.turn) {
    await (request.after ? gestureEnd(request.after) : nextTurn());
    // Go has given up on this one, and the guard is now another's.
    if (number !== steps) return {};
    refresh();
  }
  if (!request.revealed && (request.find || request.expect) && suspects(0).length) return { unrevealed: true };
  return answer(request);
}

/** @param {StepRequest} request */
function answer(request) {
  if (request.run) noteRun(request.run);
  enterRound(request.round, request.run);
  scan();
  const verified = request.verify && verify(request.verify);
  const lost = request.fills ? lostFill(request.fills) : '';
  const found = request.find && find(request.find);
  const facts = request.expect && factsFor(request.expect);
  const prepared = lost ? undefined : prepareControl(request, found);
  const listing = request.observe && facts?.text.length ? observe(request.observe) : undefined;
  return { lost, verified, found, facts, prepared, listing };
}

/** The control that was found, if it can be used without a word from Go or Chrome. @param {Found} found */
const soleHandle = ({ count, matches: [match] }) =>
  count === 1 && !match.problem && !match.opaque ? match.handle : undefined;

/** @param {StepRequest} request @param {Found} [found] */
function prepareControl(request, found) {
  const handle = found ? soleHandle(found) : request.prepare?.handle;
  if (!request.prepare || !handle) return undefined;
  const preparation = { ...request.prepare, handle };
  const prepared = prepare(preparation, request.guard);
  stopWatching();
  // A link or an option submits nothing, and a search box may well empty itself for one.
  const submits = preparation.gesture === 'press' || handle.role === 'button';
  if (request.fills && submits && !prepared.problem) watchLeaving();
  return { ...prepared, ...circumstances(preparation) };
}
