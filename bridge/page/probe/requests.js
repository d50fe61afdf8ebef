// Telling Go whose each fetch is. Chrome reports the name of the function that began a request, so that is the message.

import { afterFailure, causeNow, causes, enter, wrap } from './causes.js';

/** @import { Cause } from './causes.js' */

/** The names are read in internal/tabs/requests.go. @type {Record<string, (native: Function, self: unknown, args: unknown[]) => any>} */
const callers = {
  requestByInput: (native, self, args) => Reflect.apply(native, self, args),
  requestByPage: (native, self, args) => Reflect.apply(native, self, args),
  requestByEither: (native, self, args) => Reflect.apply(native, self, args),
  requestByEitherLater: (native, self, args) => Reflect.apply(native, self, args),
};

/** @param {Cause} cause */
function callerFor({ by, timer }) {
  if (by === 'unsure') return timer ? callers.requestByEitherLater : callers.requestByEither;
  return by === 'input' ? callers.requestByInput : callers.requestByPage;
}

/** A new worker gets its first message only once it has loaded, and nothing tells when. One that answers is not waited for. */
const STARTING_MS = 1500;
/** @type {WeakSet<Worker>} */
const knownWorkers = new WeakSet();

/** @param {Worker} worker */
function awaitStart(worker) {
  knownWorkers.add(worker);
  const timer = setTimeout(() => {}, STARTING_MS);
  worker.addEventListener('message', () => clearTimeout(timer), { once: true });
}

/** What follows the promise has the same cause. One with members of its own is a library's, and is left alone. @param {any} promise @param {Cause} cause */
function handOn(promise, cause) {
  if (!(promise instanceof Promise) || Object.keys(promise).length) return promise;
  return promise.then(
    (value) => {
      if (value instanceof Response) noteAnswer(value, value.ok ? cause : afterFailure(cause));
      else enter(cause);
      return value;
    },
    (error) => {
      enter(afterFailure(cause));
      throw error;
    },
  );
}

/** @param {Response} response @param {Cause} cause */
function noteAnswer(response, cause) {
  causes.set(response, cause);
  enter(cause);
  if (cause.by !== 'page') scheduler.postTask(() => drain(response));
}

/** Chrome tells of the end of a body only once that is read, so a copy is read of one that the page ignores. @param {Response} response */
function drain(response) {
  const isEndless = /event-stream/.test(response.headers.get('content-type') ?? '');
  if (response.bodyUsed || response.body?.locked !== false || isEndless) return;
  response
    .clone()
    .body?.pipeTo(new WritableStream())
    .catch(() => {});
}

export function watchRequests() {
  let hasPosted = false;
  wrap(globalThis, 'fetch', (native, self, args) => {
    const cause = causeNow();
    return handOn(callerFor(cause)(native, self, args), cause);
  });
  for (const name of ['json', 'text', 'blob', 'arrayBuffer', 'bytes', 'formData'])
    wrap(Response.prototype, name, (native, self, args) => {
      const [read, cause] = [Reflect.apply(native, self, args), causes.get(self)];
      return cause ? handOn(read, cause) : read;
    });
  wrap(XMLHttpRequest.prototype, 'send', (native, self, args) => {
    const cause = causeNow();
    const sent = callerFor(cause)(native, self, args);
    causes.set(self, cause);
    return sent;
  });
  wrap(globalThis.Worker?.prototype, 'postMessage', (native, self, args) => {
    hasPosted ||= causeNow().by !== 'page';
    if (!knownWorkers.has(self)) awaitStart(self);
    return Reflect.apply(native, self, args);
  });
  return {
    forget() {
      hasPosted = false;
    },
    pending: () => ({ workers: hasPosted }),
  };
}
