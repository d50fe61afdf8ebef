// Which controls bear the name that a step gives.

import { inputType, isInert, suits, takesText } from '../dom/roles.js';
import { perScan, perScanOf, queryAll, scan } from '../dom/scan.js';
import { placesShowing } from '../dom/search.js';
import { attr, is, isElement, parentOf, rawText } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { bare, nameKey, Phrase } from '../dom/words.js';
import { mayOpenList } from '../hands/options.js';
import { editedTexts } from '../hands/passages.js';
import { allControls, roleControls, roughText, shownRole, surfaceOf } from './controls.js';
import { namesOf, visibleLabelsOf } from './names.js';
import { likelyWithin, narrow } from './narrowing.js';

const COUNT = String.raw`\p{Nd}+(?:[.,]\p{Nd}+)?[k+]?`;
const KEY = String.raw`(?:\S|f\d\d?|enter|return|tab|space|esc|del|delete|backspace|home|end|up|down|left|right)`;
const SHORTCUT = String.raw`(?:(?:ctrl|control|strg|alt|option|shift|cmd|meta) ?[+ -] ?|[\u2318\u2325\u21e7\u2303] ?\+? ?)+${KEY}|f\d\d?`;
const REQUIRED =
  'required|obligatoire|erforderlich|pflichtfeld|obligatorio|obrigat\u00f3rio|\u5fc5\u9808|\u5fc5\u586b|\ud544\uc218';
/** What may follow a name: in brackets, a lone key or a word for "required" too. */
const ADDITION = new RegExp(
  String.raw`^[ *:]*(?:(?:${COUNT}|${SHORTCUT})|[([] ?(?:${COUNT}|${SHORTCUT}|${REQUIRED}) ?[)\]]|\[\S\])$`,
  'u',
);
/** A shortcut with no modifier, which is known for one only in a box of its own. */
const LONE_KEY = /^ ?(del|esc|enter|[\u232b\u2326\u23ce\u21b5])$/;
const CHORD = new RegExp(String.raw`^ [([]?(?:${SHORTCUT})[)\]]?$`, 'u');
const LEADING = new RegExp(String.raw`^(?:${COUNT} |\* ?)$`, 'u');

const MOST_COMPARED = 50;

const knownRoughText = perScanOf(roughText);

/** On a large page, rules out controls that cannot bear the phrase. @param {Element[]} elements @param {Phrase} phrase */
function shortlist(elements, phrase) {
  if (!scan().large) return elements;
  return elements.filter((el) => {
    const text = knownRoughText(el);
    return text === null || phrase.mayBeIn(text);
  });
}

/** A search box, or one with suggestions, is a text box too. @param {Element} el @param {string} role */
const hasRole = (el, role) =>
  shownRole(el) === role || (role === 'textbox' && ['searchbox', 'combobox'].includes(shownRole(el)) && takesText(el));

/** @param {Element} el @param {string} key */
const isNamed = (el, key) => nameKey(namesOf(el).name) === key || nameKey(namesOf(el).label) === key;

/** The names of the controls that were visible in this scan, so that a plan's later steps need not work them out again. */
const knownKeys = perScan(() => /** @type {Map<Element, string>} */ (new Map()));

/** False only if el is known by another name. @param {Element} el @param {string} key */
function mayBeNamed(el, key) {
  const known = knownKeys();
  if (!known.has(el) && surfaceOf(el) && !namesOf(el).varies) known.set(el, nameKey(namesOf(el).name));
  return (known.get(el) ?? key) === key;
}

/** @param {Element} el @param {string} key */
const isLabelled = (el, key) => visibleLabelsOf(el).some((label) => nameKey(label) === key);

