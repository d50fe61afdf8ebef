// Comparing text the way a reader does.

const UNSEEN =
  /[\u00ad\u200b\u200e\u200f\u061c\u202a-\u202e\u2060\u2066-\u2069\ufeff\ue000-\uf8ff]|[\udb80-\udbff][\udc00-\udfff]/g;
const COMPOUND = /[\p{L}\p{N}][-._@][\p{L}\p{N}]/u;
const HYPHENATED = /^[-_\u2010\u30fb\u200c][\p{L}\p{N}]/u;
const ENDS_IN_WORD = /[\p{L}\p{N}\p{M}]$/u;
const WORDISH = /[\p{L}\p{N}\p{M}]/u;
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff]/;

/** Collapses spacing, and drops invisible characters and icon-font glyphs. @param {string} text */
export const tidy = (text) => (/[^ -~]| {2}/.test(text) ? text.replace(UNSEEN, '').replace(/\s+/g, ' ') : text).trim();

/** @param {string} text */
function plain(text) {
  if (!/[^ -~\n\t]/.test(text)) return text;
  return text
    .normalize('NFKC')
    .replace(/[\u2018\u2019]/g, "'")
    .replace(/[\u201c\u201d]/g, '"');
}

/** @param {string} text */
export const fold = (text) => tidy(plain(text)).toLowerCase();

/** A name without the marks that forms add to labels; case is kept. @param {string} name */
export const bare = (name) => tidy(plain(name)).replace(/(?<=[^\s*:])[\s*:]+$/, '');

/** Chinese buttons space their characters out for looks. @param {string} name */
export const nameKey = (name) =>
  bare(name)
    .toLowerCase()
    .replace(/(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])/g, '');

/** True for a letter or digit of a script that separates its words. @param {string | undefined} char */
function joins(char) {
  if (!char) return false;
  return char < '\x80' ? /[a-z0-9]/i.test(char) : WORDISH.test(char) && !UNSPACED.test(char);
}

/** @param {string} text */
export const hasWords = (text) => /[a-z0-9]/i.test(text) || WORDISH.test(text);

/** Splits folded text into words and single other characters. @param {string} folded */
function tokensOf(folded) {
  /** @type {string[]} */
  const tokens = [];
  let open = false;
  for (const char of folded) {
    const joining = joins(char);
    if (joining && open) tokens[tokens.length - 1] += char;
    else if (char !== ' ') tokens.push(char);
    open = joining;
  }
  return tokens;
}

/** @param {string} text */
export const wordsOf = (text) => tokensOf(fold(text)).filter(hasWords);

/** Whether letters meet. In a script without spaces, that is all that shows a name to go on. @param {string} left @param {string} right */
function runsOn(left, right) {
  const [last, first] = [left.match(/[\p{L}\p{M}]$/u)?.[0], right.match(/^[\p{L}\p{M}]/u)?.[0]];
  return last !== undefined && first !== undefined && joins(last) === joins(first);
}

/** Whether a dotted name has a further part, as "x.org" has in "x.org.uk". @param {string} name @param {string} after */
const isDottedOn = (name, after) => /\w\.\w+$/.test(name) && /^\.\w/.test(after);

/** Whether a path or a number goes on past a slash, as "17" does in "17/2". @param {string} end its word on that side @param {string} gap the three characters there */
const isSlashedOn = (end, gap) => /\d\/\d/.test(gap) || (end.includes('/') && /\w\/\w/.test(gap));

/** A phrase, to be found as whole words whatever the case and spacing. */
export class Phrase {
  /**
   * @param {string} text
   * @param {'proof' | 'row'} [naming] where "web-1" must not be found in "web-1-old"; for a row, nor "ann.lee" in "mary.ann.lee"
   */
  constructor(text, naming) {
    this.naming = naming;
    this.folded = fold(text);
    const tokens = tokensOf(this.folded);
    const words = tokens.filter(hasWords);
    this.words = words.length ? words : tokens;
    const parts = tokens.map((token, i) => {
      const gap = i === 0 ? '' : joins(token[0]) && joins(tokens[i - 1][0]) ? ' ' : ' ?';
      return gap + token.replace(/[\\^$.*+?()[\]{}|]/, '\\$&');
    });
    this.pattern = new RegExp(parts.join(''), 'g');
  }

  /** A cheap test that rules out raw text. @param {string} raw */
  mayBeIn(raw) {
    const lower = plain(raw).replace(UNSEEN, '').toLowerCase();
    return this.words.every((word) => lower.includes(word));
  }

  /** Whether text in lower case has the last word, and not only inside another, as "1" is in "210". @param {string} lower */
  mayEndIn(lower) {
    const word = this.words.at(-1) ?? '';
    for (let at = lower.indexOf(word); word && at >= 0; at = lower.indexOf(word, at + 1))
      if (!joins(word[0]) || !(joins(lower[at - 1]) || joins(lower[at + word.length]))) return true;
    return false;
  }

  /** A cheap test that rules out text whose spacing cannot be trusted. @param {string} text */
  mayRunThrough(text) {
    return fold(text).replaceAll(' ', '').includes(this.folded.replaceAll(' ', ''));
  }

  /** @param {string} before @param {string} after */
  isInLongerName(before, after) {
    if (!this.naming) return false;
    const words = this.folded.split(' ');
    const goesOn = HYPHENATED.test(after) && ENDS_IN_WORD.test(this.folded);
    if (isDottedOn(this.folded, after)) return true;
    if (this.naming === 'proof') return goesOn && COMPOUND.test(words[words.length - 1]);
    if (goesOn || runsOn(before, this.folded) || runsOn(this.folded, after)) return true;
    if (isSlashedOn(words[0], before.slice(-2) + this.folded[0])) return true;
    if (isSlashedOn(words[words.length - 1], this.folded.slice(-1) + after.slice(0, 2))) return true;
    if (COMPOUND.test(words[0])) return /[\p{L}\p{N}][-._+]$/u.test(before);
    return /^\p{L}/u.test(this.folded) && /[\p{L}\p{M}][-_'\u2010\u30fb\u200c]$/u.test(before);
  }

  /** @param {string} text */
  isIn(text) {
    if (!this.folded) return false;
    const folded = fold(text);
    this.pattern.lastIndex = 0;
    for (let match = this.pattern.exec(folded); match; match = this.pattern.exec(folded)) {
      const start = match.index;
      const end = start + match[0].length;
      // "5" is not a whole word of "5.99" or "1,5".
      const inNumber =
        /\d[.,]\d/.test(folded.slice(end - 1, end + 2)) ||
        /\d[.,]\d/.test(folded.slice(Math.max(0, start - 2), start + 1));
      const inWord =
        (joins(folded[start]) && joins(folded[start - 1])) || (joins(folded[end - 1]) && joins(folded[end]));
      if (
        !inNumber &&
        !inWord &&
        !this.isInLongerName(folded.slice(Math.max(0, start - 3), start), folded.slice(end, end + 3))
      )
        return true;
      this.pattern.lastIndex = start + 1;
    }
    return false;
  }
}

/** The invisible mark after the ellipsis tells the server that a secret may have been cut in two. @param {string} text @param {number} limit */
export const clip = (text, limit) =>
  text.length > limit ? `${text.slice(0, limit - 1).toWellFormed()}\u2026\u2060` : text;
