// What a drop target stands for: a title for its row or card, and a lane's heading for the room under it.

import { surfaceOf } from '../control/controls.js';
import { isPage } from '../dom/reach.js';
import { roleOf } from '../dom/roles.js';
import { attr, boxOf, childrenOf, climb, closest, holds, is, isElement, parentOf, rawText } from '../dom/tree.js';
import { hasArea, isVisible } from '../dom/visible.js';
import { hasWords } from '../dom/words.js';
import { HEADINGS } from '../outline/kinds.js';
import { peersOf, templateOf } from '../outline/likeness.js';
import { recordAround } from '../outline/outline.js';
import { regionUnder } from '../outline/owners.js';
import { sizeOf } from './places.js';

/** An empty box that is lower than this is a rule or an icon. */
const LEAST_ROOM = 24;

/**
 * @typedef {object} Zone
 * @property {Element} named what the step named, as it is drawn
 * @property {Element[]} whole the row, card or lane that it stands for
 * @property {Element} [body] where a lane keeps its cards
 */

/** The largest box around el that has no other words. @param {Element} el */
function wrapperOf(el) {
  if (!hasWords(rawText(el))) return el;
  const isOutermost = (/** @type {Element} */ box) => {
    const parent = parentOf(box);
    if (!parent || isPage(parent) || peersOf(box).length) return true;
    return childrenOf(parent).some((node) => node !== box && hasWords(rawText(node)));
  };
  return climb(el, isOutermost) ?? el;
}

/** The boxes in a region, to a few levels, that are apart from its title. @param {Element[]} boxes @param {Element | null} title @returns {Element[]} */
function boxesIn(boxes, title, depth = 4) {
  const drawn = boxes.filter((box) => box !== title && isVisible(box) && hasArea(box) && !roleOf(box));
  const inner = drawn.filter((box) => !is(box, 'svg')).flatMap((box) => childrenOf(box).filter(isElement));
  return [...drawn.filter((box) => !holds(box, title)), ...(depth ? boxesIn(inner, title, depth - 1) : [])];
}

/** @param {Element[]} boxes */
const largest = (boxes) => boxes.toSorted((a, b) => sizeOf(boxOf(b)) - sizeOf(boxOf(a)))[0];

/** A list like the one that the dragged thing comes from; failing that, an empty box. @param {Element[]} boxes @param {Element} source */
function listAmong(boxes, source) {
  const homes = new Set();
  for (let home = parentOf(source); home; home = parentOf(home))
    if (attr(home, 'class') || is(home, 'ul,ol')) homes.add(templateOf(home));
  const isEmpty = (/** @type {Element} */ box) =>
    !hasWords(rawText(box)) &&
    !is(box, 'svg,img,td') &&
    Math.min(boxOf(box).height, boxOf(box).width / 2) >= LEAST_ROOM;
  return largest(boxes.filter((box) => homes.has(templateOf(box)))) ?? largest(boxes.filter(isEmpty));
}

/** @param {Element} el @param {boolean} isText it is no control @param {Element} source what is dragged @returns {Zone} */
export function zoneOf(el, isText, source) {
  const named = surfaceOf(el) ?? el;
  const heading = closest(named, HEADINGS);
  if (heading) {
    const whole = regionUnder(heading).nodes.filter(isElement);
    const boxes = boxesIn(whole, heading);
    const around = whole.length === 1 && whole[0] !== heading && !isPage(whole[0]) ? whole[0] : undefined;
    const body =
      listAmong(boxes, source) ?? (boxes.length && !peersOf(largest(boxes)).length ? largest(boxes) : around);
    return { named, whole, body };
  }
  if (isText && el.hasAttribute('aria-label'))
    return { named, whole: [el], body: listAmong(boxesIn([...el.children], null), source) ?? el };
  const wrapper = wrapperOf(named);
  const record = wrapper !== named || hasWords(rawText(named)) ? recordAround(named)?.el : undefined;
  // An item among others of its kind stands for itself, whatever holds them all.
  if (!record || (holds(record, wrapper) && (peersOf(wrapper).length || !isAtTopOf(record, wrapper))))
    return { named, whole: [wrapper] };
  const isBranch = [...record.querySelectorAll(record.localName)].some((el) => templateOf(el) === templateOf(record));
  const boxes = isText && !isBranch ? boxesIn([record], named) : [];
  const below = boxes.filter((box) => boxOf(box).top >= boxOf(named).bottom);
  return { named, whole: [record], body: listAmong(below, source) };
}

/** @param {Element} outer @param {Element} el */
const isAtTopOf = (outer, el) => boxOf(el).top - boxOf(outer).top < boxOf(el).height + LEAST_ROOM;
