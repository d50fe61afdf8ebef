// The timers that are pending, and whose they are.

import { causeNow, enter, PAGE, wrap } from './causes.js';

/** @import { Cause } from './causes.js' */
/** @typedef {{ cause: Cause, delay: number, due: number, repeats: boolean, overdueSince?: number }} Timer */

/** What stands in for the delay of a frame and of an idle moment. */
const FRAME_MS = 17;
const IDLE_MS = 50;
/** A function that sets itself again, with the same delay, is a poll or an animation once that has added up to this. */
const LOOP_MS = 80;
/** So is any chain of this many timers. */
const LONGEST_CHAIN = 20;
/** A timer that is this late has been cancelled behind the probe's back. */
const OVERDUE_MS = 400;
/** proof.Beat: a timer of up to this only puts its work off. */
const BEAT_MS = 10;
const MOST_TIMERS = 2000;
const MOST_TOLD = 50;

/** @param {unknown} callback @param {number} delay @returns {Cause} */
function causeOf(callback, delay) {
  const cause = causeNow();
  if (cause.by === 'page' && !cause.starts) return cause;
  const source = typeof callback === 'function' ? Function.prototype.toString.call(callback) : '';
  const last = cause.timer;
  const repeats = last?.source === source && last.delay === delay ? last.repeats + 1 : 0;
  const depth = (last?.depth ?? 0) + 1;
  if (repeats * delay >= LOOP_MS || depth > LONGEST_CHAIN) return PAGE;
  return { ...cause, timer: { source, delay, repeats, depth } };
}

/** @param {Map<unknown, Timer>} timers @param {{ delay?: number, repeats?: boolean }} kind @param {Function} native @param {unknown} self @param {any[]} args */
function set(timers, { delay: fixed, repeats = false }, native, self, args) {
  const [callback, asked] = args;
  const delay = fixed ?? (typeof asked === 'number' || typeof asked === 'string' ? Math.max(0, +asked || 0) : 0);
  /** @type {Timer} */
  const timer = { cause: causeOf(callback, delay), delay, due: performance.now() + delay, repeats };
  /** @this {unknown} @param {unknown[]} given */
  function fire(...given) {
    enter(timer.cause);
    // Only the first tick of an interval can be what an input was waiting to do.
    if (repeats) Object.assign(timer, { cause: PAGE, due: performance.now() + delay });
    else timers.delete(id);
    return Reflect.apply(callback, this, given);
  }
  const id = Reflect.apply(native, self, typeof callback === 'function' ? [fire, ...args.slice(1)] : args);
  if (timers.size < MOST_TIMERS) timers.set(id, timer);
  return id;
}

export function watchTimers() {
  const { setTimeout, clearTimeout } = globalThis;
  /** @type {Map<unknown, Timer>[]} */
  const [timeouts, frames, idles] = [new Map(), new Map(), new Map()];
  /** How many ids the probe has seen given out. */
  let seen = 0;
  /** Ids are given in turn, so this counts the timers that were set before the probe came, or by a saved reference. @param {number} ownTimers */
  const unseen = (ownTimers) => {
    const id = setTimeout(() => {});
    clearTimeout(id);
    return id - ++seen - ownTimers;
  };
  // A worker that an input has started may set a timer before the probe comes.
  let unseenBefore = globalThis.document ? Number.POSITIVE_INFINITY : 0;

  /** @param {string} setter @param {string} clearer @param {Map<unknown, Timer>} timers @param {Parameters<typeof set>[1]} kind */
  const watch = (setter, clearer, timers, kind) => {
    wrap(globalThis, setter, (native, self, args) => {
      if (timers === timeouts) seen++;
      return set(timers, kind, native, self, args);
    });
    wrap(globalThis, clearer, (native, self, args) => {
      timers.delete(args[0]);
      return Reflect.apply(native, self, args);
    });
  };
  watch('setTimeout', 'clearTimeout', timeouts, {});
  watch('setInterval', 'clearInterval', timeouts, { repeats: true });
  watch('requestAnimationFrame', 'cancelAnimationFrame', frames, { delay: FRAME_MS });
  watch('requestIdleCallback', 'cancelIdleCallback', idles, { delay: IDLE_MS });

  return {
    /** @param {number} ownTimers */
    beginInput(ownTimers) {
      unseenBefore = unseen(ownTimers);
    },
    /** @param {number} ownTimers */
    pending(ownTimers) {
      const now = performance.now();
      for (const timers of [timeouts, frames, idles])
        for (const [id, timer] of timers) {
          timer.overdueSince = timer.due < now ? (timer.overdueSince ?? now) : undefined;
          if (now - (timer.overdueSince ?? now) > OVERDUE_MS) timers.delete(id);
        }
      const all = [...timeouts.values(), ...frames.values(), ...idles.values()]
        .map(({ cause, delay, due }) => ({
          own: cause.by === 'page',
          frame: delay === FRAME_MS,
          delayMs: delay,
          dueMs: Math.max(0, due - now),
        }))
        .sort((a, b) => +a.own - +b.own || a.dueMs - b.dueMs);
      const hidden = unseen(ownTimers);
      const timers = [
        ...all.filter(({ own }) => !own).slice(0, MOST_TOLD),
        ...all.filter(({ own }) => own).slice(0, 1),
      ];
      // A module loader goes on in frames and idle moments, long after its page counts as loaded.
      const putOff = [...timeouts.values()].filter(({ delay }) => delay <= BEAT_MS);
      const starting = [...putOff, ...frames.values(), ...idles.values()].some(({ cause }) => cause.starts);
      return { timers, starting, unseenEver: hidden > 0, unseenSinceInput: hidden > unseenBefore };
    },
  };
}
