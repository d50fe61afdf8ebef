// The page as it is seen: texts and controls, each with its place and its look, whatever their markup.

import { startOf } from '../dom/reach.js';
import { roleOf } from '../dom/roles.js';
import { boxOf, boxOfNode, childrenOf, climb, is, isElement, isText, parentOf, perCall, styleOf } from '../dom/tree.js';
import { conceals } from '../dom/visible.js';
import { hasWords, tidy } from '../dom/words.js';

/** A box with more elements than this is never measured whole. */
const MOST_ELEMENTS = 400;
/** So many options do not count, for a list of countries or time zones is drawn as one field. */
const MOST_OPTIONS = 2000;
/** How many siblings on each side of a node are then measured instead. */
const NEAR = 12;
const UNSEEN = 'script,style,template,noscript,title,desc,option,[role=tooltip]';
/** Wide spaces part two texts as a box would, and so does a line break that is kept. */
const PHRASES = /\S+(?:(?:[ \t\r\n]+|\u00a0)\S+)*/g;
const PHRASES_ON_LINES = /\S+(?:[ \u00a0]\S+)*/g;

export const isSmall = perCall((/** @type {Element} */ el) => {
  if (!el.firstElementChild) return true;
  const all = el.getElementsByTagName('*');
  if (!all[MOST_ELEMENTS]) return true;
  return !all[MOST_ELEMENTS + MOST_OPTIONS] && !all[MOST_ELEMENTS + el.getElementsByTagName('option').length];
});

/** @param {Text} node @returns {Piece[]} */
function phrasesIn(node) {
  const el = hasWords(node.data) ? parentOf(node) : null;
  if (!el || styleOf(el).visibility !== 'visible') return [];
  const range = new Range();
  const phrases = node.data.matchAll(styleOf(el).whiteSpaceCollapse === 'collapse' ? PHRASES : PHRASES_ON_LINES);
  return [...phrases].flatMap(({ 0: phrase, index }) => {
    range.setStart(node, index);
    range.setEnd(node, index + phrase.length);
    const { left, top, right, bottom, width, height } = range.getBoundingClientRect();
    const box = { left, top, right, bottom, width, height };
    return width > 1 && hasWords(phrase) ? [{ node, el, text: tidy(phrase), box }] : [];
  });
}

/** What is drawn in a node, in the order of the markup. A link counts as its words. @type {(node: Node) => Piece[]} */
export const piecesOf = perCall((node) => {
  if (!isElement(node)) return isText(node) ? phrasesIn(node) : [];
  if (is(node, UNSEEN) || styleOf(node).display === 'none') return [];
  const role = roleOf(node);
  if (role && role !== 'link') return [{ node, el: node, text: '', box: boxOf(node) }];
  if (conceals(node) || styleOf(node).opacity === '0') return [];
  const inner = childrenOf(node).flatMap(piecesOf);
  if (!role) return inner;
  return inner.length
    ? inner.map((piece) => ({ ...piece, link: node }))
    : [{ node, el: node, text: '', box: boxOf(node) }];
});

/** The first pieces of a node that may be too large to measure. @param {Node} node @returns {Piece[]} */
export function openingPiecesOf(node) {
  if (!isElement(node) || isSmall(node)) return piecesOf(node);
  return childrenOf(node).slice(0, NEAR).flatMap(openingPiecesOf).slice(0, MOST_ELEMENTS);
}

/** The pieces in a box or, if that is large, those near a node in it. @param {Element} box @param {Node} node @returns {Piece[]} */
export function piecesNear(box, node) {
  if (isSmall(box)) return childrenOf(box).flatMap(piecesOf);
  /** @param {Node | null} sibling */
  const ifSmall = (sibling) => (sibling && (!isElement(sibling) || isSmall(sibling)) ? piecesOf(sibling) : []);
  let pieces = ifSmall(node);
  for (let branch = /** @type {Node | null} */ (node); branch && branch !== box; branch = parentOf(branch)) {
    let [before, after] = [branch.previousSibling, branch.nextSibling];
    for (let steps = 0; steps < NEAR; steps++) {
      pieces = [...ifSmall(before), ...pieces, ...ifSmall(after)];
      [before, after] = [before?.previousSibling ?? null, after?.nextSibling ?? null];
    }
  }
  return pieces;
}

/** A price or a count names nothing. @param {Piece} piece */
export const isLettered = ({ text }) => /\p{L}/u.test(text);

/** @param {Piece} piece */
export const isAction = ({ text, link }) => !text || link !== undefined;

