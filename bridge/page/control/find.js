// Finding the control that a step names. It never settles for a neighbour.

import { isFading } from '../dom/motion.js';
import { inputType, isCheckable, isDisabled, isInert, isReadOnly, roleOf, suits, takesText } from '../dom/roles.js';
import { placesShowing } from '../dom/search.js';
import { climb, holds, is, isElement } from '../dom/tree.js';
import { nameKey, Phrase } from '../dom/words.js';
import { aim, aimAt, obstacleOver, rememberScroll } from '../hands/aim.js';
import { boxesFrom } from '../hands/boxes.js';
import { keyTarget } from '../hands/fields.js';
import { mayOpenList, nativeOptions, usableOptions } from '../hands/options.js';
import { phraseProblem } from '../hands/phrases.js';
import { awayFromCover } from '../hands/resting.js';
import { recordAround } from '../outline/outline.js';
import { allControls, shownRole, surfaceOf } from './controls.js';
import { describe, recall } from './identity.js';
import { controlsNamed, countedTwins, isPresent, prefer, textsNamed } from './matching.js';
import { namesOf } from './names.js';
import { controlsMeant } from './namesakes.js';
import { narrow } from './narrowing.js';
import { isPassword } from './privacy.js';
import { regionsNamed } from './regions.js';
import { contextOf } from './surroundings.js';
import { bind } from './terms.js';

const MOST_TWINS = 10;

export { controlsNamed };

/** The body, unless it is an editor. @param {Element} el */
const isBarePage = (el) => el === document.body && !roleOf(el);

/** Why el cannot be used, leaving aside what may cover it. @param {Element} el @param {Intent} intent @returns {Problem | null} */
export function unfitness(el, intent) {
  if (isBarePage(el) || el === document.documentElement) return null;
  if (!isPresent(el, intent)) return { problem: 'hidden' };
  if (!suits(el, intent.use) && !(intent.use === 'select' && mayOpenList(el)))
    return { problem: 'unsuited', detail: shownRole(el) };
  if (intent.use === 'point') return null;
  if (isPassword(el) && !intent.secret && !intent.command) return { problem: 'protected' };
  if (isDisabled(el)) return { problem: 'disabled' };
  if (intent.use === 'fill' && isReadOnly(el)) return { problem: 'readonly' };
  if (isInert(el) && roleOf(el)) return { problem: 'covered' };
  const options =
    intent.values?.length && usableOptions(el) && intent.use === 'select' ? nativeOptions(el, intent.values) : [];
  return Array.isArray(options) ? phraseProblem(el, intent) : options;
}

/** Where to aim at el, or why it cannot be used. @param {Element} el @param {Intent} intent @returns {Point | Problem} */
export function reach(el, intent) {
  const problem = unfitness(el, intent);
  if (problem) return problem;
  // The last step's button may still be there, fading, with the next one's name.
  if (intent.use !== 'point' && isFading(el)) return { problem: 'hidden' };
  const unaimed =
    (el === document.body && (isBarePage(el) || intent.use !== 'click')) ||
    (intent.use === 'upload' && inputType(el) === 'file');
  const point = unaimed ? { x: 0, y: 0 } : aim(el, ['fill', 'press', 'select'].includes(intent.use));
  return intent.place && !('problem' in point) ? aimAt(el, intent.place) : point;
}

/** Drops the twins that the step cannot mean. @param {Element[]} twins @param {Query} query */
function contenders(twins, query) {
  let left = prefer(twins, (el) => suits(el, query.use));
  left = prefer(left, (el) => !isInert(el));
  // A box may only have borrowed the name of the button beside it.
  if (query.use === 'click' && query.name) left = prefer(left, (el) => !namesOf(el).borrowed);
  // Of two rows that have the text, the one whose button is disabled may be the one that is meant.
  if (!query.within || left.every((el) => recordAround(el) === recordAround(left[0])))
    left = prefer(left, (el) => !isDisabled(el));
  if (left.length > MOST_TWINS) return left;
  left = prefer(left, (el) => !isFading(el));
  left = prefer(left, (el) => !left.some((inner) => inner !== el && holds(el, inner)));
  // A search box and its button often share a name.
  if (query.use === 'click') left = prefer(left, (el) => !takesText(el));
  if (query.use === 'press') left = prefer(left, takesText);
  // The boxes of a code often share a name, and the whole code goes into the first.
  left = prefer(left, (el) => left.length === query.length && boxesFrom(el).length === query.length);
  if (query.use === 'upload') left = prefer(left, (el) => inputType(el) === 'file');
  // Covered means at any scroll position: passing under a sticky header does not count.
  return prefer(left, (el) => {
    const scrollBack = rememberScroll(el);
    const point = aim(el, true);
    scrollBack();
    return !('problem' in point);
  });
}

