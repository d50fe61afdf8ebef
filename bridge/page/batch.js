// A batch: fills that are all approved already, made in one call from Go.
// Each gets the checks that it would get alone. The batch ends at the first
// thing out of the ordinary, and Go takes the rest one by one.

import { insertText, isReadyForText, prepare } from './act.js';
import { find } from './find.js';
import { armedAt } from './guard.js';
import { verify } from './outcome.js';
import { suspects } from './reveal.js';
import { refresh } from './scan.js';
import { answer, soleMatch } from './step.js';

/**
 * @typedef {object} Batch
 * @property {{ handle: Handle, text: string }} first a field that has just been prepared
 * @property {{ find: Query, text: string }[]} rest
 * @property {number} leaseMs how long after that a further fill may begin
 * @property {boolean} heard the page listens, so its scripts will run in between
 * @property {import('./step.js').StepRequest} proof what Go will ask after the last fill, less that fill's own part
 */

let stopped = false;

export function stopBatch() {
  stopped = true;
}

/** The field for a query, focused, if it is the only one and takes plain text. @param {Query} query @param {string} text */
function prepareField(query, text) {
  const field = suspects(0).length ? null : soleMatch(find(query));
  return field && prepare({ ...query, handle: field.handle, gesture: 'insert', text }).method === 'type' ? field : null;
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
  /** Lets the page do what it has queued. Past the lease, even a reading could disturb a later run. */
  const isStillLeased = async () => {
    if (heard) await scheduler.postTask(() => {});
    refresh();
    return performance.now() < leaseEnd;
  };
  stopped = false;
  if (heard) navigation.addEventListener('navigate', stopBatch, { once: true });

  /** @type {{ field: Control, ms: number }[]} */
  const made = [];
  let fill = first;
  if (!isReadyForText(fill.handle)) return { made };
  insertText(fill.text);
  for (const { find: query, text } of rest) {
    if (!(await isStillLeased()) || !verify(fill).holds) return { made };
    const field = stopped ? null : prepareField(query, text);
    const ready = field && (!heard || ((await isStillLeased()) && !stopped && isReadyForText(field.handle)));
    if (!ready) return { made, verified: true };
    made.push({ field, ms: performance.now() - began });
    // A listener that opens a dialog keeps the reply from coming.
    if (heard) willFill(JSON.stringify(made.at(-1)));
    insertText(text);
    fill = { handle: field.handle, text };
    proof.next?.next?.fills?.push(field.handle.id);
  }
  return (await isStillLeased())
    ? { made, proof: answer({ ...(stopped ? { run: 0 } : proof), verify: fill }) }
    : { made };
}
