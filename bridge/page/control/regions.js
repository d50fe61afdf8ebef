// What `within` names: the places that show its words, and the owner of each.

import { isEditingHost, roleOf } from '../dom/roles.js';
import { perScan, queryAll } from '../dom/scan.js';
import { placesShowing } from '../dom/search.js';
import { attr, holds, perCall } from '../dom/tree.js';
import { isVisible } from '../dom/visible.js';
import { fold, Phrase } from '../dom/words.js';
import { ranked, wholeIfAny } from '../outline/mentions.js';
import { givenTitle, recordAround } from '../outline/outline.js';
import { regionAround } from '../outline/owners.js';
import { pieceAt } from '../outline/sight.js';
import { isSensitive, typedText } from './privacy.js';

/** Of more places than this, none is measured unless it shows the words alone. */
const MOST_COMPARED = 100;

/** In an editable table a row's name is what its field holds, and twin editors differ only in that. @param {Phrase} phrase @returns {Region[]} */
function regionsHolding(phrase) {
  const fields = queryAll('input:not([type=hidden],[type=checkbox],[type=radio]),textarea,[contenteditable]').filter(
    (el) =>
      el instanceof HTMLInputElement
        ? fold(el.value) === phrase.folded
        : (el instanceof HTMLTextAreaElement || isEditingHost(el)) && phrase.isIn(typedText(el)),
  );
  return fields
    .filter((el) => !isSensitive(el) && isVisible(el))
    .map((el) => ({ nodes: recordAround(el)?.nodes ?? [el], titled: false }));
}

const labelledBoxes = perScan(() =>
  queryAll('[aria-label]:not(a,button,input),[aria-labelledby]:not(a,button,input),iframe'),
);

/** Where the page shows a phrase, or gives it as a box's or a picture's name. @param {Phrase} phrase @returns {{ node: Node, whole: boolean, titles?: boolean }[]} */
function placesNaming(phrase) {
  /** @type {ReturnType<typeof placesNaming>} */
  const found = placesShowing(phrase);
  for (const el of labelledBoxes()) {
    const title = roleOf(el) && roleOf(el) !== 'listbox' ? '' : givenTitle(el);
    if (title && phrase.isIn(title) && isVisible(el))
      found.push({ node: el, whole: fold(title) === phrase.folded, titles: true });
  }
  for (const image of found.length ? [] : queryAll('img[alt]'))
    if (fold(attr(image, 'alt')) === phrase.folded && isVisible(image)) found.push({ node: image, whole: true });
  return found;
}

const regionsOfControls = perCall((/** @type {string} */ within) => {
  const phrase = new Phrase(within, 'row');
  const all = placesNaming(phrase);
  if (!all.length) return regionsHolding(phrase);
  const places = all.length > MOST_COMPARED ? wholeIfAny(all) : all;
  /** @type {Region[]} */
  const regions = places.map(({ node, whole, titles }) =>
    titles
      ? { nodes: [node], titled: true, whole }
      : { ...regionAround(node, true), whole, words: pieceAt(node, phrase) },
  );
  return regions.length > 1 && regions.length <= MOST_COMPARED ? ranked(regions, phrase) : regions;
});

/** The regions that `within` names. @param {string} within @param {boolean} forControls @returns {Region[]} */
export const regionsNamed = (within, forControls) =>
  forControls
    ? regionsOfControls(within)
    : wholeIfAny(placesNaming(new Phrase(within, 'row'))).map(({ node, titles }) =>
        titles ? { nodes: [node], titled: true } : regionAround(node, false),
      );

/** @param {Region[]} regions @param {Element} el */
export const inRegions = (regions, el) => regions.some((region) => region.nodes.some((node) => holds(node, el)));
