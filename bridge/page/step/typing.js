import { inputType, SET_FORMATS } from '../dom/roles.js';
import { nextTurn, refresh } from '../dom/scan.js';
import { focused, forgetLayout, holds } from '../dom/tree.js';
import { codeEditorOf } from '../outline/controls.js';
import { announce, clipboardEvent, focus, isNativeField, misfit, selectAll, shownValue } from '../outline/fields.js';
import { unfitness } from '../outline/find.js';
import { elementOf, recall } from '../outline/identity.js';
import { nativeOptions } from '../outline/options.js';
import { holdsSecret } from '../outline/privacy.js';
import { hasChosen, setNative } from './choices.js';
import { arm } from './guard.js';

/** @import { Preparation, Prepared } from './act.js' */

const PASTE_MS = 1000;

/** A blank pop-up or a sandboxed frame is read as part of the page that wrote it, but may hold anyone's markup. */
const hasBorrowedOrigin = () => location.protocol === 'about:' && (self.origin === 'null' || window === top);

/** @param {Element} el @param {Preparation & Intent} request @param {Point} point @param {number} guard @returns {Prepared} */
export function prepareTyping(el, request, point, guard) {
  if (request.secret && hasBorrowedOrigin()) return { problem: 'no-secrets' };
  const problem = misfit(el, request.text ?? '', Boolean(request.reformats));
  if (problem) return problem;
  if (inputType(el) in SET_FORMATS) return { method: 'set' };
  if (!focus(el)) return { problem: 'unfocusable' };
  // The page's focus handlers have run by now, and may have changed anything.
  refresh();
  if (!el.isConnected) return { problem: 'stale', detail: 'it has left the page' };
  if (request.secret) holdsSecret.add(el);
  const code = codeEditorOf(el) !== null;
  if (!code) selectAll(el);
  const rich = !isNativeField(el);
  // A field that strips its formatting a moment after it is focused loses the selection.
  const before = shownValue(el);
  const reselect = () => {
    if (!code && !rich && shownValue(el) !== before) selectAll(el);
    return true;
  };
  arm(guard, 'type', { el, accepts: (hit) => holds(el, hit), unchanged: reselect });
  return { ...point, method: code ? 'code' : rich ? 'rich' : 'type', empty: !before };
}

/** Arms the guard for one more key, if the field has kept the focus. @param {Handle} handle @param {number} guard @returns {Prepared} */
export function armKey(handle, guard) {
  const el = elementOf(handle.id);
  if (!el || !holds(el, focused())) return { problem: 'unfocusable' };
  arm(guard, 'type', { el, accepts: (hit) => holds(el, hit) });
  return {};
}

/** Sets a value for which there is no gesture: a date, a colour, a native option. @param {{ handle: Handle, text: string } & Intent} request @returns {Partial<Problem> & { holds?: boolean }} */
export function setValue(request) {
  const el = recall(request.handle);
  if (!(el instanceof Element)) return el;
  const problem = unfitness(el, request);
  if (problem) return problem;
  focus(el);
  if (el instanceof HTMLSelectElement) {
    setNative(el, /** @type {HTMLOptionElement[]} */ (nativeOptions(el, request.values ?? [])));
    // Read at once, for a select may leave the page as it changes.
    return { holds: hasChosen(el, request.values ?? []) };
  }
  /** @type {HTMLInputElement} */ (el).value = request.text;
  announce(el);
  return {};
}

/** @param {{ handle: Handle, text: string }} request @returns {Promise<boolean>} whether the editor took it */
export async function paste({ handle, text }) {
  const el = elementOf(handle.id);
  if (!el || !holds(el, focused())) return false;
  const before = shownValue(el);
  if (clipboardEvent(el, 'paste', text) === null) return false;
  // Monaco applies it a moment later.
  const deadline = performance.now() + PASTE_MS;
  for (forgetLayout(); shownValue(el) === before && performance.now() < deadline; forgetLayout()) await nextTurn();
  return true;
}
