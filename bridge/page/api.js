// What Go calls. Every call goes through `call`, and takes and returns plain data.

import { surfaceOf } from './control/controls.js';
import { elementOf, idOf, successor } from './control/identity.js';
import { knownPasswords, onPasswords, publish } from './control/privacy.js';
import { inRegions, regionsNamed } from './control/regions.js';
import { adopt, offer } from './dom/reveal.js';
import { nextChange, refresh } from './dom/scan.js';
import { forgetLayout } from './dom/tree.js';
import { hasArea, isVisible } from './dom/visible.js';
import { throughFrame } from './hands/aim.js';
import { awayFromWords } from './hands/resting.js';
import { nextNotes } from './record/outbox.js';
import { startRecording, stopRecording } from './record/recorder.js';
import { beginInput } from './step/activity.js';
import { abandonStep, answer } from './step/answer.js';
import { closerOf, endChoice, lookForOption, unwantedChoices } from './step/choices.js';
import { aimDrop, awaitsHold, beginDrag, endDrag, takeBack } from './step/drop.js';
import { lastSeen } from './step/expect.js';
import { awaitDrop, awaitFiles, endDrop, takesDrops } from './step/files.js';
import { forgetLostFill, leaveFill, stopWatching } from './step/filled.js';
import { disarm, endGesture, isLatest } from './step/guard.js';
import { closePicker } from './step/pickers.js';
import { isPartlyNamed, misfits, unsentFor } from './step/rows.js';
import { scroll } from './step/scroll.js';
import { nextTouch } from './step/touch.js';
import { armKey, highlight, paste, rewrite, setValue } from './step/typing.js';
import { endTable, findTable, glanceAt, moreRows, pageTurner, startTable } from './tables/table.js';
import { appeared } from './view/appeared.js';
import { boxesOf, windowOf } from './view/boxes.js';
import { formValues, ledFocus } from './view/forms.js';
import { exposure, listCandidates, listMore, observe, pageTitle, positionOf, ranker, read } from './view/listing.js';
import { textIn } from './view/reading.js';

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
  step: answer,
  nextChange,
  nextTouch,
  startRecording,
  nextNotes,
  stopRecording,
  /** A guard that Go gave up on may be disarmed after the next one is armed. @param {number} guard */
  disarm(guard) {
    abandonStep(guard);
    if (!isLatest(guard)) return {};
    stopWatching();
    return disarm();
  },
  endGesture,
  beginInput,
  armKey,
  lastSeen,
  misfits,
  isPartlyNamed,
  unsentFor,
  forgetLostFill,
  formValues,
  ledFocus,
  origin: () => self.origin,
  /** Resolves once the passwords are other than those that Go has. @param {string[] | null} told */
  nextPasswords(told) {
    const known = knownPasswords();
    return String(known) === String(told ?? []) ? new Promise(onPasswords) : known;
  },
  /** @param {Handle} handle */
  closePicker(handle) {
    const el = elementOf(handle.id);
    if (el) closePicker(el);
  },
  leaveFill: () => leaveFill(),
  setValue,
  paste,
  rewrite,
  highlight,
  beginDrag,
  awaitsHold,
  aimDrop,
  endDrag,
  takeBack,
  takesDrops,
  awaitDrop,
  endDrop,
  awayFromWords,
  boxesOf,
  windowOf,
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
  findTable,
  startTable,
  moreRows,
  endTable,
  glanceAt,
  pageTurner,
  /** @param {Handle} handle */
  controlText(handle) {
    const el = successor(handle);
    return el ? textIn(el) : { gone: true };
  },
  /** @param {Handle} handle */
  linkAddress(handle) {
    const link = successor(handle)?.closest('a[href]');
    return link instanceof HTMLAnchorElement ? publish(link.href, 4000) : '';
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
    return el ? endChoice(el) : {};
  },
  /** @param {Handle} handle */
  closer(handle) {
    const el = successor(handle);
    return el ? closerOf(el) : {};
  },
  /** Where child frames lie, and which of the regions hold them. @param {{ ids: number[], regions: string[] }} request */
  frames({ ids, regions }) {
    const named = regions.map((within) => regionsNamed(within, false));
    const rankOf = ranker(false);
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
async function call(method, ...args) {
  refresh();
  try {
    return await /** @type {(...args: unknown[]) => unknown} */ (methods[method])(...args);
  } finally {
    forgetLayout();
  }
}

globalThis.bridge = call;
