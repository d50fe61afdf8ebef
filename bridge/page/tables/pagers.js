// What the page says, around a collection, of rows that are elsewhere; and the control that turns to them.

import { controlsNamed } from '../control/matching.js';
import { hintOf, namesOf } from '../control/names.js';
import { isDisabled, isInert, ROWS, SPINNERS } from '../dom/roles.js';
import { linesOf, textOf } from '../dom/text.js';
import { attr, childrenOf, climb, closest, holds, is, isElement, parentOf, perCall, rawText } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { fold } from '../dom/words.js';

const MOST_LEVELS = 8;
const MOST_ELEMENTS = 1500;
const OTHER_TABLES = 'table:has(th),[role=grid],[role=table]';
const TURNERS = 'a,button,input[type=submit],input[type=button],[role=button],[role=link],[onclick]';
const PAGERS = 'nav,[role=navigation],[class*=pagin i],[class*=pager i],[class*=paging i],[aria-label*=pagin i]';
const TOOL_BARS = '[role=toolbar],[class*=toolbar i],[class*=tool-bar i]';
const CURRENT = '[aria-current]:not([aria-current=false]),.active,.current,.selected,.this-page';

const ONWARD =
  /^(go to |show )?(next( \S+){0,2}|older|more|(load|show|view|see) (\d+ )?(more|all)|last page|weiter|n\u00e4chste|mehr laden|(page )?suivante?|siguiente|pr\u00f3xim[ao]|volgende|successiv[ao]|\u0434\u0430\u043b\u0435\u0435|\u6b21\u3078|\u4e0b\u4e00[\u9875\u9801]|\ub2e4\uc74c)( \S+)?$|^[>\u203a\u00bb\u2192\u25b6]+$/;
const BACKWARD =
  /^(go to )?(prev|previous|newer|first page|vorherige|(page )?pr\u00e9c\u00e9dente?|anterior|vorige|precedente|\u524d\u3078|\u4e0a\u4e00[\u9875\u9801]|\uc774\uc804)( \S+)?$|^[<\u2039\u00ab\u2190\u25c0]+$/;
const NUMBER = String.raw`(\d+(?:[,.\s]\d{3})*)`;
const OF = '(?:of|von|sur|de|di|van|/)';
const RANGE = new RegExp(String.raw`${NUMBER} ?(?:[-\u2013\u2014]|to|bis|\u00e0|a) ?${NUMBER} ${OF} ${NUMBER}`);
const SHARE = new RegExp(String.raw`(?:showing|displaying|loaded) ${NUMBER} (?:\S+ )?(?:out )?${OF} ${NUMBER}`);
const PAGE_OF = new RegExp(String.raw`(?:page|seite|p[a\u00e1]gina) ${NUMBER} ?${OF} ?${NUMBER}`);
export const LOADING = /^(loading|fetching|please wait)( [a-z]+){0,2} ?(\.{3}|\u2026)?$/i;

/** @param {Element} el */
const isOtherTable = (el) => is(el, OTHER_TABLES) || el.querySelector(OTHER_TABLES) !== null;

/** What lies before and after a collection's records, the nearest first, up to the next table. */
const neighboursOf = perCall((/** @type {Collection} */ { el, records, header }) => {
  const own = new Set(records.flat());
  /** @type {Element[]} */
  const found = [];
  let inner = /** @type {Node} */ (records.at(-1)?.[0] ?? el);
  for (let level = 0, ended = false; level < MOST_LEVELS && !ended; level += +!holds(el, inner)) {
    const parent = parentOf(inner);
    if (!parent || parent === document.documentElement) break;
    const siblings = childrenOf(parent);
    const at = siblings.indexOf(inner);
    for (const side of [siblings.slice(at + 1), siblings.slice(0, at).reverse()]) {
      const others = side
        .filter(isElement)
        .filter((other) => !own.has(other) && !header.some((row) => holds(other, row)));
      const end = others.findIndex(isOtherTable);
      found.push(...others.slice(0, end < 0 ? MOST_ELEMENTS : end));
      ended ||= end >= 0;
    }
    inner = parent;
  }
  return found.filter((other) => !holds(other, records[0]?.[0] ?? null));
});

/** The neighbours and all that is in them. */
const elementsBeside = perCall((/** @type {Collection} */ collection) => {
  /** @type {Element[]} */
  const all = [];
  /** @param {Element} el */
  const visit = (el) => {
    if (all.length < MOST_ELEMENTS && all.push(el)) childrenOf(el).filter(isElement).forEach(visit);
  };
  neighboursOf(collection).forEach(visit);
  return all;
});

/** @param {Element} el */
const inPager = (el) => closest(el, PAGERS) !== null;

/** A tool bar has a Next of its own, such as for the open item. @param {Element} el */
const inToolBar = (el) => closest(el, TOOL_BARS) !== null && !inPager(el);

