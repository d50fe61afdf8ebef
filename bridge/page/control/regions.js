// What `within` names: from a text, up the outline to the part that it is about.

import { isEditingHost, roleOf } from '../dom/roles.js';
import { perScan, queryAll } from '../dom/scan.js';
import { placesShowing } from '../dom/search.js';
import { blockAround, linesOf } from '../dom/text.js';
import {
  attr,
  boxOf,
  childrenOf,
  climb,
  closest,
  holds,
  is,
  isElement,
  parentOf,
  perCall,
  rawText,
} from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { fold, hasWords, nameKey, Phrase, tidy } from '../dom/words.js';
import { columnUnder, rowsSpannedBy } from '../outline/columns.js';
import { CELLS, HEADINGS, kindOf, RECORDS } from '../outline/kinds.js';
import {
  firstWordsOf,
  hasControls,
  isAlike,
  isButton,
  isOrHasText,
  openingOf,
  peersOf,
  shareCaption,
} from '../outline/likeness.js';
import { givenTitle, headingOf, keepsItsText, partAt, partsAround, recordAround } from '../outline/outline.js';
import { isDivider } from '../outline/sections.js';
import { isSensitive, typedText } from './privacy.js';
import { isOwn } from './surroundings.js';

/** A box with more children than this is not divided by titles that are no headings. */
const MOST_HEADED = 200;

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
  const opens = titled || (!spans && firstLineOf(record.nodes)?.startsWith(tidy(rawText(place))));
  return {
    nodes: spans && record.el ? rowsSpannedBy(cell, record.el) : record.nodes,
    titled,
    loose: isAside(place, record),
    column: opens ? 0 : spans ? [...(parentOf(cell)?.children ?? [])].indexOf(cell) : Infinity,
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

/** One of a list's several items. With no buttons of its own, it still does not name those of the whole list. @param {Node} place */
function listedItemAt(place) {
  const item = recordAround(place);
  if (!item?.el) return item;
  const { el } = item;
  /** @param {Element} peer */
  const isLike = (peer) => is(el, RECORDS) || (attr(el, 'class') !== '' && openingOf(peer) === openingOf(el));
  return peersOf(el).some(isLike) ? item : undefined;
}

/** What a title that is no heading heads: all up to the next of its kind, if those stand apart and one under another. @param {Element | null} title */
function headedBy(title) {
  const box = title && parentOf(title);
  if (!box || box.childElementCount > MOST_HEADED || is(title, ':is(div,p,span):not([class])')) return null;
  const siblings = [...box.children];
  const titles = siblings.filter((el) => isAlike(title, el) && hasWords(rawText(el)));
  /** @param {Element} el @param {number} i */
  const standsApart = (el, i) =>
    !i || (el.previousElementSibling !== titles[i - 1] && boxOf(el).top >= boxOf(titles[i - 1]).bottom);
  if (titles.length < 2 || !titles.every(standsApart)) return null;
  // Captions under their controls look much the same.
  const first = siblings.indexOf(titles[0]);
  if (first && (titles.at(-1) === siblings.at(-1) || shareCaption([siblings[first - 1]], siblings.slice(first))))
    return null;
  const next = titles[titles.indexOf(title) + 1];
  return siblings.slice(siblings.indexOf(title), next && siblings.indexOf(next));
}

/** @param {Node} place @param {boolean} forControls @returns {Region} */
export function regionAround(place, forControls) {
  const row = closest(place, 'tr');
  const heading = closest(place, HEADINGS) ?? (row && isDivider(row) ? row : null);
  if (heading) {
    const region = regionUnder(heading);
    return region.nodes[0] === recordAround(heading)?.el ? { ...region, column: 0 } : region;
  }
  const cell = forControls ? closest(place, CELLS) : null;
  const column = cell && columnUnder(cell);
  if (column) return { nodes: column, titled: true };

  const part = confiningPart(place, forControls);
  const item = forControls && !(part && (part.kind === 'dialog' || isOwn(part))) ? listedItemAt(place) : null;
  if (item && holds(part?.el ?? document.body, item.nodes[0])) return regionOfRecord(place, item);
  if (part?.kind === 'record') return regionOfRecord(place, part);
  const titled = part !== undefined && isTitleOf(place, part);
  if (part && (titled || part.kind === 'dialog')) return { nodes: part.nodes, titled };
  // Loose text is about the smallest box that has something else in it.
  const box = climb(
    place,
    (el) => el === part?.el || isPage(el) || (forControls ? hasControls(el) : el.childElementCount > 1),
  );
  if (!box || isPage(box)) return { nodes: [isElement(place) ? place : (parentOf(place) ?? place)], titled: false };
  const headed = forControls && headedBy(climb(place, (el) => parentOf(el) === box));
  return headed
    ? { nodes: headed, titled: false }
    : { nodes: [box], titled: false, place, wider: [widened(box, part?.el)] };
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

const wholeLinesOf = perCall(
  (/** @type {Element} */ block) =>
    new Set(linesOf([block], { cells: true, skip: isButton }).map(({ text }) => nameKey(text))),
);

/** Marks a region that is no record, and only has the words in passing. A dialog's first line is about all of it. @param {Region} region @param {Node} place @param {string} words @returns {Region} */
function withMention(region, place, words) {
  const [top] = region.nodes;
  const el = isElement(place) ? place : parentOf(place);
  if (region.titled || region.column !== undefined || !el) return region;
  const block = blockAround(el);
  const opensDialog = isElement(top) && kindOf(top) === 'dialog' && firstWordsOf([block]) === firstWordsOf([top]);
  return opensDialog || wholeLinesOf(block).has(nameKey(words)) ? region : { ...region, inPassing: true };
}

const labelledBoxes = perScan(() =>
  queryAll('[aria-label]:not(a,button,input),[aria-labelledby]:not(a,button,input),iframe'),
);

/** @param {string} within @param {boolean} forControls @returns {Region[]} */
function findRegions(within, forControls) {
  const phrase = new Phrase(within, 'row');
  /** @type {{ whole: boolean, region: () => Region }[]} */
  const found = placesShowing(phrase).map(({ node, whole }) => ({
    whole,
    region: () => ({ ...withMention(regionAround(node, forControls), node, within), place: node }),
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
