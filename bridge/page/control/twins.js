// Controls that read the same.

import { isInert } from '../dom/roles.js';
import { labelsOf, perScan, scan } from '../dom/scan.js';
import { attr, perCall } from '../dom/tree.js';
import { bare, hasWords, nameKey } from '../dom/words.js';
import { textsOnLineOf } from '../outline/rivals.js';
import { allControls, shownRole, surfaceOf } from './controls.js';
import { hintOf, namesOf } from './names.js';
import { narrow } from './narrowing.js';
import { publish } from './privacy.js';
import { answeringTo, contextOf } from './surroundings.js';

/** Of more twins than this, a control is told only from its neighbours. */
const MOST_COMPARED = 60;
/** Of more than this that seem to share one context, a listing does not count the places. */
const MOST_COUNTED = 1000;

/** Controls that may be twins share this; it is much cheaper than a name. @param {Element} el */
function likeness(el) {
  if (!scan().large) return nameKey(namesOf(el).label);
  const text = el.getAttribute('aria-label') ?? (labelsOf(el)[0] ?? el).textContent;
  return text || attr(el, 'placeholder') + attr(el, 'title');
}

const lookalikes = perScan(() => Map.groupBy(scan().large ? allControls() : allControls().filter(surfaceOf), likeness));

const positionsIn = perCall((/** @type {Element[]} */ list) => new Map(list.map((el, i) => [el, i])));

/** What `target` would have to say; for a nameless control that is its hint. */
const readingOf = perCall((/** @type {Element} */ el) => `${shownRole(el)} ${bare(namesOf(el).label) || hintOf(el)}`);

/** A step can only give such a control's role, which takes in the named ones too. @param {Element} el */
const hasRoleAlone = (el) => !namesOf(el).label && readingOf(el) === `${shownRole(el)} `;

const byRole = perScan(() => Map.groupBy(scan().large ? allControls() : allControls().filter(surfaceOf), shownRole));

/** @param {Element} el */
const alikeOf = (el) => (hasRoleAlone(el) ? byRole().get(shownRole(el)) : lookalikes().get(likeness(el))) ?? [];

/** @param {Element} el @param {Element[]} alike */
const twinsAmong = (el, alike) =>
  alike.filter(
    (twin) =>
      twin === el ||
      (surfaceOf(twin) && (hasRoleAlone(el) || readingOf(twin) === readingOf(el)) && isInert(twin) === isInert(el)),
  );

/** A twin has the same role, so the names of other controls need not be worked out to know that there is none. */
const lookalikesWith = perCall((/** @type {string} */ role) => Map.groupBy(byRole().get(role) ?? [], likeness));

/** @param {Element} el */
const isAlone = (el) =>
  !scan().large && !hasRoleAlone(el) && lookalikesWith(shownRole(el)).get(likeness(el))?.length === 1;

/** Visible controls with el's role and name, el included; of a great many, those nearest to it. @param {Element} el */
function twinsOf(el) {
  const alike = isAlone(el) ? [el] : alikeOf(el);
  const at = alike.length < 2 ? undefined : positionsIn(alike).get(el);
  if (at === undefined) return [el];
  return twinsAmong(el, alike.length > MOST_COMPARED ? alike.slice(Math.max(0, at - 10), at + 11) : alike);
}

/** The twins that a context leaves, by the very rule of `within`; worked out once for all that share it. */
const crowds = perCall((/** @type {Element[]} */ _alike) => /** @type {Map<string, Element[]>} */ (new Map()));

/** @param {Element} el @param {string} context */
function crowdOf(el, context) {
  const alike = alikeOf(el);
  const [known, key] = [crowds(alike), `${readingOf(el)}\n${context}`];
  if (!known.has(key))
    known.set(key, twinsAmong(el, context ? narrow(alike, context, { name: namesOf(el).label }) : alike));
  return known.get(key) ?? [];
}

/**
 * How a control is told from its twins: by its context and, among those that share it, by its place.
 * @param {Element} el @returns {Pick<Control, 'context' | 'nth' | 'twins'>}
 */
export function standingOf(el) {
  const twins = twinsOf(el);
  if (twins.length < 2 && hasWords(namesOf(el).label)) return {};
  const context = contextOf(el, twins);
  const alike = alikeOf(el).length;
  // In a long list, asking `within` about each row would take a pass over the page.
  if (alike > MOST_COMPARED && context) {
    const { length } = answeringTo(twins, context);
    if (length < 2 || (alike > MOST_COUNTED && length > 10)) return { context };
  } else if (alike > MOST_COUNTED) return {};
  const best = narrowest(el, context);
  const crowd = crowdOf(el, best);
  return crowd.length < 2 ? { context: best } : { context: best, nth: crowd.indexOf(el) + 1, twins: crowd.length };
}

/** The outline's context if `within` leaves only el by it; else whichever text on its line leaves fewer. @param {Element} el @param {string} context */
function narrowest(el, context) {
  /** @param {string} text */
  const sizeBy = (text) => (crowdOf(el, text).includes(el) ? crowdOf(el, text).length : Infinity);
  if (context && sizeBy(context) === 1) return context;
  const label = nameKey(namesOf(el).label);
  const [beside = ''] = textsOnLineOf(el).flatMap(({ text }) =>
    label.includes(nameKey(text)) ? [] : publish(text, 80),
  );
  return [context, '', beside].reduce((best, text) => (sizeBy(text) < sizeBy(best) ? text : best));
}
