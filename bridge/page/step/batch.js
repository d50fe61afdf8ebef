// A batch: fills that are all approved already, made in one call from Go.
// Each is found, checked and read back. The batch ends at the first thing out
// of the ordinary, and Go takes the rest one by one.

import { suspects } from '../dom/reveal.js';
import { refresh } from '../dom/scan.js';
import { focus } from '../outline/fields.js';
import { find } from '../outline/find.js';
import { elementOf } from '../outline/identity.js';
import { insertText, isReadyForText, takesTyping } from './act.js';
import { armedAt } from './guard.js';
import { verify } from './outcome.js';
import { answer, soleMatch } from './step.js';

/**
 * @typedef {{ find: Query, text: string }} LaterFill
 *
 * @typedef {object} Batch
 * @property {{ handle: Handle, text: string }} first a field that has just been prepared
 * @property {LaterFill[]} rest
 * @property {number} leaseMs how long after that a further fill may begin
 * @property {boolean} heard the page listens, so its scripts will run in between
 * @property {import('./step.js').StepRequest} proof what Go will ask after the last fill, less that fill's own part
 */

let stopped = false;

export function stopBatch() {
  stopped = true;
}

/** The field for a fill, if it is the only one and takes that text by typing. @param {LaterFill} fill */
function fieldFor({ find: query, text }) {
  const field = suspects(0).length ? null : soleMatch(find(query));
  const el = field && elementOf(field.handle.id);
  return field && el && takesTyping(el, text) ? { field, el } : null;
}

/** The same for several, up to the first that has none. @param {LaterFill[]} fills */
function fieldsFor(fills) {
  const fields = [];
  for (const fill of fills) {
    const field = fieldFor(fill);
    if (!field) break;
    fields.push(field);
  }
  return fields;
}

/**
 * `verified` and `proof` are about the last fill that was made.
 * @param {Batch} batch
 * @returns {Promise<{ made: { field: Control, ms: number }[], verified?: boolean, proof?: object }>}
 */
export async function fillBatch({ first, rest, leaseMs, heard, proof }) {
  const began = performance.now();
  // Counted from a call that Go has had answered, so Go knows when no more can come.
  const leaseEnd = armedAt + leaseMs;
  /** Lets a page that listens do what it has queued. Past the lease, even a reading could disturb a later run. */
  const isStillLeased = async () => {
    if (heard) await scheduler.postTask(() => {}).then(refresh);
    return performance.now() < leaseEnd;
  };
  stopped = false;
  if (heard) navigation.addEventListener('navigate', stopBatch, { once: true });

  /** @type {{ field: Control, ms: number }[]} */
  const made = [];
  let fill = first;
  if (!isReadyForText(fill.handle)) return { made };
  // If no script runs, the document stays as it is, and one layout serves every search.
  const known = heard ? [] : fieldsFor(rest);
  insertText(fill.text);
  for (const [i, later] of rest.entries()) {
    if (!(await isStillLeased()) || !verify(fill).holds) return { made };
    const next = heard && !stopped ? fieldFor(later) : known[i];
    const ready = next && focus(next.el) && (await isStillLeased()) && !stopped && isReadyForText(next.field.handle);
    if (!ready) return { made, verified: true };
    made.push({ field: next.field, ms: performance.now() - began });
    // A listener that opens a dialog keeps the reply from coming.
    if (heard) willFill(JSON.stringify(made.at(-1)));
    insertText(later.text);
    fill = { handle: next.field.handle, text: later.text };
    proof.next?.next?.fills?.push(fill.handle.id);
  }
  if (!(await isStillLeased())) return { made };
  refresh();
  return { made, proof: answer({ ...(stopped ? { run: 0 } : proof), verify: fill }) };
}
