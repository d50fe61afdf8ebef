// What the recorder sees between two gestures: the text that comes and goes, what
// comes into view, and what the fields hold.

import { isControl, roleControls, shownRole, surfaceOf } from '../control/controls.js';
import { idOf } from '../control/identity.js';
import { isPassword, isSensitive, publish } from '../control/privacy.js';
import { checkedOf, DIALOGS, inputType, isCheckable, isDisabled, isReadOnly, suits, takesText } from '../dom/roles.js';
import { scan } from '../dom/scan.js';
import { snapshot } from '../dom/snapshot.js';
import { attr, climb, closest, holds } from '../dom/tree.js';
import { seemsVisible } from '../dom/visible.js';
import { nameKey, tidy, wordsOf } from '../dom/words.js';
import { fileNames, shownValue } from '../hands/fields.js';
import { optionText, usableOptions } from '../hands/options.js';
import { signs } from '../step/signs.js';
import { controlAt, labelOf, namingsOf } from './naming.js';

const MOST_LINES = 3000;
const LONGEST_LINE = 400;
const MOST_FIELDS = 300;
const MOST_OPTIONS = 500;
const MOST_NAMED = 20;

/** A cell that only looks like a card number is no secret. @param {Element} el @param {string[]} cells @returns {Entry} */
export function entryOf(el, cells) {
  if (isCheckable(el)) return { checked: checkedOf(el) === 'true' };
  if (inputType(el) === 'file') return { values: fileNames(el) };
  if (el instanceof HTMLSelectElement) return { values: [...el.selectedOptions].map((one) => tidy(optionText(one))) };
  const text = shownValue(el);
  return { text, sensitive: isPassword(el) || (isSensitive(el) && !cells.includes(text)) };
}

/** @param {Element} el @returns {Use} */
export function useOf(el) {
  if (isCheckable(el)) return 'check';
  if (inputType(el) === 'file') return 'upload';
  if (suits(el, 'fill')) return 'fill';
  return suits(el, 'select') ? 'select' : 'click';
}

const fields = () =>
  roleControls()
    .filter((el) => useOf(el) !== 'click' && surfaceOf(el))
    .slice(0, MOST_FIELDS);

/** How a control may show that it has been pressed. @param {Element} el */
const stateOf = (el) => ['aria-pressed', 'aria-selected', 'aria-current', 'class'].map((name) => attr(el, name)).join();

export class Sight {
  /** @type {Set<string>} */
  lines = new Set();
  /** For what is in view, the gesture after which it came. @type {WeakMap<Element, number>} */
  arrivals = new WeakMap();
  /** The fields' texts when the last gesture began. @type {Map<Element, string>} */
  texts = new Map();
  /** @type {WeakSet<Element>} */
  touched = new WeakSet();
  /** @type {{ id: number, el: Element, state: string, stirred: boolean } | null} */
  latest = null;
  watcher = new MutationObserver(() => {
    this.watcher.disconnect();
    if (this.latest) this.latest.stirred = true;
  });

  /** @param {Lesson} lesson */
  constructor({ columns, cells }) {
    this.cells = [...new Set(cells.map(tidy).filter(Boolean))];
    this.columnWords = new Set(columns.flatMap(wordsOf));
  }

  /** Comes before a gesture, and before its control is described. */
  noteArrivals() {
    const by = this.latest?.id ?? 0;
    for (const el of scan().elements) {
      if (!seemsVisible(el)) this.arrivals.delete(el);
      else if (!this.arrivals.has(el)) this.arrivals.set(el, by);
    }
  }

  /** @param {number} id @param {Element} el */
  begin(id, el) {
    this.latest = { id, el, state: stateOf(el), stirred: false };
    this.watcher.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    this.texts = new Map(fields().map((field) => [field, shownValue(field)]));
  }

  /** @param {Element} el @param {Use} use @returns {Subject} */
  subjectOf(el, use) {
    const broughtBy = new Set();
    climb(el, (outer) => !broughtBy.add(this.arrivals.get(outer)));
    const radios = closest(el, '[role=radiogroup]');
    return {
      element: idOf(el),
      group: radios ? `#${idOf(radios)}` : attr(el, 'name'),
      role: isControl(controlAt(el)) ? shownRole(el) : '',
      label: publish(labelOf(el), LONGEST_LINE),
      names: namingsOf(el, use, this.cells),
      broughtBy: [...broughtBy].filter(Boolean),
      type: inputType(el),
      placeholder: attr(el, 'placeholder'),
      readOnly: isReadOnly(el),
      options: usableOptions(el)?.slice(0, MOST_OPTIONS).map(optionText).map(tidy),
      entry: isSensitive(el) ? { sensitive: true } : entryOf(el, this.cells),
    };
  }

  /** A field that holds its cell already gets no gesture, and yet the next row needs it. @param {Element} sender */
  untouchedBeside(sender) {
    const form = closest(sender, `form,${DIALOGS}`);
    const keys = this.cells.map(nameKey);
    /** @param {Element} el */
    const mayTakeCell = (el) =>
      keys.includes(nameKey(isCheckable(el) ? labelOf(el) : shownValue(el))) ||
      wordsOf(labelOf(el)).some((word) => this.columnWords.has(word));
    const isInForm = (/** @type {Element} */ el) => !form || holds(form, el);
    const all = fields();
    return (all.some((el) => isInForm(el) && this.touched.has(el)) ? all.filter(isInForm) : all)
      .filter((el) => !this.touched.has(el) && !isDisabled(el) && !isReadOnly(el) && !isSensitive(el))
      .filter((el) => useOf(el) !== 'upload' && mayTakeCell(el))
      .slice(0, MOST_NAMED)
      .map((el) => this.subjectOf(el, useOf(el)));
  }

  /** @param {Element} [typedIn] the field that the person is at work in @returns {Look} */
  look(typedIn) {
    const before = this.lines;
    const read = snapshot().slice(0, MOST_LINES);
    this.lines = new Set(read.map(({ text }) => publish(text, LONGEST_LINE)).filter(Boolean));
    const { latest } = this;
    const changed = [...this.texts]
      .filter(([el, was]) => el !== typedIn && el.isConnected && ![was, ''].includes(shownValue(el)))
      .filter(([el]) => !isSensitive(el) && (takesText(el) || !(el instanceof HTMLSelectElement)));
    return {
      came: [...this.lines.difference(before)],
      gone: [...before.difference(this.lines)],
      signs: signs().filter(({ marked }) => marked),
      changed: changed.slice(0, 3).map(([el]) => this.subjectOf(el, useOf(el))),
      stirred: latest?.stirred === true,
      altered: latest?.el.isConnected === true && latest.state !== stateOf(latest.el),
    };
  }
}
