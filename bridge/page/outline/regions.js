// What `within` names: from a text, up the outline to the part that it is about.

import { isEditingHost, roleOf } from '../dom/roles.js';
import { perScan, queryAll } from '../dom/scan.js';
import { placesShowing } from '../dom/search.js';
import { blockAround, linesOf } from '../dom/text.js';
import { attr, childrenOf, climb, closest, holds, is, isElement, parentOf, perCall, rawText } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { fold, nameKey, Phrase, tidy } from '../dom/words.js';
import { columnUnder, rowsSpannedBy } from './columns.js';
import { CELLS, HEADINGS, kindOf } from './kinds.js';
import { firstWordsOf, hasControls, isAlike, isButton, isOrHasText, openingOf } from './likeness.js';
import { givenTitle, headingOf, keepsItsText, partAt, partsAround, recordAround } from './outline.js';
import { isSensitive, typedText } from './privacy.js';
import { isDivider } from './sections.js';

/** @param {Element} el */
const isPage = (el) => el === document.body || el.localName === 'main';

/** All that a heading heads: its outermost section, or the container in which it has no rival. @param {Element} heading @returns {Region} */
export function regionUnder(heading) {
  const section = [...partsAround(heading)].findLast((part) => part.heading === heading);
  const nodes = section?.nodes ?? [heading];
  const container = parentOf(nodes[0]);
  return {
    nodes: container && !isPage(container) && headingOf(container) === heading ? [container] : nodes,
    titled: true,
  };
}

/** The largest box around el that adds buttons and no other text, such as a panel with its tool bar. @param {Element} el @param {Element | undefined} limit */
const widened = (el, limit) =>
  climb(el, (box) => {
    const parent = parentOf(box);
    return (
      box === limit || !parent || isPage(parent) || childrenOf(parent).some((node) => node !== box && isOrHasText(node))
    );
  }) ?? el;

/** @param {Node[]} nodes */
const firstLineOf = (nodes) => linesOf(nodes, { limit: 1, cells: true })[0]?.text;

/** @param {Node} place @param {Part} part */
const isTitleOf = (place, part) =>
  closest(place, 'legend,caption,summary') !== null ||
  (part.kind !== 'list' && firstLineOf(part.nodes) === tidy(rawText(place)));

/** Whether text is not about all of its record: it is in a box apart from the title, or in an item like the inner records. @param {Node} place @param {Part} record */
function isAside(place, record) {
  const box = climb(place, (el) => record.nodes.includes(el) || hasControls(el));
  if (!box) return false;
  if (!record.nodes.includes(box) && firstLineOf([box]) !== firstLineOf(record.nodes)) return true;
  const item = climb(place, (el) => parentOf(el) === box);
  /** @param {Element} other */
  const isLikeItem = (other) => item && openingOf(item) && openingOf(other) === openingOf(item) && isAlike(item, other);
  return [...box.children].some((other) => isLikeItem(other) && kindOf(other) === 'record');
}

/** @param {Node} place @param {Part} record @returns {Region} */
function regionOfRecord(place, record) {
  const cell = closest(place, CELLS);
  const spans = cell && record.el && record.nodes.length === 1 && parentOf(cell) === record.el;
  const titled = isTitleOf(place, record);
  return {
    nodes: spans && record.el ? rowsSpannedBy(cell, record.el) : record.nodes,
    titled,
    loose: isAside(place, record),
    column: titled ? 0 : spans ? [...(parentOf(cell)?.children ?? [])].indexOf(cell) : Infinity,
  };
}

/** The innermost part that text at this place is confined to. @param {Node} place @param {boolean} forControls */
function confiningPart(place, forControls) {
  /** @param {Part} part */
  const confines = (part) =>
    !['section', 'cell'].includes(part.kind) &&
    !(part.kind === 'list' && part.el && is(part.el, 'ul,ol')) &&
    (!forControls || keepsItsText(part));
  const own = isElement(place) ? partAt(place) : null;
  return own && confines(own) ? own : partsAround(place).find(confines);
}

/** @param {Node} place @param {boolean} forControls @returns {Region} */
export function regionAround(place, forControls) {
  const row = closest(place, 'tr');
  const heading = closest(place, HEADINGS) ?? (row && isDivider(row) ? row : null);
  if (heading) return regionUnder(heading);
  const cell = forControls ? closest(place, CELLS) : null;
  const column = cell && columnUnder(cell);
  if (column) return { nodes: column, titled: true };

  const part = confiningPart(place, forControls);
  if (part?.kind === 'record') return regionOfRecord(place, part);
  const titled = part !== undefined && isTitleOf(place, part);
  if (part && (titled || part.kind === 'dialog')) return { nodes: part.nodes, titled };
  // Loose text is about the smallest box that has something else in it.
  const box = climb(
    place,
    (el) => el === part?.el || isPage(el) || (forControls ? hasControls(el) : el.childElementCount > 1),
  );
  if (!box || isPage(box)) return { nodes: [isElement(place) ? place : (parentOf(place) ?? place)], titled: false };
  return { nodes: [box], titled: false, wider: [widened(box, part?.el)] };
}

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

/** Marks a region that is no record, and only has the words in passing. A dialog's first line is about all of it. @param {Region} region @param {Node} place @param {string} words @returns {Region} */
function withMention(region, place, words) {
  const [top] = region.nodes;
  const el = isElement(place) ? place : parentOf(place);
  if (region.titled || region.column !== undefined || !el) return region;
  const lines = linesOf([blockAround(el)], { cells: true, skip: isButton }).map(({ text }) => text);
  const opensDialog = isElement(top) && kindOf(top) === 'dialog' && lines[0] === firstWordsOf([top]);
  return opensDialog || lines.some((line) => nameKey(line) === nameKey(words)) ? region : { ...region, mention: place };
}

const labelledBoxes = perScan(() =>
  queryAll('[aria-label]:not(a,button,input),[aria-labelledby]:not(a,button,input),iframe'),
);

/** @param {string} within @param {boolean} forControls @returns {Region[]} */
function findRegions(within, forControls) {
  const phrase = new Phrase(within, 'row');
  const found = placesShowing(phrase).map(({ node, whole }) => ({
    whole,
    region: () => withMention(regionAround(node, forControls), node, within),
  }));
  for (const el of labelledBoxes()) {
    const title = roleOf(el) && roleOf(el) !== 'listbox' ? '' : givenTitle(el);
    if (title && phrase.isIn(title) && isVisible(el))
      found.push({ whole: fold(title) === phrase.folded, region: () => ({ nodes: [el], titled: true }) });
  }
  for (const image of found.length ? [] : queryAll('img[alt]'))
    if (fold(attr(image, 'alt')) === phrase.folded && isVisible(image))
      found.push({ whole: true, region: () => regionAround(image, forControls) });
  if (!found.length) return forControls ? regionsHolding(phrase) : [];
  const whole = found.filter((match) => match.whole);
  return (whole.length ? whole : found).map((match) => match.region());
}

const regionsOfControls = perCall((/** @type {string} */ within) => findRegions(within, true));

/** The regions that `within` names. @param {string} within @param {boolean} forControls */
export const regionsNamed = (within, forControls) =>
  forControls ? regionsOfControls(within) : findRegions(within, false);

/** @param {Region[]} regions @param {Element} el */
export const inRegions = (regions, el) => regions.some((region) => region.nodes.some((node) => holds(node, el)));
