// The probe: the one part of the script that runs among the page's own, in documents and in their workers. It learns
// what no DevTools event tells: which timers are pending, and whether the input or the page itself began a request.
//
// It only looks. Each function that it wraps is called once, with the page's arguments, and gives its own result.
// The page can see it and can lie to it, which can only make a step wait, or hide what the page itself does.

import { ANSWER, askProbe, QUESTION } from '../dom/probe.js';
import { beginInput } from './causes.js';
import { habits } from './habits.js';
import { watchRequests } from './requests.js';
import { watchSockets } from './sockets.js';
import { watchTimers } from './timers.js';

function install() {
  const { parse, stringify } = JSON;
  const timers = watchTimers();
  const sockets = watchSockets();
  const requests = watchRequests();
  let lastRun = 0;
  const repeated = habits();
  performance.addEventListener(QUESTION, (event) => {
    /** @type {import('../dom/probe.js').Question} */
    const { run, input, ownTimers = 0 } = parse(/** @type {CustomEvent} */ (event).detail);
    if (input) {
      beginInput(input.points);
      timers.beginInput(ownTimers);
    }
    if (run !== undefined && run !== lastRun) {
      if (lastRun) for (const part of [sockets, requests]) part.forget();
      lastRun = run;
    }
    /** @type {Pending} */
    const pending = { ...timers.pending(ownTimers), ...requests.pending(), messages: sockets.sent(), habits: repeated };
    performance.dispatchEvent(new CustomEvent(ANSWER, { detail: stringify(pending) }));
  });
}

if (!askProbe({})) install();

/** For a worker, all of whose work from now on may be an input's. */
export const watchWorker = () => askProbe({ run: 0, input: { points: false } });

/** Answers once the worker has taken the messages that wait. @param {number} run */
export async function askWorker(run) {
  await scheduler.postTask(() => {}, { priority: 'background' });
  return JSON.stringify(askProbe({ run }));
}
