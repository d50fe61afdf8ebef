// The table view: finding a collection, reading it part by part, and telling one page of it from the next.

import { timeless } from '../control/clocks.js';
import { describe, elementOf, idOf } from '../control/identity.js';
import { publish } from '../control/privacy.js';
import { hash } from '../dom/hash.js';
import { scaleOf } from '../dom/reach.js';
import { nextTimerId } from '../dom/timers.js';
import { is, rawText, styleOf } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import {
  collectionAt,
  collectionLike,
  collectionOf,
  collectionsNamed,
  likenessOf,
  mainCollection,
  nameOf,
  scoreOf,
  tablesBesides,
} from './collections.js';
import { Lineup } from './lineup.js';
import { hasSentinel, isBusy, isEndless, pagesAround, placeAmongPages, turnersNamed } from './pagers.js';
import { hasUndrawnColumns, isPlaceholder, Sweep } from './sweep.js';
import {
  boxOfRecord,
  elementIn,
  nextDrawing,
  originOf,
  scrollerOf,
  sideScrollerOf,
  startOfRecord,
  undrawnOf,
  wheelBoxesOf,
  windowHeightOf,
} from './undrawn.js';

/** How many rows one call reads, so that no message or memo grows with the table. */
const PART = 2000;
const GLANCED_ROWS = 4;
const MOST_FRAMES = 30;

/** @param {Collection} collection */
const publicName = (collection) => publish(nameOf(collection), 60);

/** @param {{ within?: string, handle?: Handle }} query */
export function findTable({ within, handle }) {
  const el = handle && elementOf(handle.id);
  const found =
    within && !el ? collectionsNamed(within) : [el ? collectionOf(el) : mainCollection()].flatMap((one) => one ?? []);
  if (!found.length) return { score: 0 };
  const others = within || el ? [] : tablesBesides(found[0]);
  return {
    score: scoreOf(found[0]),
    like: likenessOf(found[0]),
    rivals: found.length > 1 ? found.slice(0, 5).map(publicName) : [],
    others: others.slice(0, 5).map(publicName),
    busy: isBusy(found[0]),
  };
}

/** @param {Collection} collection */
function drawsOnlySome(collection) {
  const { above, below } = undrawnOf(collection);
  return above || below || hasUndrawnColumns(collection);
}

/** Scrolls back to the first row, and waits for it. @param {() => Collection | undefined} current */
async function rewind(current) {
  for (
    let frames = 0, now = current();
    now && undrawnOf(now).above && frames < MOST_FRAMES;
    frames++, now = current()
  ) {
    const scroller = scrollerOf(now);
    const top = is(scroller, 'html,body') ? now.el.getBoundingClientRect().top - originOf(scroller) : 0;
    scroller.scrollTo({ top: frames ? 0 : top, behavior: 'instant' });
    do await nextDrawing();
    while (isScrolledAway(current()) && ++frames < MOST_FRAMES);
  }
}

/** Whether the drawn rows all lie below the window, as they do until a list has caught up. @param {Collection | undefined} collection */
function isScrolledAway(collection) {
  if (!collection?.records.length) return true;
  const scroller = scrollerOf(collection);
  const top =
    Math.min(...collection.records.slice(0, 200).map((record) => boxOfRecord(record).top)) - originOf(scroller);
  return !is(scroller, 'html,body') && top > scroller.scrollTop * scaleOf(scroller) + windowHeightOf(scroller) / 2;
}

/** A list that reuses its nodes keeps them in any order. @param {Collection} collection */
function inDrawnOrder({ records }) {
  const first = records.length ? elementIn(records[0]) : null;
  if (!first || first.hasAttribute('aria-rowindex') || styleOf(first).position !== 'absolute') return records;
  return records.toSorted((a, b) => boxOfRecord(a).top - boxOfRecord(b).top || startOfRecord(a) - startOfRecord(b));
}

/** The collection as it is at each moment, though the page may draw it anew. @param {Likeness} like */
function follow(like) {
  let el = collectionLike(like)?.el;
  return () => {
    const now = (el?.isConnected && collectionAt(el)) || collectionLike(like);
    el = now?.el;
    return now;
  };
}

