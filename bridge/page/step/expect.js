// The facts on which Go judges a postcondition.

import { isDisabled, stateOf } from '../dom/roles.js';
import { queryAll } from '../dom/scan.js';
import { pageShows, snapshotLines, textOf } from '../dom/text.js';
import { isVisible } from '../dom/visible.js';
import { Phrase } from '../dom/words.js';
import { isOperable, roleControls } from '../outline/controls.js';
import { shownValue } from '../outline/fields.js';
import { controlsNamed } from '../outline/find.js';
import { isPassword } from '../outline/privacy.js';
import { inRegions, regionsNamed } from '../outline/regions.js';
import { beforeInput, lines } from '../view/appeared.js';

const SPINNERS =
  '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:not([value]),[class*=spinner i],[class*=skeleton i]';
const SCRIPTS_MS = 3000;

/** @param {string} text */
function hash(text) {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) | 0;
  return sum;
}

/** @param {Expect} expect @returns {Facts} */
export function factsFor(expect) {
  const { within } = expect;
  const regions = within ? regionsNamed(within, false) : null;
  /** @param {string | undefined} text @param {'proof'} [naming] */
  const shows = (text, naming) => {
    if (!text) return false;
    const phrase = new Phrase(text, naming);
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
    text:
      shows(expect.text, 'proof') &&
      !(expect.fresh && !within && new Phrase(expect.text ?? '').isIn(beforeInput.join(' '))),
    textGone: shows(expect.textGone),
    control: offers(expect.control),
    controlGone: offers(expect.controlGone),
    spinners: expect.textGone || expect.controlGone ? spinners() : 0,
    signature: expect.change ? signature() : expect.view ? hash(lines().join()) : 0,
    readyState: awaitsScripts ? 'loading' : document.readyState,
    status: navigation?.responseStatus ?? 0,
  };
}
