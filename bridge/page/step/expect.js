// The facts on which Go judges a postcondition.

import { isDisabled, roleOf, stateOf } from '../dom/roles.js';
import { queryAll } from '../dom/scan.js';
import { linesOf, pageShows, snapshotLines, textOf, wholePage, wordsIn } from '../dom/text.js';
import { attr } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { nameKey, Phrase } from '../dom/words.js';
import { isOperable, roleControls } from '../outline/controls.js';
import { shownValue } from '../outline/fields.js';
import { controlsNamed } from '../outline/find.js';
import { isPassword, mask } from '../outline/privacy.js';
import { inRegions, regionsNamed } from '../outline/regions.js';
import { beforeInput, lines } from '../view/appeared.js';

const SPINNERS =
  '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:not([value]),[class*=spinner i],[class*=skeleton i]';
const SCRIPTS_MS = 3000;
const MOST_LINES = 30;
const REGION_LINES = 5;
const NAMING = ['aria-label', 'title', 'placeholder'];

/** @param {string} text */
function hash(text) {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) | 0;
  return sum;
}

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

/** The lines in which Go's judge is to look for the text. @param {string | undefined} text @param {Region[] | null} regions */
function linesWith(text, regions) {
  if (!text) return [];
  const phrase = new Phrase(text, 'proof');
  /** @param {Node[]} nodes */
  const among = (nodes) => linesHolding(phrase, wordsIn(linesOf(nodes)));
  if (regions) return regions.flatMap((region) => among(region.nodes));
  if (!pageShows(phrase)) return [];
  const quick = linesHolding(phrase, snapshotLines());
  return quick.length ? quick : among(wholePage());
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
  return {
    text: text ? linesHolding(new Phrase(text, 'proof'), near) : [],
    textGone: showed(textGone, all),
    control: showed(control, near) || (!within && labelled(control)),
    controlGone: showed(controlGone, all) || labelled(controlGone),
  };
}

/** @param {Expect} expect @returns {Facts} */
export function factsFor(expect) {
  const { within } = expect;
  const regions = within ? regionsNamed(within, false) : null;
  /** @param {string | undefined} text */
  const shows = (text) => {
    if (!text) return false;
    const phrase = new Phrase(text);
    return regions ? regions.some((region) => phrase.isIn(textOf(region.nodes))) : pageShows(phrase);
  };
  /** @param {string | undefined} name */
  const offers = (name) => Boolean(name) && controlsNamed({ use: 'click', name, within }).elements.some(isOperable);
  // A button that is only disabled for now counts as one.
  const spinners = () =>
    queryAll(SPINNERS).filter((el) => isVisible(el) && (!regions || inRegions(regions, el))).length +
    (expect.controlGone
      ? controlsNamed({ use: 'click', name: expect.controlGone, within }).elements.filter(isDisabled).length
      : 0);
  const signature = () => {
    const controls = roleControls().filter((el) => (!regions || inRegions(regions, el)) && isOperable(el));
    const text = regions ? regions.map((region) => textOf(region.nodes)) : snapshotLines();
    return hash([...text, ...controls.map((el) => stateOf(el) + (isPassword(el) ? '' : shownValue(el)))].join('\n'));
  };
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  // Until its deferred scripts have run, a page may be empty or deaf. One that is slow about it is taken as it is.
  const awaitsScripts =
    document.readyState === 'interactive' && !navigation?.domContentLoadedEventEnd && performance.now() < SCRIPTS_MS;
  return {
    text: linesWith(expect.text, regions),
    textGone: shows(expect.textGone),
    control: offers(expect.control),
    controlGone: offers(expect.controlGone),
    spinners: expect.textGone || expect.controlGone ? spinners() : 0,
    signature: expect.change ? signature() : expect.view ? hash(lines().join()) : 0,
    readyState: awaitsScripts ? 'loading' : document.readyState,
    status: navigation?.responseStatus ?? 0,
  };
}
