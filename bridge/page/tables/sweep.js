// Scrolling through a list that draws only some of its rows or columns. Rows are known by their place, so equal ones are all kept.

import { scaleOf } from '../dom/reach.js';
import { attr, is, isElement, rawText } from '../dom/tree.js';
import { LOADING } from './pagers.js';
import { boxOfRecord, elementIn, nextDrawing, originOf, scrollerOf, sideScrollerOf, startOfRecord } from './undrawn.js';

/** How long a row with fewer cells than titles is given to draw the rest. */
const DRAWING_MS = 1000;
const MOST_FRAMES = 20;

/**
 * A record as it was drawn: its number if the page gives one, and its place in the scroller's content.
 * @typedef {{ index: number, top: number, start: number, height: number, fields: Field[], waiting: boolean }} Drawn
 */

/** @param {Node[]} record @param {number} origin */
function placeOf(record, origin) {
  const el = elementIn(record);
  const { top, height } = boxOfRecord(record);
  return {
    index: +(attr(el, 'aria-rowindex') || attr(el, 'aria-posinset')),
    top: top - origin,
    start: startOfRecord(record),
    height,
  };
}

/** @param {Node[]} record @param {Field[]} fields */
export const isPlaceholder = (record, fields) =>
  fields.some(({ text }) => text)
    ? fields.filter(({ text }) => text).every(({ text }) => LOADING.test(text) || /^(\.{3}|\u2026)$/.test(text))
    : record.some(
        (node) => isElement(node) && (is(node, '[aria-busy=true]') || node.querySelector('[class*=skeleton i]')),
      );

/** @param {Drawn} a @param {Drawn} b */
const inOrder = (a, b) => a.index - b.index || (Math.abs(a.top - b.top) > 2 ? a.top - b.top : a.start - b.start);

/** @param {Drawn} row @param {Drawn} other */
const readAlike = (row, other) =>
  row.fields.every(
    ({ key, text }) =>
      other.fields.every((field) => field.key !== key || field.text === text) ||
      other.fields.some((field) => field.key === key && field.text === text),
  );

/** @param {Collection} collection */
export const hasUndrawnColumns = (collection) =>
  collection.statedColumns > collection.titles.length && sideScrollerOf(collection) !== undefined;

export class Sweep {
  /** The last row that was taken. @type {Drawn | undefined} */
  last;
  /** When that was. */
  moved = performance.now();
  /** Every title seen, by its column's key. @type {Map<string, Field>} */
  titles = new Map();
  /** Whether rows are drawn that cannot be taken yet. */
  stalled = false;

  /** @param {() => Collection | undefined} current the collection as it is drawn now @param {boolean} [links] */
  constructor(current, links) {
    this.links = links;
    this.current = current;
  }

  /** The rows from a little before the last one on. @param {Collection} collection @returns {Drawn[]} */
  drawnIn(collection) {
    const origin = originOf(scrollerOf(collection));
    const from = this.last && !this.last.index && collection.records.length > 200 ? this.last.top - 1000 : -Infinity;
    const read = collection.reader(this.links);
    for (const title of collection.titles) this.titles.set(title.key, title);
    return collection.records.flatMap((record) => {
      const place = placeOf(record, origin);
      if (place.top < from || (place.index && place.index < (this.last?.index ?? 0))) return [];
      const fields = read(record);
      const blank = !fields.some(({ text }) => text) && !rawText(record[0]).trim();
      return [{ ...place, fields, waiting: blank || isPlaceholder(record, fields) }];
    });
  }

  /** Scrolls sideways, and waits for other columns. @param {Element} scroller @param {number} left */
  async slide(scroller, left) {
    const drawn = () => String(this.current()?.titles.map(({ key }) => key));
    const [before, was] = [drawn(), scroller.scrollLeft];
    scroller.scrollTo({ left, behavior: 'instant' });
    const isFar = Math.abs(scroller.scrollLeft - was) > scroller.clientWidth / 2;
    for (
      let frames = 0;
      was !== scroller.scrollLeft && frames < (isFar && drawn() === before ? MOST_FRAMES : 2);
      frames++
    )
      await nextDrawing();
    return was !== scroller.scrollLeft;
  }