/** Pagers often only look disabled. @param {Element} el */
const isOff = (el) =>
  isDisabled(el) || is(el, '[disabled],[class~=disabled],[class*=-disabled],[class~=disabled]>*,[class*=-disabled]>*');

/** @param {Element} el */
const wordsOn = (el) => fold(namesOf(el).label || textOf(el) || hintOf(el));

/** @param {Element} el @param {RegExp} words @param {string} relation */
const leads = (el, words, relation) =>
  is(el, `[rel~=${relation}]`) ||
  (!is(el, '[aria-haspopup],[aria-expanded]') &&
    [wordsOn(el), wordsOn(el).replace(/^[^\p{L}]+|[^\p{L}]+$/gu, '')].some((name) => words.test(name)));

/** Whether what looks like a last record is the list's pager, or its word that more is coming. @param {Node[]} record */
export function isTail([node]) {
  const words = fold(rawText(node));
  if (!isElement(node) || words.length > 80 || (is(node, ROWS) && node.childElementCount > 1)) return false;
  const turners = is(node, TURNERS) ? 1 : node.querySelectorAll(TURNERS).length;
  const isNumbers =
    is(node, 'tr') &&
    /^[\d\s.<>\u2026\u2039\u203a\u00ab\u00bb]+$/.test(words) &&
    node.querySelector('[colspan]') !== null;
  return (
    LOADING.test(words) ||
    (turners > 0 && (isNumbers || is(node, PAGERS) || /^(load|show|view|see) (\d+ )?more( \S+)?$|^next$/.test(words)))
  );
}

/** @param {Element} el */
const numberOn = (el) => (/^\s*\d{1,6}\s*$/.test(rawText(el)) ? +rawText(el) : 0);

/** The link of dots behind a pager's last number, which leads to the page after it. @param {Element[]} beside @param {number} page */
function dotsAfter(beside, page) {
  const last = beside.findLastIndex((el) => numberOn(el) === page && isVisible(el));
  const next = beside
    .slice(last + 1)
    .find((el) => !holds(beside[last], el) && !el.firstElementChild && rawText(el).trim());
  const dots =
    last >= 0 && next && /^(\.{2,3}|\u2026|\u22ef)$/.test(rawText(next).trim()) ? closest(next, TURNERS) : null;
  return dots && isVisible(dots) && !isOff(dots) ? [dots] : [];
}

/** Whether numbered links lead to earlier and later pages. @param {Element[]} beside @param {Element[]} turners */
function numberedPages(beside, turners) {
  const linked = new Set(turners.map(numberOn).filter(Boolean));
  const marked = beside.find((el) => is(el, CURRENT) && numberOn(el) && isVisible(el));
  const lowest = Math.min(...linked);
  // A later set of numbers begins behind dots, and not with 1.
  const first =
    lowest > 2
      ? beside
          .filter((el) => numberOn(el) === lowest - 1)
          .slice(0, 1)
          .map(numberOn)
      : [1];
  const unlinked = [...first, ...[...linked].map((n) => n + 1)].find((n) => !linked.has(n)) ?? 1;
  const current = marked ? numberOn(marked) : unlinked;
  if (!linked.has(current - 1) && !linked.has(current + 1)) return { earlier: false, later: false };
  // With every number a link and none marked, this may be any of the pages.
  const isWritten = (/** @type {Element} */ el) =>
    childrenOf(el).some((node) => !isElement(node) && rawText(node).split(/\s+/).includes(`${current}`));
  const unknown = !marked && !linked.has(current + 1) && !beside.some(isWritten);
  return {
    earlier: current > 1 && !unknown,
    later: linked.has(current + 1) || dotsAfter(beside, current).length > 0,
    unknown,
  };
}

/** The numbers in lines such as "21-40 of 67", for each way to say it. @param {Collection} collection */
function statedRange(collection) {
  const counting = neighboursOf(collection).filter((el) => /\d/.test(rawText(el)) || el.shadowRoot);
  const lines = linesOf(counting, { limit: 60 }).map(({ text }) => fold(text));
  /** @param {RegExp} pattern */
  const numbers = (pattern) =>
    (lines.map((line) => pattern.exec(line)).find(Boolean) ?? []).slice(1).map((n) => +n.replace(/\D/g, ''));
  return [RANGE, SHARE, PAGE_OF].map(numbers);
}

/** @param {Collection} collection */
function statedPlace(collection) {
  const [[from, to, all], [shown, of], [page, pages]] = statedRange(collection);
  if (from <= to && to <= all) return { earlier: from > 1, later: to < all, stated: all };
  if (shown <= of) return { earlier: false, later: shown < of, stated: of };
  return page <= pages ? { earlier: page > 1, later: page < pages, stated: 0 } : null;
}

/**
 * Whether there are rows on `earlier` and `later` pages, and how many the page says that there are in all.
 * `onward` is a weaker sign: a control whose words may mean a later page.
 * @param {Collection} collection
 */
