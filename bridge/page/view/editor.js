// The whole text of a code editor that draws only the lines near its window. It is scrolled through, and back.

import { boxOf, climb, is, parentOf, styleOf } from '../dom/tree.js';
import { editorText } from '../hands/fields.js';
import { nextDrawing } from '../tables/undrawn.js';

/** The boxes that are as tall as all the lines, drawn or not, and the lines in them. */
const SHEETS = '.view-lines,.cm-content,.CodeMirror-sizer';
const LINES = '.view-line,.cm-line,.CodeMirror-line';
const LEFT_OUT = '.cm-line .cm-gap,.cm-foldPlaceholder,.CodeMirror-foldmarker,.inline-folded';
const LONGEST_MS = 30_000;
/** For so many frames in which nothing moves or is drawn, the end has been reached. */
const STILL_FRAMES = 4;
/** Monaco scrolls 50 pixels for each 120 of a wheel. */
const WHEEL_RATIO = 2.4;

/** @param {Element} sheet @param {number} pixels */
async function scrollBy(sheet, pixels) {
  if (is(sheet, '.view-lines')) {
    const wheel = { deltaY: pixels * WHEEL_RATIO, wheelDeltaY: -pixels * WHEEL_RATIO, bubbles: true, cancelable: true };
    sheet.dispatchEvent(new WheelEvent('wheel', wheel));
  } else {
    const scrolls = (/** @type {Element} */ el) =>
      /auto|scroll/.test(styleOf(el).overflowY) && el.scrollHeight > el.clientHeight;
    (climb(parentOf(sheet), scrolls) ?? document.scrollingElement)?.scrollBy({ top: pixels, behavior: 'instant' });
  }
  await nextDrawing();
  await nextDrawing();
}

/** @param {Element} sheet */
const linesIn = (sheet) =>
  [...sheet.querySelectorAll(LINES)]
    .map((el) => ({ el, top: boxOf(el).top - boxOf(sheet).top, height: boxOf(el).height }))
    .sort((a, b) => a.top - b.top);

/** @param {Element} frame @returns {Promise<string | null>} null unless every line was seen */
export async function wholeTextOf(frame) {
  const sheet = is(frame, SHEETS) ? frame : frame.querySelector(SHEETS);
  if (!sheet) return null;
  const [home, deadline] = [boxOf(sheet).top, performance.now() + LONGEST_MS];
  await scrollBy(sheet, -boxOf(sheet).height);
  /** @type {string[]} */
  const texts = [];
  let [last, bottom, whole] = [/** @type {Element | null} */ (null), 0, true];
  for (let still = 0; still < STILL_FRAMES && whole; ) {
    const [count, top, lines] = [texts.length, boxOf(sheet).top, linesIn(sheet)];
    // CodeMirror moves its lines as it measures them, and Monaco reuses their nodes.
    const moved = is(sheet, '.view-lines') ? undefined : lines.find(({ el }) => el === last);
    if (moved) bottom = moved.top + moved.height;
    for (const line of lines) {
      if (Math.abs(line.top - bottom) >= Math.min(line.height, 20) * 0.7) continue;
      texts.push(editorText(line.el).replaceAll('\u00a0', ' '));
      [last, bottom] = [line.el, line.top + line.height];
    }
    whole = performance.now() < deadline && !sheet.querySelector(LEFT_OUT);
    await scrollBy(sheet, top + bottom - Math.max(0, boxOf(frame).top) - 40);
    still = texts.length === count && boxOf(sheet).top === top ? still + 1 : 0;
  }
  const reachedEnd =
    linesIn(sheet).every(({ top }) => top < bottom - 1) &&
    boxOf(sheet).bottom <= Math.min(boxOf(frame).bottom, innerHeight) + 60;
  await scrollBy(sheet, boxOf(sheet).top - home);
  return whole && reachedEnd && texts.length ? texts.join('\n') : null;
}
