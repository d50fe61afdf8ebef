// Leaving out of a list of selectors those that name a tag or an attribute which the page does not have.

/** @type {Map<string, { selector: string, needs: string[] }[]>} */
const parsed = new Map();

/** Tags as they are, and attributes after a bracket. What stands in parentheses may be optional. @param {string} selector */
const namesIn = (selector) =>
  selector
    .replace(/\(.*\)/, '')
    .replace(/(\[[\w-]+)[^\]]*\]/g, '$1')
    .match(/^[a-z][\w-]*|\[[\w-]+/g) ?? [];

/** @param {string} list */
function parse(list) {
  /** @type {string[]} */
  const selectors = [];
  let open = '';
  for (const piece of list.split(',')) {
    open += open ? `,${piece}` : piece;
    if (open.split(/[([]/).length > open.split(/[)\]]/).length) continue;
    selectors.push(open);
    open = '';
  }
  return selectors.map((selector) => ({ selector, needs: namesIn(selector) }));
}

/** The tags and attributes in use, written as `namesIn` writes them. @param {{ elements: Element[], tags: string[] }} page */
export function vocabularyOf({ elements, tags }) {
  /** @type {Set<string>} */
  const attributes = new Set();
  // Iterators are slow until the code is compiled, and this runs once.
  for (let i = 0; i < elements.length; i++) {
    const el = elements[i];
    if (!el.hasAttributes()) continue;
    const names = el.getAttributeNames();
    for (let k = 0; k < names.length; k++) attributes.add(names[k]);
  }
  return new Set([...tags, ...[...attributes].map((name) => `[${name}`)]);
}

/** @param {string} list @param {Set<string>} vocabulary */
export function possibleIn(list, vocabulary) {
  const selectors = parsed.get(list) ?? parse(list);
  parsed.set(list, selectors);
  return selectors
    .filter(({ needs }) => needs.every((name) => vocabulary.has(name)))
    .map(({ selector }) => selector)
    .join();
}
