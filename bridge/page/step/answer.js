// Answering Go's questions about a step: where its control is, whether it is ready, and what came of it.

import { find } from '../control/find.js';
import { elementOf } from '../control/identity.js';
import { noteNamesakes } from '../control/namesakes.js';
import { suspects } from '../dom/reveal.js';
import { nextTurn, refresh, scan } from '../dom/scan.js';
import { noteRun } from '../view/appeared.js';
import { observe } from '../view/listing.js';
import { circumstances, prepare } from './act.js';
import { statesOf, watchChange } from './changes.js';
import { factsFor } from './expect.js';
import {
  enterRound,
  fillTimersLeft,
  hasFills,
  leaveForSubmit,
  lostFill,
  noteFillTimers,
  stopWatching,
  watchLeaving,
} from './filled.js';
import { gestureEnd } from './guard.js';
import { idleFor } from './idle.js';
import { verify } from './outcome.js';
import { enterStep, step } from './state.js';
import { markTimers, takeTimers } from './timers.js';

/** @typedef {import('./act.js').Preparation & Intent} Preparation */

/**
 * One round trip's worth of a step. Request in internal/script/step.go says what each member is for.
 * @typedef {object} StepRequest
 * @property {number} [run]
 * @property {number} step
 * @property {number} round
 * @property {number} guard
 * @property {number} [after]
 * @property {boolean} [turn]
 * @property {'submit' | 'end'} [fills]
 * @property {Query} [find]
 * @property {Expect} [expect]
 * @property {Preparation} [prepare]
 * @property {import('./outcome.js').Outcome} [verify]
 * @property {Parameters<typeof observe>[0]} [observe]
 * @property {boolean} [idle]
 * @property {boolean} [revealed]
 */

/** Go has disarmed a guard, which a waiting request must then not arm. @param {number} guard */
export function abandonStep(guard) {
  if (guard === step.comingGuard) step.requests++;
}

/** @param {StepRequest} request */
export async function answer(request) {
  enterStep(request.step);
  const number = ++step.requests;
  step.comingGuard = request.guard;
  /** @param {Promise<void>} moment @returns {Promise<boolean>} whether the answer is still wanted */
  const after = async (moment) => {
    await moment;
    refresh();
    return request.step === step.number && number === step.requests;
  };
  if (request.after && !(await after(gestureEnd(request.after)))) return {};
  if (request.turn && !(await after(nextTurn()))) return {};
  if (!request.revealed && (request.find || request.expect) && suspects(0).length) return { unrevealed: true };
  if (request.run) noteRun(request.run);
  enterRound(request.round, request.run);
  scan();
  const verified = request.verify && verifyWithTimers(request.verify);
  const found = request.find && find(request.find);
  const handle = found ? soleHandle(found) : request.prepare?.handle;
  const preparation = request.prepare && handle && { ...request.prepare, handle };
  const submits = request.fills === 'submit' && preparation && maySubmit(preparation);
  if (submits && hasFills() && !(await after(settleFills(preparation)))) return {};

  const lost = request.fills ? lostFill(request.fills) : '';
  const own = handle && elementOf(handle.id);
  if (own && request.expect?.control?.brought) noteNamesakes(own, request.expect.control);
  const facts = request.expect && factsFor(request.expect);
  const prepared = preparation && !lost ? prepareControl(preparation, request) : undefined;
  if (submits && prepared && !prepared.problem) watchLeaving();
  const listing = request.observe && facts?.text.length ? observe(request.observe) : undefined;
  const idleMs = request.idle ? idleFor() : 0;
  return { address: location.href, lost, verified, found, facts, prepared, listing, idleMs };
}

/** The control that was found, if it can be used without a word from Go or Chrome. @param {Found} found */
const soleHandle = ({ count, matches: [match] }) =>
  count === 1 && !match.problem && !match.opaque ? match.handle : undefined;

/** A link or an option submits nothing, and a search box may well empty itself for one. @param {Preparation} preparation */
const maySubmit = ({ gesture, handle }) => gesture === 'press' || handle.role === 'button';

/** Lets the page finish with what was filled. A key is meant for the field as it is, so only a button has it left. @param {Preparation} preparation */
async function settleFills({ gesture, handle }) {
  const button = gesture === 'press' ? undefined : elementOf(handle.id);
  if (button) await leaveForSubmit(button);
  const delay = Math.ceil(fillTimersLeft());
  if (delay > 0) await scheduler.postTask(() => {}, { delay });
}

/** @param {Preparation} preparation @param {StepRequest} request */
function prepareControl(preparation, { guard, expect }) {
  stopWatching();
  markTimers();
  const prepared = prepare(preparation, guard);
  const el = elementOf(preparation.handle.id);
  if (el && expect?.changed) watchChange(el, preparation.gesture === 'press');
  return { ...prepared, ...circumstances(preparation), state: el ? statesOf(el) : [] };
}

/** @param {import('./outcome.js').Outcome} outcome */
function verifyWithTimers(outcome) {
  const timers = takeTimers();
  if (timers && (outcome.text !== undefined || outcome.chosen)) noteFillTimers();
  return { ...verify(outcome), timers };
}
