// The page's half of typing: the last check of a field, each key after the first, and the inputs that have no real gesture.

import { codeEditorOf } from '../control/controls.js';
import { unfitness } from '../control/find.js';
import { elementOf, recall } from '../control/identity.js';
import { holdsSecret } from '../control/privacy.js';
import { announceSelection, selectionAt } from '../dom/editable.js';
import { inputType, roleOf, SET_FORMATS, takesText } from '../dom/roles.js';
import { nextTurn, refresh, scan } from '../dom/scan.js';
import { attr, focused, forgetLayout, holds } from '../dom/tree.js';
import { boxesFrom } from '../hands/boxes.js';
import { hidesCaret, narrowed, placeCaret, selectedText, selectFormattedLead, selectSpan } from '../hands/caret.js';
import {
  announce,
  clipboardEvent,
  drawsOnlySomeLines,
  focus,
  isRich,
  keysReach,
  misfit,
  selectAll,
  shownValue,
} from '../hands/fields.js';
import { nativeOptions, suggestionsOf } from '../hands/options.js';
import { textIn } from '../hands/phrases.js';
import { positionOf, sliderMisfit, sliderState, stopShortOf } from '../hands/sliders.js';
import { spanOf } from '../hands/spans.js';
import { beginChoice, hasChosen, setNative, suggestionFor } from './choices.js';
import { beginEdit, editOf } from './edit.js';
import { arm, disarm } from './guard.js';
import { noteBeside } from './pickers.js';
import { step } from './state.js';

/** @import { Prepared } from './act.js' */
/** @import { Edit } from './edit.js' */

/** `adds` keeps the old text; a `phrase` is all that is replaced. @typedef {Intent & { handle: Handle, text?: string, reformats?: boolean, adds?: boolean }} Typing */
/** Prepared in internal/script/types.go says what each member is for. @typedef {Prepared & { insert?: string, lead?: number, slider?: object }} Ready */

const PASTE_MS = 1000;
/** How many turns a page gets to answer a key. */
const TURNS = 10;

/** A blank pop-up or a sandboxed frame is read as part of the page that wrote it, but may hold anyone's markup. */
const hasBorrowedOrigin = () => location.protocol === 'about:' && (self.origin === 'null' || window === top);

/** The page's focus handlers may change anything. @param {Element} el @returns {Problem | null} */
function enter(el) {
  noteBeside(el);
  const hasFocus = focus(el);
  refresh();
  // Some number fields show their formatted twin until they are entered.
  if (el.isConnected && !el.checkVisibility()) {
    step.swapped = el;
    return { problem: 'swapped', detail: 'it has hidden itself as it was focused' };
  }
  if (!hasFocus) return { problem: 'unfocusable' };
  return el.isConnected ? null : { problem: 'stale', detail: 'it has left the page' };
}

/** @param {Edit} edit @param {number} guard @param {() => boolean} [unchanged] */
const armFor = (edit, guard, unchanged) =>
  arm(guard, 'type', {
    el: edit.blocks.findLast((block) => keysReach(block, focused())) ?? edit.el,
    accepts: (hit) => edit.accepts(hit),
    unchanged,
  });

/** @param {Element} el @param {string} text @param {number} guard @returns {Ready} */
function prepareSlider(el, text, guard) {
  const native = inputType(el) === 'range';
  const problem = native ? misfit(el, text, false) : sliderMisfit(el, text);
  if (problem) return problem;
  if (positionOf(el) === +text) return { method: native ? 'set' : 'already' };
  if (native && attr(el, 'step') === 'any') return { method: 'set' };
  const unfocused = enter(el);
  if (unfocused) return unfocused;
  const edit = beginEdit(el, text);
  armFor(edit, guard, () => {
    stopShortOf(el, +text);
    return true;
  });
  return { method: 'slide', slider: sliderState(el) };
}

/** @param {HTMLInputElement[]} boxes @param {Typing} request @param {number} guard @returns {Ready} */
function prepareBoxes(boxes, { text = '', secret }, guard) {
  if ([...text].length !== boxes.length)
    return { problem: 'misfit', detail: `it is the first of ${boxes.length} boxes, which take one character each` };
  const edit = beginEdit(boxes[0], text);
  edit.boxes = boxes;
  for (const box of secret ? boxes : []) holdsSecret.add(box);
  return { method: 'boxes', ...armBox(boxes[0], secret, guard) };
}

