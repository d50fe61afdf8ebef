// Finding a point at which a pointer really reaches a control.

import { isControl, isYetToFadeIn, surfaceOf } from '../control/controls.js';
import { publish } from '../control/privacy.js';
import { isFixed, isPage } from '../dom/reach.js';
import { CONTROLS, DIALOGS, isField, isInert, roleOf, takesText } from '../dom/roles.js';
import { labelsOf } from '../dom/scan.js';
import { textOf } from '../dom/text.js';
import {
  attr,
  boxOf,
  climb,
  elementAt,
  forgetLayout,
  holds,
  is,
  parentOf,
  perCall,
  rawText,
  styleOf,
} from '../dom/tree.js';
import { fragmentsOf, viewport } from '../dom/visible.js';
import { hasWords } from '../dom/words.js';
import { edgeOf, originOf, pointsOf, shownBoxOf, showWhole } from './places.js';

/** Fractions of a box to try, the middle first. */
const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.05, 0.1],
  [0.95, 0.9],
];
/** @type {ScrollLogicalPosition[]} */
const ALIGNMENTS = ['center', 'end', 'start'];
/** Fractions of the viewport to scroll on by, to find a band that no fixed bar covers. */
const NUDGES = [0.2, 0.1, 0.1, -0.6];

/** What a caption that lets the pointer through is written on: the box around it, or a shape drawn just before it. @param {Element} caption @param {Element} hit */
function liesUnder(caption, hit) {
  if (styleOf(caption).pointerEvents !== 'none' || isPage(hit) || isFixed(hit)) return false;
  let group = caption;
  for (let up = 0; !holds(group, hit); up++) {
    // A control that takes no pointer is switched off, and the click would go to something else.
    if (up === 3 || roleOf(group)) return false;
    group = parentOf(group) ?? group;
  }
  if (group === hit) return textOf(hit, { limit: 4 }).length < textOf(caption).length + 80;
  const drawnBefore = hit.compareDocumentPosition(caption) & Node.DOCUMENT_POSITION_FOLLOWING;
  return drawnBefore !== 0 && !isPage(group) && !roleOf(hit) && !textOf(hit);
}

/** Whether input that lands on hit goes to el, not to a control inside it or anything over it. @param {Element} el @param {Element | null} hit */
export function reaches(el, hit) {
  if (hit === el) return true;
  if (hit && liesUnder(el, hit)) return true;
  const isSheet = el instanceof SVGElement && isControl(el);
  const own = [el, surfaceOf(el), ...labelsOf(el)];
  const first = climb(
    hit,
    (node) =>
      own.includes(node) ||
      (isSheet && isControl(node)) ||
      (roleOf(node) && !(roleOf(el) === 'combobox' && holds(el, node))),
  );
  return first !== null && own.includes(first);
}

/** A floating label or placeholder drawn over its own field, or a list's own options. @param {Element} el @param {Element | null} hit */
function decorates(el, hit) {
  if (roleOf(el) === 'listbox') return holds(el, hit);
  if (!hit || !(takesText(el) || isField(el)) || climb(hit, roleOf)) return false;
  const wrapper = climb(el, (ancestor) => holds(ancestor, hit));
  if (!wrapper || wrapper === document.body) return false;
  const fields = [...wrapper.querySelectorAll(CONTROLS)].filter((field) => isField(field) && !isInert(field));
  return fields.length <= 1 && boxOf(wrapper).height <= boxOf(el).height + 40;
}

/** An icon beside a control's words may do something else, such as remove it. @param {Element} el @param {Element | null} hit */
const isIconIn = (el, hit) =>
  hit !== null && hit !== el && holds(el, hit) && !hasWords(rawText(hit)) && hasWords(rawText(el));

/** @param {Element} el @param {boolean} loosely @returns {Point | Element | null} a point, or what is in the way */
function probe(el, loosely) {
  const { width, height } = viewport(0);
  let obstacle = null;
  let onIcon = null;
  for (const surface of new Set([surfaceOf(el) ?? el, ...(takesText(el) ? [] : labelsOf(el))])) {
    for (const box of fragmentsOf(surface).slice(0, 4)) {
      const left = Math.max(box.left, 0);
      const top = Math.max(box.top, 0);
      const across = Math.min(box.right, width) - left;
      const down = Math.min(box.bottom, height) - top;
      if (across < 1 || down < 1) continue;
      for (const [fx, fy] of SPOTS) {
        const point = { x: left + across * fx, y: top + down * fy };
        const hit = elementAt(point);
        if (!reaches(el, hit) && !(loosely && decorates(el, hit))) obstacle ??= hit;
        else if (isIconIn(el, hit)) onIcon ??= point;
        else return point;
      }
    }
  }
  return onIcon ?? obstacle;
}

