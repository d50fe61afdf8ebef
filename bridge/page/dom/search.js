// Whether and where the page shows a phrase, without reading all of a large page.

import { isLegible } from './paint.js';
import { roleOf } from './roles.js';
import { perScan, queryAll, scan } from './scan.js';
import { blockAround, hidesText, linesOf, pageLines, textOf, wordsIn } from './text.js';
import { attr, climb, holds, is, isElement, isText, outermost, parentOf, rawText, styleOf } from './tree.js';
import { isVisible } from './visible.js';
import { fold, tidy } from './words.js';

/** @typedef {import('./words.js').Phrase} Phrase */

/** The text that touches one end of node on its line. @param {Node} node @param {'previousSibling' | 'nextSibling'} side @returns {string} */
function touching(node, side) {
  const sibling = node[side];
  if (sibling && !isElement(sibling)) return (isText(sibling) && sibling.data) || touching(sibling, side);
  if (sibling) {
    const { display } = styleOf(sibling);
    if (display === 'none') return touching(sibling, side);
    const runsOn = sibling.localName !== 'br' && ['inline', 'contents'].includes(display);
    return runsOn ? rawText(sibling) || touching(sibling, side) : '';
  }
  const parent = parentOf(node);
  return parent && ['inline', 'contents'].includes(styleOf(parent).display) ? touching(parent, side) : '';
}

/** Every text node, with its text in lower case. One listing may seek the words of each of its rows. */
export const textNodes = perScan(() => {
  /** @type {{ node: Node, lower: string }[]} */
  const all = [];
  for (const root of scan().roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const { data } = /** @type {Text} */ (node);
      all.push({ node, lower: (/[^ -~\s]/.test(data) ? tidy(data).normalize('NFKC') : data).toLowerCase() });
    }
  }
  return all;
});

/** Shown itself, while the text directly in it is not. @param {Element} el */
const isFolded = (el) => is(el, 'details:not([open])') || styleOf(el).contentVisibility === 'hidden';

/** Visible text nodes that hold the phrase's last word, found without reading any other style. @param {Phrase} phrase */
function* nodesNear(phrase) {
  for (const { node } of textNodes().filter(({ lower }) => phrase.mayEndIn(lower))) {
    const parent = parentOf(node);
    if (parent && isVisible(parent) && isLegible(parent) && !isFolded(parent) && !climb(parent, hidesText))
      yield { node, parent };
  }
}

/** @param {Node} node @param {Phrase} phrase */
const nodeShows = (node, phrase) =>
  phrase.isIn(node.textContent ?? '') &&
  phrase.isIn(
    touching(node, 'previousSibling').slice(-2) + node.textContent + touching(node, 'nextSibling').slice(0, 2),
  );

/** A cheap test, which cannot see what slots bring. @param {Element} el @param {Phrase} phrase */
const mayShow = (el, phrase) => scan().roots.length > 1 || phrase.mayBeIn(rawText(el));

/** Slots may put a text together, so a page that has them is read whole if that can be afforded. */
const isSearched = () => scan().large || scan().roots.length === 1;

/** @param {Phrase} phrase */
export function pageShows(phrase) {
  if (isSearched()) {
    const { roots, large } = scan();
    const buttons = queryAll('input[type=submit],input[type=button],input[type=reset]').map((el) => attr(el, 'value'));
    const raw = roots.map((root) => rawText(root instanceof Document ? (root.documentElement ?? root) : root));
    if (!phrase.mayBeIn([...raw, ...buttons].join(' '))) return false;
    for (const { node } of nodesNear(phrase)) if (nodeShows(node, phrase)) return true;
    // Chrome's own reading is many times faster, and leaves out only shadow roots and those buttons.
    const inButton = buttons.some((value) => phrase.words.some((word) => fold(value).includes(word)));
    if (large && roots.length === 1 && !inButton && !phrase.mayRunThrough(document.body?.innerText ?? '')) return false;
  }
  return phrase.isIn(wordsIn(pageLines(0)).join(' '));
}

/**
 * Lines among which are those that show the phrase, unless it runs through several blocks.
 * @param {Phrase} phrase @param {number} mostBlocks how many that show it are enough
 */
export function linesAround(phrase, mostBlocks) {
  if (!isSearched()) return wordsIn(pageLines(0));
  /** @type {Element[]} */
  const showing = [];
  const tried = new Set();
  for (const { parent } of nodesNear(phrase)) {
    const block = blockAround(parent);
    if (tried.has(block) || showing.some((outer) => holds(outer, block))) continue;
    tried.add(block);
    if (mayShow(block, phrase) && phrase.isIn(textOf(block)) && showing.push(block) === mostBlocks) break;
  }
  return outermost(showing).flatMap((block) => wordsIn(linesOf([block])));
}

/**
 * The smallest pieces of the page that show the phrase; `whole` when they show nothing else.
 * @param {Phrase} phrase
 */
export function placesShowing(phrase) {
  /** @type {Map<Node, boolean>} */
  const places = new Map();
  /** @param {string} text */
  const isWhole = (text) =>
    text.length < phrase.folded.length * 2 + 20 &&
    tidy(text)
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s*:]+$/, '') === phrase.folded;
  for (const { node, parent } of nodesNear(phrase)) {
    if (nodeShows(node, phrase)) {
      // Emphasis inside a sentence is not a whole text, but a link or a cell is.
      const inSentence =
        is(parent, 'b,i,em,strong,mark') &&
        tidy(touching(node, 'previousSibling') + touching(node, 'nextSibling')) !== '';
      places.set(node, isWhole(node.textContent ?? '') && (!inSentence || roleOf(parent) !== ''));
      continue;
    }
    /** @type {Element | null} */
    let el = parent;
    for (let up = 0; el && up < 5 && el.childElementCount < 50; up++, el = parentOf(el)) {
      if (!mayShow(el, phrase)) continue;
      const text = textOf(el);
      if (!phrase.isIn(text)) continue;
      places.set(el, isWhole(text));
      break;
    }
  }
  // A climb from a stray word may have reached an ancestor of a closer match.
  const outer = new Set();
  for (const node of places.keys()) climb(parentOf(node), (el) => outer.has(el) || !outer.add(el));
  return [...places].filter(([node]) => !outer.has(node)).map(([node, whole]) => ({ node, whole }));
}
