// Visible text: what a person could read, and where a phrase is.

import { isSensitive, mask } from './privacy.js';
import { inputType, isEditingHost, roleOf } from './roles.js';
import { scan } from './scan.js';
import { attr, boxOf, childrenOf, climb, isElement, isText, parentOf, perCall, styleOf } from './tree.js';
import { conceals, inViewport, isVisible } from './visible.js';
import { tidy } from './words.js';

/**
 * @typedef {object} Reading
 * @property {'plain' | 'bracketed'} [fields] include what is typed in fields; by default it is not page text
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
    el.matches(`[contenteditable],[role=textbox],[role=searchbox],${CODE_EDITORS}`) &&
    (isEditingHost(el) || !el.hasAttribute('contenteditable'))
  );
}

/** @param {Element} el @param {Reading} reading */
function fieldText(el, reading) {
  const type = inputType(el);
  if (['submit', 'button', 'reset'].includes(type)) return attr(el, 'value');
  if (!reading.fields || isSensitive(el)) return '';
  let value = '';
  if (type === 'checkbox' || type === 'radio') value = /** @type {HTMLInputElement} */ (el).checked ? 'x' : ' ';
  else if (el instanceof HTMLSelectElement) value = [...el.selectedOptions].map((option) => option.label).join(', ');
  else if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) value = el.value;
  else value = /** @type {HTMLElement} */ (el).innerText;
  return value && reading.fields === 'bracketed' ? `[${value}]` : value;
}

/** @param {Element} el */
function prefixOf(el) {
  const role = attr(el, 'role');
  if (role === 'heading' || /^h[1-6]$/.test(el.localName))
    return `${'#'.repeat(Math.min(6, +attr(el, 'aria-level') || +el.localName[1] || 2))} `;
  return el.localName === 'li' || role === 'listitem' ? '- ' : '';
}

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

  /** @param {Node} node @param {boolean} shown @param {boolean} preformatted */
  const visit = (node, shown, preformatted) => {
    if (isText(node)) {
      if (!shown) return;
      for (const [i, part] of (preformatted ? node.data.split('\n') : [node.data]).entries()) {
        if (i) endLine();
        text += part;
      }
    } else if (isElement(node) && lines.length < (reading.limit ?? Infinity)) {
      visitElement(node);
    }
  };

  /** @param {Element} el */
  const visitElement = (el) => {
    const tag = el.localName;
    if (UNREAD.has(tag)) return;
    if (tag === 'br') return endLine();
    if (reading.onScreen && boxOf(el).height > 0 && !inViewport(boxOf(el)) && tag !== 'body' && tag !== 'html') return;
    const style = styleOf(el);
    const { display } = style;
    if (display === 'none' || style.opacity === '0' || conceals(el)) return;
    const shown = style.visibility === 'visible';
    if (reading.skip?.(el)) {
      text += ' ';
      return;
    }
    if (isTypedIn(el)) {
      text += shown ? ` ${fieldText(el, reading)} ` : ' ';
      return;
    }
    const cell =
      !reading.cells && (display === 'table-cell' || /^(grid)?cell$|^(column|row)header$/.test(attr(el, 'role')));
    // A cell that holds a whole layout is read as blocks, not as part of a row.
    const rowCell = cell && !el.querySelector('table,h1,h2,h3,form');
    const block = !rowCell && !display.startsWith('inline') && display !== 'contents' && !display.startsWith('ruby');
    const gap = display === 'inline' || display === 'contents' ? '' : ' ';
    if (block) endLine();
    if (reading.structure && !inCell) prefix = prefixOf(el) || prefix;
    text += rowCell && reading.structure && el.previousElementSibling ? ' | ' : gap;
    if (rowCell) inCell++;
    const folded = tag === 'details' && !el.hasAttribute('open');
    const preformatted = style.whiteSpaceCollapse !== 'collapse';
    if (style.contentVisibility !== 'hidden') {
      for (const child of childrenOf(el))
        if (!folded || child.nodeName === 'SUMMARY') visit(child, shown, preformatted);
    }
    if (rowCell) inCell--;
    text += gap;
    if (block) endLine();
  };

  for (const node of nodes) {
    const parent = parentOf(node);
    visit(node, !parent || styleOf(parent).visibility === 'visible', false);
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

const pageText = perCall(() => textOf(wholePage()));

/** The text that touches one end of node on its line. @param {Node} node @param {'previousSibling' | 'nextSibling'} side @returns {string} */
function touching(node, side) {
  const sibling = node[side];
  if (sibling)
    return isElement(sibling) && styleOf(sibling).display !== 'inline'
      ? ''
      : sibling.textContent || touching(sibling, side);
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
    const raw = scan().roots.map((root) => (root instanceof Document ? root.documentElement : root).textContent);
    if (!phrase.mayBeIn([...raw, ...buttons].join(' '))) return false;
    for (const { node } of nodesNear(phrase)) if (nodeShows(node, phrase)) return true;
  }
  return phrase.isIn(pageText(0));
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
        parent.matches('b,i,em,strong,mark') &&
        tidy(touching(node, 'previousSibling') + touching(node, 'nextSibling')) !== '';
      places.set(node, isWhole(node.textContent ?? '') && (!inSentence || roleOf(parent) !== ''));
      continue;
    }
    /** @type {Element | null} */
    let el = parent;
    for (let up = 0; el && up < 5 && el.childElementCount < 50; up++, el = parentOf(el)) {
      if (!phrase.mayBeIn(el.textContent) && scan().roots.length === 1) continue;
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
  const lines = scan().large
    ? (document.body?.innerText ?? '').split('\n').map(tidy)
    : linesOf(wholePage()).map((line) => line.text);
  return lines.filter(Boolean);
}

/** Lines that are not in `before`. @param {string[]} before */
export function linesSince(before) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  for (const line of before) seen.set(line, (seen.get(line) ?? 0) + 1);
  return snapshotLines()
    .filter((line) => {
      const left = seen.get(line) ?? 0;
      seen.set(line, left - 1);
      return left <= 0;
    })
    .slice(0, 400)
    .map(mask);
}
