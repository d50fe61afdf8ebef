// Whether words speak for a control in their region. There is one rule: each owner of the control that the words are
// not in (its line, band, box, record or section) has words of its own, and those win unless ours are seen to head them.

import { isBoxed } from '../dom/paint.js';
import { DIALOGS, isInput, ROWS } from '../dom/roles.js';
import { boxOf, climb, closest, holds, is, isElement, parentOf, rawText } from '../dom/tree.js';
import { nameKey } from '../dom/words.js';
import { bandOf, hasTextColumns, shareBand } from './bands.js';
import { titlesOver } from './grid.js';
import { CELLS, echoes, HEADINGS, MESSAGES, RECORDS } from './kinds.js';
import { captionsIn, isCommonLink, openingOf as markupOf, nearSiblingsOf, peersOf, templateOf } from './likeness.js';
import { partAt, partsAround } from './outline.js';
import { branchOf } from './owners.js';
import { standsAlone } from './runs.js';
import { levelOf } from './sections.js';
import {
  areLevel,
  areStacked,
  extentOf,
  flowOf,
  isAbove,
  isBold,
  isLarger,
  isLettered,
  isSamePiece,
  linesAmong,
  lookAlike,
  openingPiecesOf,
  piecesNear,
  standsOut,
} from './sight.js';

/** How many of an owner's texts are compared. */
const OPENING = 4;
/** How many wrappers a button may have within its line. */
const DEEPEST = 4;
/** What is taller than this, in pixels, is another column of the page. */
const TALLEST = 120;
/** A blank cell that is wider than this, in pixels, may part two records. */
const NARROWEST_GUTTER = 24;

/**
 * The words of one of a control's owners. Those `between` only stand on the way to it.
 * @typedef {{ kind: 'line' | 'between' | 'band' | 'box' | 'block' | 'record', texts: Piece[], el?: Element }} Rival
 */

/**
 * Words and a control, in the smallest box that has both.
 * @typedef {object} Scene
 * @property {Element} control
 * @property {Box} place where the control is drawn
 * @property {Element} scope
 * @property {Piece} words
 * @property {Piece[]} line the texts on the words' line, from its start
 * @property {Piece[]} texts the others in the scope that could name a control
 */

/** Whether a text could say what a control is for: it is no other control's, and no message. @param {Piece} piece @param {Element} control */
const couldName = (piece, control) =>
  isLettered(piece) &&
  !holds(control, piece.node) &&
  !closest(piece.node, `label,${MESSAGES}`) &&
  !(piece.link && (rawText(piece.link) === rawText(control) || isCommonLink(piece.link)));

/** @param {Element} control */
const placeOf = (control) => boxOf(climb(control, (el) => boxOf(el).height > 1) ?? control);

/** The texts on a control's own line, in the nearest box that has any. @param {Element} control */
export function textsOnLineOf(control) {
  const place = placeOf(control);
  let box = parentOf(control);
  for (let up = 0; box && up < DEEPEST; box = parentOf(box), up++) {
    const scope = box;
    const texts = piecesNear(scope, control).filter(
      (piece) =>
        areLevel(piece.box, place) &&
        couldName(piece, control) &&
        extentOf(branchOf(piece.node, scope)).height <= TALLEST,
    );
    if (texts.length) return linesAmong(texts).flat();
  }
  return [];
}

/** @param {Piece} words @param {Element} control @param {Element} scope @returns {Scene} */
function sceneOf(words, control, scope) {
  const near = [...new Set([...piecesNear(scope, words.node), ...piecesNear(scope, control)])];
  const others = near.filter((piece) => !isSamePiece(piece, words) && couldName(piece, control));
  const branch = branchOf(words.node, scope);
  // What is level with a card or a column is not on one of its lines.
  const isApart =
    isElement(branch) &&
    (isBoxed(branch) || hasTextColumns(scope) || extentOf(branch).height > 2 * words.box.height + 8);
  const mates = others.filter(({ node, box }) => areLevel(box, words.box) && (!isApart || holds(branch, node)));
  const line = linesAmong([words, ...mates]).flat();
  return {
    control,
    place: placeOf(control),
    scope,
    words,
    line: line.length ? line : [words],
    texts: others.filter((piece) => !mates.includes(piece)),
  };
}

