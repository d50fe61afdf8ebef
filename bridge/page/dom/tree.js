// The page as it is drawn: one tree, through slots and shadow roots.

import './members.js';

/** Closed roots, which Chrome hands over on request. @type {WeakMap<Element, ShadowRoot>} */
export const closedRoots = new WeakMap();

const matchesSelector = Element.prototype.matches;

/** @param {Element} el @param {string} selector */
export const is = (el, selector) => matchesSelector.call(el, selector);

/** All the text inside node, shown or not. @param {Node} node @returns {string} */
export const rawText = (node) => node.textContent ?? '';

/** @param {Node} node @returns {node is Element} */
export const isElement = (node) => node.nodeType === 1;

/** @param {Node} node @returns {node is Text} */
export const isText = (node) => node.nodeType === 3;

/** @param {Element} el */
export const shadowOf = (el) => el.shadowRoot ?? closedRoots.get(el);

/** @param {Element} el @param {string} name */
export const attr = (el, name) => el.getAttribute(name) ?? '';

/** @param {Node} node @returns {Element | null} */
export function parentOf(node) {
  const parent = node.parentNode;
  if (!parent) return null;
  if (!isElement(parent)) return parent instanceof ShadowRoot ? parent.host : null;
  const root = shadowOf(parent);
  if (!root) return parent;
  const slot = /** @type {Element} */ (node).assignedSlot;
  return slot ?? [...root.querySelectorAll('slot')].find((s) => s.assignedNodes().includes(node)) ?? parent;
}

/** @param {Element} el @returns {Node[]} */
export function childrenOf(el) {
  if (el instanceof HTMLSlotElement) {
    const assigned = el.assignedNodes();
    if (assigned.length) return assigned;
  }
  const children = [];
  for (let child = (shadowOf(el) ?? el).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The nearest of node and its ancestors that passes. @param {Node | null} node @param {(el: Element) => unknown} test */
export function climb(node, test) {
  let el = node && !isElement(node) ? parentOf(node) : node;
  while (el && !test(el)) el = parentOf(el);
  return el;
}

/** @param {Node | null} node @param {string} selector */
export const closest = (node, selector) => climb(node, (el) => is(el, selector));

/** @param {Node} outer @param {Node | null} inner */
export const holds = (outer, inner) => outer === inner || climb(inner, (el) => el === outer) !== null;

/** Leaves out the nodes that lie in others. @param {Node[]} nodes */
export function outermost(nodes) {
  const all = new Set(nodes);
  return [...all].filter((node) => !climb(parentOf(node), (outer) => all.has(outer)));
}

/** The focused element, inside shadow roots too. */
export function focused() {
  let el = document.activeElement;
  while (el && shadowOf(el)?.activeElement) el = shadowOf(el)?.activeElement ?? null;
  return el;
}

/** What the pointer is on. @param {Document | Element} box */
export const hoveredIn = (box) => [...box.querySelectorAll(':hover')].at(-1) ?? null;

/** The element that a pointer at this place would reach. @param {Point} point */
export function elementAt({ x, y }) {
  let hit = document.elementFromPoint(x, y);
  for (let root = hit && shadowOf(hit); root; root = hit && shadowOf(hit)) {
    let inner = root.elementFromPoint(x, y);
    // Slotted text is reported as its host, not as what is drawn around it.
    if (inner === hit) inner = root.elementsFromPoint(x, y)[0];
    if (!inner || inner === hit || !hit || !holds(hit, inner)) break;
    hit = inner;
  }
  return hit;
}

/** @type {Map<unknown, unknown>[]} */
const memos = [];

/**
 * Remembers results until the next call from Go: style and layout can change
 * without any mutation, so they cannot be kept for longer.
 * @template K, V @param {(key: K) => V} compute @returns {(key: K) => V}
 */
export function perCall(compute) {
  /** @type {Map<K, V>} */
  const memo = new Map();
  memos.push(memo);
  return (key) => {
    let value = memo.get(key);
    if (value === undefined) {
      value = compute(key);
      memo.set(key, value);
    }
    return value;
  };
}

export function forgetLayout() {
  for (const memo of memos) if (memo.size) memo.clear();
}

export const styleOf = perCall((/** @type {Element} */ el) => getComputedStyle(el));

/** A copy, since each reading of a DOMRect is a call into Chrome. @type {(el: Element) => Box} */
export const boxOf = perCall((el) => {
  const { left, top, width, height } = el.getBoundingClientRect();
  return { left, top, right: left + width, bottom: top + height, width, height };
});

/** The same for a text, too. @type {(node: Node) => Box} */
export const boxOfNode = perCall((node) => {
  if (isElement(node)) return boxOf(node);
  const range = new Range();
  range.selectNode(node);
  return range.getBoundingClientRect();
});
