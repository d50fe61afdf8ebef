// A list that draws only the rows near its window: where it scrolls, and whether it has more.

import { isPage, scaleOf, startOf, viewport } from '../dom/reach.js';
import { nextFrame, nextTurn, refresh } from '../dom/scan.js';
import { attr, boxOf, childrenOf, climb, holds, isElement, parentOf, rawText, styleOf } from '../dom/tree.js';

/** Fewer rows than this are no window on a longer list. */
const FEWEST_IN_WINDOW = 4;

/** @param {Node[]} record */
export const elementIn = (record) => record.find(isElement) ?? parentOf(record[0]) ?? document.body;

/** The box of a record, or of its first cell if it has none. @param {Node[]} record */
export function boxOfRecord(record) {
  const el = elementIn(record);
  return boxOf(styleOf(el).display === 'contents' ? (el.firstElementChild ?? el) : el);
}

/** Where a record begins on its line. @param {Node[]} record */
export const startOfRecord = (record) => startOf(boxOfRecord(record), parentOf(record[0]) ?? document.body);

/** @param {Element} el */
const scrollsDown = (el) =>
  !isPage(el) && /auto|scroll/.test(styleOf(el).overflowY) && el.scrollHeight > el.clientHeight + 1;

/** @param {Element} el */
const scrollsAcross = (el) =>
  !isPage(el) && /auto|scroll/.test(styleOf(el).overflowX) && el.scrollWidth > el.clientWidth + 1;

/** @param {Collection} collection */
const middleOf = ({ records }) => records[records.length >> 1] ?? [];

/** @param {Collection} collection */
export const scrollerOf = (collection) =>
  climb(parentOf(middleOf(collection)[0] ?? collection.el), scrollsDown) ??
  document.scrollingElement ??
  document.documentElement;

/** @param {Collection} collection */
export const sideScrollerOf = (collection) =>
  middleOf(collection)
    .map((piece) => climb(parentOf(piece), scrollsAcross))
    .find(Boolean);

/** Where on the screen a scroller's content begins. @param {Element} scroller */
export const originOf = (scroller) =>
  isPage(scroller)
    ? -scroller.scrollTop
    : boxOf(scroller).top + (scroller.clientTop - scroller.scrollTop) * scaleOf(scroller);

/** @param {Element} scroller */
export const windowHeightOf = (scroller) =>
  isPage(scroller) ? viewport(0).height : scroller.clientHeight * scaleOf(scroller);

/** @param {Element} scroller */
const contentHeightOf = (scroller) => scroller.scrollHeight * scaleOf(scroller);

/** A list draws on the scroll event, which comes with the next frame. A hidden page has no frames. */
export async function nextDrawing() {
  await nextFrame();
  await (document.hidden ? nextTurn() : scheduler.postTask(() => {}, { priority: 'background' }));
  refresh();
}

/** Scripts size the room of undrawn rows in a style attribute. @param {Element} el */
const isSized = (el) => /(height|padding[a-z-]*):[^;]*\dpx|translate/.test(attr(el, 'style'));

/**
 * How much blank room there is above and below the drawn records, if it may stand for others.
 * @param {Collection} collection @param {Element} scroller
 */
function roomAround({ records }, scroller) {
  const boxes = (records.length > 1000 ? [records[0], records[records.length - 1]] : records).map(boxOfRecord);
  const [top, bottom] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
  const own = new Set(records.length > 1000 ? [] : records.flat());
  let [from, to] = [originOf(scroller), originOf(scroller) + contentHeightOf(scroller)];
  let sized = false;
  /** @type {Element | null} */
  let inner = elementIn(records[0]);
  for (; inner && inner !== scroller && !isPage(inner); inner = parentOf(inner)) {
    const siblings = childrenOf(parentOf(inner) ?? inner).filter(isElement);
    for (const other of siblings.length > 1000 ? [siblings[0], siblings[siblings.length - 1]] : siblings) {
      const box = boxOf(other);
      if (holds(other, inner) || own.has(other) || !rawText(other).trim()) {
        // On a page that scrolls as a whole, blank room is most often a longer column's.
        sized ||= isSized(other) && (box.bottom > bottom + 1 || box.top < top - 1);
      } else if (box.height && !/fixed|sticky/.test(styleOf(other).position)) {
        if (box.top >= bottom - 1) to = Math.min(to, box.top);
        else if (box.bottom <= top + 1) from = Math.max(from, box.bottom);
      }
    }
  }
  const isOwnScroller =
    !isPage(scroller) && rawText(scroller).length < 1.5 * rawText(parentOf(records[0][0]) ?? scroller).length + 200;
  return sized || isOwnScroller
    ? { above: top - from, below: to - bottom, row: boxes[0].height }
    : { above: 0, below: 0, row: 0 };
}

/** Whether there are rows that are not drawn, above or below those that are. @param {Collection} collection */
export function undrawnOf(collection) {
  const scroller = scrollerOf(collection);
  if (!collection.records.length || contentHeightOf(scroller) <= windowHeightOf(scroller) + 1)
    return { above: false, below: false };
  const { above, below, row } = roomAround(collection, scroller);
  const { paddingTop, paddingBottom } = styleOf(scroller);
  // Less than a row is a margin, and a page has wider margins than a box.
  const margin = isPage(scroller) ? Math.max(row, 100) : Math.max(row, 16) - 1;
  return {
    above: scroller.scrollTop > 0 && above - Number.parseFloat(paddingTop) > margin,
    below: below - Number.parseFloat(paddingBottom) > margin,
  };
}

/**
 * A box that the rows fill and that cuts them off, with all that hear its events. If one of them
 * takes the wheel, a script draws other rows in it, and nothing tells how many there are.
 * @param {Collection} collection
 */
export function wheelBoxesOf({ records }) {
  if (records.length < FEWEST_IN_WINDOW) return [];
  const list = parentOf(records[0][0]);
  const frame = climb(list, (el) => styleOf(el).overflowY !== 'visible');
  if (!frame || isPage(frame) || !/hidden|clip/.test(styleOf(frame).overflowY)) return [];
  const rows = (records.length > 1000 ? records.slice(-1) : records).map(boxOfRecord);
  const { bottom, height } = boxOf(frame);
  const beyond = Math.max(...rows.map((row) => row.bottom)) - bottom;
  const hasOwnHeight = beyond > 1 || String(frame.computedStyleMap().get('height')) !== 'auto';
  // Rows that go on for more than another window are all drawn, and only the scroll bar is a script's.
  if (!hasOwnHeight || beyond <= -rows[0].height || beyond > height) return [];
  const boxes = [];
  for (let box = list; box; box = parentOf(box)) boxes.push(box);
  return boxes;
}