/** A row of blank cells that a person sees as one, and not a rule or a gap. @param {Node[]} record @param {Field[]} fields */
const isBlankRow = (record, fields) =>
  fields.length > 1 &&
  elementIn(record).childElementCount > 1 &&
  boxOfRecord(record).height > 12 &&
  isVisible(elementIn(record));

/** @typedef {{ like: Likeness, columns: import('./lineup.js').Column[] | null, scroll: boolean, skip: number, links?: boolean }} TableRequest */

/** One reading of one page of a collection. */
class TableReading {
  /** The records that were there at the start and are yet to be read. @type {Node[][]} */
  unread = [];
  /** The first record, and how many there were. @type {Node | undefined} */
  first;
  count = 0;
  /** Whether rows are taken as they are drawn, and whether anything has been scrolled. */
  sweeping = false;
  moved = false;
  /** Whether scrolling to the end made the page add rows, or set a timer that may. */
  stirred = false;
  /** Whether a row was passed over because it had not been drawn. */
  gaps = false;
  /** @type {[Element, number, number][]} */
  scrolled = [];

  /** @param {TableRequest} request */
  constructor({ like, columns, scroll, skip, links }) {
    this.current = follow(like);
    this.lineup = new Lineup(columns ?? []);
    this.sweep = new Sweep(this.current, links);
    this.links = links;
    this.scroll = scroll;
    this.skip = skip;
    this.read = (/** @type {Node[]} */ _) => /** @type {Field[]} */ ([]);
  }

  async start() {
    const collection = this.current();
    if (!collection) return;
    for (const box of [scrollerOf(collection), sideScrollerOf(collection)])
      if (box && this.scroll) this.scrolled.push([box, box.scrollLeft, box.scrollTop]);
    this.sweeping = this.scroll && drawsOnlySome(collection);
    this.moved = this.sweeping;
    if (this.sweeping) {
      await rewind(this.current);
      this.gaps = undrawnOf(this.current() ?? collection).above;
      return;
    }
    const records = inDrawnOrder(collection);
    [this.first, this.count] = [records[0]?.[0], records.length];
    [this.unread, this.skip, this.read] = [records.slice(this.skip), 0, collection.reader(this.links)];
  }

  /** @param {Collection} collection @param {number} most */
  readPart(collection, most) {
    const part = this.unread.splice(0, Math.min(most, PART));
    if (part.some(([node]) => !node.isConnected)) return null;
    const records = part.map((record) => this.read(record));
    const waiting = records.map((fields, i) => isPlaceholder(part[i], fields));
    this.gaps ||= waiting.includes(true);
    if (part.length && !this.unread.length)
      this.sweep.resumeAfter(collection, part[part.length - 1], records[part.length - 1]);
    return records.filter(
      (fields, i) => !waiting[i] && (fields.some(({ text }) => text) || isBlankRow(part[i], fields)),
    );
  }

  /** @param {Collection} collection */
  async sweepPart(collection) {
    const records = await this.sweep.next(collection);
    this.skip -= records.splice(0, this.skip).length;
    const moved = await this.sweep.scrollOn(scrollerOf(this.current() ?? collection));
    return { records, moved };
  }

  /** @param {{ most: number, scrollOn: boolean }} request `scrollOn` looks past the end of a list that is drawn whole */
  async next({ most, scrollOn }) {
    const collection = this.current();
    if (!collection) return { gone: true };
    if (scrollOn && !this.sweeping && !this.unread.length) return this.lookFurther(collection, most);
    const { records, moved } = this.sweeping
      ? await this.sweepPart(collection)
      : { records: this.readPart(collection, most), moved: false };
    const now = this.current();
    if (!records || !now) return { gone: true };
    const rows = this.lineup.rowsOf(this.sweeping ? [...this.sweep.titles.values()] : now.titles, records);
    const part = { columns: this.lineup.columns, titles: this.lineup.columns.map(({ title }) => title), rows };
    const goesOn = this.sweeping ? moved || records.length > 0 : this.unread.length > 0;
    return goesOn ? { ...part, more: true } : { ...part, end: this.endOf(now) };
  }

