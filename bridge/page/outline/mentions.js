// Of several places that show the same words, those that lead a record beat a mention in another.

import { isInert } from '../dom/roles.js';
import { climb, closest, holds, is, parentOf } from '../dom/tree.js';
import { fold } from '../dom/words.js';
import { CELLS, LISTS, RECORDS } from './kinds.js';
import { isCommonLink, templateOf } from './likeness.js';
import {
  areLevel,
  flowOf,
  isLettered,
  isSamePiece,
  linesAmong,
  lookAlike,
  openingPiecesOf,
  piecesNear,
} from './sight.js';

/** Words that are less than this share of their height from those before them go on from those. */
const WORD_SPACE = 0.7;

/**
 * Where words stand in their record or line.
 * @typedef {object} Standing
 * @property {Region} region
 * @property {Piece} words
 * @property {Piece} lead the first text there
 * @property {number} depth how many texts or cells come before them, and then letters in their own text
 * @property {boolean} isMention they go on from other words
 */

/** @template {{ whole?: boolean }} T @param {T[]} places */
export const wholeIfAny = (places) =>
  places.some(({ whole }) => whole) ? places.filter(({ whole }) => whole) : places;

/** @param {Piece | undefined} before @param {Piece} words */
function goesOnFrom(before, words) {
  if (!before || !areLevel(before.box, words.box) || flowOf(before) !== flowOf(words)) return false;
  return Math.max(before.box.left - words.box.right, words.box.left - before.box.right) < words.box.height * WORD_SPACE;
}

/** @param {Region} region @param {Piece} words @param {string} first the first of the words @returns {Standing} */
function standingOf(region, words, first) {
  const { record, heading } = region;
  const isOwn = (/** @type {Piece} */ piece) => isSamePiece(piece, words);
  const pieces = record ? record.nodes.flatMap(openingPiecesOf) : piecesNear(flowOf(words) ?? words.el, words.node);
  const lines = linesAmong(
    pieces.filter((piece) => isOwn(piece) || (isLettered(piece) && !(piece.link && isCommonLink(piece.link)))),
  );
  const texts = record ? lines.flat() : (lines.find((line) => line.some(isOwn)) ?? []);
  const at = Math.max(0, texts.findIndex(isOwn));
  const before = fold(words.text).slice(0, Math.max(0, fold(words.text).indexOf(first)));
  const cell = closest(words.node, CELLS);
  const column = cell && record?.el && parentOf(cell) === record.el ? [...record.el.children].indexOf(cell) + 1 : 0;
  return {
    region,
    words,
    lead: texts[0] ?? words,
    depth: heading ? 0 : ((at && column) || at) + before.length / 1000,
    isMention: !heading && (goesOnFrom(texts[at - 1], words) || /\p{L}/u.test(before)),
  };
}

/** The list that the markup puts a region's record in. A tree is one list. @param {Standing} standing */
function listOf({ region: { record } }) {
  if (!record?.el || !is(record.el, RECORDS)) return null;
  const top = climb(record.el, (el) => is(el, RECORDS) && !closest(parentOf(el), 'li,[role=treeitem]')) ?? record.el;
  return closest(parentOf(top), LISTS) ?? parentOf(top);
}

/** A list may be drawn in several parts, as one for each group. @param {Element | null} one @param {Element | null} other */
const areOneList = (one, other) =>
  one !== null && other !== null && parentOf(one) === parentOf(other) && templateOf(one) === templateOf(other);

/** Whether two places are in one list, and the first has the better claim to be what the words name. @param {Standing} a @param {Standing} b */
function isAhead(a, b) {
  const isClear = b.isMention && !a.isMention;
  if ((!isClear && a.depth >= b.depth) || isInert(a.words.el) !== isInert(b.words.el)) return false;
  const [one, other] = [a.region.record, b.region.record];
  if (one && one === other) return isClear;
  if (one && other && parentOf(one.nodes[0]) === parentOf(other.nodes[0])) return true;
  if (isClear && areOneList(listOf(a) ?? closest(a.words.node, LISTS), listOf(b))) return true;
  // A menu or a crumb has the words too, and is no rival to a row.
  /** @param {Standing} listed @param {Standing} rival */
  const isApart = (listed, rival) =>
    listOf(listed) !== null && !holds(listOf(listed) ?? rival.words.el, rival.words.node);
  if (isApart(a, b) || isApart(b, a)) return false;
  return lookAlike(a.lead, b.lead) || (b.isMention && (!other || a.region.whole === true || !listOf(b)));
}

/**
 * The regions that are not mere mentions. One that has the words further in than another of its list `yieldsTo` that:
 * they name it only if the other has the control too.
 * @param {Region[]} regions @param {import('../dom/words.js').Phrase} phrase
 */
export function ranked(regions, phrase) {
  const standings = regions.flatMap((region) =>
    region.words ? standingOf(region, region.words, phrase.words[0]) : [],
  );
  const left = standings.filter((b) => !b.isMention || !standings.some((a) => !a.isMention && isAhead(a, b)));
  const kept = new Set(wholeIfAny([...regions.filter(({ words }) => !words), ...left.map(({ region }) => region)]));
  for (const b of left.filter(({ region }) => kept.has(region))) {
    b.region.yieldsTo = left
      .filter((a) => isAhead(a, b) && (a.region.whole || !a.isMention || b.isMention))
      .map((a) => a.region);
    for (const region of b.region.yieldsTo) kept.add(region);
  }
  return [...kept];
}