export function pagesAround(collection) {
  const beside = elementsBeside(collection);
  const shown = beside.filter(
    (el) => is(el, TURNERS) && !is(el, 'a:not([href],[onclick],[tabindex],[role],[class])') && isVisible(el),
  );
  const hasPager = shown.some((el) => inPager(el) && leads(el, ONWARD, 'next'));
  const turners = shown.filter((el) => !isOff(el) && !(hasPager && inToolBar(el)));
  const numbered = numberedPages(beside, turners);
  const stated = statedPlace(collection);
  const onward = numbered.unknown || turners.some((el) => leads(el, ONWARD, 'next'));
  const backward = turners.some((el) => leads(el, BACKWARD, 'prev'));
  return {
    earlier: stated ? stated.earlier : numbered.earlier || backward,
    later: Boolean(stated?.later || numbered.later),
    onward,
    last: stated !== null && !stated.later && !numbered.later,
    stated: Math.max(stated?.stated ?? 0, collection.stated),
  };
}

/** What the address and the pager say of which page this is. @param {Collection} collection */
export function placeAmongPages(collection) {
  const marked = elementsBeside(collection).filter((el) => is(el, CURRENT) || is(el, 'input,select'));
  const shown = marked.map((el) =>
    el instanceof HTMLInputElement || el instanceof HTMLSelectElement ? el.value : rawText(el),
  );
  return JSON.stringify([location.href, statedRange(collection), shown]);
}

/** Whether the page shows that it is fetching the collection's rows. @param {Collection} collection */
export function isBusy(collection) {
  if (document.readyState === 'loading' || closest(collection.el, '[aria-busy=true]')) return true;
  const says = (/** @type {Element} */ el) =>
    !el.firstElementChild && rawText(el).length < 40 && LOADING.test(rawText(el).trim());
  return elementsBeside(collection)
    .slice(0, 200)
    .some((el) => (is(el, SPINNERS) || says(el)) && isVisible(el));
}

/** Whether the markup says that scrolling to the end fetches more. @param {Collection} collection */
export const isEndless = (collection) =>
  collection.stated < 0 ||
  (is(collection.el, '[role=feed]') && !collection.stated) ||
  [collection.el, ...neighboursOf(collection).slice(0, 3)].some((el) =>
    /sentinel|infinite|endless|load-?more/i.test(`${attr(el, 'class')} ${attr(el, 'id')}`),
  );

/** Whether an empty box follows the records, as one does whose coming into view a script watches for. @param {Collection} collection */
export function hasSentinel(collection) {
  const last = collection.records.at(-1)?.[0];
  const next = neighboursOf(collection).find(
    (el) => last && last.compareDocumentPosition(el) & Node.DOCUMENT_POSITION_FOLLOWING && el.checkVisibility(),
  );
  return Boolean(next && is(next, ':is(div,span,li,tr):empty:not([class*=clear],[style*=clear])') && !next.shadowRoot);
}

/** @param {Element} el */
const destinationOf = (el) => (/^(#|javascript:|$)/.test(attr(el, 'href')) ? '' : attr(el, 'href'));

/** Whether two controls are one pager's, drawn above and below. @param {Element} el @param {Element} other */
const turnAlike = (el, other) =>
  destinationOf(el) === destinationOf(other) &&
  (destinationOf(el) !== '' || [el, other].every((each) => closest(each, PAGERS)));

/**
 * The controls with this name that may turn a collection's page: none if the name is gone, and several if that is in doubt.
 * One inside a record belongs to that record. @param {Collection | undefined} collection @param {string} name @param {number} nth
 */
export function turnersNamed(collection, name, nth) {
  const own = new Set(collection?.records.flat());
  const beside = collection ? elementsBeside(collection) : [];
  const isInRecord = (/** @type {Element} */ el) => climb(el, (outer) => own.has(outer));
  const named = /^\d+$/.test(name)
    ? beside.filter((el) => is(el, TURNERS) && numberOn(el) === +name && isVisible(el))
    : controlsNamed({ use: 'click', name }).elements.filter((el) => !isInRecord(el));
  if (!named.length && /^\d+$/.test(name)) named.push(...dotsAfter(beside, +name - 1));
  const present = named.filter((el) => !isInert(el) || named.every(isInert));
  const near = beside.filter((el) => present.includes(el) && (!inToolBar(el) || !present.some(inPager)));
  const twins = nth ? present.slice(nth - +(nth > 0)).slice(0, 1) : near.length ? near : present;
  const chosen = twins.every((el) => turnAlike(el, twins[0])) ? twins.slice(0, 1) : twins;
  const isPagerOn = beside.some(
    (el) => is(el, TURNERS) && inPager(el) && isVisible(el) && !isOff(el) && /\bnext\b/.test(wordsOn(el)),
  );
  if (chosen.length && chosen.every(inToolBar) && isPagerOn && !nth) return { off: false, turners: [] };
  return chosen.every(isOff) ? { off: chosen.length > 0, turners: [] } : { off: false, turners: chosen };
}
