// Visible text: what a person could read.

import { blanksBefore, iconText, isRaised, markAround, standIn } from './cells.js';
import { isLegible } from './paint.js';
import { isPage } from './reach.js';
import { inputType, isEditingHost, ROWS } from './roles.js';
import { scan } from './scan.js';
import {
  attr,
  boxOf,
  childrenOf,
  climb,
  closest,
  is,
  isElement,
  isText,
  parentOf,
  perCall,
  rawText,
  styleOf,
} from './tree.js';
import { awaitsScrolling, conceals, inViewport, isFurtherOn, isInTheWings } from './visible.js';
import { tidy } from './words.js';

/**
 * @typedef {object} Reading
 * @property {(el: Element) => string} [fields] reads a field; by default what is typed is not page text
 * @property {boolean} [structure] also give each line's `prefix` and `parts`
 * @property {boolean} [cells] put each table cell on a line of its own
 * @property {boolean} [onScreen] only what is in the viewport
 * @property {boolean} [ahead] also what will fade in once it is scrolled to
 * @property {(el: Element) => boolean} [skip]
 * @property {(el: Element) => string | undefined} [instead] words to read in an element's place, however it is drawn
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
  if (tag === 'body') return isEditingHost(el);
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

/** Less opaque than this, text cannot be made out. */
const FAINTEST = 0.04;

/** @param {CSSStyleDeclaration} style */
const isFaint = (style) => +style.opacity < FAINTEST || style.filter.includes('opacity(0)');

/** @param {Element} el */
const isCell = (el, display = styleOf(el).display) =>
  display === 'table-cell' || (el.hasAttributes() && /^(grid)?cell$|^(column|row)header$/.test(attr(el, 'role')));

/** How an element lays out its text, or null if it shows none. Reading a style is slow, and a row is read for each of its controls. */
const lookOf = perCall((/** @type {Element} */ el) => {
  const tag = el.localName;
  if (UNREAD.has(tag)) return null;
  const style = styleOf(el);
  const { display } = style;
  if (display === 'none' || conceals(el) || isInTheWings(el)) return null;
  return {
    tag,
    faint: isFaint(style),
    shown: style.visibility === 'visible',
    typedIn: isTypedIn(el),
    cell: isCell(el, display),
    block: !display.startsWith('inline') && display !== 'contents' && !display.startsWith('ruby'),
    gap: display === 'inline' || display === 'contents' ? '' : ' ',
    spacing: style.whiteSpaceCollapse,
    /** Filled in when it is first read. */
    content: /** @type {(Element | string)[] | null} */ (null),
  };
});

/** @typedef {NonNullable<ReturnType<typeof lookOf>>} Look */

/** Its elements, and its text as strings. @param {Element} el @param {Look} look */
function drawnChildrenOf(el, { tag, shown }) {
  /** @type {(Element | string)[]} */
  const drawn = [];
  if (styleOf(el).contentVisibility === 'hidden') return drawn;
  const folded = tag === 'details' && !el.hasAttribute('open');
  for (const child of childrenOf(el)) {
    if (folded && child.nodeName !== 'SUMMARY') continue;
    if (isElement(child)) drawn.push(child);
    else if (shown && isText(child) && (!/\S/.test(child.data) || isLegible(el))) drawn.push(child.data);
  }
  return drawn;
}

/** @param {Element} el */
function isOffScreen(el) {
  if (scan().large && isFurtherOn(el)) return true;
  const box = boxOf(el);
  return box.height > 0 && !inViewport(box) && !isPage(el);
}

/** A cell that holds a whole layout is read as blocks, not as part of a row. @param {Element} cell */
const holdsLayout = (cell) => cell.firstElementChild !== null && cell.querySelector('table,h1,h2,h3,form,pre') !== null;

/** Reads nodes into lines. Each line is gathered twice: as bare words, and for `structure` as it is laid out. */
class Reader {
  /** @type {Line[]} */
  lines = [];
  words = '';
  prefix = '';
  /** The row's cells so far, and the part of the line that follows them. @type {string[]} */
  cells = [];
  part = '';
  /** The part has spacing that matters. */
  spaced = false;
  cellDepth = 0;
  /** @type {Element | undefined} */
  at;

