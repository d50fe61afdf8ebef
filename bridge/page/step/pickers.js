// A calendar or a list that a fill has opened, and that would stay in the next step's way.

import { floats } from '../dom/reach.js';
import { DIALOGS } from '../dom/roles.js';
import { boxOf, climb, closest, elementAt, holds, is } from '../dom/tree.js';
import { obstacleOver } from '../hands/aim.js';

/** How far from its field a picker is looked for, in pixels. */
const GAP = 24;

/** What lies just under and just over a field. @param {Element} field */
function besideOf(field) {
  const { left, top, bottom } = boxOf(field);
  return [bottom + GAP, top - GAP].map((y) => elementAt({ x: left + GAP, y }));
}

/** The last field that was filled, with what was beside it before. @type {{ field?: Element, beside: (Element | null)[] }} */
const last = { beside: [] };

/** For before a field is focused. @param {Element} field */
export function noteBeside(field) {
  if (field !== last.field) Object.assign(last, { field, beside: besideOf(field) });
}

/**
 * Such a picker closes at a press anywhere else. That goes to the form or dialog itself, where it operates nothing.
 * @param {Element} covered the next step's control
 */
export function closePicker(covered) {
  const { field, beside } = last;
  const picker = climb(obstacleOver(covered), floats);
  if (!field?.isConnected || !picker || holds(picker, field) || is(picker, ':modal,[aria-modal=true]')) return;
  /** @param {Element | null} el */
  const isPicker = (el) => holds(picker, el);
  if (beside.some(isPicker) || !besideOf(field).some(isPicker)) return;
  const ground = closest(field, `form,${DIALOGS}`) ?? document.body;
  const press = { bubbles: true, composed: true, view: window };
  ground.dispatchEvent(new PointerEvent('pointerdown', press));
  ground.dispatchEvent(new MouseEvent('mousedown', press));
  ground.dispatchEvent(new PointerEvent('pointerup', press));
  ground.dispatchEvent(new MouseEvent('mouseup', press));
}
