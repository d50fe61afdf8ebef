// An editor's text as one string, and the way back from a place in that string to the nodes.

import { childrenOf, is, isElement, isText, styleOf } from './tree.js';

/** What an editor draws among its text that is no part of it. */
const TRIMMINGS =
  '.cm-placeholder,[data-slate-placeholder],.CodeMirror-gutter-wrapper,[contenteditable=false][aria-hidden=true]';
/** Runs that are drawn as they are written and, where spaces collapse, runs that are drawn as at most one space. */
const KEPT = /[^\u200b\ufeff]+/g;
const COLLAPSING = /[^ \n\t\u200b\ufeff]+(?: [^ \n\t\u200b\ufeff]+)*|([ \n\t]+)/g;

/** `length` characters, which start `from` there in the node and `at` that place in the text. A line break has none. @typedef {{ node: Node, from: number, at: number, length: number }} Piece */

/** One line for each block: innerText doubles the breaks between paragraphs. */
export class EditorText {
  text = '';
  /** @type {Piece[]} */
  pieces = [];
  #lineIsEmpty = true;
  /** The last line has ended, so more text opens a new one. */
  #ended = false;
  /** A space that is drawn only if more follows on its line. @type {{ node: Node, from: number } | null} */
  #space = null;

  /** @param {Element} editor */
  constructor(editor) {
    this.#visit(editor, true);
  }

  /** @param {Node} node @param {number} from @param {string} text */
  #write(node, from, text) {
    const space = this.#space;
    this.#space = null;
    if (this.#ended) this.text += '\n';
    else if (space && text && !this.#lineIsEmpty) this.#write(space.node, space.from, ' ');
    this.pieces.push({ node, from, at: this.text.length, length: text.length });
    this.text += text;
    this.#ended = !text;
    this.#lineIsEmpty = !text || text.endsWith('\n');
  }

  /** @param {Node} node @param {boolean} collapsing */
  #visit(node, collapsing) {
    if (isText(node)) {
      for (const run of node.data.matchAll(collapsing ? COLLAPSING : KEPT)) {
        if (run[1]) this.#space ??= { node, from: run.index };
        else this.#write(node, run.index, run[0]);
      }
    } else if (node.nodeName === 'BR') {
      this.#write(node, 0, '');
    } else if (isElement(node) && styleOf(node).display !== 'none' && !is(node, TRIMMINGS)) {
      const block = !/^(inline|contents)/.test(styleOf(node).display);
      this.#ended ||= block && this.pieces.length > 0;
      for (const child of childrenOf(node)) this.#visit(child, styleOf(node).whiteSpaceCollapse === 'collapse');
      this.#ended ||= block && this.pieces.length > 0;
    }
  }

  /** The nodes of a span. Its start lies with the text after it and its end with the text before, so neither strays into a neighbour's formatting. @param {number} start @param {number} end */
  rangeOf(start, end) {
    const { pieces } = this;
    const last = pieces.find(({ at, length }) => at + length >= end);
    const first = start === end ? last : pieces.find(({ at, length }) => at + length > start || at === start);
    if (!first || !last) return null;
    const range = new Range();
    if (first.length) range.setStart(first.node, first.from + Math.max(0, start - first.at));
    else range.setStartBefore(first.node);
    if (last.length) range.setEnd(last.node, last.from + Math.max(0, end - last.at));
    else range.setEndBefore(last.node);
    // A span that begins with the break after a block begins in that block.
    const above = first.at > start ? pieces[pieces.indexOf(first) - 1] : null;
    if (above?.length) range.setStart(above.node, above.from + above.length);
    return range;
  }
}

/** The selection as el's own tree has it: from outside, a shadow root's nodes are hidden. @param {Element} el */
export const selectionAt = (el) =>
  /** @type {Selection} */ (/** @type {Document} */ (el.getRootNode()).getSelection?.() ?? getSelection());

/** An editor keeps a selection of its own, and the browser's event may come after the next input. */
export const announceSelection = () => document.dispatchEvent(new Event('selectionchange'));

/** @param {Element} el @param {Range} range */
export function select(el, range) {
  selectionAt(el).setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  announceSelection();
}
