// Scrolling what a person's wheel would move. The wheel event is the script's own: a real one would need
// no approval and yet step a number field, or go to a frame that may not be read.

import { elementOf, idOf } from '../control/identity.js';
import { endScenes } from '../control/scene.js';
import { isFixed, isPage } from '../dom/reach.js';
import { DIALOGS } from '../dom/roles.js';
import { nextChange, nextTurn, scan } from '../dom/scan.js';
import { boxOf, climb, closest, elementAt, holds, is, parentOf, styleOf } from '../dom/tree.js';
import { isVisible, viewport } from '../dom/visible.js';
import { pointOf, shownBoxOf, sizeOf } from '../hands/places.js';

/** @typedef {{ sideways: boolean, sign: number, far: boolean }} Way */

/** @type {Record<string, Way>} */
const WAYS = {
  up: { sideways: false, sign: -1, far: false },
  down: { sideways: false, sign: 1, far: false },
  top: { sideways: false, sign: -1, far: true },
  bottom: { sideways: false, sign: 1, far: true },
  left: { sideways: true, sign: -1, far: false },
  right: { sideways: true, sign: 1, far: false },
};
/** A page that scrolls by less than this only has a margin too many. */
const SLACK = 50;
/** How far a wheel is turned towards an end that only the page's script knows. */
const LONGEST_TURN = 100_000;

const page = () => document.scrollingElement ?? document.documentElement;

/** @param {Element} el @param {Way} way */
const rangeOf = (el, { sideways }) => (sideways ? el.scrollWidth - el.clientWidth : el.scrollHeight - el.clientHeight);

/** @param {Element} el @param {Way} way */
const overflowOf = (el, { sideways }) => styleOf(el)[sideways ? 'overflowX' : 'overflowY'];

/** The element whose overflow is the window's. */
const ruler = () =>
  styleOf(document.documentElement).overflow === 'visible' && document.body ? document.body : document.documentElement;

/** @param {Element} el @param {Way} way */
const scrolls = (el, way) =>
  el !== ruler() &&
  el !== page() &&
  el.clientHeight > 0 &&
  rangeOf(el, way) > 1 &&
  /auto|scroll/.test(overflowOf(el, way));

/** What lies at points spread over an area. @param {import('../dom/reach.js').Area} box */
function sample({ left, top, right, bottom }) {
  const parts = [1, 3, 5, 7, 9, 11, 13].map((n) => n / 14);
  return parts.flatMap((fx) =>
    parts.map((fy) => elementAt({ x: left + (right - left) * fx, y: top + (bottom - top) * fy })),
  );
}

/** The dialog or drawer that keeps the pointer from the page. @param {(Element | null)[]} hits */
function modalAmong(hits) {
  const dialog = hits.map((hit) => closest(hit, DIALOGS)).find((el) => el && is(el, ':modal,[aria-modal=true]'));
  if (dialog) return dialog;
  const blocked = hits.every((hit) => climb(hit, isFixed));
  return (blocked && hits.map((hit) => closest(hit, DIALOGS)).find(Boolean)) || null;
}

/** The box or frame that most of the points lie in, and their share. @param {(Element | null)[]} hits @param {(el: Element) => boolean} moves */
function commonest(hits, moves) {
  const votes = Map.groupBy(hits.map((hit) => climb(hit, moves)).filter(Boolean), (el) => el);
  const [best] = [...votes.values()].sort((a, b) => b.length - a.length);
  return { box: best?.[0] ?? null, share: (best?.length ?? 0) / hits.length };
}

