// Visible text: what a person could read, and where a phrase is.

import { inputType, isEditingHost, roleOf } from './roles.js';
import { scan } from './scan.js';
import { attr, boxOf, childrenOf, climb, is, isElement, isText, parentOf, perCall, rawText, styleOf } from './tree.js';
import { conceals, inViewport, isInTheWings, isVisible } from './visible.js';
import { fold, tidy } from './words.js';

/**
 * @typedef {object} Reading
 * @property {(el: Element) => string} [fields] reads a field; by default what is typed is not page text
 * @property {boolean} [structure] mark headings, list items and table cells
 * @property {boolean} [cells] put each table cell on a line of its own
 * @property {boolean} [onScreen] only what is in the viewport
 * @property {(el: Element) => boolean} [skip]
 * @property {number} [limit] stop after this many lines
 */

const UNREAD = new Set([
  'script',
  'style',
  'noscript',
  'template',
  'iframe',
  'title',
  'desc',
  'defs',
  'video',
  'audio',
  'canvas',
  'object',
]);

/** The frames of editors that draw their text beside the element that takes it. */
export const CODE_EDITORS = '.monaco-editor,.CodeMirror,.ace_editor';

/** @param {Element} el */
function isTypedIn(el) {
  const tag = el.localName;
  if (tag === 'input' || tag === 'textarea' || tag === 'select') return true;
  return (
    el.hasAttributes() &&
    is(el, `[contenteditable],[role=textbox],[role=searchbox],${CODE_EDITORS}`) &&
    (isEditingHost(el) || !el.hasAttribute('contenteditable'))
  );
}

/** @param {Element} el @param {Reading} reading */
const fieldText = (el, reading) =>
  ['submit', 'button', 'reset'].includes(inputType(el)) ? attr(el, 'value') : (reading.fields?.(el) ?? '');

/** @param {Element} el */
function prefixOf(el) {
  const role = attr(el, 'role');
  if (role === 'heading' || /^h[1-6]$/.test(el.localName))
    return `${'#'.repeat(Math.min(6, +attr(el, 'aria-level') || +el.localName[1] || 2))} `;
  return el.localName === 'li' || role === 'listitem' ? '- ' : '';
}

/** How an element lays out its text, or null if it shows none. Reading a style is slow, and a row is read for each of its controls. */
const lookOf = perCall((/** @type {Element} */ el) => {
  const tag = el.localName;
  if (UNREAD.has(tag)) return null;
  const style = styleOf(el);
  const { display } = style;
  if (display === 'none' || style.opacity === '0' || conceals(el) || isInTheWings(el)) return null;
  return {
    tag,
    shown: style.visibility === 'visible',
    typedIn: isTypedIn(el),
    cell: display === 'table-cell' || /^(grid)?cell$|^(column|row)header$/.test(attr(el, 'role')),
    block: !display.startsWith('inline') && display !== 'contents' && !display.startsWith('ruby'),
    gap: display === 'inline' || display === 'contents' ? '' : ' ',
    preformatted: style.whiteSpaceCollapse !== 'collapse',
  };
});

const drawnChildrenOf = perCall((/** @type {Element} */ el) => {
  const folded = el.localName === 'details' && !el.hasAttribute('open');
  const children = styleOf(el).contentVisibility === 'hidden' ? [] : childrenOf(el);
  return /** @type {(Element | Text)[]} */ (
    children.filter((child) => (folded ? child.nodeName === 'SUMMARY' : isText(child) || isElement(child)))
  );
});

/** @param {Element} el */
const isOffScreen = (el) =>
  boxOf(el).height > 0 && !inViewport(boxOf(el)) && el !== document.body && el !== document.documentElement;