/** Whether most of the lower of two boxes lies along the other. @param {Box} a @param {Box} b */
export const areLevel = (a, b) =>
  2 * (Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)) > Math.min(a.height, b.height);

/** The same for one box over another. @param {Box} a @param {Box} b */
export const areStacked = (a, b) =>
  2 * (Math.min(a.right, b.right) - Math.max(a.left, b.left)) > Math.min(a.width, b.width);

/** @param {Box} a @param {Box} b */
export const isAbove = (a, b) => !areLevel(a, b) && a.top < b.top;

/** @param {Box[]} boxes @returns {Box} */
export function unionOf(boxes) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    [left, top] = [Math.min(left, box.left), Math.min(top, box.top)];
    [right, bottom] = [Math.max(right, box.right), Math.max(bottom, box.bottom)];
  }
  return { left, top, right, bottom, width: right - left, height: bottom - top };
}

/** The box of a node, or of its content if it has none. @type {(node: Node) => Box} */
export const extentOf = perCall((node) => {
  const box = boxOfNode(node);
  if (box.width || box.height || !isElement(node) || styleOf(node).display !== 'contents') return box;
  const boxes = childrenOf(node).map(extentOf);
  return boxes.some(({ height }) => height) ? unionOf(boxes.filter(({ height }) => height)) : box;
});

/** The box in whose running text a piece is. Its words are read in the order of the markup, whichever way each is written. @param {Piece} piece */
export const flowOf = ({ el }) => blockOf(el);

const blockOf = perCall((/** @type {Element} */ el) =>
  climb(el, (box) => !/^(inline$|inline-block|contents)/.test(styleOf(box).display)),
);

/** @param {Piece[]} line */
function inReadingOrder(line) {
  if (line.length < 2) return line;
  /** @param {Piece[]} flow */
  const start = (flow) => startOf(unionOf(flow.map(({ box }) => box)), line[0].el);
  /** @param {Piece} a @param {Piece} b */
  const byMarkup = (a, b) =>
    a.node === b.node ? 0 : a.node.compareDocumentPosition(b.node) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
  return [...Map.groupBy(line, flowOf).values()]
    .sort((a, b) => start(a) - start(b))
    .flatMap((flow) => flow.sort(byMarkup));
}

/** The lines that pieces stand on, from the top, each in the order of reading. @param {Piece[]} pieces */
export function linesAmong(pieces) {
  /** @type {Piece[][]} */
  const lines = [];
  for (const piece of pieces.filter(({ box }) => box.height).sort((a, b) => a.box.top - b.box.top)) {
    const line = lines.at(-1);
    if (line?.some(({ box }) => areLevel(box, piece.box))) line.push(piece);
    else lines.push([piece]);
  }
  return lines.map(inReadingOrder);
}

const typeOf = perCall((/** @type {Element} */ el) => {
  const { fontSize, fontWeight, fontStyle, color } = styleOf(el);
  return { size: Number.parseFloat(fontSize), isBold: +fontWeight > 450, rest: fontStyle + color };
});

/** @param {Piece} a @param {Piece} b */
export function lookAlike(a, b) {
  const [one, other] = [typeOf(a.el), typeOf(b.el)];
  return one.size === other.size && one.isBold === other.isBold && one.rest === other.rest;
}

/** @param {Piece} a @param {Piece} b */
export const isLarger = (a, b) => typeOf(a.el).size > typeOf(b.el).size + 0.5;

/** @param {Piece} piece */
export const isBold = ({ el }) => typeOf(el).isBold;

/** Larger, or as large and bolder. @param {Piece} a @param {Piece} b */
export const standsOut = (a, b) => isLarger(a, b) || (!isLarger(b, a) && typeOf(a.el).isBold && !typeOf(b.el).isBold);

/** The piece that shows the words; for a picture or a caption on a control, one that stands for it. @param {Node} node @param {import('../dom/words.js').Phrase} phrase @returns {Piece} */
export function pieceAt(node, phrase) {
  const pieces = openingPiecesOf(node).filter(({ text }) => text);
  const el = isElement(node) ? node : (parentOf(node) ?? document.body);
  return (
    pieces.find(({ text }) => phrase.isIn(text)) ?? pieces[0] ?? { node, el, text: phrase.folded, box: boxOfNode(node) }
  );
}

/** @param {Piece} a @param {Piece} b */
export const isSamePiece = (a, b) => a.node === b.node && a.text === b.text;
