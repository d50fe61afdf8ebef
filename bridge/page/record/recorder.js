// Hears what a person does in one document, and tells Go of each gesture before
// the page has reacted to it. It judges nothing: package teach makes the steps.

import { isControl } from '../control/controls.js';
import { idOf } from '../control/identity.js';
import { publish } from '../control/privacy.js';
import { inputType, isCheckable, isDisabled, isField, roleOf, suits, takesText } from '../dom/roles.js';
import { nextChange, refresh } from '../dom/scan.js';
import { attr, boxOf, elementAt, focused, forgetLayout, shadowOf } from '../dom/tree.js';
import { beginInput } from '../step/activity.js';
import { showBanner } from './banner.js';
import { controlAt, dropdownAt, labelOf, namingsOf, pressedAt } from './naming.js';
import { dismissAskers, takeNotes, tell } from './outbox.js';
import { entryOf, Sight, useOf } from './sight.js';

/** How long a page that keeps changing goes unread, and how long a mask may take to format a key. */
const LOOK_EVERY_MS = 150;
const FORMATS_WITHIN_MS = 40;
/** Longer than a question stays open. */
const LONGEST_MS = 6 * 60_000;
/** A press that ends this many pixels away is no click. */
const DRAG = 24;
const ENTRIES = { fill: 'text', select: 'choice', check: 'tick', upload: 'files' };

/** Controls that the browser itself operates, and then reports by an input event. @param {Element} el */
const isBrowsers = (el) =>
  el instanceof HTMLSelectElement || el instanceof HTMLOptionElement || ['file', 'range'].includes(inputType(el));

/** @param {KeyboardEvent} event */
function chordOf({ key, ctrlKey, altKey, shiftKey, metaKey }) {
  const held = [ctrlKey && 'Control', altKey && 'Alt', shiftKey && 'Shift', metaKey && 'Meta'];
  return [...held.filter(Boolean), key].join('+');
}

/** The option that Enter would take from a dropdown's list. @param {Element} el */
function activeItem(el) {
  const item = /** @type {Document} */ (el.getRootNode()).getElementById(attr(el, 'aria-activedescendant'));
  return item ? labelOf(item) : '';
}

/** An event from a closed root is reported as its host's. @param {Event} event */
function targetOf(event) {
  const [el] = event.composedPath();
  if (!(el instanceof Element)) return null;
  if (el.shadowRoot || !shadowOf(el)) return el;
  return event instanceof MouseEvent ? elementAt({ x: event.clientX, y: event.clientY }) : focused();
}