/** The control's owners below the scope, by markup and by paint. @param {Scene} scene @returns {Generator<Rival>} */
function* enclosingRivals({ control, place, scope, words }) {
  /** @param {Node[]} nodes */
  const openingOf = (nodes) =>
    nodes
      .flatMap(openingPiecesOf)
      .filter((piece) => couldName(piece, control))
      .slice(0, OPENING);
  const [own, other] = [branchOf(control, scope), branchOf(words.node, scope)];
  const band = bandOf(own, scope);
  // A heading's section ends where a rule or the next line says, wherever the markup goes on.
  const isSeenWith = band?.includes(other) || areLevel(words.box, place);
  for (const { kind, el, nodes, heading } of partsAround(control)) {
    if (el === scope || !holds(scope, el ?? heading ?? nodes[0])) break;
    if (heading && (!isSeenWith || holds(own, heading)) && !nodes.some((node) => holds(node, words.node)))
      yield { kind: 'box', texts: openingOf([heading]) };
    if (kind === 'record' && !nodes.some((node) => holds(node, words.node)))
      yield { kind, texts: openingOf(nodes), el };
  }
  for (let el = parentOf(control); el && el !== scope; el = parentOf(el))
    if (isBoxed(el) && !is(el, CELLS)) yield { kind: 'box', texts: openingOf([el]) };
  if (band && !band.includes(other))
    yield { kind: 'band', texts: openingOf(band.filter((node) => node === own || !standsAlone(node))) };
  if (areTwoBlocks(own, other) || areTwoColumns(own, other, control))
    yield { kind: 'block', texts: openingOf([own]).slice(0, areLevel(extentOf(own), extentOf(other)) ? OPENING : 1) };
}

/** Whether two nodes of several lines each stand side by side, or open alike. @param {Node} own @param {Node} other */
function areTwoBlocks(own, other) {
  const [one, another] = [own, other].map((node) => openingPiecesOf(node));
  if ([one, another].some((pieces) => linesAmong(pieces).length < 2)) return false;
  const [lead, otherLead] = [one, another].map((pieces) =>
    pieces.find((piece) => isLettered(piece) && !(piece.link && isCommonLink(piece.link))),
  );
  return (
    lead !== undefined &&
    otherLead !== undefined &&
    (areLevel(extentOf(own), extentOf(other)) || lookAlike(lead, otherLead))
  );
}

/** Whether two nodes are equal columns that open alike, and the control runs on with the words of its own. @param {Node} own @param {Node} other @param {Element} control */
function areTwoColumns(own, other, control) {
  const [one, another] = [extentOf(own), extentOf(other)];
  if (!areLevel(one, another) || Math.abs(one.width - another.width) > 1 || is(parentOf(own) ?? control, RECORDS))
    return false;
  const [lead, otherLead] = [own, other].map((node) =>
    openingPiecesOf(node).find((piece) => couldName(piece, control)),
  );
  return Boolean(lead && otherLead && lookAlike(lead, otherLead) && holds(flowOf(lead) ?? lead.el, control));
}

/** The texts that are nearer to the control than the words are. @param {Scene} scene @returns {Generator<Rival>} */
function* nearerRivals({ control, place, scope, words, line, texts }) {
  if (areLevel(words.box, place)) return;
  yield { kind: 'line', texts: texts.filter(({ box }) => areLevel(box, place)) };
  // Of like words side by side, a button goes with those that it stands under.
  /** @param {Piece} piece */
  const cellOf = ({ node, el, box }) =>
    holds(el, words.node) ? box : extentOf(climb(node, (outer) => holds(parentOf(outer) ?? outer, words.node)) ?? el);
  const over = line.filter((piece) => areStacked(cellOf(piece), place) && lookAlike(piece, words));
  if (
    !over.includes(words) &&
    !areStacked(words.box, place) &&
    extentOf(branchOf(words.node, scope)).width < boxOf(scope).width * 0.6
  )
    yield { kind: 'line', texts: over };
  const band = bandOf(branchOf(control, scope), scope);
  const inBand = texts.filter(({ node }) => !band || band.includes(branchOf(node, scope)));
  const [upper, lower] = isAbove(words.box, place) ? [words.box, place] : [place, words.box];
  for (const between of linesAmong(texts.filter(({ box }) => isAbove(upper, box) && isAbove(box, lower))))
    yield { kind: 'between', texts: between };
  // A button goes with the words before it rather than those after.
  if (upper === place)
    yield { kind: 'line', texts: linesAmong(inBand.filter(({ box }) => isAbove(box, place))).at(-1) ?? [] };
}

