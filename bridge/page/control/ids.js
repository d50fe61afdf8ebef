// The numbers by which Go knows elements.

/** @type {WeakMap<Element, number>} */
const ids = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const elements = new Map();
const collected = new FinalizationRegistry((/** @type {number} */ id) => elements.delete(id));
let lastId = 0;

/** @param {Element} el */
export function idOf(el) {
  let id = ids.get(el);
  if (!id) {
    id = ++lastId;
    ids.set(el, id);
    elements.set(id, new WeakRef(el));
    collected.register(el, id);
  }
  return id;
}

/** Undefined for an element that Go was never told of. @param {Element} el */
export const knownId = (el) => ids.get(el);

/** @param {number} id */
export const elementOf = (id) => elements.get(id)?.deref();