  /** The drawn rows with all of their columns. @param {Collection} collection */
  async drawnAcross(collection) {
    const scroller = hasUndrawnColumns(collection) && sideScrollerOf(collection);
    if (!scroller) return this.drawnIn(collection);
    /** @type {Map<number, Drawn>} */
    const rows = new Map();
    // Each pass goes back the way that the last one came. A right-to-left box counts down from zero.
    const onward = getComputedStyle(scroller).direction === 'rtl' ? -1 : 1;
    const back = Math.abs(scroller.scrollLeft) + scroller.clientWidth >= scroller.scrollWidth - 1;
    if (!back) await this.slide(scroller, 0);
    do {
      const now = this.current();
      for (const row of now ? this.drawnIn(now) : []) {
        const key = row.index || Math.round(row.top);
        const known = rows.get(key);
        const fields = new Map([...(known?.fields ?? []), ...row.fields].map((field) => [field.key, field]));
        rows.set(key, {
          ...row,
          start: 0,
          fields: [...fields.values()],
          waiting: row.waiting && known?.waiting !== false,
        });
      }
    } while (await this.slide(scroller, scroller.scrollLeft + (back ? -0.7 : 0.7) * onward * scroller.clientWidth));
    return [...rows.values()];
  }

  /** Where the last row is among those drawn now. A list may move its rows as it measures them. @param {Drawn[]} rows */
  anchorIn(rows) {
    const { last } = this;
    if (!last) return -1;
    if (last.index) return rows.findIndex(({ index }) => index === last.index);
    const distance = (/** @type {Drawn} */ row) => Math.abs(row.top - last.top) + Math.abs(row.start - last.start);
    const nearest = rows.toSorted((a, b) => distance(a) - distance(b));
    const anchor = nearest.find((row) => readAlike(row, last)) ?? nearest.find((row) => distance(row) < 2);
    return anchor ? rows.indexOf(anchor) : -1;
  }

  /** Whether a row is ready, and comes right after the last. @param {Drawn} row */
  follows(row) {
    const { last } = this;
    const isRagged =
      row.index > 0 && row.fields.length < this.titles.size && performance.now() - this.moved < DRAWING_MS;
    if (row.waiting || isRagged) return false;
    if (!last || (row.index && row.index === last.index + 1)) return true;
    return Math.abs(row.top - last.top - last.height) < (row.index ? 1 : 3) * Math.max(last.height, row.height);
  }

  /** Takes the rows that have been drawn after the last one, and scrolls on. @param {Collection} collection */
  async next(collection) {
    const rows = (await this.drawnAcross(collection)).sort(inOrder);
    const anchor = this.anchorIn(rows);
    // A list with no rows to spare may have dropped the last one as it scrolled.
    const lost = this.last && anchor < 0 ? this.last : null;
    const after = lost ? rows.filter((row) => inOrder(row, lost) > 0) : rows.slice(anchor + 1);
    if (anchor >= 0) this.last = rows[anchor];
    const fresh = [];
    for (const row of after) {
      if (!this.follows(row) || (lost && !fresh.length && !row.index && row.top - lost.top > 1.5 * lost.height)) break;
      fresh.push(row.fields);
      [this.last, this.moved] = [row, performance.now()];
    }
    this.stalled = fresh.length < after.length;
    return fresh;
  }

  /** Goes on from a record that was read without scrolling. @param {Collection} collection @param {Node[]} record @param {Field[]} fields */
  resumeAfter(collection, record, fields) {
    this.last = { ...placeOf(record, originOf(scrollerOf(collection))), fields, waiting: false };
  }

  /** Brings the last row to the top of its window, and reports whether that moved anything. @param {Element} scroller */
  async scrollOn(scroller) {
    const before = scroller.scrollTop;
    scroller.scrollTo({ top: Math.max(0, (this.last?.top ?? 0) / scaleOf(scroller) - 1), behavior: 'instant' });
    const moved = Math.abs(scroller.scrollTop - before) >= 1;
    if (moved) await nextDrawing();
    return moved;
  }
}
