// The input guard. A click's life: Go has the control checked and the guard
// armed in one call, then sends real input with a question behind it, which waits
// here for the gesture's end and reports what the guard saw. The page can change
// between the check and the input, so the guard looks at each trusted event
// before the page does, and cancels input that would land elsewhere.
// It stops races; a hostile page can defeat it.
//
// No clock stands it down, for input can be delayed for any time. Go does, or the
// input's landing, or, if Go has gone, the person's pressing once more than Go would have.

import { nextFrame, nextTask, queryAll, refresh } from '../dom/scan.js';
import { boxOf, closedRoots, focused, forgetLayout, holds } from '../dom/tree.js';
import { pending } from './activity.js';
import { step } from './state.js';

/** How long after arming Go may still send: `lease` in armed.go. */
const LEASE_MS = 2000;
const INPUT_METHOD_KEY = 229;

const POINTER = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'];
const KEYS = ['keydown', 'keypress', 'beforeinput', 'textInput'];

/**
 * @typedef {object} Gesture
 * @property {string[]} judged the events that must reach the control
 * @property {string} [last] the one that completes it
 * @property {string} [ends] the one in whose task its input is over, once for each press
 * @property {number} [presses] of a button or key; one unless given
 */

/** @type {Record<string, Gesture>} */
const GESTURES = {
  click: { judged: POINTER, last: 'click', ends: 'pointerup' },
  double_click: { judged: POINTER, last: 'dblclick', ends: 'pointerup', presses: 2 },
  right_click: { judged: POINTER, last: 'contextmenu', ends: 'pointerup' },
  drag: { judged: ['pointerdown', 'mousedown'], last: 'mousedown' },
  drop: { judged: ['drop', 'pointerup', 'mouseup'], last: 'drop', presses: 0 },
  release: { judged: ['click'], last: 'click', presses: 0 },
  cancel: { judged: ['pointerup', 'mouseup', 'click'], last: 'click', presses: 0 },
  press: { judged: ['keydown'], last: 'keydown', ends: 'keyup' },
  type: { judged: KEYS, ends: 'beforeinput' },
};

/**
 * @typedef {object} Aim
 * @property {Element} el
 * @property {(hit: Element) => boolean} accepts
 * @property {() => boolean} [unchanged] asked once more as the first event arrives
 * @property {() => boolean} [hasShifted] el has only moved since it was pressed, and is then given the click that missed it
 */

/** The closed roots around el, innermost first. @param {Element} el */
function closedRootsAround(el) {
  const roots = [];
  for (let root = el.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode())
    if (closedRoots.has(root.host)) roots.push(root);
  return roots;
}

export class Guard {
  landed = false;
  blocked = false;
  /** The whole gesture was cancelled because the control was no longer where it had been aimed at. */
  slipped = false;
  /** False once the input has landed whole, or the guard has stood down. */
  judging = true;
  hasReleased = false;
  presses = 0;
  releases = 0;
  armedAt = performance.now();
  /** @type {PromiseWithResolvers<void>} */
  ended = Promise.withResolvers();
  /** @type {Event | null} */
  counted = null;

  /** @param {number} number @param {Gesture} gesture @param {Aim} aim */
  constructor(number, gesture, aim) {
    this.number = number;
    this.gesture = gesture;
    this.aim = aim;
    this.roots = closedRootsAround(aim.el);
    this.box = boxOf(aim.el);
    // A frame that slid over the control would take the click unseen.
    const frames = gesture.judged === POINTER ? queryAll('iframe') : [];
    this.shields = frames.map((frame) => frame.animate({ pointerEvents: ['none', 'none'] }, { fill: 'forwards' }));
  }

  /** @param {Event} event */
  hear(event) {
    if (!event.isTrusted) return;
    if (event !== this.counted) this.count(event);
    if (!this.judging) return;
    if (event.type === 'blur') this.keepFocus(event);
    else if (this.gesture.judged.includes(event.type)) this.judge(event);
  }

  /** @param {Event} event */
  count(event) {
    // Each closed root's listener hears it again.
    this.counted = event;
    const { ends, judged, presses = 1 } = this.gesture;
    if (event.type === ends && ++this.releases === presses) this.ended.resolve();
    const press = judged.includes('keydown') ? 'keydown' : 'pointerdown';
    if (event.type === press && ++this.presses > presses && event.timeStamp > this.armedAt + LEASE_MS) this.standDown();
  }