/** @param {HTMLInputElement} box @param {boolean | undefined} secret @param {number} guard @returns {Partial<Problem>} */
function armBox(box, secret, guard) {
  const problem = unfitness(box, { use: 'fill', secret }) ?? enter(box);
  if (problem) return problem;
  box.select();
  arm(guard, 'type', { el: box, accepts: (hit) => hit === box });
  return {};
}

/** @param {Edit} edit @param {number} guard @returns {Ready} */
function prepareWhole(edit, guard) {
  const { el, before, follows } = edit;
  const lead = follows && edit.text !== '' ? selectFormattedLead(el) : 0;
  if (!lead) selectAll(el);
  // A field that strips its formatting a moment after it is focused loses the selection.
  armFor(edit, guard, () => {
    if (!follows && shownValue(el) !== before) selectAll(el);
    return true;
  });
  return { empty: !before, lead };
}

/** Has the guard cancel the input if the page has since changed the text or, where it cannot be put back, the selection. @param {Edit} edit @param {() => void} place @param {number} guard */
function armInPlace(edit, place, guard) {
  const { el, before, follows } = edit;
  place();
  const selected = selectedText(el);
  armFor(edit, guard, () => {
    if (!follows && selectedText(el) !== selected) place();
    return shownValue(el) === before && selectedText(el) === selected;
  });
}

/** @param {Edit} edit @param {Typing} request @param {boolean} hadCaret @param {number} guard @returns {Ready} */
function preparePart(edit, { phrase, reformats = false }, hadCaret, guard) {
  const { el, text } = edit;
  const before = textIn(el);
  const span = phrase ? spanOf(before, phrase) : { start: before.length, end: before.length };
  if ('problem' in span) return span;
  const wanted = before.slice(0, span.start) + text + before.slice(span.end);
  const problem = misfit(el, wanted, reformats);
  if (problem) return problem;
  if (!phrase) {
    armInPlace(edit, () => placeCaret(el, hadCaret ? undefined : before.length), guard);
    return { empty: true };
  }
  edit.wanted = wanted;
  const part = edit.follows ? narrowed(before, span, text) : { ...span, text: hidesCaret(el) ? wanted : text };
  armInPlace(edit, () => (hidesCaret(el) ? selectAll(el) : selectSpan(el, part)), guard);
  return { empty: part.start === part.end, insert: part.text };
}

/** What is readied in a way of its own: a slider, a date, a code. @param {Element} el @param {Typing} request @param {number} guard @returns {Ready | null} */
function prepareWidget(el, request, guard) {
  const { text = '', adds, phrase } = request;
  const slides = inputType(el) === 'range' || (roleOf(el) === 'slider' && !takesText(el));
  if (slides || inputType(el) in SET_FORMATS) {
    if (adds || phrase) return { problem: 'misfit', detail: 'its value is set whole, by a plain fill' };
    return slides ? prepareSlider(el, text, guard) : (misfit(el, text, false) ?? { method: 'set' });
  }
  const boxes = [...text].length > 1 && !phrase ? boxesFrom(el) : [];
  // Small fields with no limit may each take several characters.
  const spreads = boxes[0]?.maxLength === 1 || (boxes.length > 0 && boxes.length === text.length);
  return spreads ? prepareBoxes(boxes, request, guard) : null;
}

/** Focuses the field, selects what is to go, and arms the guard. @param {Element} el @param {Typing} request @param {number} guard @returns {Ready} */
export function prepareTyping(el, request, guard) {
  if (request.secret && hasBorrowedOrigin()) return { problem: 'no-secrets' };
  const widget = prepareWidget(el, request, guard);
  if (widget) return widget;
  const text = (request.text ?? '').replaceAll('\r\n', '\n');
  const hadCaret = keysReach(el, focused()) && (!isRich(el) || holds(el, selectionAt(el).anchorNode));
  const problem = misfit(el, text, Boolean(request.reformats)) ?? enter(el);
  if (problem) return problem;
  if (request.secret) holdsSecret.add(el);
  const edit = beginEdit(el, text);
  if (codeEditorOf(el)) {
    armFor(edit, guard);
    return { method: 'code' };
  }
  const ready =
    request.adds || request.phrase ? preparePart(edit, request, hadCaret, guard) : prepareWhole(edit, guard);
  return { method: edit.follows ? 'rich' : 'type', ...ready };
}

/** Readies a choice: a select is set, a datalist's option typed, and any other list opened. @param {Element} el @param {Typing} request @param {number} guard @returns {Ready} */
export function prepareChoice(el, request, guard) {
  if (el instanceof HTMLSelectElement) return { method: 'set' };
  if (!suggestionsOf(el)) {
    beginChoice(el);
    return {};
  }
  const text = suggestionFor(el, request.values ?? []);
  return { ...prepareTyping(el, { ...request, text }, guard), insert: text };
}