/** @param {Node[]} nodes @param {Reading} [reading] @returns {Line[]} */
export function linesOf(nodes, reading = {}) {
  /** @type {Line[]} */
  const lines = [];
  let text = '';
  let prefix = '';
  let inCell = 0;
  const endLine = () => {
    if (inCell) {
      text += ' ';
      return;
    }
    const line = text && tidy(text);
    text = '';
    if (!line || /^[| ]+$/.test(line)) return;
    lines.push({ text: line, prefix });
    prefix = '';
  };

  const limit = reading.limit ?? Infinity;

  /** @param {Text} node @param {boolean} preformatted */
  const addText = ({ data }, preformatted) => {
    if (!preformatted) text += data;
    else
      for (const [i, part] of data.split('\n').entries()) {
        if (i) endLine();
        text += part;
      }
  };

  /** @param {Element} el */
  const visit = (el) => {
    if (reading.onScreen && isOffScreen(el)) return;
    const look = lookOf(el);
    if (!look) return;
    if (look.tag === 'br') return endLine();
    if (reading.skip?.(el)) {
      text += ' ';
      return;
    }
    if (look.typedIn) {
      text += look.shown ? ` ${fieldText(el, reading)} ` : ' ';
      return;
    }
    // A cell that holds a whole layout is read as blocks, not as part of a row.
    const rowCell = look.cell && !reading.cells && !(el.firstElementChild && el.querySelector('table,h1,h2,h3,form'));
    const block = look.block && !rowCell;
    if (block) endLine();
    if (reading.structure && !inCell) prefix = prefixOf(el) || prefix;
    text += rowCell && reading.structure && el.previousElementSibling ? ' | ' : look.gap;
    if (rowCell) inCell++;
    for (const child of drawnChildrenOf(el)) {
      if (lines.length >= limit) break;
      if (!isText(child)) visit(child);
      else if (look.shown) addText(child, look.preformatted);
    }
    if (rowCell) inCell--;
    text += look.gap;
    if (block) endLine();
  };

  for (const node of nodes) {
    if (isElement(node)) {
      if (lines.length < limit) visit(node);
    } else if (isText(node)) {
      const parent = parentOf(node);
      if (!parent || styleOf(parent).visibility === 'visible') addText(node, false);
    }
  }
  endLine();
  return lines;
}

/** @param {Node | Node[]} nodes @param {Reading} [reading] */
export const textOf = (nodes, reading) =>
  linesOf([nodes].flat(), reading)
    .map((line) => line.text)
    .join(' ');

export const wholePage = () => (document.documentElement ? [document.body ?? document.documentElement] : []);

const pageLines = perCall(() => linesOf(wholePage()).map((line) => line.text));

/** The text that touches one end of node on its line. @param {Node} node @param {'previousSibling' | 'nextSibling'} side @returns {string} */
function touching(node, side) {
  const sibling = node[side];
  if (sibling)
    return isElement(sibling) && styleOf(sibling).display !== 'inline'
      ? ''
      : rawText(sibling) || touching(sibling, side);
  const parent = parentOf(node);
  return parent && ['inline', 'contents'].includes(styleOf(parent).display) ? touching(parent, side) : '';
}

/** Visible text nodes that hold the phrase's last word, found without reading any other style. @param {import('./words.js').Phrase} phrase */
function* nodesNear(phrase) {
  const word = phrase.words.at(-1) ?? '';
  for (const root of scan().roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const { data } = /** @type {Text} */ (node);
      if (!(/[^ -~\s]/.test(data) ? tidy(data).normalize('NFKC') : data).toLowerCase().includes(word)) continue;
      const parent = parentOf(node);
      if (parent && isVisible(parent) && !climb(parent, (el) => isTypedIn(el) || UNREAD.has(el.localName)))
        yield { node, parent };
    }
  }
}

/** @param {Node} node @param {import('./words.js').Phrase} phrase */
const nodeShows = (node, phrase) =>
  phrase.isIn(node.textContent ?? '') &&
  phrase.isIn(
    touching(node, 'previousSibling').slice(-2) + node.textContent + touching(node, 'nextSibling').slice(0, 2),
  );

/** @param {import('./words.js').Phrase} phrase */
export function pageShows(phrase) {
  if (scan().large) {
    const buttons = [...document.querySelectorAll('input:is([type=submit],[type=button],[type=reset])')].map((el) =>
      attr(el, 'value'),
    );
    const { roots } = scan();
    const raw = roots.map((root) => rawText(root instanceof Document ? root.documentElement : root));
    if (!phrase.mayBeIn([...raw, ...buttons].join(' '))) return false;
    for (const { node } of nodesNear(phrase)) if (nodeShows(node, phrase)) return true;
    // Chrome's own reading is many times faster, and leaves out only shadow roots and those buttons.
    const inButton = buttons.some((value) => phrase.words.some((word) => fold(value).includes(word)));
    if (roots.length === 1 && !inButton && !phrase.mayRunThrough(document.body?.innerText ?? '')) return false;
  }
  return phrase.isIn(pageLines(0).join(' '));
}

/**
 * The smallest pieces of the page that show the phrase; `whole` when they show nothing else.
 * @param {import('./words.js').Phrase} phrase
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
      if (!phrase.mayBeIn(rawText(el)) && scan().roots.length === 1) continue;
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

/** The page's lines, cheaply on a large page: only their differences matter. */
export function snapshotLines() {
  const lines = scan().large ? (document.body?.innerText ?? '').split('\n').map(tidy) : pageLines(0);
  return lines.filter(Boolean);
}
