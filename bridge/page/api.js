// What Go calls. Every call goes through `call`, and takes and returns plain data.

import { circumstances, dropPoint, insertText, paste, prepare, scroll, setValue } from './act.js';
import { throughFrame } from './aim.js';
import { endChoice, lookForOption, unwantedChoices } from './choices.js';
import { surfaceOf } from './controls.js';
import { appeared, factsFor, noteRun } from './expect.js';
import { leaveFill, lostFill, stopWatching, watchLeaving } from './filled.js';
import { find } from './find.js';
import { cancelClick, disarm } from './guard.js';
import { elementOf, idOf, successor } from './identity.js';
import { digest, exposure, list, listCandidates, listMore, positionOf, rankOf, read } from './listing.js';
import { awaitFiles, verify } from './outcome.js';
import { publish } from './privacy.js';
import { inRegions, regionsNamed } from './regions.js';
import { adopt, hasNews, offer, suspects } from './reveal.js';
import { expireScan, nextChange, nextTurn, scan } from './scan.js';
import { forgetLayout } from './tree.js';
import { hasArea, isVisible } from './visible.js';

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
 * @property {StepRequest} [next] answered too if all went well; its `prepare` is for the control that was found
 */

let steps = 0;

/** @param {StepRequest} request */
async function step(request) {
  const number = ++steps;
  if (request.turn) {
    await nextTurn();
    // Its run was cancelled meanwhile, and the guard is now another's.
    if (number !== steps) return {};
    refresh();
  }
  return answer(request);
}

/** @param {StepRequest} request @returns {object} */
function answer(request) {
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
  const only = found?.count === 1 && !found.matches[0].problem ? found.matches[0] : null;
  if (next?.prepare && only) next.prepare.handle = only.handle;
  const wentWell = only || (verified?.holds && verified.landed && !verified.blocked);
  return { lost, verified, found, facts, prepared, next: next && wentWell ? answer(next) : undefined };
}

/** Marks drawn with animations, which change no DOM and end by themselves. @type {Animation[]} */
let marks = [];

/** @param {number[]} ids @param {PropertyIndexedKeyframes} look @param {number} ms */
function mark(ids, look, ms) {
  for (const old of marks) old.cancel();
  marks = ids.flatMap((id) => {
    const el = elementOf(id);
    return el ? [(surfaceOf(el) ?? el).animate(look, ms)] : [];
  });
}

/** @param {string} value */
const throughout = (value) => [value, value];

const pageTitle = () => publish(document.title, 200);

const methods = {
  step,
  nextChange,
  disarm,
  cancelClick,
  leaveFill,
  setValue,
  insertText,
  paste,
  dropPoint,
  scroll,
  appeared,
  exposure,
  listCandidates,
  offer,
  adopt,
  awaitFiles,
  idOf,
  elementOf,
  /** @param {Parameters<typeof list>[0] & { revealed: boolean }} request */
  observe(request) {
    if (!request.revealed && hasNews()) return { unrevealed: true };
    const within = request.within ?? '';
    return {
      ...list(request),
      ...(request.find ? {} : digest(within)),
      title: pageTitle(),
      loading: document.readyState === 'loading',
      noRegion: within !== '' && !regionsNamed(within, false).length,
    };
  },
  /** @param {Parameters<typeof listMore>[0]} request */
  listMore: (request) => ({ ...listMore(request), title: pageTitle() }),
  /** @param {string} within */
  read: (within) => ({ lines: read(within), title: pageTitle() }),
  /** @param {{ handle: Handle, label: string, wanted: string[] }} request */
  option({ handle, label, wanted }) {
    const el = successor(handle);
    return el ? lookForOption(el, label, wanted) : {};
  },
  /** @param {{ handle: Handle, wanted: string[] }} request */
  unwanted({ handle, wanted }) {
    const el = successor(handle);
    return el ? unwantedChoices(el, wanted) : [];
  },
  /** @param {Handle} handle */
  endChoice(handle) {
    const el = successor(handle);
    return el ? endChoice(el) : undefined;
  },
  /** Where child frames lie, and which of the regions hold them. @param {{ ids: number[], regions: string[] }} request */
  frames({ ids, regions }) {
    const named = regions.map((within) => regionsNamed(within, false));
    return ids.map((id) => {
      const el = elementOf(id);
      if (!el || !isVisible(el) || !hasArea(el)) return { visible: false };
      const title = publish(
        el.getAttribute('title') ?? el.getAttribute('aria-label') ?? el.getAttribute('name') ?? '',
        80,
      );
      return {
        visible: true,
        title,
        order: positionOf(el),
        rank: rankOf(el),
        inside: regions.filter((_, i) => inRegions(named[i], el)),
      };
    });
  },
  /** @param {{ id: number } & Point} request */
  throughFrame(request) {
    const el = elementOf(request.id);
    return el ? throughFrame(el, request) : { problem: 'stale', detail: 'its frame has left the page' };
  },
  /** @param {number[]} ids */
  outline: (ids) => mark(ids, { outline: throughout('3px solid #f59e0b'), outlineOffset: throughout('2px') }, 300_000),
  /** @param {number[]} ids */
  blank: (ids) => mark(ids, { opacity: throughout('0') }, 10_000),
};

function refresh() {
  forgetLayout();
  expireScan();
}

/** @param {keyof typeof methods} method @param {unknown[]} args */
export async function call(method, ...args) {
  refresh();
  try {
    return await /** @type {(...args: unknown[]) => unknown} */ (methods[method])(...args);
  } finally {
    forgetLayout();
  }
}
