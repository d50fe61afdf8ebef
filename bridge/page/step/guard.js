// The input guard. A click's life: Go has the control checked and the guard
// armed in one call, sends real input, and then asks what the guard saw. The
// page can change between the first two, so the guard looks at each trusted
// event before the page does, and cancels input that would land elsewhere.
// It stops races; a hostile page can defeat it.

import { queryAll, refresh } from '../dom/scan.js';
import { closedRoots, forgetLayout, holds } from '../dom/tree.js';

/** Measured from when an event was sent, so one that a busy page gets late is still judged. */
const LIFETIME_MS = 2000;

const POINTER = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'];
const KEYS = ['keydown', 'keypress', 'beforeinput', 'textInput'];

/** The events that each gesture is judged on, and the one that ends it. @type {Record<string, { judged: string[], last?: string }>} */
const GESTURES = {
  click: { judged: POINTER, last: 'click' },
  double_click: { judged: POINTER, last: 'dblclick' },
  right_click: { judged: POINTER, last: 'contextmenu' },
  drag: { judged: ['pointerdown', 'mousedown'], last: 'mousedown' },
  drop: { judged: ['drop'], last: 'drop' },
  release: { judged: ['click'], last: 'click' },
  press: { judged: ['keydown'], last: 'keydown' },
  type: { judged: KEYS },
};

/** @type {{ landed: boolean, blocked: boolean }} */
let seen = { landed: false, blocked: false };
export let armedAt = 0;
/** @type {Animation[]} */
let shields = [];

/** The closed roots around el, innermost first. @param {Element} el */
function closedRootsAround(el) {
  const roots = [];
  for (let root = el.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode())
    if (closedRoots.has(root.host)) roots.push(root);
  return roots;
}

/**
 * @param {string} gesture
 * @param {Element} el
 * @param {(hit: Element) => boolean} accepts
 * @param {() => boolean} unchanged asked once more as the first event arrives
 * @param {() => boolean} [hasShifted] el has only moved since it was pressed, and is then given the click that missed it
 */
export function arm(gesture, el, accepts, unchanged, hasShifted) {
  disarm();
  const { judged, last } = GESTURES[gesture];
  const record = { landed: false, blocked: false };
  seen = record;
  armedAt = performance.now();
  let expires = armedAt + LIFETIME_MS;
  const roots = closedRootsAround(el);
  // document.open() drops listeners; adding one twice does nothing.
  for (const target of [window, ...roots]) early.listen(target);
  // A frame that slid over the control would take the click unseen.
  if (judged === POINTER)
    shields = queryAll('iframe').map((frame) => frame.animate({ pointerEvents: ['none', 'none'] }, LIFETIME_MS));

  early.guard = (event) => {
    if (!event.isTrusted || !judged.includes(event.type)) return;
    if (event.timeStamp > expires) return void disarm();
    const hit = /** @type {Element} */ (event.composedPath().find((node) => node instanceof Element));
    // From outside a closed root only its host shows: the root's own listener decides.
    if (
      !record.blocked &&
      roots.some((root) => root.host === hit && event.currentTarget !== root) &&
      event.target instanceof Element &&
      holds(hit, el) &&
      hit !== el
    )
      return;
    refresh();
    if (!record.blocked && hit && accepts(hit) && (record.landed || unchanged())) {
      record.landed = true;
      expires = event.timeStamp + LIFETIME_MS;
    } else {
      record.blocked = true;
      event.preventDefault();
      event.stopImmediatePropagation();
      // A list that opens under the pointer on the press would take the next release for this one's.
      if (record.landed && event.type === 'pointerup') el.dispatchEvent(new PointerEvent(event.type, event));
    }
    forgetLayout();
    if (event.type !== last) return;
    disarm();
    if (last === 'click' && record.landed && record.blocked && hasShifted?.())
      el.dispatchEvent(new PointerEvent(last, event));
  };
}

/** For a drag that is given up: letting go of the button must not click. */
export function cancelClick() {
  const never = () => false;
  arm('release', document.documentElement, never, never);
}

/** Stands down, and tells what was seen. */
export function disarm() {
  early.guard = null;
  for (const shield of shields) shield.cancel();
  shields = [];
  return seen;
}
