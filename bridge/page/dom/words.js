// Comparing text the way a reader does.

const UNSEEN =
  /[\u00ad\u200b\u200e\u200f\u061c\u202a-\u202e\u2060\u2066-\u2069\ufeff\ue000-\uf8ff]|[\udb80-\udbff][\udc00-\udfff]/g;
const HYPHENATED = /^[-_\u2010\u30fb\u200c][\p{L}\p{N}]/u;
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

/** @typedef {[left: RegExp, right: RegExp]} Joint how one name may go on across an end of a phrase */

/** These hold for a proof too, as in bridge/phrase.go. @type {Joint[]} */
const AFTER_ANY = [
  [/[\p{L}\p{N}][-._@]\S*[\p{L}\p{N}\p{M}]$/u, HYPHENATED], // web-1|-old
  [/\w\.\w+$/, /^\.\w/], // x.org|.uk
];

/** @type {Joint[]} */
const AFTER_ROW = [
  ...AFTER_ANY,
  [/[\p{L}\p{N}\p{M}]$/u, HYPHENATED], // Lee|-Smith
  [/\p{L}$/u, /^(\+\+|\u2013\p{L})/u], // Notepad|++
  [/(^| )[a-z]$/, /^[+#](?!\d)/], // C|#
  [/[/\\]\S*\w$/, /^[/\\]\w/], // src/app|/old
  [/(^|[ #])\d+$/, /^[/:]\d/], // 17|/2
];

/** @type {Joint[]} */
const BEFORE_ROW = [
  [/[\p{L}\p{N}][-._+@]$/u, /^\S*[\p{L}\p{N}][-._@][\p{L}\p{N}]/u], // mary.|ann.lee
  [/[\p{L}\p{M}][-_'\u2010\u2013\u30fb\u200c]$/u, /^\p{L}/u], // O'|Lee
  [/\w[/\\]$/, /^\S*\w[/\\]\w/], // old/|src/app
  [/\d[/:]$|(^| )[-\u2212]$/, /^\d/], // 12:|30, -|50
];

/** @param {Joint[]} joints @param {string} left @param {string} right */
const areJoined = (joints, left, right) => joints.some((joint) => joint[1].test(right) && joint[0].test(left));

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
    if (this.naming === 'proof') return areJoined(AFTER_ANY, this.folded, after);
    return (
      areJoined(AFTER_ROW, this.folded, after) ||
      areJoined(BEFORE_ROW, before, this.folded) ||
      runsOn(before, this.folded) ||
      runsOn(this.folded, after)
    );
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
