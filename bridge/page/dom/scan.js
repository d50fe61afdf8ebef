// One walk over the document, kept until the document changes.

import { possibleIn, vocabularyOf } from './selectors.js';
import { closedRoots, forgetLayout, isElement, shadowOf } from './tree.js';

/** Above this many elements, work that reads every element's style is cut to what is needed. */
const LARGE = 2000;

/** The built-in elements that can have a shadow root. */
const HOSTS = new Set(
  'div span p section article aside header footer main nav blockquote h1 h2 h3 h4 h5 h6 body'.split(' '),
);

/**
 * @typedef {object} Scan
 * @property {Element[]} elements in the order in which they are drawn
 * @property {number[]} ends for each, the position after its last descendant
 * @property {Element[]} hosts the built-in ones that can have a shadow root
 * @property {Element[]} custom those with a custom element's name
 * @property {string[]} tags those in use
 * @property {(Document | ShadowRoot)[]} roots
 * @property {boolean} large
 * @property {number} expires
 * @property {unknown[]} results
 */

/** @type {Scan | null} */
let current = null;
/** @type {(() => void)[]} */
let waiting = [];

/** React copies what is typed in a field to its attribute, where nothing reads it. @param {MutationRecord} record */
const isChange = ({ attributeName, target }) =>
  attributeName !== 'value' ||
  !(target instanceof HTMLInputElement && /^(text|email|tel|url|search|number)$/.test(target.type));

// It stops at the first change, so a page that nobody is driving pays nothing.
const watcher = new MutationObserver((records) => records.some(isChange) && rescan());

export function rescan() {
  watcher.disconnect();
  current = null;
  for (const wake of waiting) wake();
  waiting = [];
}

/** For whenever the page's own scripts may have run. */
export function refresh() {
  forgetLayout();
  // A scan also expires, since attaching a shadow root is not a mutation.
  if (current && (watcher.takeRecords().some(isChange) || performance.now() > current.expires)) rescan();
}

/** Resolves once the document differs from the last scan. @returns {Promise<void>} */
export const nextChange = () => new Promise((wake) => (current ? waiting.push(wake) : wake()));

/** Lets the page's microtasks run. After input, Chrome holds tasks of a lower priority back until it has drawn a frame. @returns {Promise<void>} */
export const nextTask = () => scheduler.postTask(() => {}, { priority: 'user-blocking' });

/** A page that is not shown may never have one. */
export const nextFrame = () =>
  Promise.race([new Promise(requestAnimationFrame), scheduler.postTask(() => {}, { delay: 100 })]);

/** Gives the page one turn to render, which is when a framework undoes what it did not accept. @returns {Promise<void>} */
export function nextTurn() {
  // A hidden page has no frames and slow timers, and one that may run no script has no timers at all.
  return scheduler.postTask(() => {}, document.hidden ? { priority: 'background' } : { delay: 20 });
}

/**
 * A node that another frame's script saw first has that frame's prototypes, and would fail every instanceof here.
 * @param {Node} node
 */
function naturalize(node) {
  Object.setPrototypeOf(node, Reflect.get(globalThis, Reflect.get(node, Symbol.toStringTag)).prototype);
}

export function scan() {
  if (current) return current;
  const started = performance.now();
  /** @type {Element[]} */
  const elements = [];
  /** @type {number[]} */
  const ends = [];
  /** @type {Element[]} */
  const hosts = [];
  /** @type {Element[]} */
  const custom = [];
  /** @type {Scan['roots']} */
  const roots = [document];
  /** The list that each tag's elements go in, if any. @type {Map<string, Element[] | null>} */
  const tags = new Map();
  /** @param {Element} el */
  const visit = (el) => {
    const position = elements.push(el) - 1;
    ends.push(0);
    if (!(el instanceof Object)) naturalize(el);
    const tag = el.localName;
    let kind = tags.get(tag);
    if (kind === undefined) {
      kind = HOSTS.has(tag) ? hosts : tag.includes('-') ? custom : null;
      tags.set(tag, kind);
    }
    kind?.push(el);
    const root = kind && shadowOf(el);
    if (root && !(root instanceof Object)) naturalize(root);
    if (root) roots.push(root);
    const assigned = tag === 'slot' && el instanceof HTMLSlotElement ? el.assignedNodes() : null;
    if (assigned?.length) assigned.filter(isElement).forEach(visit);
    else for (let child = (root ?? el).firstElementChild; child; child = child.nextElementSibling) visit(child);
    ends[position] = elements.length;
  };
  if (document.documentElement) visit(document.documentElement);
  for (const root of roots)
    watcher.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  const now = performance.now();
  current = {
    elements,
    ends,
    hosts,
    custom,
    tags: [...tags.keys()],
    roots,
    large: elements.length > LARGE,
    expires: now + Math.max(200, 50 * (now - started)),
    results: [],
  };
  return current;
}

let slots = 0;

/** Remembers a result for as long as the scan lasts. @template T @param {() => T} compute @returns {() => T} */
export function perScan(compute) {
  const slot = slots++;
  return () => {
    const { results } = scan();
    results[slot] ??= compute();
    return /** @type {T} */ (results[slot]);
  };
}

/** For when more is known of a document that has not itself changed. */
export function forgetResults() {
  scan().results = [];
}

/** The same for each element. @template T @param {(el: Element) => T} compute @returns {(el: Element) => T} */
export function perScanOf(compute) {
  const memo = perScan(() => /** @type {Map<Element, T>} */ (new Map()));
  return (el) => {
    const known = memo();
    if (!known.has(el)) known.set(el, compute(el));
    return /** @type {T} */ (known.get(el));
  };
}

const vocabulary = perScan(() => vocabularyOf(scan()));

/** Matches in every root. Each query walks the whole page, and most seek what a page does not have. @param {string} list */
export function queryAll(list) {
  const selector = scan().large && scan().roots.length === 1 ? possibleIn(list, vocabulary()) : list;
  if (!selector) return [];
  /** @type {Element[]} */
  const all = [];
  for (const root of scan().roots) {
    const found = root.querySelectorAll(selector);
    // A NodeList's iterator is several times slower.
    for (let i = 0, { length } = found; i < length; i++) all.push(found[i]);
  }
  return all;
}

/** @param {ShadowRoot} root */
export function adoptRoot(root) {
  closedRoots.set(root.host, root);
  rescan();
}

// Reading `labels` searches the document each time, so they are mapped in one pass.
const labelMap = perScan(() => {
  /** @type {Map<Element, HTMLLabelElement[]>} */
  const map = new Map();
  for (const label of /** @type {HTMLLabelElement[]} */ (queryAll('label'))) {
    const { control } = label;
    if (control) map.set(control, [...(map.get(control) ?? []), label]);
  }
  return map;
});

/** @param {Element} el */
export const labelsOf = (el) => labelMap().get(el) ?? [];
