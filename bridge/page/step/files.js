// The page's half of an upload: to a file input, or to a zone that takes only drops.

import { reach } from '../control/find.js';
import { elementOf, recall } from '../control/identity.js';
import { isPage } from '../dom/reach.js';
import { queryAll } from '../dom/scan.js';
import { climb, holds, is, parentOf, styleOf } from '../dom/tree.js';
import { fileNames } from '../hands/fields.js';
import { arm } from './guard.js';
import { step } from './state.js';

/** @param {string[]} names */
export const hasReceived = (names) => step.received.toSorted().join('/') === names.toSorted().join('/');

/** @param {HTMLInputElement} input @param {number} count @returns {Partial<Problem>} */
export function awaitFiles(input, count) {
  if (count > 1 && !input.multiple) return { problem: 'misfit', detail: 'it takes one file' };
  step.received = [];
  input.addEventListener('input', () => (step.received = fileNames(input)), { capture: true, once: true });
  return {};
}

/** Whether el, or what lies around it up to `outer`, would take a file. An empty one is held over it to see. @param {Element} el @param {Element} outer */
function welcomesFiles(el, outer) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([], 'file'));
  const event = new DragEvent('dragover', { dataTransfer, bubbles: true, cancelable: true, composed: true });
  // Many pages cancel every drag that gets as far as the body, only so that a stray drop does nothing.
  const stop = (/** @type {Event} */ passing) => passing.stopPropagation();
  outer.addEventListener('dragover', stop);
  const welcome = !el.dispatchEvent(event);
  outer.removeEventListener('dragover', stop);
  if (welcome) el.dispatchEvent(new DragEvent('dragleave', event));
  return welcome;
}

/** How a control takes dropped files: "only" so, "too" if it may open a file input as well, or "" if it does not. @param {Handle} handle */
export function takesDrops(handle) {
  const el = elementOf(handle.id);
  if (!el) return '';
  if (welcomesFiles(el, el)) return queryAll('input[type=file]').length ? 'too' : 'only';
  // A button in a form that takes drops is for one file of that form, and the drop would be for another.
  const outermost = climb(el, (outer) => isPage(parentOf(outer) ?? document.body)) ?? el;
  return !is(el, 'button,a,input') && welcomesFiles(el, outermost) ? 'too' : '';
}

/** The sheet that a zone lays over itself while files are held over it. @param {Element} el @param {Element} hit */
function isSheetOver(el, hit) {
  const sheet = climb(hit, (outer) => styleOf(outer).position === 'absolute');
  const zone = sheet instanceof HTMLElement ? sheet.offsetParent : null;
  return zone !== null && !isPage(zone) && holds(zone, el);
}

/** Checks the zone again, and arms the guard for a drop of files. @param {Handle} handle @param {number} guard @returns {Point | Problem} */
export function awaitDrop(handle, guard) {
  const el = recall(handle);
  if (!(el instanceof Element)) return el;
  const point = reach(el, { use: 'upload' });
  if ('problem' in point) return point;
  step.received = [];
  endDrop();
  step.dropping = new AbortController();
  const { signal } = step.dropping;
  /** @param {DragEvent} event */
  const note = (event) => (step.received = [...(event.dataTransfer?.files ?? [])].map((file) => file.name));
  addEventListener('drop', note, { capture: true, signal });
  // Chrome would open a file that nobody takes.
  addEventListener('dragover', (event) => event.preventDefault(), { signal });
  /** @param {DragEvent} event */
  const refuse = (event) => {
    if (!event.defaultPrevented) step.received = [];
    event.preventDefault();
  };
  addEventListener('drop', refuse, { signal });
  arm(guard, 'drop', { el, accepts: (hit) => holds(el, hit) || isSheetOver(el, hit) });
  return point;
}

export const endDrop = () => step.dropping?.abort();