  /** Scrolls past the last row, where a list may add more. @param {Collection} collection @param {number} most @returns {Promise<object>} */
  async lookFurther(collection, most) {
    this.moved = true;
    const timer = nextTimerId();
    const scrolled = await this.sweep.scrollOn(scrollerOf(collection));
    // An observer of intersections hears of it a frame later.
    if (scrolled) await nextDrawing();
    this.stirred ||= scrolled && nextTimerId() > timer + 1;
    const now = this.current();
    const records = now ? inDrawnOrder(now) : [];
    this.stirred ||= records.length > this.count;
    // It may drop its first rows as it grows.
    this.sweeping = now !== undefined && records.length > 0 && records[0][0] !== this.first && drawsOnlySome(now);
    if (!this.sweeping && records.length > this.count)
      [this.unread, this.count] = [records.slice(this.count), records.length];
    return this.next({ most, scrollOn: false });
  }

  /** What lies beyond the rows that have been read. @param {Collection} collection */
  endOf(collection) {
    const { above, below } = undrawnOf(collection);
    const scroller = scrollerOf(collection);
    const last = collection.records.at(-1);
    const footer = collection.footer.map(collection.reader()).filter((fields) => fields.some(({ text }) => text));
    const columns = this.sweeping ? this.sweep.titles.size : collection.titles.length;
    const isFolded =
      is(collection.el, '[role=treegrid],[role=tree]') && collection.el.querySelector('[aria-expanded=false]');
    return {
      ...pagesAround(collection),
      undrawn: this.gaps || below || (this.sweeping ? this.sweep.stalled : above),
      records: this.sweeping ? 0 : this.count,
      hidden: Boolean(isFolded) || (hasUndrawnColumns(collection) && columns < collection.statedColumns),
      busy: isBusy(collection),
      endless: this.stirred || isEndless(collection),
      sentinel: hasSentinel(collection),
      scroller: idOf(scroller),
      wheelBoxes: wheelBoxesOf(collection).map((box) => idOf(box)),
      unseen: Boolean(last && boxOfRecord(last).bottom - originOf(scroller) > windowHeightOf(scroller)),
      footer: footer.map((fields) =>
        this.lineup.columns.map(({ key }) => fields.find((field) => field.key === key)?.text ?? ''),
      ),
    };
  }

  scrollBack() {
    for (const [box, left, top] of this.scrolled) if (this.moved) box.scrollTo({ left, top, behavior: 'instant' });
  }
}

/** @type {TableReading | null} */
let reading = null;

/** @param {TableRequest & { most: number }} request */
export async function startTable(request) {
  const started = new TableReading(request);
  reading = started;
  await started.start();
  return started.next({ most: request.most, scrollOn: false });
}

/** @param {{ most: number, scrollOn: boolean }} request */
export const moreRows = (request) => reading?.next(request) ?? { gone: true };

export async function endTable() {
  const ended = reading;
  reading = null;
  ended?.scrollBack();
  if (ended?.moved) await nextDrawing();
}

/** Enough of a collection to tell one of its pages from another. @param {Likeness} like */
export async function glanceAt(like) {
  const current = follow(like);
  await rewind(current);
  const collection = current();
  if (!collection) return { gone: true };
  const records = inDrawnOrder(collection);
  const opening = records.slice(0, GLANCED_ROWS).map(collection.reader());
  const isWhole = !undrawnOf(collection).below;
  return {
    opening: opening.map((fields) => {
      const keyed = Map.groupBy(fields, ({ key }) => key);
      return Object.fromEntries(
        [...keyed].flatMap(([key, all]) => all.map(({ text }, i) => [`${key} ${i}`, timeless(text)])),
      );
    }),
    size: isWhole ? records.length : scrollerOf(collection).scrollHeight,
    digest: isWhole ? hash(records.map((record) => timeless(record.map(rawText).join())).join()) : 0,
    place: hash(placeAmongPages(collection)),
    busy: isBusy(collection) || opening.some((fields, i) => isPlaceholder(records[i], fields)),
  };
}

/** @param {{ like?: Likeness, name: string, nth: number }} request */
export function pageTurner({ like, name, nth }) {
  const { off, turners } = turnersNamed(like && collectionLike(like), name, nth);
  return { off, controls: turners.slice(0, 5).map((el) => describe(el)) };
}