/** Whether el's name is the key with a count, a shortcut or a required mark, and no other word. @param {Element} el @param {string} key */
function isNamedAndMarked(el, key) {
  const name = nameKey(namesOf(el).label);
  if (!name.startsWith(key)) return name.endsWith(key) && LEADING.test(name.slice(0, -key.length));
  const rest = name.slice(key.length);
  /** @param {string} selector */
  const isSetApartIn = (selector) =>
    [...el.querySelectorAll(selector)].some((inner) => nameKey(rawText(inner)) === rest.trim());
  if (isSetApartIn('kbd') || (LONE_KEY.test(rest) && isSetApartIn('*'))) return true;
  if (/^[ *]+required$/.test(rest) && is(el, '[required],[aria-required=true]')) return true;
  // "web1" is not "web" with a count, nor "Pay 1 000" "Pay 1" with one, unless the markup says so.
  const runsOn = /^[^ (*[]/.test(rest) || (/\d$/.test(key) && /^[ :]*\d/.test(rest));
  return ADDITION.test(rest) && (!runsOn || isSetApartIn('*'));
}

/** For options, where a number is no count: "Heading 1" is not "Heading". @param {string} name @param {string} label */
export const addsOnlyShortcut = (name, label) =>
  nameKey(name).startsWith(nameKey(label)) && CHORD.test(nameKey(name).slice(nameKey(label).length));

/** @param {Element} el @param {Intent} intent */
export const isPresent = (el, { use }) => surfaceOf(el) !== null || (use === 'upload' && inputType(el) === 'file');

/** Keeps those that pass, unless none does. @param {Element[]} elements @param {(el: Element) => unknown} test */
export function prefer(elements, test) {
  const passing = elements.length > 1 ? elements.filter(test) : elements;
  return passing.length ? passing : elements;
}

/** Elements that show exactly this text or, failing that, hold it. @param {Query} query */
export function textsNamed({ name = '', within, whole: wholeOnly, use }) {
  const places = placesShowing(new Phrase(name));
  const whole = places.filter((place) => place.whole);
  const titled = queryAll('[aria-label],img[alt]').filter(
    (el) => nameKey(attr(el, 'aria-label') || attr(el, 'alt')) === nameKey(name) && isVisible(el),
  );
  const nodes = whole.length
    ? whole.map((place) => place.node)
    : titled.length || wholeOnly
      ? titled
      : places.map((place) => place.node);
  const elements = /** @type {Element[]} */ (nodes.map((node) => (isElement(node) ? node : parentOf(node))));
  if (!elements.length && !wholeOnly && use !== 'point') elements.push(...editedTexts(name));
  const all = [...new Set(elements)].filter((el) => el !== document.body);
  return within ? narrow(all, within) : all;
}

/**
 * Controls that bear the name; failing that the visible label; failing that the name with a mark.
 * With no name, those of the role. @param {Query} query @param {boolean} [byLabel] pass over the names
 */
export function controlsNamed(query, byLabel) {
  const needsRole = ['fill', 'select', 'check'].includes(query.use);
  const found = namedAmong(needsRole ? roleControls() : allControls(), query, byLabel);
  // A dropdown may have no role.
  return query.use === 'select' && !found.elements.length ? namedAmong(allControls(), query, byLabel) : found;
}

/** @param {Element[]} all @param {Query} query @param {boolean} [byLabel] */
function namedAmong(all, query, byLabel) {
  const name = query.name ?? '';
  const key = nameKey(name);
  /** @param {(el: Element, key: string) => boolean} bears @param {Element[]} among */
  const bearing = (bears, among) => {
    const matches = among.filter(
      (el) => (!query.role || hasRole(el, query.role)) && isPresent(el, query) && bears(el, key),
    );
    const there = query.within && matches.length ? narrow(matches, query.within, query) : matches;
    return query.role ? prefer(there, (el) => shownRole(el) === query.role) : there;
  };
  if (!name) return { elements: query.role && query.within ? bearing(() => true, all) : [], tier: 0 };

  const pool = shortlist(all, new Phrase(key));
  const likely = (query.within ? likelyWithin(pool, query.within) : pool).filter((el) => mayBeNamed(el, key));
  let named = bearing(isNamed, likely);
  // A style can change a name without changing the document.
  if (!named.length && likely.length < pool.length) named = bearing(isNamed, pool);
  const fits = (/** @type {Element} */ el) => suits(el, query.use);
  if (!byLabel && named.some(fits))
    return { elements: prefer(named, (el) => bare(namesOf(el).name) === bare(name)), tier: 0 };
  const labelled = bearing(isLabelled, pool).filter((el) => fits(el) || (query.use === 'select' && mayOpenList(el)));
  if (labelled.length || byLabel) return { elements: labelled.length ? labelled : named, tier: 1 };
  // "Step 1" and "Step 2" are two names, and neither is "Step".
  const marked = bearing(isNamedAndMarked, pool).filter(fits);
  const areOneName = new Set(marked.map((el) => nameKey(namesOf(el).label))).size === 1;
  return areOneName ? { elements: marked, tier: 2 } : { elements: named, tier: 1 };
}

/** The twins that `nth` counts, as a person would: disabled ones too. @param {Query} query */
export function countedTwins(query) {
  const named = query.role === 'text' ? textsNamed(query) : controlsNamed(query).elements;
  // A wrapper that bears the name of the control inside it is that control.
  /** @param {Element} el */
  const isWrapper = (el) =>
    named.some((inner) => inner !== el && el.contains(inner) && shownRole(inner) !== shownRole(el));
  const twins = named.length > MOST_COMPARED ? named : named.filter((el) => !isWrapper(el));
  return prefer(
    prefer(twins, (el) => suits(el, query.use)),
    (el) => !isInert(el),
  );
}
