// Which side of their fields a set of labels is on. Fields that could take the same text decide together.

import { isCheckable } from '../dom/roles.js';
import { closest } from '../dom/tree.js';
import { HEADINGS } from '../outline/kinds.js';
import { flowOf, isLarger, lookAlike } from '../outline/sight.js';

/** @typedef {'inside' | 'before' | 'above' | 'after' | 'below'} Side */

/**
 * A text that may be a label.
 * @typedef {object} Label
 * @property {Piece} piece its first
 * @property {string} text
 * @property {Box} box its ink
 * @property {Box} cell the box that it has to itself
 * @property {Element} home the smallest element that has both it and a field
 * @property {Element} [tied] the field that the markup gives it to
 * @property {boolean} isLink
 */

/**
 * A field, and the text on each of its sides.
 * @typedef {object} Blank
 * @property {Element} el
 * @property {Piece} piece
 * @property {Box} box
 * @property {Box} frame
 * @property {Element} home
 * @property {boolean} isNamed it can do without
 * @property {Map<Side, { label: Label, gap: number }>} offers
 */

/** @typedef {{ blank: Blank, label: Label, gap: number }} Couple */
/** @typedef {{ side: Side, couples: Couple[] }} Reading */

/** The customary side comes first. @type {Record<'field' | 'box', Side[]>} */
const CUSTOM = {
  field: ['inside', 'before', 'above', 'after', 'below'],
  box: ['after', 'before', 'above', 'below'],
};
/** Gaps that differ by fewer pixels than this are seen as equal. */
const NOTICEABLE = 7;

/** The fields that share texts, directly or through others. @param {Blank[]} blanks */
function chainsOf(blanks) {
  const takers = Map.groupBy(
    blanks.flatMap((blank) => [...blank.offers.values()].map(({ label }) => ({ blank, label }))),
    ({ label }) => label,
  );
  const left = new Set(blanks);
  const chains = [];
  for (const first of left) {
    const chain = new Set([first]);
    for (const { offers } of chain)
      for (const { label } of offers.values()) for (const { blank } of takers.get(label) ?? []) chain.add(blank);
    for (const blank of chain) left.delete(blank);
    chains.push(blanks.filter((blank) => chain.has(blank)));
  }
  return chains;
}

/** Each field with its text on one side. A text over several goes to the first. @param {Blank[]} blanks @param {Side} side @returns {Reading} */
function readingOf(blanks, side) {
  /** @type {Map<Label, Couple>} */
  const couples = new Map();
  for (const blank of blanks) {
    const offer = blank.offers.get(side);
    if (offer && offer.gap < (couples.get(offer.label)?.gap ?? Infinity) - NOTICEABLE)
      couples.set(offer.label, { blank, ...offer });
  }
  return { side, couples: [...couples.values()] };
}

/** What sets a note or a question apart from a label. @param {Label} label */
const shapeOf = ({ text }) =>
  `${/^\p{Ll}/u.test(text)}${/^[([]/.test(text)}${/[.?!]$/.test(text)}${/[:\uff1a]$/.test(text)}`;

/** @param {Label} a @param {Label} b */
const areAlike = (a, b) =>
  shapeOf(a) === shapeOf(b) &&
  (a.isLink || b.isLink || (lookAlike(a.piece, b.piece) && a.piece.el.localName === b.piece.el.localName));

