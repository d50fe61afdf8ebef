// The page's half of a drag. Lists rearrange themselves under the pointer, so Go moves
// to where this says and asks again, until the pointer is over the drop target.

import { difference, elementOf } from '../control/identity.js';
import { isMoving } from '../dom/motion.js';
import { floats, isPage } from '../dom/reach.js';
import { nextTurn, refresh } from '../dom/scan.js';
import { textOf } from '../dom/text.js';
import { nextTimerId } from '../dom/timers.js';
import { boxOf, climb, elementAt, forgetLayout, holds, is, parentOf, rawText } from '../dom/tree.js';
import { hasWords, tidy } from '../dom/words.js';
import { aim, coveredBy, reaches } from '../hands/aim.js';
import { zoneOf } from '../hands/lanes.js';
import { edgeOf, encloses, pointOf, pointsOf, shownBoxOf, showWhole, sizeOf, spanOf } from '../hands/places.js';
import { arm } from './guard.js';
import { step } from './state.js';

/** @typedef {import('../hands/lanes.js').Zone} Zone */

/** Sortable lists look at the pointer on a timer, and then slide their items. */
const LEAST_WAIT_MS = 60;
const LONGEST_WAIT_MS = 500;
/** The most that lies between two items of a list. */
const GAP = 24;

/** @param {Element} el */
const placeKey = (el) => `${Math.round(boxOf(el).left)},${Math.round(boxOf(el).top)}`;

export class Drag {
  /** Where the pointer is, or is on its way to. */
  at = { x: 0, y: 0 };
  from = this.at;
  timer = Infinity;
  /** Where each floating thing was when the pointer was last over it. @type {Map<Element, string>} */
  floating = new Map();
  /** Where the zone was when `at` was chosen; empty until then. */
  aimedAt = '';
  centred = false;
  /** The guard's verdict on the drop. @type {boolean | undefined} */
  landed;

  /** @param {Element} source @param {Element} target @param {Handle} handle the target's @param {string} place */
  constructor(source, target, handle, place) {
    this.target = target;
    this.place = place;
    this.zone = zoneOf(target, handle.role === 'text', source);
    this.item = climb(source, (el) => is(el, '[draggable=true]:not(a,img)') && !holds(el, target)) ?? source;
    this.home = parentOf(this.item);
    this.words = rawText(source).trim();
    this.edge = edgeOf(this.zone.whole[0], place);
    // The drag itself moves its item's text, and changes the lanes' counts.
    const lead = handle.bound?.lead?.filter((text) => /\p{L}/u.test(text) && !rawText(this.item).includes(text));
    this.handle = { ...handle, bound: { lead } };
  }

  /** How the drop target has changed, if it has. A list that is named by its items may gain the carried one's words. */
  difference() {
    const { target, handle, words } = this;
    const hasOnlyGained =
      words && target.isConnected && tidy(textOf(target).replace(tidy(words), ' ')) === handle.label;
    return hasOnlyGained && textOf(target) !== handle.label ? '' : difference(target, handle);
  }

  get isInOrder() {
    return this.place === 'before' || this.place === 'after';
  }

  get box() {
    return spanOf(this.zone.whole.map(shownBoxOf).filter(sizeOf));
  }

  /** The floating layer that el lies in, if that is not the drop target's own. @param {Element} el */
  layerOf(el) {
    const layer = climb(el, (outer) => holds(outer, this.zone.named) || floats(outer));
    return layer && !holds(layer, this.zone.named) ? layer : null;
  }

  /** Whether el is the dragged thing, its image, or the blank sheet that keeps the cursor's shape. @param {Element} el */
  isCarried(el) {
    if (holds(this.item, el) && !holds(this.item, this.zone.named)) return true;
    const layer = this.layerOf(el);
    if (!layer) return false;
    const was = this.floating.get(layer);
    if (was !== undefined && (was !== placeKey(layer) || !hasWords(rawText(layer)))) return true;
    return (
      this.words !== '' && rawText(layer).includes(this.words) && rawText(layer).length <= rawText(this.item).length
    );
  }