  /** @param {Reading} reading */
  constructor(reading) {
    this.reading = reading;
    this.limit = reading.limit ?? Infinity;
  }

  /** @param {string} text @param {boolean} [spaced] */
  write(text, spaced) {
    this.words += text;
    if (this.reading.structure) this.layOut(text, spaced);
  }

  /** @param {string} text @param {boolean} [spaced] */
  layOut(text, spaced) {
    if (spaced) {
      this.part += text;
      this.spaced = true;
    } else if (text) {
      const collapsed = text.replace(/[ \t\r\n]+/g, ' ');
      this.part += collapsed[0] === ' ' && (!this.part || this.part.endsWith(' ')) ? collapsed.slice(1) : collapsed;
    }
  }

  takePart() {
    const part = this.spaced ? this.part.replaceAll('\u00a0', ' ').replace(UNPRINTED, '').trimEnd() : tidy(this.part);
    this.part = '';
    this.spaced = false;
    return part;
  }

  /** @param {boolean} [evenBlank] the break was written out, so a blank line is meant */
  endLine(evenBlank) {
    if (this.cellDepth) return this.write(' ');
    const text = this.words && tidy(this.words);
    const hasText = text !== '' && !/^[| ]+$/.test(text);
    const { at } = this;
    this.words = '';
    this.at = undefined;
    if (!this.reading.structure) {
      if (hasText) this.lines.push({ text, prefix: '' });
      return;
    }
    const rest = this.takePart();
    const parts = rest || !this.cells.length ? [...this.cells, rest] : this.cells;
    this.cells = [];
    if (!evenBlank && !hasText && !parts.some((part) => /[^| ]/.test(part))) return;
    this.lines.push({ text, prefix: this.prefix, parts, at });
    this.prefix = '';
  }

  /** @param {string} data @param {string} spacing */
  readText(data, spacing) {
    if (spacing === 'collapse') return this.write(data);
    for (const [i, line] of data.split('\n').entries()) {
      if (i) this.endLine(this.lines.length > 0);
      this.write(line, spacing !== 'preserve-breaks');
    }
  }

  /** @param {Element} el @param {Look} look */
  readChildren(el, look) {
    look.content ??= drawnChildrenOf(el, look);
    for (let i = 0; i < look.content.length && this.lines.length < this.limit; i++) {
      const child = look.content[i];
      if (typeof child !== 'string') {
        this.read(child);
        continue;
      }
      if (!this.at && /\S/.test(child)) this.at = el;
      this.readText(child, look.spacing);
    }
  }

  /** @param {Element} el @param {Look} look @param {boolean} [skipped] */
  readCell(el, look, skipped) {
    const ofRow = this.reading.structure && !this.cellDepth;
    if (ofRow) {
      const before = this.takePart();
      if (before) this.cells.push(before);
      for (let blanks = blanksBefore(el); blanks > 0; blanks--) this.cells.push('');
    }
    this.at ??= el;
    this.cellDepth++;
    this.write(' ');
    if (!skipped) this.readChildren(el, look);
    this.write(' ');
    this.cellDepth--;
    if (ofRow) this.cells.push(this.takePart() || (look.shown && !skipped ? standIn(el) : ''));
  }

  /** @param {Element} el */
  readField(el) {
    const text = fieldText(el, this.reading);
    if (text) this.at ??= el;
    this.write(' ');
    this.write(text, /\n| {2}/.test(text));
    this.write(' ');
  }