class Recorder {
  ending = new AbortController();
  lastId = 0;
  /** The field of the latest gesture, with what Go has been told that it holds. @type {{ el: Element, told: string, due: boolean } | null} */
  entering = null;
  /** Where the pointer went down, and where its control then was. @type {Point & { el: Element, left: number, top: number } | null} */
  press = null;
  lastLook = '';
  arrowsAmongRadios = false;

  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.run = lesson.run;
    this.sight = new Sight(lesson);
    const { signal } = this.ending;
    this.raiseBanner = lesson.banner ? showBanner(lesson, signal) : () => {};
    /** @template {Event} E @param {string} types @param {(el: Element, event: E) => void} hear */
    const on = (types, hear) => {
      const listener = (/** @type {Event} */ event) =>
        event.isTrusted &&
        this.reading(() => {
          const el = targetOf(event);
          if (el) hear.call(this, el, /** @type {E} */ (event));
        });
      for (const type of types.split(' ')) addEventListener(type, listener, { capture: true, signal });
    };
    on('pointerdown', this.pressed);
    on('pointerup dragend', this.released);
    on('dblclick', () => this.sight.latest && !this.entering && tell({ id: this.lastId, doubled: true }));
    on('keydown', this.keyed);
    on('beforeinput input paste cut', this.edited);
    on('click keyup', this.ticked);
    on('invalid', (el) => tell({ invalid: publish(`${labelOf(el)}: ${Reflect.get(el, 'validationMessage')}`, 200) }));
    // A page that comes back from the browser's cache, or that outlives the server, must not go on.
    addEventListener('pagehide', () => this.leave(), { signal });
    scheduler.postTask(() => this.leave(), { delay: LONGEST_MS, signal }).catch(() => {});
    this.look();
    this.watch();
  }

  leave() {
    this.ending.abort();
    early.wasUsed = false;
  }

  /** Each event is a call of its own, as far as the remembered layout goes. @param {() => void} read */
  reading(read) {
    if (this.ending.signal.aborted) return;
    refresh();
    try {
      read();
    } finally {
      forgetLayout();
    }
  }

  async watch() {
    while (!this.ending.signal.aborted) {
      await nextChange();
      await scheduler.postTask(() => this.reading(() => this.look()), { delay: LOOK_EVERY_MS });
    }
  }

  look() {
    const { entering } = this;
    if (entering && (entering.due || isCheckable(entering.el))) this.tellEntry();
    this.raiseBanner();
    const look = this.sight.look(entering?.el);
    const said = JSON.stringify(look);
    if (said !== this.lastLook) tell({ look });
    this.lastLook = said;
  }

  /** @param {Gesture['kind']} kind @param {Element} el @param {Use} use @param {Partial<Gesture>} [more] */
  begin(kind, el, use, more) {
    const { sight } = this;
    this.look();
    sight.noteArrivals();
    const on = sight.subjectOf(el, use);
    const dropdown = ['click', 'key', 'text'].includes(kind) && dropdownAt(el);
    if (dropdown) Object.assign(on, { element: idOf(dropdown), opens: namingsOf(dropdown, 'select', sight.cells) });
    if (dropdown || isField(el) || isCheckable(el)) sight.touched.add(dropdown || el);
    const maySend = kind === 'key' || (kind === 'click' && isControl(el) && !isField(el));
    const untouched = maySend ? sight.untouchedBeside(el) : [];
    tell({ gesture: { id: ++this.lastId, kind, on, untouched, ...more } });
    sight.begin(this.lastId, el);
    [this.entering, this.lastLook] = [null, ''];
    beginInput(this.run, false);
  }

  /** All that the person does to one field in a row is one gesture, but for a tick. @param {Element} el */
  enter(el) {
    const use = /** @type {keyof typeof ENTRIES} */ (useOf(el));
    if (this.entering?.el !== el) {
      this.begin(/** @type {Gesture['kind']} */ (ENTRIES[use]), el, use);
      this.entering = { el, told: '', due: false };
    }
    this.followEntry();
  }

  /** Reads the field now, and again once the page has had its say. Later on, the page may clear it. */
  followEntry() {
    const { entering } = this;
    if (!entering) return;
    this.tellEntry();
    entering.due = true;
    scheduler.postTask(() => this.reading(() => this.entering === entering && this.tellEntry()), {
      delay: FORMATS_WITHIN_MS,
    });
  }

  tellEntry() {
    const { entering } = this;
    if (!entering?.el.isConnected) return;
    const entry = entryOf(entering.el, this.sight.cells);
    if (JSON.stringify(entry) !== entering.told) tell({ id: this.lastId, entry });
    Object.assign(entering, { told: JSON.stringify(entry), due: false });
  }

  /** @param {Element} target @param {PointerEvent} event */
  pressed(target, { button, clientX, clientY }) {
    const el = pressedAt(target, this.sight.cells);
    [this.press, this.arrowsAmongRadios] = [null, false];
    if (isBrowsers(el) || isDisabled(el) || ![0, 2].includes(button)) return;
    if (button === 0 && (isCheckable(el) || roleOf(el) === 'slider')) return this.enter(el);
    this.begin(button ? 'right_click' : 'click', el, 'click');
    if (!takesText(el)) this.press = { el, x: clientX, y: clientY, left: boxOf(el).left, top: boxOf(el).top };
  }

  /** A pointer that slips within a control that stays in its place still clicks it. @param {Element} target @param {MouseEvent} event */
  released(target, { type, clientX, clientY }) {
    const from = this.press;
    if (from && Math.hypot(clientX - from.x, clientY - from.y) > DRAG) {
      const { left, top } = boxOf(from.el);
      const slipped = type === 'pointerup' && controlAt(target) === from.el && left === from.left && top === from.top;
      if (!slipped || !isControl(from.el)) tell({ id: this.lastId, dragged: true });
    }
    if (this.entering && roleOf(this.entering.el) === 'slider') this.followEntry();
    this.press = null;
  }

  /** @param {Element} el @param {KeyboardEvent} event */
  keyed(el, event) {
    const { key, isComposing, repeat } = event;
    const chord = chordOf(event);
    this.arrowsAmongRadios = roleOf(el) === 'radio' && key.startsWith('Arrow');
    if (isComposing || /^(Tab|Shift|Control|Alt|Meta|CapsLock)$/.test(key)) return;
    const isLine = el instanceof HTMLInputElement || suits(el, 'select');
    const saves = /^(Control|Meta)\+(Enter|s)$/.test(chord);
    if (isBrowsers(el) && !saves) return;
    if (saves || chord === 'Escape' || (chord === 'Enter' && (takesText(el) ? isLine : isCheckable(el))))
      return repeat || this.begin('key', el, 'press', { key: chord, item: activeItem(el) });
    if (suits(el, 'fill') || (isCheckable(el) && key === ' ')) return this.enter(el);
    const opens = suits(el, 'select') && attr(el, 'aria-expanded') === 'false' && /^Arrow(Down|Up)$/.test(chord);
    if (repeat || !(opens || ['Enter', ' '].includes(chord)) || el === document.body) return;
    if (activeItem(el) && !opens) this.begin('key', el, 'press', { key: 'Enter', item: activeItem(el) });
    else this.begin('click', controlAt(el), 'click');
  }

  /** A box or a radio button that a page draws has no input event. @param {Element} el */
  ticked(el) {
    if (this.arrowsAmongRadios && roleOf(el) === 'radio') this.enter(el);
    else if (this.entering && isCheckable(this.entering.el)) this.followEntry();
  }

  /** @param {Element} target @param {Event} event */
  edited(target, { type }) {
    const el = controlAt(target);
    // A script's click on a box brings a trusted event too. Only an arrow key sets one that was not reached for.
    if (isCheckable(el) && this.entering?.el !== el && !this.arrowsAmongRadios) return;
    // Enter in a field of one line is a gesture, and enters nothing.
    const isEnter = type === 'beforeinput' && el instanceof HTMLInputElement && this.sight.latest?.el === el;
    if (useOf(el) !== 'click' && !(isEnter && !this.entering)) this.enter(el);
  }
}

/** @type {Recorder | null} */
let recorder = null;

/** @param {Lesson} lesson @param {boolean} isNew the document came after the recording began */
export function startRecording(lesson, isNew) {
  stopRecording();
  if (isNew && early.wasUsed) tell({ missed: true });
  recorder = new Recorder(lesson);
}

/** Returns the last notes. */
export function stopRecording() {
  recorder?.reading(() => recorder?.look());
  recorder?.ending.abort();
  recorder = null;
  const notes = takeNotes();
  dismissAskers();
  return notes;
}
