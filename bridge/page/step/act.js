// The page's half of an action: the last check before input.

import { codeEditorOf } from '../control/controls.js';
import { reach } from '../control/find.js';
import { difference, elementOf, recall } from '../control/identity.js';
import { endScenes } from '../control/scene.js';
import { isMoving } from '../dom/motion.js';
import { checkedOf, inputType, roleOf, stateOf } from '../dom/roles.js';
import { boxOf, elementAt, focused } from '../dom/tree.js';
import { reaches } from '../hands/aim.js';
import { focus, forgetLeft, keysReach } from '../hands/fields.js';
import { pointOnWords } from '../hands/passages.js';
import { noteInput } from '../view/appeared.js';
import { notePlace } from '../view/forms.js';
import { arm } from './guard.js';
import { step } from './state.js';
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
  if (step.swapped === el) return { problem: 'swapped', detail: 'it has hidden itself as it was focused' };
  forgetLeft();
  endScenes();
  notePlace(el);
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