  /** @param {Element} el @param {Look} look */
  readBox(el, look) {
    if (look.block) this.endLine();
    const icon = this.reading.structure && this.cellDepth && look.shown ? iconText(el) : '';
    if (this.reading.structure && !this.cellDepth) this.prefix = prefixOf(el) || this.prefix;
    // A link's look sets it apart from a word that it touches.
    const touches = look.tag === 'a' && /^\w\w$/.test(this.words.slice(-1) + rawText(el).charAt(0));
    this.write(touches ? ' ' : look.gap);
    // Without a mark, 10 cubed would read as 103, and 7 dollars 49 as 749.
    const mark = this.reading.structure && !look.block ? markAround(el, this.cellDepth > 0) : '';
    if (this.reading.structure && /\d$/.test(this.part) && /^\d/.test(rawText(el)) && isRaised(el)) this.layOut('^');
    else this.layOut(mark && ` ${mark.trim()}`);
    const { part } = this;
    this.readChildren(el, look);
    // An icon's words are not on the page, so they prove nothing.
    if (icon && (attr(el, 'role') === 'img' || this.part.trim() === part.trim())) this.part = `${part} ${icon} `;
    this.layOut(mark && `${mark.trim()} `);
    this.write(look.gap);
    if (look.block) this.endLine(look.spacing === 'preserve' && isEmptyLine(el));
  }

  /** @param {Element} el */
  read(el) {
    const { reading } = this;
    if (reading.onScreen && isOffScreen(el)) return;
    const instead = reading.instead?.(el);
    if (instead !== undefined) return this.write(` ${instead} `);
    const skipped = reading.skip?.(el);
    // Only a cell's place depends on how a skipped element looks.
    if (skipped && !(reading.structure && isCell(el))) return this.write(' ');
    const look = lookOf(el);
    if (!look || (look.faint && !(reading.ahead && awaitsScrolling(el)))) return;
    if (look.tag === 'br') this.endLine(look.spacing === 'preserve');
    else if (look.cell && !look.typedIn && !reading.cells && !holdsLayout(el)) this.readCell(el, look, skipped);
    else if (skipped || (look.typedIn && !look.shown)) this.write(' ');
    else if (look.typedIn) this.readField(el);
    else this.readBox(el, look);
  }
}

/** Characters that take no room, and an icon font's glyphs. */
const UNPRINTED = /[\u00ad\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069\ue000-\uf8ff]/g;

/** A line of code that is an empty box. @param {Element} el */
const isEmptyLine = (el) =>
  !el.firstElementChild?.firstChild && !rawText(el) && !el.querySelector('br') && boxOf(el).height > 0;

/** @param {Reader} reader @param {Node[]} nodes */
function feed(reader, nodes) {
  for (const node of nodes) {
    if (isElement(node)) {
      if (reader.lines.length < reader.limit) reader.read(node);
    } else if (isText(node)) {
      const parent = parentOf(node);
      if (!parent || (styleOf(parent).visibility === 'visible' && isLegible(parent))) reader.write(node.data);
    }
  }
}

/** @param {Node[]} nodes @param {Reading} [reading] @returns {Line[]} */
export function linesOf(nodes, reading = {}) {
  const reader = new Reader(reading);
  feed(reader, nodes);
  reader.endLine();
  return reader.lines;
}

/** Nodes read as one cell of a table: on one line, with their icons. @param {Node[]} nodes @param {Reading} reading */
export function cellText(nodes, reading) {
  const reader = new Reader({ ...reading, structure: true, cells: true });
  reader.cellDepth = 1;
  feed(reader, nodes);
  return reader.takePart().trim();
}

/** @param {Node | Node[]} nodes @param {Reading} [reading] */
export const textOf = (nodes, reading) =>
  linesOf([nodes].flat(), reading)
    .map((line) => line.text)
    .join(' ');

export const wholePage = () => (document.documentElement ? [document.body ?? document.documentElement] : []);

export const pageLines = perCall(() => linesOf(wholePage(), { structure: true }));

/** @param {Line[]} lines */
export const wordsIn = (lines) => lines.map((line) => line.text).filter(Boolean);

/** Whether the text in el is no part of the page's. @param {Element} el */
export const hidesText = (el) => isTypedIn(el) || UNREAD.has(el.localName) || isFaint(styleOf(el)) || isInTheWings(el);

/** The element around el that is read as whole lines. @param {Element} el */
export const blockAround = (el) => closest(el, ROWS) ?? climb(el, (outer) => lookOf(outer)?.block) ?? el;