/** The words that come next, whose button may stand before them. @param {Scene} scene @returns {Rival[]} */
const rivalsAfter = ({ place, texts }) =>
  linesAmong(texts.filter(({ box }) => isAbove(place, box)))
    .slice(0, 1)
    .map((line) => ({ kind: 'between', texts: line }));

/** A caption by its form, whatever its look. @param {Piece} piece */
const isCaption = ({ text, node }) => /[:\uff1a]$/.test(text) || closest(node, 'label,dt') !== null;

/** Whether the words' line is a title to a rival. @param {Scene} scene @param {Rival} rival */
function heads({ line, words, place }, { kind, texts }) {
  const [lead] = line;
  if (isAbove(place, words.box)) return false;
  if (line.length === 1 && isCaption(lead)) return !texts.some((text) => isCaption(text) && lookAlike(lead, text));
  // A whole line in bold may only be a list's current row.
  return texts.every((text) =>
    line.length === 1 || kind === 'between' ? standsOut(lead, text) : isLarger(lead, text),
  );
}

/** Whether the line is a detail under the title that these texts open with. @param {Scene} scene @param {Piece[]} texts */
function isDetailUnder({ line, words, texts: all }, [title, ...rest]) {
  const isLikeTitle = (/** @type {Piece} */ text) => lookAlike(text, title) && isAbove(title.box, text.box);
  return (
    rest.every(({ box }) => areLevel(box, title.box)) &&
    isAbove(title.box, words.box) &&
    line.every((text) => standsOut(title, text)) &&
    !all.some((text) => isLikeTitle(text) && !isAbove(words.box, text.box))
  );
}

/** @param {Piece} piece @param {Element} control */
function isTwin({ el: own, link }, control) {
  const el = link ?? own;
  if (el.localName !== control.localName) return false;
  return isInput(control)
    ? el.getAttribute('type') === control.getAttribute('type')
    : String(captionsIn(el)) === String(captionsIn(control));
}

/** On which of a record's lines the controls like this one are. @param {Element} record @param {Element} control */
const linesWithTwins = (record, control) =>
  linesAmong(openingPiecesOf(record)).flatMap((line, y) => (line.some((piece) => isTwin(piece, control)) ? [y] : []));

/**
 * Whether a card's neighbour has such a control in the same place, which shows its lines to be fields and not records.
 * @param {Element} card @param {Scene} scene @param {boolean} inColumn the words are beside the control, not on another line
 */
function isCopiedBeside(card, { control, words }, inColumn) {
  const own = linesWithTwins(card, control);
  const wordsAt = linesAmong(openingPiecesOf(card)).findIndex((line) =>
    line.some((piece) => isSamePiece(piece, words)),
  );
  /** @param {Element} peer */
  const isLaidOutAlike = (peer) =>
    inColumn
      ? peer.childElementCount === card.childElementCount &&
        openingPiecesOf(peer).some((piece) => isTwin(piece, control) && areStacked(piece.box, boxOf(control)))
      : linesAmong(openingPiecesOf(peer)).length > Math.max(1, wordsAt);
  return (
    own.length === 1 &&
    nearSiblingsOf(card).some((peer) => String(linesWithTwins(peer, control)) === String(own) && isLaidOutAlike(peer))
  );
}

/** In a tree or a thread, a parent that lacks a button must not borrow its child's. @param {Element} inner @param {Element} card @param {Element} control */
const isChildOf = (inner, card, control) =>
  echoes(inner, card) ||
  (templateOf(inner) === templateOf(card) && peersOf(card).some((peer) => linesWithTwins(peer, control)[0] === 0));

/** Whether the markup gives a record and its neighbour a title of the same kind, apart from what follows. @param {Element} card @param {Scene} scene */
function hasTitleByMarkup(card, { words, scope }) {
  const title = branchOf(words.node, scope);
  const next = isElement(title) ? title.nextElementSibling : null;
  if (!isElement(title) || !next || !title.hasAttribute('class') || templateOf(title) === templateOf(next))
    return false;
  return openingPiecesOf(title).length === 1 && peersOf(card).some((peer) => markupOf(peer) === markupOf(card));
}

/** Words in passing in a box of their own, such as news of a row that has gone, are about that box. @param {Scene} scene @param {Region} region */
const isNotice = ({ words, scope }, { whole }) =>
  !whole && climb(words.node, (el) => el === scope || isBoxed(el)) !== scope;

