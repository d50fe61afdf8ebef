// The typing that is under way: where its keys may land, and what must come of it.

import { idOf } from '../control/ids.js';
import { mask, publish } from '../control/privacy.js';
import { DIALOGS } from '../dom/roles.js';
import { queryAll } from '../dom/scan.js';
import { closest, focused } from '../dom/tree.js';
import { equalsText, isRich, keysReach, plainSpacing, shownValue } from '../hands/fields.js';
import { step } from './state.js';

const EDITABLE = '[contenteditable]';
/** What an editor makes of a shortcut such as "# " or "- ". */
const STRUCTURE = 'h1,h2,h3,h4,h5,h6,li,blockquote,pre,hr,table';

const LEAD_IN = 60;

/** @param {string} one @param {string} other */
function commonHead(one, other) {
  let head = 0;
  while (head < one.length && one[head] === other[head]) head++;
  return head;
}

/** Whether now is before with text put in at one place. @param {string} before @param {string} text @param {string} now */
function isInsertion(before, text, now) {
  if (now.length !== before.length + text.length) return false;
  let tail = 0;
  while (tail < before.length && before.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const at = now.indexOf(text, before.length - tail);
  return at >= 0 && at <= commonHead(before, now);
}

/** An editor keeps a last empty line or not, as it pleases. @param {string} text */
const readingsOf = (text) => [plainSpacing(text), plainSpacing(text).replace(/\n$/, '')];

export class Edit {
  /** What the control must hold afterwards, where only a phrase is replaced. @type {string | undefined} */
  wanted;
  /** The boxes of a code. @type {HTMLInputElement[]} */
  boxes = [];

  /** @param {Element} el @param {string} text */
  constructor(el, text) {
    this.el = el;
    this.id = idOf(el);
    this.text = text;
    this.before = shownValue(el);
    /** The editors that have taken its keys: in a block editor, each block is one. */
    this.blocks = [el];
    this.follows = isRich(el);
    this.older = new Set(this.follows ? queryAll(EDITABLE) : []);
    this.dialog = closest(el, DIALOGS);
    this.structure = el.querySelectorAll(STRUCTURE).length;
  }

  /** Whether keys that go to hit are this typing's. It follows the caret into a block that it has made, never into one that was there. @param {Element | null} hit */
  accepts(hit) {
    if (this.blocks.some((block) => keysReach(block, hit))) return true;
    const isNew = this.follows && hit && isRich(hit) && !this.older.has(hit) && closest(hit, DIALOGS) === this.dialog;
    if (isNew) this.blocks.push(hit);
    return Boolean(isNew);
  }

  /** The first block that is left, once the typing has gone on into others. */
  firstBlock() {
    this.accepts(focused());
    return this.blocks.length > 1 ? this.blocks.find((block) => block.isConnected) : undefined;
  }

  /** @param {Element} el the control, or what the page drew in its place */
  read(el) {
    if (this.boxes.length) return this.boxes.map((box) => box.value).join('');
    const blocks = this.firstBlock() ? this.blocks.filter((block) => block.isConnected) : [el];
    return blocks.map(shownValue).join('\n');
  }

  /** A long text from a little before its first change. @param {string} value */
  excerpt(value) {
    const [was, now] = [mask(this.before), mask(value)];
    const wanted = mask(this.wanted ?? was + this.text);
    const start = Math.min(commonHead(was, now), commonHead(was, wanted)) - LEAD_IN;
    return start > 0 ? `\u2026${now.slice(start).toWellFormed()}` : now;
  }

  /** Whether the old text is there with the new in it. @param {string} value */
  isDone(value) {
    if (this.wanted !== undefined) return equalsText(this.el, value, this.wanted);
    if (!this.follows) return isInsertion(this.before, this.text, value);
    const text = plainSpacing(this.text);
    const fits = (/** @type {string} */ now) => readingsOf(this.before).some((was) => isInsertion(was, text, now));
    return value !== this.before && readingsOf(value).some(fits);
  }

  /**
   * The new lines of an editor that has made blocks of its own from the keys. What is typed is not page text,
   * but these are the page's answer to it. @param {string} value
   */
  reshapedLines(value) {
    const reshaped = this.blocks.length > 1 || this.el.querySelectorAll(STRUCTURE).length > this.structure;
    if (!this.follows || !reshaped) return [];
    const old = new Set(this.before.split('\n'));
    return value.split('\n').flatMap((line) => (line && !old.has(line) ? [publish(line, 2000)] : []));
  }
}

/** @param {Element} el @param {string} text */
export function beginEdit(el, text) {
  step.edit = new Edit(el, text);
  return step.edit;
}

/** @param {Handle} handle */
export const editOf = (handle) => (step.edit?.id === handle.id ? step.edit : undefined);
