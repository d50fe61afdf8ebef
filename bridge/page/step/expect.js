// The facts on which Go judges a postcondition.

import { isOperable, roleControls } from '../control/controls.js';
import { controlsNamed } from '../control/find.js';
import { textsNamed } from '../control/matching.js';
import { controlsMeant } from '../control/namesakes.js';
import { isPassword, mask } from '../control/privacy.js';
import { inRegions, regionsNamed } from '../control/regions.js';
import { hash } from '../dom/hash.js';
import { isDisabled, isInert, roleOf, stateOf, suits } from '../dom/roles.js';
import { queryAll, scan } from '../dom/scan.js';
import { linesAround, pageShows } from '../dom/search.js';
import { snapshotLines } from '../dom/snapshot.js';
import { linesOf, textOf, wholePage, wordsIn } from '../dom/text.js';
import { attr } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { nameKey, Phrase } from '../dom/words.js';
import { shownValue } from '../hands/fields.js';
import { mayOpenList } from '../hands/options.js';
import { beforeInput, lines } from '../view/appeared.js';
import { spinners } from './activity.js';
import { marksOf, selectionNow } from './changes.js';
import { effectsOf } from './effects.js';
import { isRewritten } from './written.js';

const MOST_LINES = 30;
const REGION_LINES = 5;
const NAMING = ['aria-label', 'title', 'placeholder'];

/** The lines that hold the phrase or, failing that, the fewest that do together. @param {Phrase} phrase @param {string[]} all */
function linesHolding(phrase, all) {
  const single = all.filter((line) => phrase.mayBeIn(line) && phrase.isIn(line));
  if (single.length || !phrase.isIn(all.join(' '))) return single.slice(0, MOST_LINES).map(mask);
  // Each line that it runs through has one of its characters at least.
  const reach = phrase.folded.length;
  const holdsIt = (/** @type {number} */ from, /** @type {number} */ to) => phrase.isIn(all.slice(from, to).join(' '));
  let start = 0;
  while (start < all.length && !holdsIt(start, start + 2 * reach)) start += reach;
  let end = start + 2 * reach;
  while (holdsIt(start + 1, end)) start++;
  while (holdsIt(start, end - 1)) end--;
  return [mask(all.slice(start, end).join(' '))];
}

/** @param {Region[] | null} regions @returns {(el: Element) => boolean} */
const shownIn = (regions) => (el) => isVisible(el) && (!regions || inRegions(regions, el));

/** A list that lies open shows its options as text. @param {Region[] | null} regions */
function listedOptions(regions) {
  const lists = /** @type {HTMLSelectElement[]} */ (queryAll('select[multiple],select[size]').filter(shownIn(regions)));
  return lists
    .filter((list) => list.multiple || list.size > 1)
    .flatMap((list) => [...list.options].filter((option) => !option.hidden).map((option) => option.label));
}

/** The lines in which Go's judge is to look for the text. @param {string | undefined} text @param {Region[] | null} regions */
function linesWith(text, regions) {
  if (!text) return [];
  const phrase = new Phrase(text, 'proof');
  /** @param {Node[]} nodes */
  const among = (nodes) => linesHolding(phrase, wordsIn(linesOf(nodes)));
  const listed = listedOptions(regions).filter((label) => phrase.isIn(label));
  if (listed.length) return listed.slice(0, MOST_LINES).map(mask);
  if (regions) return regions.flatMap((region) => among(region.nodes));
  if (!pageShows(phrase)) return [];
  const quick = linesHolding(phrase, linesAround(phrase, MOST_LINES));
  return quick.length ? quick : among(wholePage());
}

/** A line in which the text only begins a name, as "web-1" does "web-1-old". @param {string | undefined} text */
function lineWithLongerName(text) {
  if (!text || !/[-._@]/.test(text)) return '';
  const phrase = new Phrase(text);
  return pageShows(phrase) ? (linesHolding(phrase, linesAround(phrase, 1))[0] ?? '') : '';
}

/**
 * What the page showed when it was last read, for the step that answers a dialog. Of a region, only the text is
 * left, so the few lines from each mention of it stand for it.
 * @param {Expect} expect @returns {Partial<Facts> | undefined}
 */
