// Where a phrase is in a text.

/** @typedef {{ start: number, end: number }} Span */

const MOST_SPANS = 100;

/** @param {string} text */
const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** As it is written; then with any spacing and either kind of quotation mark, which editors change as they are typed. @param {string} phrase */
const patternsFor = (phrase) => [
  literal(phrase.replaceAll('\r\n', '\n')).replace(/[ \u00a0]/g, '[ \u00a0]'),
  literal(phrase)
    .replace(/\s+/g, '\\s+')
    .replace(/['\u2018\u2019]/g, "['\u2018\u2019]")
    .replace(/["\u201c\u201d]/g, '["\u201c\u201d]'),
];

/** The first few places, which may overlap, as "aa" does in "aaa". @param {string} text @param {string} phrase */
export function spansOf(text, phrase) {
  /** @type {Span[]} */
  const spans = [];
  for (const source of patternsFor(phrase)) {
    const pattern = new RegExp(source, 'g');
    for (let match = pattern.exec(text); match && spans.length < MOST_SPANS; match = pattern.exec(text)) {
      spans.push({ start: match.index, end: match.index + match[0].length });
      pattern.lastIndex = match.index + Math.max(1, match[0].length - match[0].trimStart().length);
    }
    if (spans.length) break;
  }
  return spans;
}

/** @param {string} text @param {string} phrase @returns {Span | Problem} */
export function spanOf(text, phrase) {
  const spans = spansOf(text, phrase);
  return spans.length === 1 ? spans[0] : { problem: spans.length ? 'twin-phrases' : 'no-phrase' };
}
