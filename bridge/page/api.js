// What Go calls. Every call goes through `call`, and takes and returns plain data.

import { dropPoint, paste, scroll, setValue } from './act.js';
import { throughFrame } from './aim.js';
import { fillBatch, stopBatch } from './batch.js';
import { endChoice, lookForOption, unwantedChoices } from './choices.js';
import { surfaceOf } from './controls.js';
import { appeared } from './expect.js';
import { leaveFill, stopWatching } from './filled.js';
import { cancelClick, disarm } from './guard.js';
import { elementOf, idOf, successor } from './identity.js';
import { exposure, listCandidates, listMore, observe, pageTitle, positionOf, rankOf, read } from './listing.js';
import { awaitFiles } from './outcome.js';
import { publish } from './privacy.js';
import { inRegions, regionsNamed } from './regions.js';
import { adopt, offer } from './reveal.js';
import { nextChange, refresh } from './scan.js';
import { step } from './step.js';
import { forgetLayout } from './tree.js';
import { hasArea, isVisible } from './visible.js';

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

const methods = {
  step,
  nextChange,
  disarm() {
    stopWatching();
    return disarm();
  },
  cancelClick,
  leaveFill,
  setValue,
  fillBatch,
  stopBatch,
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
  observe,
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

/** @param {keyof typeof methods} method @param {unknown[]} args */
export async function call(method, ...args) {
  refresh();
  try {
    return await /** @type {(...args: unknown[]) => unknown} */ (methods[method])(...args);
  } finally {
    forgetLayout();
  }
}