/** Gives the page turns until the test passes. @param {() => boolean} test */
async function awaitTurns(test) {
  for (let turn = 0; turn < TURNS && !test(); turn++) {
    await nextTurn();
    refresh();
  }
}

/** An editor may draw its new block, and move the caret there, some time after the key. */
function settle() {
  /** @type {unknown} */
  let last;
  return awaitTurns(() => {
    const same = scan() === last;
    last = scan();
    return same;
  });
}

/** Key in internal/script/typing.go. @typedef {{ handle: Handle, guard: number, secret?: boolean, settle?: boolean, selectAll?: boolean, box?: number, from?: number }} Key */

/** Arms the guard for one more key, if it would still go where it should. @param {Key} key @returns {Promise<Ready>} */
export async function armKey(key) {
  const edit = editOf(key.handle);
  if (!edit) return { problem: 'unfocusable' };
  const { el, boxes } = edit;
  if (key.box) {
    // A box may be enabled only once the one before it is full.
    await awaitTurns(() => !unfitness(boxes[key.box ?? 0], { use: 'fill', secret: key.secret }));
    return armBox(boxes[key.box], key.secret, key.guard);
  }
  if (edit.follows && !disarm().landed) return { problem: 'unfocusable' };
  if (key.settle) await settle();
  if (key.from !== undefined) await awaitTurns(() => positionOf(el) !== key.from);
  if (edit.follows) await awaitTurns(() => edit.accepts(focused()));
  if (!edit.accepts(focused())) return { problem: 'unfocusable' };
  if (key.selectAll) {
    selectAll(el);
    announceSelection();
  }
  armFor(edit, key.guard);
  return key.from === undefined ? {} : { slider: sliderState(el) };
}

/** What a code editor, with everything selected, must hold after a phrase is replaced or text is added. @param {Typing} request @returns {Ready} */
export function rewrite({ handle, phrase }) {
  const edit = editOf(handle);
  if (!edit) return { problem: 'unfocusable' };
  const { el, text, before } = edit;
  // With nothing to select, an editor copies its one empty line.
  const copied = before && clipboardEvent(el, 'copy');
  if (!copied && drawsOnlySomeLines(el)) return { problem: 'misfit', detail: 'its whole text cannot be read' };
  const whole = (copied || before).replaceAll('\r\n', '\n');
  const span = phrase ? spanOf(whole, phrase) : { start: whole.length, end: whole.length };
  return 'problem' in span ? span : { insert: whole.slice(0, span.start) + text + whole.slice(span.end) };
}

/** Selects a phrase. @param {Typing} request @returns {Partial<Problem>} */
export function highlight(request) {
  const el = recall(request.handle);
  if (!(el instanceof Element)) return el;
  const problem = unfitness(el, request) ?? (takesText(el) || isRich(el) ? enter(el) : null);
  if (problem) return problem;
  const span = spanOf(textIn(el), request.phrase ?? '');
  if ('problem' in span) return span;
  if (hidesCaret(el)) return { problem: 'misfit', detail: 'only keys can select in it' };
  selectSpan(el, span);
  return {};
}

/** Sets a value for which there is no gesture: a date, a colour, a native option. @param {{ handle: Handle, text: string } & Intent} request @returns {Partial<Problem> & { holds?: boolean }} */
export function setValue(request) {
  const el = recall(request.handle);
  if (!(el instanceof Element)) return el;
  const problem = unfitness(el, request);
  if (problem) return problem;
  focus(el);
  if (el instanceof HTMLSelectElement) {
    setNative(el, /** @type {HTMLOptionElement[]} */ (nativeOptions(el, request.values ?? [])));
    // Read at once, for a select may leave the page as it changes.
    return { holds: hasChosen(el, request.values ?? []) };
  }
  /** @type {HTMLInputElement} */ (el).value = request.text;
  announce(el);
  return {};
}

/** @param {{ handle: Handle, text: string }} request @returns {Promise<boolean>} whether the editor took it */
export async function paste({ handle, text }) {
  const el = elementOf(handle.id);
  if (!el || !holds(el, focused())) return false;
  const before = shownValue(el);
  if (clipboardEvent(el, 'paste', text) === null) return false;
  // Monaco applies it a moment later.
  const deadline = performance.now() + PASTE_MS;
  for (forgetLayout(); shownValue(el) === before && performance.now() < deadline; forgetLayout()) await nextTurn();
  return true;
}