/** A step's check asks again what its search has just found. */
const probeLoosely = perCall((/** @type {Element} */ el) => probe(el, true));

/** On screen, and under something else. @param {Element} el */
export function looksCovered(el) {
  const found = probeLoosely(el);
  // An ancestor at that place means that el is only scrolled out of its box.
  return found instanceof Element && !holds(found, el);
}

/** @param {Element | null} obstacle @returns {Problem} */
export function coveredBy(obstacle) {
  const layer =
    climb(obstacle, (el) => is(el, DIALOGS) || ['fixed', 'sticky', 'absolute'].includes(styleOf(el).position)) ??
    obstacle;
  const named = layer && layer !== document.body && layer !== document.documentElement;
  return {
    problem: 'covered',
    detail: named ? publish(attr(layer, 'aria-label') || attr(layer, 'title') || textOf(layer, { limit: 3 }), 100) : '',
  };
}

/** Returns a function that scrolls el's ancestors back to where they are now. @param {Element} el */
export function rememberScroll(el) {
  /** @type {[Element, number, number][]} */
  const positions = [];
  for (let box = parentOf(el); box; box = parentOf(box)) positions.push([box, box.scrollLeft, box.scrollTop]);
  return () => {
    for (const [box, left, top] of positions)
      if (box.scrollLeft !== left || box.scrollTop !== top) box.scrollTo({ left, top, behavior: 'instant' });
    forgetLayout();
  };
}

/**
 * Scrolls as far as it must and returns the point, or names what is in the way.
 * @param {Element} el @param {boolean} [loosely] the field will be focused, not clicked
 * @returns {Point | Problem}
 */
export function aim(el, loosely = false) {
  if (isYetToFadeIn(el)) {
    el.scrollIntoView({ block: 'center', behavior: 'instant' });
    forgetLayout();
    return { problem: 'hidden' };
  }
  let found = loosely ? probeLoosely(el) : probe(el, false);
  if (found && !(found instanceof Element)) return found;
  const scrollBack = rememberScroll(el);
  for (const block of ALIGNMENTS) {
    (surfaceOf(el) ?? el).scrollIntoView({ block, inline: 'center', behavior: 'instant' });
    forgetLayout();
    found = probe(el, loosely);
    if (found && !(found instanceof Element)) return found;
  }
  const problem = coveredBy(found);
  (surfaceOf(el) ?? el).scrollIntoView({ block: 'center', behavior: 'instant' });
  for (const nudge of NUDGES) {
    scrollBy({ top: innerHeight * nudge, behavior: 'instant' });
    forgetLayout();
    found = probe(el, loosely);
    if (found && !(found instanceof Element)) return found;
  }
  scrollBack();
  return problem;
}

/** The point of el that a step's place names, once el is in view. @param {Element} el @param {string} place @returns {Point | Problem} */
export function aimAt(el, place) {
  const surface = surfaceOf(el) ?? el;
  showWhole(surface);
  const points = pointsOf(shownBoxOf(surface), edgeOf(surface, place));
  if (!points.length) return { problem: 'hidden' };
  return points.find((point) => reaches(el, elementAt(point))) ?? coveredBy(elementAt(points[0]));
}

/** What lies over el where it is now. @param {Element} el */
export function obstacleOver(el) {
  const found = probe(el, false);
  return found instanceof Element ? found : null;
}

/** Where a point of a child frame lies in this document, if the frame is uncovered there. @param {Element} frame @param {Point} inner @returns {Point | Problem} */
export function throughFrame(frame, inner) {
  const locate = () => {
    const { x, y, scale } = originOf(frame);
    return { x: x + inner.x * scale, y: y + inner.y * scale };
  };
  if (elementAt(locate()) !== frame) frame.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  if (elementAt(locate()) !== frame) scrollBy({ top: locate().y - innerHeight / 2, behavior: 'instant' });
  const point = locate();
  const hit = elementAt(point);
  return hit === frame ? point : coveredBy(hit);
}