  /** Keys would follow the focus into a frame, where no guard is. @param {Event} event */
  keepFocus(event) {
    const awaitsKey = this.gesture.judged.includes('keydown') && !this.landed;
    if (awaitsKey && event.target === window && !holds(this.aim.el, focused()))
      /** @type {HTMLElement} */ (this.aim.el).focus({ preventScroll: true });
  }

  /** From outside a closed root only its host shows: the root's own listener decides. @param {Event} event @param {Element} hit */
  isForInnerRoot(event, hit) {
    const { el } = this.aim;
    const isHost = this.roots.some((root) => root.host === hit && event.currentTarget !== root);
    return isHost && event.target instanceof Element && holds(hit, el) && hit !== el;
  }

  /** @param {Event} event */
  judge(event) {
    const { el, accepts, unchanged, hasShifted } = this.aim;
    const hit = /** @type {Element} */ (event.composedPath().find((node) => node instanceof Element));
    if (!this.blocked && this.isForInnerRoot(event, hit)) return;
    refresh();
    if (!this.blocked && hit && accepts(hit) && (this.landed || (unchanged?.() ?? true))) {
      this.landed = true;
      if (event.type === 'beforeinput' && !this.presses && !this.hasReleased) this.releaseKey();
    } else {
      if (!this.landed && !this.blocked) this.slipped = event.type === 'pointerdown' && this.hasMoved();
      this.blocked = true;
      event.preventDefault();
      event.stopImmediatePropagation();
      // A list that opens under the pointer on the press would take the next release for this one's.
      if (this.landed && event.type === 'pointerup') el.dispatchEvent(new PointerEvent(event.type, event));
    }
    forgetLayout();
    // What was cancelled may have been the person's, with Go's input still to come.
    if (event.type !== this.gesture.last || !this.landed) return;
    this.stopJudging();
    if (event.type === 'click' && this.blocked && hasShifted?.()) el.dispatchEvent(new PointerEvent('click', event));
  }

  /**
   * Inserted text ends with a key's release, as an input method's does: some pages listen for nothing else.
   * A real one would make Chrome hold the page's tasks back until it had drawn a frame.
   */
  async releaseKey() {
    this.hasReleased = true;
    await nextTask();
    const release = { key: 'Process', keyCode: INPUT_METHOD_KEY, bubbles: true, composed: true, view: window };
    focused()?.dispatchEvent(new KeyboardEvent('keyup', release));
  }

  hasMoved() {
    const { left, top } = boxOf(this.aim.el);
    return this.aim.el.isConnected && (left !== this.box.left || top !== this.box.top);
  }

  stopJudging() {
    this.judging = false;
    for (const shield of this.shields) shield.cancel();
  }

  standDown() {
    this.stopJudging();
    this.ended.resolve();
    early.guard = null;
  }
}

/** @param {number} number Go's name for this guard @param {string} gesture @param {Aim} aim */
export function arm(number, gesture, aim) {
  disarm();
  const guard = new Guard(number, GESTURES[gesture], aim);
  step.guard = guard;
  // document.open() drops listeners; adding one twice does nothing.
  for (const target of [window, ...guard.roots]) early.listen(target);
  early.guard = (event) => guard.hear(event);
  early.awaits = (type) => guard.judging && guard.gesture.judged.includes(type);
}

/** @param {number} number */
export const isLatest = (number) => step.guard?.number === number;

/** Resolves in the task after the one in which a guard's gesture ends, or after the frame that inserted text has asked for. @param {number} number */
export async function gestureEnd(number) {
  if (isLatest(number)) await step.guard?.ended.promise;
  await nextTask();
  if (step.guard?.hasReleased && pending()?.timers.some(({ own, frame }) => frame && !own)) await nextFrame();
}

/** Go says that the input has been handled, though its last event did not come here. @param {number} number */
export function endGesture(number) {
  if (isLatest(number)) step.guard?.ended.resolve();
}

/** Stands down, and tells what was seen. */
export function disarm() {
  step.guard?.standDown();
  return { landed: Boolean(step.guard?.landed), slipped: Boolean(step.guard?.slipped) };
}
