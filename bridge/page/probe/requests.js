// Telling Go whose each fetch is. Chrome reports the name of the function that began a request, so that is the message.

import { afterFailure, causeNow, causes, enter, wrap } from './causes.js';

/** @import { Cause } from './causes.js' */

/** The names are read in internal/tabs/requests.go. @type {Record<string, (native: Function, self: unknown, args: unknown[]) => any>} */
const callers = {
  requestByInput: (native, self, args) => Reflect.apply(native, self, args),
  requestByPage: (native, self, args) => Reflect.apply(native, self, args),
  requestByEither: (native, self, args) => Reflect.apply(native, self, args),
};
const CALLER = { input: callers.requestByInput, page: callers.requestByPage, unsure: callers.requestByEither };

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
  const workers = { run: 0, posted: false };
  wrap(globalThis, 'fetch', (native, self, args) => {
    const cause = causeNow();
    return handOn(CALLER[cause.by](native, self, args), cause);
  });
  for (const name of ['json', 'text', 'blob', 'arrayBuffer', 'bytes', 'formData'])
    wrap(Response.prototype, name, (native, self, args) => {
      const [read, cause] = [Reflect.apply(native, self, args), causes.get(self)];
      return cause ? handOn(read, cause) : read;
    });
  wrap(XMLHttpRequest.prototype, 'send', (native, self, args) => {
    const cause = causeNow();
    const sent = CALLER[cause.by](native, self, args);
    causes.set(self, cause);
    return sent;
  });
  wrap(globalThis.Worker?.prototype, 'postMessage', (native, self, args) => {
    workers.posted ||= causeNow().by !== 'page';
    return Reflect.apply(native, self, args);
  });
  return {
    /** @param {number} run */
    beginRun(run) {
      if (run !== workers.run) Object.assign(workers, { run, posted: false });
    },
    pending: () => ({ workers: workers.posted }),
  };
}