  noteFloating() {
    for (const el of document.elementsFromPoint(this.at.x, this.at.y)) {
      const layer = this.layerOf(el);
      if (layer && !this.floating.has(layer)) this.floating.set(layer, placeKey(layer));
    }
  }

  /** What a drop at this point would fall on. @param {Point} point */
  under(point) {
    const root = /** @type {Document | ShadowRoot} */ (this.zone.named.getRootNode());
    const stack = [elementAt(point), ...root.elementsFromPoint(point.x, point.y)];
    return stack.find((el) => el && !this.isCarried(el)) ?? null;
  }

  /** Whether something that says what it is, such as a bin, has come over the place where the drag began. */
  isStartCovered() {
    const hit = this.under(this.from);
    const layer = hit && this.layerOf(hit);
    return layer !== null && !holds(layer, this.home) && hasWords(rawText(layer));
  }

  /** @param {Point} point */
  isOnZone(point) {
    const hit = this.under(point);
    return hit !== null && (this.zone.whole.some((part) => holds(part, hit)) || reaches(this.target, hit));
  }

  /** Whether an item of the list is the dragged one, or holds its place. @param {Element} el */
  isRoom(el) {
    return !hasWords(rawText(el)) || (this.words !== '' && rawText(el).includes(this.words));
  }

  /** Moves, once, to the middle of the room that was made. At its edge a list may take the drop for one into the neighbour. */
  intoRoom() {
    const [item] = this.zone.whole;
    const room = this.place === 'before' ? item.previousElementSibling : item.nextElementSibling;
    if (this.centred || !this.isInOrder || !room || !this.hasMadeRoom() || !this.isRoom(room) || this.layerOf(room))
      return undefined;
    const { x, y } = pointOf(shownBoxOf(room), 'center');
    const middle = /top|bottom/.test(this.edge) ? { ...this.at, y } : { ...this.at, x };
    if (!encloses(shownBoxOf(room), middle)) return undefined;
    [this.at, this.centred] = [middle, true];
    return middle;
  }

  /** Whether the target has stepped aside, and left the pointer over the room that it made. */
  hasMadeRoom() {
    const [item] = this.zone.whole;
    const [list, hit] = [parentOf(item), this.under(this.at)];
    if (!list || !hit || placeKey(item) === this.aimedAt || !holds(list, hit) || this.layerOf(hit)) return false;
    const neighbour = hit === list ? null : climb(hit, (el) => parentOf(el) === list);
    if (neighbour && !this.isRoom(neighbour)) return false;
    const { left, top, right, bottom, width, height } = boxOf(item);
    const own = boxOf(neighbour ?? this.item);
    const [across, down] = [Math.max(width, own.width) + GAP, Math.max(height, own.height) + GAP];
    return encloses({ left: left - across, right: right + across, top: top - down, bottom: bottom + down }, this.at);
  }

  /** Whether letting go now would do what the step says. */
  hasArrived() {
    if (!this.isOnZone(this.at) && !this.hasMadeRoom()) return false;
    if (!this.isInOrder) return true;
    const middle = pointOf(this.box, 'center');
    const { x, y } = this.at;
    return { top: y < middle.y, bottom: y > middle.y, left: x < middle.x, right: x > middle.x }[this.edge] ?? false;
  }

  /** The room after a lane's last card, or else the end of that card. @param {Element} body @returns {Point[]} */
  pointsInLane(body) {
    const box = shownBoxOf(body);
    const cards = [...body.children].map(boxOf).filter(sizeOf);
    const top = Math.max(box.top, ...cards.map((card) => card.bottom));
    const room = box.bottom - top >= GAP / 2 ? [pointOf({ ...box, top }, 'center')] : [];
    return sizeOf(box) ? [...room, { x: pointOf(box, 'center').x, y: box.bottom - GAP / 4 }] : [];
  }