/** @param {Scene} scene @param {Region} region @returns {(rival: Rival) => boolean} whether the words outrank a rival */
function judgeOf(scene, region) {
  const { control, scope, line } = scene;
  const { record, whole = false } = region;
  const frame = climb(scope, (el) => el === record?.el || isBoxed(el) || is(el, `${DIALOGS},body`)) ?? scope;
  const isMarked = record?.el !== undefined && is(record.el, RECORDS);
  const isCard =
    record !== undefined &&
    (isMarked ||
      !record.el ||
      isBoxed(record.el) ||
      (isBoxed(frame) && frame !== scope.parentElement && holds(record.el, frame)));
  const first = (record?.nodes ?? [frame]).flatMap(openingPiecesOf).find((piece) => couldName(piece, control));
  const leads = first !== undefined && line.some((piece) => isSamePiece(piece, first));
  const isTitle = leads && whole && line.length === 1;
  const isInBand = bandOf(branchOf(control, scope), scope)?.includes(branchOf(scene.words.node, scope));
  const isEnclosed = record !== undefined || isInBand || frame !== document.body;
  return (rival) => {
    const { kind, texts, el } = rival;
    if (el && record?.el && isChildOf(el, record.el, control)) return false;
    if (isNotice(scene, region) && !(leads && record?.el && isCard)) return isBold(line[0]) && heads(scene, rival);
    if (heads(scene, rival)) return true;
    const isAlike = texts.some((text) => lookAlike(line[0], text));
    const isOneOfTitles = isAlike && scene.texts.some((text) => standsOut(line[0], text));
    if (kind === 'between' && isEnclosed && !isOneOfTitles) return true;
    if (isTitle && record?.el && hasTitleByMarkup(record.el, scene)) return true;
    if (kind === 'record') return isTitle && (isMarked || (el !== undefined && is(el, RECORDS) && isEnclosed));
    if ((whole && isDetailUnder(scene, texts)) || (isCard && (isTitle || (leads && !isAlike)))) return true;
    if (scope !== document.body && isCopiedBeside(record?.el ?? scope, scene, kind === 'block')) return true;
    if (isAlike || texts.some((text) => standsOut(text, line[0]))) return false;
    return (
      isCard ||
      (kind === 'line' &&
        (isTitle || (is(frame, DIALOGS) && !line[0].link && texts.every(({ link }) => link) && line.length === 1)))
    );
  };
}

/** Whether a heading of this one's rank, or a higher, is the control's own. @param {Element} heading @param {Rival[]} rivals */
const yieldsToHeading = (heading, rivals) =>
  rivals.some(({ kind, texts }) =>
    texts.some(({ node }) => {
      const other = closest(node, HEADINGS);
      return kind !== 'between' && other !== null && other !== heading && levelOf(other) <= levelOf(heading);
    }),
  );

/** Whether a control is drawn beside the record that its markup is in, and level with another. @param {Element} control @param {Part | undefined} record */
function isDrawnElsewhere(control, record) {
  const [el, place] = [record?.nodes.length === 1 ? record.el : undefined, placeOf(control)];
  // A menu that a row has opened hangs over its neighbours.
  if (
    !el ||
    areLevel(extentOf(el), place) ||
    climb(parentOf(control), (outer) => outer === el || isBoxed(outer)) !== el
  )
    return false;
  return (
    holds(el, control) &&
    !closest(control, '[role=menu],[role=listbox]') &&
    nearSiblingsOf(el).some((peer) => areLevel(extentOf(peer), place))
  );
}

/** Whether a control stands apart over a list that the words are in, as a tool bar's does. @param {Scene} scene @param {Part | undefined} record */
function isOverList({ control, place, scope, words, line, texts }, record) {
  const [own, other] = [control, words.node].map((node) => branchOf(node, scope));
  if (!isAbove(place, words.box) || shareBand(own, other, scope)) return false;
  const isBelow = (/** @type {Piece} */ { box }) => isAbove(place, box);
  const alike = [...texts, ...line.slice(1)].filter((text) => isBelow(text) && lookAlike(text, line[0]));
  if (!record) return alike.length > 0;
  // A card may have its buttons over its title.
  if (!record.el) return alike.length > 0 && bandOf(own, scope) !== undefined;
  return alike.length > 0 && piecesNear(scope, words.node).some((piece) => isBelow(piece) && isTwin(piece, control));
}

