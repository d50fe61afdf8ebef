// What `within` names: the places that show its words, and the owner of each.

import { isEditingHost, isInert, roleOf } from '../dom/roles.js';
import { perScan, queryAll } from '../dom/scan.js';
import { placesShowing } from '../dom/search.js';
import { attr, closest, holds, parentOf, perCall } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { fold, Phrase } from '../dom/words.js';
import { CELLS, RECORDS } from '../outline/kinds.js';
import { isCommonLink } from '../outline/likeness.js';
import { givenTitle, recordAround } from '../outline/outline.js';
import { regionAround } from '../outline/owners.js';
import { isSamePiece, pieceAt } from '../outline/rivals.js';
import { areLevel, isLettered, linesAmong, lookAlike, openingPiecesOf, piecesNear } from '../outline/sight.js';
import { isSensitive, typedText } from './privacy.js';

/** Of more places than this, none is measured unless it shows the words alone. */
const MOST_COMPARED = 100;

/** In an editable table a row's name is what its field holds, and twin editors differ only in that. @param {Phrase} phrase @returns {Region[]} */
function regionsHolding(phrase) {
  const fields = queryAll('input:not([type=hidden],[type=checkbox],[type=radio]),textarea,[contenteditable]').filter(
    (el) =>
      el instanceof HTMLInputElement
        ? fold(el.value) === phrase.folded
        : (el instanceof HTMLTextAreaElement || isEditingHost(el)) && phrase.isIn(typedText(el)),
  );
  return fields
    .filter((el) => !isSensitive(el) && isVisible(el))
    .map((el) => ({ nodes: recordAround(el)?.nodes ?? [el], titled: false }));
}

const labelledBoxes = perScan(() =>
  queryAll('[aria-label]:not(a,button,input),[aria-labelledby]:not(a,button,input),iframe'),
);

/** Where the page shows a phrase, or gives it as a box's or a picture's name. @param {Phrase} phrase @returns {{ node: Node, whole: boolean, titles?: boolean }[]} */
function placesNaming(phrase) {
  /** @type {ReturnType<typeof placesNaming>} */
  const found = placesShowing(phrase);
  for (const el of labelledBoxes()) {
    const title = roleOf(el) && roleOf(el) !== 'listbox' ? '' : givenTitle(el);
    if (title && phrase.isIn(title) && isVisible(el))
      found.push({ node: el, whole: fold(title) === phrase.folded, titles: true });
  }
  for (const image of found.length ? [] : queryAll('img[alt]'))
    if (fold(attr(image, 'alt')) === phrase.folded && isVisible(image)) found.push({ node: image, whole: true });
  return found;
}

/** @template {{ whole?: boolean }} T @param {T[]} places */
const wholeIfAny = (places) => (places.some(({ whole }) => whole) ? places.filter(({ whole }) => whole) : places);

/** How far into their record or line the words are, and whether they go on from other words. @param {Region} region @param {Piece} words @param {Phrase} phrase */
function standingIn({ record, heading }, words, phrase) {
  const block = record?.nodes ?? [closest(words.node, 'p,div,dd,td,li,pre,body') ?? words.el];
  const pieces = record
    ? block.flatMap(openingPiecesOf)
    : piecesNear(words.el.contains(block[0]) ? words.el : /** @type {Element} */ (block[0]), words.node);
  const lines = linesAmong(pieces.filter((piece) => isLettered(piece) || isSamePiece(piece, words)));
  const line = lines.find((texts) => texts.some((piece) => isSamePiece(piece, words))) ?? [words];
  const texts = (record ? lines.flat() : line).filter(
    (piece) => !piece.link || isSamePiece(piece, words) || !isCommonLink(piece.link),
  );
  const at = Math.max(
    0,
    texts.findIndex((piece) => isSamePiece(piece, words)),
  );
  const before = texts[at - 1];
  const letters = Math.max(0, fold(words.text).indexOf(phrase.words[0]));
  const gap = before && Math.max(before.box.left - words.box.right, words.box.left - before.box.right);
  const followsOn =
    before &&
    areLevel(before.box, words.box) &&
    gap < words.box.height * 0.7 &&
    closest(before.node, CELLS) === closest(words.node, CELLS);
  const cell = record?.el && closest(words.node, CELLS);
  const column = cell && parentOf(cell) === record?.el ? [...(parentOf(cell)?.children ?? [])].indexOf(cell) : -1;
  return {
    lead: texts[0] ?? words,
    depth: heading ? 0 : (at && column >= 0 ? column + 1 : at) + letters / 1000,
    isMention: !heading && (Boolean(followsOn) || /\p{L}/u.test(fold(words.text).slice(0, letters))),
  };
}

/**
 * Words that lead a record beat a mention in another. Where they stand further into a record of the same list than
 * they do in another, `yieldsTo` has that other: they may name it only if it has the control too.
 * @param {Region[]} regions @param {Phrase} phrase
 */
function ranked(regions, phrase) {
  const placed = regions.map((region) => ({ region, ...(region.words && standingIn(region, region.words, phrase)) }));
  /** @param {(typeof placed)[0]} a @param {(typeof placed)[0]} b */
  const isAhead = (a, b) => {
    if (!a.lead || !b.lead || isInert(a.lead.el) !== isInert(b.lead.el)) return false;
    const isClear = b.isMention && !a.isMention;
    if (!isClear && (a.depth ?? 0) >= (b.depth ?? 0)) return false;
    const [one, other] = [a.region.record, b.region.record];
    if (one && one === other) return isClear;
    const areSiblings = one && other && parentOf(one.nodes[0]) === parentOf(other.nodes[0]);
    const isListed = (/** @type {Part | undefined} */ record) => record?.el?.matches(RECORDS);
    return (
      areSiblings || (!isListed(one) && !isListed(other) && (lookAlike(a.lead, b.lead) || (b.isMention && !other)))
    );
  };
  const left = placed.filter((b) => !(b.isMention && placed.some((a) => !a.isMention && isAhead(a, b))));
  const kept = wholeIfAny(left.map(({ region }) => region));
  for (const b of left.filter(({ region }) => kept.includes(region))) {
    b.region.yieldsTo = left
      .filter((a) => isAhead(a, b) && (a.region.whole || !a.isMention || b.isMention))
      .map((a) => a.region);
    for (const region of b.region.yieldsTo) if (!kept.includes(region)) kept.push(region);
  }
  return kept;
}

const regionsOfControls = perCall((/** @type {string} */ within) => {
  const phrase = new Phrase(within, 'row');
  const all = placesNaming(phrase);
  if (!all.length) return regionsHolding(phrase);
  const places = all.length > MOST_COMPARED ? wholeIfAny(all) : all;
  /** @type {Region[]} */
  const regions = places.map(({ node, whole, titles }) =>
    titles
      ? { nodes: [node], titled: true, whole }
      : { ...regionAround(node, true), whole, words: pieceAt(node, phrase) },
  );
  return regions.length > 1 && regions.length <= MOST_COMPARED ? ranked(regions, phrase) : regions;
});

/** The regions that `within` names. @param {string} within @param {boolean} forControls @returns {Region[]} */
export const regionsNamed = (within, forControls) =>
  forControls
    ? regionsOfControls(within)
    : wholeIfAny(placesNaming(new Phrase(within, 'row'))).map(({ node, titles }) =>
        titles ? { nodes: [node], titled: true } : regionAround(node, false),
      );

/** @param {Region[]} regions @param {Element} el */
export const inRegions = (regions, el) => regions.some((region) => region.nodes.some((node) => holds(node, el)));