export function lastSeen({ text, textGone, control, controlGone, within }) {
  if (!beforeInput) return undefined;
  const { elements } = beforeInput;
  const all = wordsIn(beforeInput.lines);
  const region = new Phrase(within ?? '');
  const near = within ? all.flatMap((line, i) => (region.isIn(line) ? all.slice(i, i + REGION_LINES) : [])) : all;
  /** @param {string | undefined} words @param {string[]} among */
  const showed = (words, among) => new Phrase(words ?? '').isIn(among.join(' '));
  /** @param {string | undefined} name */
  const labelled = (name) =>
    elements.some((el) => roleOf(el) && NAMING.some((source) => name && nameKey(attr(el, source)) === nameKey(name)));
  const phrase = new Phrase(text ?? '', 'proof');
  // In a rough line, words may have run together. What may have been there must not prove the answer.
  const blurred = text && beforeInput.lines[0]?.rough ? near.filter((line) => !phrase.isIn(line)) : [];
  return {
    text: text
      ? [...linesHolding(phrase, near), ...blurred.filter((line) => phrase.mayRunThrough(line)).map(() => text)]
      : [],
    textGone: showed(textGone, all),
    controls: +(showed(control?.name, near) || (!within && labelled(control?.name))),
    controlGone: showed(controlGone, all) || labelled(controlGone),
  };
}

/** @param {string | undefined} text @param {Region[] | null} regions @param {'proof'} [whole] not as the start of a longer name */
function shows(text, regions, whole) {
  if (!text) return false;
  const phrase = new Phrase(text, whole);
  const inText = regions ? regions.some((region) => phrase.isIn(textOf(region.nodes))) : pageShows(phrase);
  return inText || listedOptions(regions).some((label) => phrase.isIn(label));
}

/** How many such controls can be used, and else why those that are there cannot. @param {Query | undefined} query */
function controlFacts(query) {
  const named = query
    ? controlsMeant(query).elements.filter((el) => suits(el, query.use) || (query.use === 'select' && mayOpenList(el)))
    : [];
  if (!named.length && query?.seldomControl && !query.role)
    return { controls: textsNamed({ ...query, whole: true }).filter((el) => !isInert(el)).length, unusable: '' };
  // A wrapper may bear the name of the control inside it.
  const usable = named.filter(
    (el) => isOperable(el) && (named.length > 50 || !named.some((inner) => inner !== el && el.contains(inner))),
  );
  if (query?.filled && usable.length && !usable.some(shownValue)) return { controls: 0, unusable: 'empty' };
  const unusable = named.some(isDisabled) ? 'disabled' : named.length ? 'covered or hidden' : '';
  return { controls: usable.length, unusable };
}

/** Differs whenever the text, a control, any element's attributes or the selection does. @param {Region[] | null} regions */
function signatureOf(regions) {
  const isInside = (/** @type {Element} */ el) => !regions || inRegions(regions, el);
  const controls = roleControls().filter((el) => isInside(el) && isOperable(el));
  const text = regions ? regions.map((region) => textOf(region.nodes)) : snapshotLines();
  const values = controls.map((el) => stateOf(el) + (isPassword(el) ? '' : shownValue(el)));
  const marked = scan().elements.filter((el) => el.hasAttributes() && isInside(el) && !el.closest('head'));
  return marked.reduce(
    (sum, el) => hash(marksOf(el).join(), sum),
    hash([...text, ...values, selectionNow()].join('\n')),
  );
}

/** @param {Expect} expect @returns {Facts} */
export function factsFor(expect) {
  const { within, textGone, controlGone } = expect;
  const regions = within ? regionsNamed(within, false) : null;
  const going = controlGone ? controlsNamed({ use: 'click', name: controlGone, within, broadly: true }).elements : [];
  const stays = shows(textGone, regions);
  const text = linesWith(expect.text, regions);
  return {
    text,
    inLongerName: text.length || regions ? '' : lineWithLongerName(expect.text),
    rewritten: Boolean(expect.watch) && isRewritten(expect.text, shownIn(regions)),
    textGone: stays,
    onlyInLongerName: stays && !shows(textGone, regions, 'proof'),
    ...controlFacts(expect.control && { ...expect.control, broadly: expect.absence }),
    controlGone: going.some(isOperable),
    disabled: going.filter(isDisabled).length,
    effects: expect.infer ? effectsOf(expect.sender ?? []) : undefined,
    spinners: expect.absence || expect.infer ? spinners().filter(shownIn(regions)).length : 0,
    signature: expect.change ? signatureOf(regions) : expect.view ? hash(lines().join()) : 0,
  };
}
