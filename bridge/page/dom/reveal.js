// What a script cannot see and only Chrome can tell: closed shadow roots,
// click listeners, and roles and names set through ElementInternals.

import { adoptRoot, forgetResults, perScan, scan } from './scan.js';
import { boxOf, is, isElement, shadowOf } from './tree.js';

const MOST_SUSPECTS = 3000;

/** @type {WeakSet<Element>} */
const inspected = new WeakSet();
/** @type {WeakSet<Element>} */
export const listening = new WeakSet();
/** @type {WeakMap<Element, { role: string, name: string, checked: string }>} */
export const chromeSays = new WeakMap();

export const customElementsInUse = perScan(() => scan().custom.filter((el) => is(el, ':defined')));
/** A script may give a root to an element with a custom name without ever defining it. */
const undefinedElements = perScan(() => scan().custom.filter((el) => !is(el, ':defined')));
const emptyHosts = perScan(() => scan().hosts.filter((el) => is(el, ':empty')));

/**
 * Elements that may hide a closed root: custom elements, and empty ones that take up room.
 * @param {number} everyHostUpTo also any other possible host, on a page with at most this many elements
 */
export function suspects(everyHostUpTo) {
  /** @param {Element} el */
  const unknown = (el) => !inspected.has(el) && !shadowOf(el);
  const hosts =
    scan().elements.length <= everyHostUpTo
      ? [...scan().hosts, ...undefinedElements()]
      : [
          ...emptyHosts().filter((el) => unknown(el) && boxOf(el).height > 0),
          ...undefinedElements().filter((el) => is(el, ':empty')),
        ];
  return [...customElementsInUse(), ...hosts].filter(unknown).slice(0, MOST_SUSPECTS);
}

/** Custom elements that take focus but state no role. */
const opaqueElements = () =>
  customElementsInUse()
    .filter((el) => is(el, ':is([tabindex],:enabled):not([role])'))
    .slice(0, 200);

/** @type {Element[]} */
let offered = [];
/** @type {Element[]} */
let lastOffered = [];

/** Whether Chrome may have something to say of elements that came since it was last asked. */
function hasNews() {
  return opaqueElements().length > 0 || scan().elements.some((el, i) => el !== lastOffered[i]);
}

let newsIsLikely = false;

/** Whether a listing should wait for Chrome's answers. @param {'' | 'under way' | 'done'} [asking] */
export const awaitsChrome = (asking) => (asking === 'under way' ? newsIsLikely : asking !== 'done' && hasNews());

/**
 * Nodes for Chrome to look at: possible hosts, opaque elements, and the document if its listeners are wanted.
 * @param {number} everyHostUpTo @param {number} listenersUpTo
 */
export function offer(everyHostUpTo, listenersUpTo) {
  const hosts = suspects(everyHostUpTo);
  // Only a likely host is settled for good: any other may get its root later.
  for (const el of suspects(0)) inspected.add(el);
  offered = opaqueElements();
  // It takes a script to add a listener. Go lists again if this guess is wrong.
  newsIsLikely = listenersUpTo > 0 && hasNews() && document.querySelector('script') !== null;
  if (listenersUpTo) lastOffered = scan().elements;
  return [hosts, offered, listenersUpTo && scan().elements.length <= listenersUpTo ? [document] : []];
}

/**
 * Takes Chrome's answers.
 * @param {{ role: string, name: string, checked: string }[]} named one for each opaque element offered
 * @param {Node[]} nodes closed roots, and elements that listen for clicks
 */
export function adopt(named, ...nodes) {
  for (const [i, said] of named.entries()) chromeSays.set(offered[i], said);
  offered = [];
  for (const node of nodes) {
    if (node instanceof ShadowRoot) adoptRoot(node);
    else if (isElement(node)) listening.add(node);
  }
  forgetResults();
}