/** @param {Label} label */
export const isRemark = ({ text }) => /^[([]|\.$/.test(text);

/** @param {Label} label */
const isNote = ({ text, piece }) => /^[([\p{Ll}]|\.$/u.test(text) && !closest(piece.node, 'label');

/** @param {Reading} reading */
const isUniform = ({ couples }) => couples.every(({ label }) => areAlike(label, couples[0].label));

/** @param {Reading} reading */
const countOf = ({ couples }) => couples.filter(({ blank }) => !blank.isNamed).length;

/** @param {Side} side */
const isSideways = (side) => side === 'before' || side === 'after';

/** @param {number} difference */
const noticed = (difference) => (Math.abs(difference) < NOTICEABLE ? 0 : Math.sign(difference));

/** For a text that could name either of two fields, above 0 if it keeps to the first. @param {Couple} one @param {Couple} other @param {Side} side */
function leaning(one, other, side) {
  const lean = noticed(other.gap - one.gap);
  // A label in a column of fixed width ends far from its field, though its cell does not.
  const { cell, box } = one.label;
  return isSideways(side) && cell.width - box.width > Math.abs(other.gap - one.gap) - NOTICEABLE ? lean / 4 : lean;
}

/**
 * Above 0 if what is seen speaks for the customary reading, below 0 if for the other. It is undefined if nothing does.
 * @param {Reading} usual @param {Reading} other @param {Blank[]} rest the box's other fields
 */
function weigh(usual, other, rest) {
  const disputed = usual.couples.flatMap((one) => {
    const rival = other.couples.find(({ label }) => label === one.label);
    if (!rival) return [];
    // A text on a field's own line is seldom that of a field on another.
    return isSideways(usual.side) === isSideways(other.side)
      ? [leaning(one, rival, usual.side)]
      : [
          (isSideways(usual.side) ? 1 : -1) *
            (flowOf(one.label.piece) === flowOf((isSideways(usual.side) ? one : rival).blank.piece) ? 1 : 0),
        ];
  });
  /** @param {(reading: Reading) => number | boolean} measure */
  const by = (measure) => Math.sign(+measure(usual) - +measure(other));
  const [[one], [another]] = [usual.couples, other.couples];
  const isLesser = (/** @type {Couple} */ a, /** @type {Couple} */ b) =>
    closest(a.label.piece.node, HEADINGS)
      ? true
      : !closest(b.label.piece.node, HEADINGS) && isLarger(b.label.piece, a.label.piece);
  const signs = [
    by(countOf),
    2 *
      by(
        ({ side, couples }) =>
          (side === 'before' || side === 'above') &&
          couples.every(({ label }) => /[:\uff1a]$/.test(label.text)) &&
          !(
            side === 'before' &&
            isCheckable(couples[0].blank.el) &&
            couples.length < 2 &&
            usual.side === 'after' &&
            !isNote(one.label)
          ),
      ),
    (disputed.length || isRemark(one.label) ? 1.5 : 1) *
      by(({ couples }) => -couples.filter(({ label }) => isNote(label)).length / couples.length),
    by(({ side }) => rest.filter(({ offers }) => offers.has(side)).length),
    disputed.length
      ? 1.5 * (disputed.reduce((sum, lean) => sum + lean, 0) / disputed.length)
      : (noticed(another.gap - one.gap) +
          (isLesser(another, one) ? 2 : isLesser(one, another) && !closest(one.label.piece.node, HEADINGS) ? -3 : 0)) /
        2,
    usual.couples.length > 1 && other.couples.length > 1 ? by(isUniform) : 0,
  ];
  const sum = signs.reduce((total, sign) => total + sign, 0);
  // Where no text is in dispute, the worst mistake is to take a note for the label.
  if (!disputed.length) return sum <= -1 ? sum : 1;
  return signs.some(Boolean) ? (Math.abs(sum) < 0.5 || (sum < 0 && sum > -1) ? 0 : sum) : 1;
}

/** @param {Blank[]} chain @param {Blank[]} rest @returns {{ couples: Couple[], isTie: boolean }} */
function bestReading(chain, rest) {
  const sides = CUSTOM[isCheckable(chain[0].el) ? 'box' : 'field'];
  const [first, ...others] = sides.map((side) => readingOf(chain, side)).filter(({ couples }) => couples.length);
  let [best, tied] = [first, /** @type {Couple[]} */ ([])];
  for (const other of first?.side === 'inside' ? [] : others) {
    const weight = weigh(best, other, rest);
    if (weight < 0) [best, tied] = [other, []];
    else if (!weight) tied = other.couples;
  }
  return { couples: [...(best?.couples ?? []), ...tied], isTie: tied.length > 0 };
}

/** The label of each field that has one. @param {Blank[]} blanks @returns {Map<Element, Label>} */
export function chooseLabels(blanks) {
  /** @type {Map<Element, Label>} */
  const chosen = new Map();
  const seen = blanks.map((blank) => ({ ...blank, offers: new Map(blank.offers) }));
  const chains = chainsOf(blanks);
  for (const chain of chains) {
    const isBox = isCheckable(chain[0].el);
    const rest = seen.filter(({ el }) => isCheckable(el) === isBox && !chain.some((blank) => blank.el === el));
    const { couples, isTie } = bestReading(chain, rest);
    if (!isTie) for (const { blank, label } of couples) chosen.set(blank.el, label);
    for (const { blank, label } of isTie ? [] : couples) {
      const offers = seen.find(({ el }) => el === blank.el)?.offers ?? new Map();
      for (const [side, offer] of offers) if (offer.label !== label) offers.delete(side);
    }
    const left = chain.filter((blank) => !couples.some((couple) => couple.blank === blank));
    for (const { offers } of left)
      for (const [side, { label }] of offers) if (couples.some((couple) => couple.label === label)) offers.delete(side);
    if (couples.length) chains.push(...chainsOf(left));
  }
  return chosen;
}
