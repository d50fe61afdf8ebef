// The page's half of an action: the last check before input.

import { isMoving } from '../dom/motion.js';
import { checkedOf, inputType, roleOf, stateOf } from '../dom/roles.js';
import { nextTurn, scan } from '../dom/scan.js';
import { boxOf, climb, elementAt, focused, holds, styleOf } from '../dom/tree.js';
import { inViewport } from '../dom/visible.js';
import { aim, reaches } from '../outline/aim.js';
import { codeEditorOf } from '../outline/controls.js';
import { focus, forgetLeft, keysReach } from '../outline/fields.js';
import { reach } from '../outline/find.js';
import { difference, elementOf, recall } from '../outline/identity.js';
import { pointOnWords } from '../outline/passages.js';
import { noteInput } from '../view/appeared.js';
import { arm } from './guard.js';
import { prepareChoice, prepareTyping } from './typing.js';

/**
 * @typedef {object} Preparation
 * @property {Handle} handle
 * @property {string} gesture what Go is about to send
 * @property {string} [text]
 * @property {boolean} [reformats]
 * @property {string} [checked] the state that is wanted
 * @property {boolean} [settled] Go has waited long enough for motion to end
 */

/** `method` says how the input must be given. @typedef {Partial<Point & Problem> & { method?: string, empty?: boolean }} Prepared */

/** Checks the control again and arms the guard. @param {Preparation & Intent} request @param {number} guard @returns {Prepared} */
export function prepare(request, guard) {
  const { handle, gesture } = request;
  const el = recall(handle);
  if (!(el instanceof Element)) return el;
  forgetLeft();
  const point = handle.role === 'page' ? { x: 0, y: 0 } : reach(el, request);
  if ('problem' in point) return point;
  const unchanged = () => !difference(el, handle);

  switch (gesture) {
    case 'type':
      return { ...point, ...prepareTyping(el, request, guard) };
    case 'press':
      if (handle.role === 'page' ? (focused() ?? document.body) !== el : !keysReach(el, focused()) && !focus(el))
        return { problem: 'unfocusable' };
      noteInput();
      arm(guard, gesture, {
        el,
        accepts: (hit) => (handle.role === 'page' ? hit === el : keysReach(el, hit)),
        unchanged,
      });
      return point;
    case 'choose':
      return { ...point, ...prepareChoice(el, request, guard) };
    case 'none':
      return point;
  }
  if (request.use === 'upload' && inputType(el) === 'file') return { method: 'set' };
  if (request.checked) {
    if (checkedOf(el) === request.checked) return { method: 'already' };
    if (request.checked === 'false' && /radio/.test(roleOf(el)))
      return { problem: 'misfit', detail: 'a radio button is unchecked only by checking another' };
  }
  if (!request.settled && isMoving(el)) return { problem: 'moving' };
  noteInput();
  // A combobox may be opened through the placeholder that is drawn over it.
  const landing = request.use === 'select' ? elementAt(point) : null;
  const { top } = boxOf(el);
  // Leaving a field often shows or clears a message, which moves the button from under the release.
  const hasShifted = () => boxOf(el).top !== top && unchanged() && !('problem' in reach(el, request));
  arm(guard, gesture, { el, accepts: (hit) => reaches(el, hit) || hit === landing, unchanged, hasShifted });
  return (handle.role === 'text' && pointOnWords(el, handle.bound?.terms?.query.name ?? '')) || point;
}

/** What else Go must know to give the input and judge it. @param {Preparation} request */
export function circumstances({ handle, gesture }) {
  const el = elementOf(handle.id);
  return {
    state: el ? stateOf(el) : [],
    controlled: gesture !== 'type' && self.origin !== 'null' && Boolean(navigator.serviceWorker?.controller),
    mac: el && codeEditorOf(el) !== null && navigator.platform.startsWith('Mac'),
  };
}

/** Where a dragged thing is to be let go. Its own image may be in the way, so there is no hit test. @param {Handle} handle @param {number} guard @returns {Point | Problem} */
export function dropPoint(handle, guard) {
  const el = elementOf(handle.id);
  if (!el?.isConnected) return { problem: 'stale', detail: 'it has left the page' };
  if (!inViewport(boxOf(el))) aim(el);
  const box = el.getBoundingClientRect();
  arm(guard, 'drop', { el, accepts: (hit) => holds(el, hit) || holds(hit, el) });
  return {
    x: (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2,
    y: (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2,
  };
}

/** Scrolls the box around a control; with none, the page or else its largest box. @param {{ handle?: Handle, direction: string }} request */
export async function scroll({ handle, direction }) {
  /** @param {Element} el */
  const scrolls = (el) =>
    el.scrollHeight > el.clientHeight + 1 &&
    el !== document.documentElement &&
    /auto|scroll/.test(styleOf(el).overflowY) &&
    el.clientHeight > 0;
  const page = document.scrollingElement ?? document.documentElement;
  const area = (/** @type {Element} */ el) => el.clientWidth * el.clientHeight;
  const largest = () =>
    scan()
      .elements.filter(scrolls)
      .sort((a, b) => area(b) - area(a))[0];
  const box =
    (handle
      ? climb(elementOf(handle.id) ?? null, scrolls)
      : page.scrollHeight > page.clientHeight + 1
        ? page
        : largest()) ?? page;
  const before = box.scrollTop;
  const step = box.clientHeight * 0.9;
  box.scrollTo({
    top: { up: before - step, down: before + step, top: 0 }[direction] ?? box.scrollHeight,
    behavior: 'instant',
  });
  const moved = box.scrollTop !== before;
  // A virtual list draws its rows on the scroll event, which comes with the next frame.
  if (moved) await nextTurn();
  return moved;
}