  /** Where the drop may be, the best first. @returns {Point[]} */
  points() {
    const { named, body } = this.zone;
    if (this.isInOrder) {
      const { box, edge, from } = this;
      // In some lists a move to the side nests the item.
      const straight = /top|bottom/.test(edge) && from.x > box.left && from.x < box.right;
      return pointsOf(box, edge).map((point) => (straight ? { ...point, x: from.x } : point));
    }
    if (this.place) return pointsOf(body ? shownBoxOf(body) : this.box, this.edge);
    const onNamed = ['center', 'left', 'right', 'top', 'bottom'].flatMap((edge) => pointsOf(shownBoxOf(named), edge));
    // A sheet or a tree holds other drop targets, so a point that reaches it comes first.
    const own = onNamed.filter((point) => reaches(this.target, this.under(point)));
    return [...(body ? this.pointsInLane(body) : []), ...own, ...(is(named, 'svg,svg *') ? [] : onNamed)];
  }

  /** @returns {Point | Problem} */
  aim() {
    this.noteFloating();
    const { named, whole, body } = this.zone;
    if (!sizeOf(shownBoxOf(named))) aim(this.target);
    showWhole(body ?? whole[0]);
    const points = this.points();
    const point = points.find((candidate) => this.isOnZone(candidate));
    if (!point) return points.length ? coveredBy(this.under(points[0])) : { problem: 'hidden' };
    this.aimedAt = placeKey(whole[0]);
    this.at = point;
    return point;
  }

  async settle() {
    const began = performance.now();
    const [item] = this.zone.whole;
    for (let was = '', waited = 0; waited < LONGEST_WAIT_MS; waited = performance.now() - began) {
      if (waited >= LEAST_WAIT_MS && was === placeKey(item) && (isPage(item) || !isMoving(item))) break;
      was = placeKey(item);
      await nextTurn();
      forgetLayout();
    }
    refresh();
  }
}

/** Comes before the last check of the dragged control. @param {Handle} source @param {Handle} target @param {string} place */
export function beginDrag(source, target, place) {
  const [from, onto] = [elementOf(source.id), elementOf(target.id)];
  const begun = from && onto ? new Drag(from, onto, target, place) : undefined;
  step.drag = begun;
  /** @param {PointerEvent} event */
  const pressed = ({ x, y }) => begun && Object.assign(begun, { at: { x, y }, from: { x, y }, timer: nextTimerId() });
  addEventListener('pointerdown', pressed, { capture: true, once: true });
}

/** Whether the press set a timer, as a page does that begins a drag only after a hold. */
export const awaitsHold = () => nextTimerId() > (step.drag?.timer ?? Infinity) + 1;

/** Says where to move to or, with `holds`, that the pointer is there and the guard is armed. @param {number} guard */
export async function aimDrop(guard) {
  const current = step.drag;
  if (current?.aimedAt) await current.settle();
  const detail = current ? current.difference() : 'it has left the page';
  if (!current || detail) return { problem: 'stale', detail };
  if (!current.aimedAt || !current.hasArrived()) return current.aim();
  const middle = current.intoRoom();
  if (middle) return middle;
  // The event's own target says nothing, for a page may capture the pointer. Its first event decides for the rest.
  const accepts = () => {
    current.landed ??= !current.difference() && current.hasArrived();
    return current.landed;
  };
  arm(guard, 'drop', { el: current.target, accepts });
  return { ...current.at, holds: true };
}

/** Whether the guard cancelled the drop. A page that refuses an HTML drop gets no event to cancel. */
export function endDrag() {
  const cancelled = step.drag?.landed === false;
  step.drag = undefined;
  return cancelled;
}

/** For a drag that is given up. Letting go where it began must not click, nor drop on anything. @param {number} guard */
export function takeBack(guard) {
  const cancelled = step.drag?.isStartCovered() ? step.drag.item : undefined;
  arm(guard, cancelled ? 'cancel' : 'release', { el: document.documentElement, accepts: () => false });
  const mouse = { pointerId: 1, pointerType: 'mouse', isPrimary: true, bubbles: true, composed: true };
  cancelled?.dispatchEvent(new PointerEvent('pointercancel', mouse));
}