/** @param {Element[]} elements @param {Query} query @param {number} tier @param {string} [role] @param {Element[]} [counted] the twins that `nth` chose from @returns {Found} */
function report(elements, query, tier, role, counted) {
  const matches = elements.slice(0, MOST_TWINS).map((el) => {
    const outcome = elements.length === 1 ? reach(el, query) : unfitness(el, query);
    const control = describe(el, isBarePage(el) ? 'page' : role);
    if (role === 'text' && elements.length > 1) control.context = contextOf(el, elements.slice(0, MOST_TWINS));
    if (counted) Object.assign(control, { nth: counted.indexOf(el) + 1, twins: counted.length });
    if (elements.length === 1) bind(el, query, control);
    return { ...control, ...(outcome && 'problem' in outcome ? outcome : {}) };
  });
  const [sole] = elements.length === 1 && matches[0].problem === 'covered' ? elements : [];
  return { matches, count: elements.length, tier, hover: sole && awayFromCover(sole, obstacleOver(sole)) };
}

/** @param {Query} query @returns {Found} */
function miss(query) {
  /** @type {Found} */
  const found = { matches: [], count: 0, tier: 0 };
  const regions = query.within ? regionsNamed(query.within, true) : [];
  const row = regions.length === 1 ? regions[0].nodes.find(isElement) : undefined;
  const point = row && row !== document.body ? aim(row) : null;
  if (point && !('problem' in point)) found.hover = point;
  if (query.within && !regions.length) found.miss = { problem: 'no-region' };
  else if (
    query.name &&
    query.role !== 'text' &&
    ['click', 'point'].includes(query.use) &&
    placesShowing(new Phrase(query.name ?? '')).some(({ whole, node }) => whole && !climb(node, roleOf))
  )
    found.miss = { problem: 'only-text' };
  return found;
}

/** @param {Query} query @param {number} nth @returns {Found} */
function findNth(query, nth) {
  const twins = countedTwins(query);
  const el = twins.at(nth > 0 ? nth - 1 : nth);
  if (el) return report([el], query, 0, query.role === 'text' ? 'text' : undefined, twins);
  return twins.length
    ? { matches: [], count: 0, tier: 0, miss: { problem: 'too-few', detail: `${twins.length}` } }
    : miss(query);
}

/** @param {Query} query @returns {Found} */
export function find(query) {
  if (query.handle) {
    // Earlier steps may have changed its form or its row's total: the terms are those of now.
    const el = recall({ ...query.handle, bound: { ...query.handle.bound, terms: undefined } });
    if (!(el instanceof Element)) return { matches: [], count: 0, tier: 0, miss: el };
    return report([el], query, 0, query.handle.role);
  }
  if (query.focused) {
    const el = keyTarget() ?? document.body;
    if (!el || is(el, 'iframe,frame')) return { matches: [], count: 0, tier: 0 };
    const role = roleOf(el) || 'page';
    // A frame without the focus still has an active element.
    const tier = document.hasFocus() ? 0 : 1;
    return role === 'page' ? { matches: [describe(el, role)], count: 1, tier } : report([el], query, tier);
  }
  if (query.nth) return findNth(query, query.nth);
  if (query.role === 'text') {
    const elements = textsNamed(query);
    return elements.length ? report(contenders(elements, query), query, 0, 'text') : miss(query);
  }
  const { elements, tier } = controlsMeant(query);
  // Nobody double-clicks a checkbox: it has only borrowed the name of the text that is meant.
  if (query.seldomControl && !query.role && elements.every((el) => isCheckable(el) && namesOf(el).borrowed)) {
    const text = find({ ...query, role: 'text' });
    if (text.matches.some(({ name }) => nameKey(name) === nameKey(query.name ?? ''))) return text;
  }
  if (!elements.length) return miss(query);
  // With no name they are not twins, so none is passed over for being out of use.
  if (!query.name)
    return report(
      prefer(elements, (el) => !isInert(el)),
      query,
      tier,
    );
  const found = report(contenders(elements, query), query, tier);
  if (tier || !found.matches.every(({ problem }) => problem === 'covered')) return found;
  // A dialog's button may show the words that name the one behind it.
  const labelled = report(contenders(controlsMeant(query, true).elements, query), query, 1);
  return labelled.count === 1 && !labelled.matches[0].problem ? labelled : found;
}

/** What a step may have meant: the controls in view of a person that suit the action, usable or not. @param {Query} query */
export function candidates(query) {
  const suitable = allControls().filter(
    (el) => (!query.role || shownRole(el) === query.role) && suits(el, query.use) && surfaceOf(el) && !isInert(el),
  );
  const { within } = query;
  if (!within) return suitable;
  // Fields that are named after the texts beside them are each reached under their own name.
  const byName = Map.groupBy(narrow(suitable, within, { broadly: true }), (el) =>
    namesOf(el).borrowed ? namesOf(el).label : '',
  );
  const reached = new Set([...byName].flatMap(([name, elements]) => narrow(elements, within, { name })));
  return suitable.filter((el) => reached.has(el));
}