/** What a wheel would move, and what it would go on to at the end of that. @param {Way} way @param {boolean} frames they may be chosen */
function chainFor(way, frames) {
  const { width, height } = viewport(0);
  const everywhere = sample({ left: 0, top: 0, right: width, bottom: height });
  const modal = modalAmong(everywhere);
  const hits = modal ? sample(shownBoxOf(modal)) : everywhere;
  const { box, share } = commonest(hits, (el) => scrolls(el, way) || (frames && is(el, 'iframe,frame')));
  const pinned = modal && climb(modal, isFixed);
  const covered = hits.every((hit) => climb(hit, isFixed));
  const locked = /hidden|clip/.test(overflowOf(ruler(), way));
  const pageMoves = !pinned && !locked && rangeOf(page(), way) > SLACK;
  const largest = () =>
    scan()
      .elements.filter((el) => scrolls(el, way) && isVisible(el) && (!modal || holds(modal, el)))
      .sort((a, b) => sizeOf(boxOf(b)) - sizeOf(boxOf(a)))[0];
  const first = pageMoves ? (share > 0.5 || modal || covered ? box : null) : (box ?? largest());
  const chain = [];
  for (let el = /** @type {Element | null} */ (first); el; el = climb(parentOf(el), (outer) => scrolls(outer, way)))
    chain.push(el);
  if (!pinned && !(chain.length && (locked || covered))) chain.push(page());
  return { chain, over: modal };
}

/** @param {Element} box @param {Way} way */
const positionOf = (box, way) => (way.sideways ? box.scrollLeft : box.scrollTop);

/** @param {Element} box @param {Way} way */
function distanceFor(box, way) {
  const view = (way.sideways ? box.clientWidth : box.clientHeight) * 0.9;
  return way.sign * (way.far ? Math.max(rangeOf(box, way), rangeOf(box, way) > 1 ? view : LONGEST_TURN) : view);
}

/** Turns the wheel over a box, and tells whether the page took it for itself. @param {Element} box @param {Way} way @param {Element} [over] */
function turnWheel(box, way, over) {
  const { width, height } = viewport(0);
  const { x, y } = box === page() ? { x: width / 2, y: height / 2 } : pointOf(shownBoxOf(box), 'center');
  // What lies inside the box may be a map or a field, with a use of its own for the wheel.
  const target = over ?? (box === page() && rangeOf(box, way) <= 1 ? elementAt({ x, y }) : null) ?? box;
  const delta = { [way.sideways ? 'deltaX' : 'deltaY']: distanceFor(box, way) };
  const init = { ...delta, clientX: x, clientY: y, bubbles: true, cancelable: true, composed: true, view: window };
  return !(isPage(target) ? (document.body ?? target) : target).dispatchEvent(new WheelEvent('wheel', init));
}

/** @param {Element} box @param {Way} way */
function move(box, way) {
  const before = positionOf(box, way);
  box.scrollBy({ [way.sideways ? 'left' : 'top']: distanceFor(box, way), behavior: 'instant' });
  return positionOf(box, way) !== before;
}

/** @param {Element} control @param {Way} way */
function chainAround(control, way) {
  const box = climb(control, (el) => scrolls(el, way) || isFixed(el));
  if (box && scrolls(box, way)) return { chain: [box], over: null };
  return { chain: box && closest(control, DIALOGS) ? [] : [page()], over: parentOf(control) };
}

/**
 * Scrolls the box around a control; with none, what fills the window. `frame` is one to ask instead, and
 * `rigid` says that nothing here scrolls that way at all.
 * @param {{ id?: number, direction: string, frames: boolean }} request
 * @returns {Promise<{ moved?: boolean, rigid?: boolean, frame?: number }>}
 */
export async function scroll({ id, direction, frames }) {
  const way = WAYS[direction];
  endScenes();
  const control = id ? elementOf(id) : undefined;
  const { chain, over } = control ? chainAround(control, way) : chainFor(way, frames);
  const [first = over ?? page()] = chain;
  if (is(first, 'iframe,frame')) return { frame: idOf(first) };
  const rigid = chain.every((box) => rangeOf(box, way) <= 1);
  const before = positionOf(first, way);
  let changed = false;
  scan();
  nextChange().then(() => (changed = true));
  const taken = turnWheel(first, way, (rigid && over) || undefined);
  // A page may cancel the wheel and move the box itself, or only to move it smoothly.
  const moved = positionOf(first, way) !== before || chain.some((box) => move(box, way));
  // A virtual list draws its rows on the scroll event, which comes with the next frame.
  await nextTurn();
  return { moved: moved || (taken && rigid) || changed, rigid };
}
