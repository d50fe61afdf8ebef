// Answering Go's questions about a step: where its control is, whether it is ready, and what came of it.

import { find } from '../control/find.js';
import { elementOf } from '../control/identity.js';
import { noteNamesakes } from '../control/namesakes.js';
import { suspects } from '../dom/reveal.js';
import { nextTask, nextTurn, refresh, scan } from '../dom/scan.js';
import { closest, focused, is } from '../dom/tree.js';
import { noteRun } from '../view/appeared.js';
import { observe } from '../view/listing.js';
import { circumstances, prepare } from './act.js';
import { beginInput, loading, pending, stillFor } from './activity.js';
import { statesOf, watchChange } from './changes.js';
import { anyChangeCounts, noteScene } from './effects.js';
import { factsFor } from './expect.js';
import {
  adoptFills,
  enterRound,
  focusedFill,
  hasFills,
  keptFills,
  leaveFill,
  lostFill,
  stopWatching,
  watchLeaving,
} from './filled.js';
import { gestureEnd } from './guard.js';
import { verify } from './outcome.js';
import { signs } from './signs.js';
import { enterStep, step } from './state.js';
import { watchWriting } from './written.js';

/** @typedef {import('./act.js').Preparation & Intent} Preparation */

/**
 * One round trip's worth of a step. Request in internal/script/step.go says what each member is for.
 * @typedef {object} StepRequest
 * @property {number} run
 * @property {boolean} [fresh]
 * @property {number} step
 * @property {number} round
 * @property {number} guard
 * @property {number} [after]
 * @property {boolean} [turn]
 * @property {'submit' | 'end'} [fills]
 * @property {Kept[]} [adopt]
 * @property {boolean} [leave]
 * @property {'click' | 'press'} [submits]
 * @property {Query} [find]
 * @property {Expect} [expect]
 * @property {Preparation} [prepare]
 * @property {import('./outcome.js').Outcome} [verify]
 * @property {Parameters<typeof observe>[0]} [observe]
 * @property {boolean} [signs]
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
  if (request.fresh) noteRun(request.run);
  enterRound(request.round, request.run);
  if (request.adopt) adoptFills(request.adopt);
  scan();
  const verified = request.verify && verify(request.verify);
  let aim = aimOf(request);
  // A key is meant for the field as it is. A click would leave it, and what the page then does must be seen first.
  if (request.leave || (aim.commits && request.submits === 'click')) {
    if (focusedFill()) beginInput(request.run, false);
    if (leaveFill(aim.el)) {
      if (!(await after(nextTask()))) return {};
      aim = aimOf(request);
    }
  }
  const { found, handle, el, commits } = aim;

  const lost = request.fills ? lostFill(request.fills) : '';
  if (el && request.expect?.control?.brought) noteNamesakes(el, request.expect.control);
  const facts = request.expect && factsFor(request.expect);
  const shown = request.signs ? signs() : undefined;
  const left = focusedFill() && focused();
  const prepared =
    request.prepare && handle && !lost ? prepareControl({ ...request.prepare, handle }, request) : undefined;
  if (commits && prepared && !prepared.problem) watchLeaving();
  // Focusing this field has left the last, whose handlers may take a moment to begin a request.
  if (left && left !== focused() && !(await after(nextTask()))) return {};
  return {
    address: location.href,
    language: document.documentElement?.lang,
    ...loading(),
    ...{ lost, verified, found, commits, facts, prepared },
    signs: shown,
    kept: verified && keptFills(),
    listing: request.observe && facts?.text.length ? observe(request.observe) : undefined,
    pending: pending(request.run),
    stillMs: request.idle ? stillFor() : 0,
  };
}

/** The step's control, if there is just one that can be used without a word from Go or Chrome. @param {StepRequest} request */
function aimOf(request) {
  const found = request.find && find(request.find);
  const [match] = found?.count === 1 ? found.matches : [];
  const usable = found ? (match && !match.problem ? match.handle : undefined) : request.prepare?.handle;
  const el = (usable && elementOf(usable.id)) || undefined;
  const commits = Boolean(
    el && usable && request.submits && (request.submits === 'press' || mayCommit(el, usable.role)),
  );
  return { found, handle: match?.opaque ? undefined : usable, el, commits };
}

/** Whether a click may send a form or leave the page, and does not just open or pick something. @param {Element} el @param {string} role */
function mayCommit(el, role) {
  if (role === 'button')
    return (
      !is(el, '[aria-haspopup]:not([aria-haspopup=false]),[aria-expanded],summary') || is(el, 'form [type=submit]')
    );
  // A link beside a search box may be one of its suggestions, which would go as it is left.
  const isSearching = focusedFill() !== undefined && /searchbox|combobox/.test(focusedFill()?.handle.role ?? '');
  const leaves = closest(el, 'a[href]:not([href^="#"],[href^="javascript:"])') !== null;
  return (
    hasFills() &&
    !isSearching &&
    (leaves || /^(link|clickable|menuitem)$/.test(role)) &&
    !closest(el, '[role=listbox],[aria-haspopup]')
  );
}

/** @param {Preparation} preparation @param {StepRequest} request */
function prepareControl(preparation, { guard, expect, run }) {
  stopWatching();
  beginInput(run, preparation.use === 'point');
  const prepared = prepare(preparation, guard);
  const el = elementOf(preparation.handle.id);
  const mayChange = el && expect?.infer && anyChangeCounts(el, preparation.gesture);
  const sender = el && expect?.infer ? noteScene(el, preparation.gesture) : undefined;
  if (el && (expect?.changed || mayChange)) watchChange(el, preparation.gesture === 'press');
  watchWriting();
  return { ...prepared, ...circumstances(preparation), sender, state: el ? statesOf(el) : [] };
}
