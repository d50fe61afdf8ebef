// Whose work the running task is. No browser says, so what is known to be the page's own is followed through timers
// and answers, and all else after an input is taken to be that input's.

/**
 * @typedef {object} Cause
 * @property {'input' | 'page' | 'unsure'} by
 * @property {boolean} [starts] the page's work before any input, for as long as that is no loop
 * @property {{ source: string, delay: number, repeats: number, depth: number }} [timer] the last one that it came through
 */

/** @type {Cause} */
export const PAGE = { by: 'page' };
/** @type {Cause} */
const START = { by: 'page', starts: true };
/** @type {Cause} */
export const INPUT = { by: 'input' };
/** @type {Cause} */
const UNSURE = { by: 'unsure' };

/** Longer than the chains of promises in HTTP clients and state libraries. */
const MICROTASKS = 64;
const RETRY_DEPTH = 4;
const POINTING = /^((pointer|mouse)(move|over|out|enter|leave)|scroll(end)?|wheel)$/;

/** A document that came before the probe has timers and requests that it never saw begin. */
const cameLate = Boolean(globalThis.document?.documentElement);

/** The cause of each request, answer and socket, for what its handlers go on to do. @type {WeakMap<object, Cause>} */
export const causes = new WeakMap();

/** @type {{ hadInput: boolean, points: boolean, entries: number, running: Cause | null }} */
const state = { hadInput: !globalThis.document, points: false, entries: 0, running: null };

/** @param {boolean} points */
export function beginInput(points) {
  Object.assign(state, { hadInput: true, points, running: null });
}

/** Gives the rest of this task a cause. A bare await is the one way to queue a microtask that no page has patched. @param {Cause} cause */
export async function enter(cause) {
  state.running = cause;
  const entry = ++state.entries;
  for (let i = 0; i < MICROTASKS && entry === state.entries; i++) await 0;
  if (entry === state.entries) state.running = null;
}

/** A retry looks like a poll, and is taken for one only after several failures. @param {Cause} cause @returns {Cause} */
export const afterFailure = ({ by, timer }) => ({
  by,
  timer: timer && { ...timer, source: '', depth: timer.depth + RETRY_DEPTH },
});

/** @returns {Cause} */
export function causeNow() {
  if (state.running) return state.running;
  if (!state.hadInput) return START;
  const { event } = globalThis;
  if (!event) return cameLate ? UNSURE : INPUT;
  const { target, type } = event;
  if (POINTING.test(type)) return state.points ? INPUT : PAGE;
  if (
    target instanceof XMLHttpRequest &&
    target.readyState === target.DONE &&
    !(target.status > 0 && target.status < 400)
  )
    return afterFailure(causes.get(target) ?? PAGE);
  const isAnswer = target instanceof XMLHttpRequest || target instanceof WebSocket || target instanceof EventSource;
  return isAnswer ? (causes.get(target) ?? PAGE) : INPUT;
}

/**
 * Puts a trap before a function. A proxy keeps its name, length and properties.
 * @param {any} owner @param {string} name @param {(native: Function, self: any, args: any[]) => unknown} apply
 */
export function wrap(owner, name, apply) {
  if (typeof owner?.[name] === 'function') Reflect.set(owner, name, new Proxy(owner[name], { apply }));
}