/** Whether a row's titles repeat, as where it holds two records, and two of its cells lie under different sets. @param {Element[]} cells @param {number[]} places */
function areUnderTwoSets(cells, places) {
  const titles = cells.map((cell) => titlesOver(cell).join());
  const first = titles.findIndex(Boolean);
  const period = titles.indexOf(titles[first], first + 1) - first;
  if (period < 2 || titles.some((title, x) => x >= period && title !== titles[x - period])) return false;
  return Math.floor(places[0] / period) !== Math.floor(places[1] / period);
}

/** Whether two cells of a row look like two records, and no neighbour shows the control to have a column. @param {Element} cell @param {Element} own @param {Element} control */
function mayBeTwoRecords(cell, own, control) {
  const row = parentOf(own);
  if (!row || row !== parentOf(cell) || partAt(row)?.kind !== 'record') return false;
  const cells = [...row.children];
  const [from, to] = [cell, own].map((el) => cells.indexOf(el)).sort((a, b) => a - b);
  if (titlesOver(own).length || titlesOver(cell).length) return areUnderTwoSets(cells, [from, to]);
  const gutter = cells.findIndex((el, x) => x > from && x < to && !el.firstChild && boxOf(el).width > NARROWEST_GUTTER);
  const [lead, other] = (gutter > 0 ? [cells.slice(0, gutter), cells.slice(gutter)] : [[own], [cell]]).map((side) =>
    side.flatMap(openingPiecesOf).find((piece) => couldName(piece, control)),
  );
  if (!lead || !other || !(gutter > 0 || (lookAlike(lead, other) && areTwoBlocks(own, cell)))) return false;
  /** @param {Element} el */
  const columnsWithTwins = (el) =>
    [...el.children].flatMap((child, x) => (linesWithTwins(child, control).length ? [x] : [])).join();
  const beside = nearSiblingsOf(row).map(columnsWithTwins).filter(Boolean);
  const isRagged = nearSiblingsOf(row).some(
    (peer) => peer.childElementCount !== row.childElementCount && columnsWithTwins(peer),
  );
  return !beside.length || isRagged || beside.some((columns) => columns !== columnsWithTwins(row));
}

/**
 * How a region's words reach a control in it: as their `own`, as that of an `inner` record, or not at all.
 * One that is `doubtful` is never reached alone, and no other is picked in its place.
 * @param {Region} region @param {Element} control
 * @param {Reaching} how
 * @returns {'own' | 'inner' | 'doubtful' | ''}
 */
export function reachOf(region, control, { name = '', broadly }) {
  const { words, heading, record } = region;
  if (!words || (region.titled && (!heading || broadly || !holds(closest(control, ROWS) ?? heading, heading))))
    return 'own';
  const scope = climb(words.node, (el) => holds(el, control));
  if (!scope || holds(control, words.node)) return 'own';
  if (!broadly && isDrawnElsewhere(control, record)) return '';
  const [cell, otherCell] = [words.node, control].map((node) => closest(node, CELLS));
  if (!broadly && cell && otherCell && cell !== otherCell && mayBeTwoRecords(cell, otherCell, control)) return '';
  const scene = sceneOf(words, control, scope);
  const rivals = [
    ...enclosingRivals(scene),
    ...nearerRivals(scene),
    ...(isNotice(scene, region) ? rivalsAfter(scene) : []),
  ]
    .map((rival) => ({
      ...rival,
      texts: rival.texts.filter(
        ({ text }) => !isInput(control) || !` ${nameKey(name)} `.includes(` ${nameKey(text)} `),
      ),
    }))
    .filter(({ kind, texts }) => texts.length && (!broadly || kind === 'record'));
  if (heading) return yieldsToHeading(heading, rivals) ? '' : 'own';
  const reach = rivals.some(
    ({ kind, el }) => kind === 'record' && (!el || !is(el, ROWS) || (holds(scope, el) && holds(cell ?? scope, el))),
  )
    ? 'inner'
    : 'own';
  if (record?.el && is(record.el, ROWS) && !(cell && holds(cell, otherCell))) return reach;
  const main = closest(control, 'main');
  if (main && !holds(main, words.node)) return '';
  if (!rivals.every(judgeOf(scene, region))) return '';
  return !broadly && isOverList(scene, record) ? 'doubtful' : reach;
}
