// What a question says is at stake: the heading, dialog and row around a control, and the rows that are ticked.

import { DIALOGS, isCheckable, isField, isInput, roleOf, takesText } from '../dom/roles.js';
import { queryAll } from '../dom/scan.js';
import { textOf } from '../dom/text.js';
import { climb, closest, holds, is, parentOf } from '../dom/tree.js';
import { clip } from '../dom/words.js';
import { isRich } from '../hands/fields.js';
import { isBrief, LISTS, RECORDS } from '../outline/kinds.js';
import { captionOf, partAt, partsAround, recordAround } from '../outline/outline.js';
import { isOwn } from '../outline/owners.js';
import { textsOnLineOf } from '../outline/rivals.js';
import { namesOf } from './names.js';
import { publish } from './privacy.js';
import { textsBeside } from './surroundings.js';

const MOST_SENTENCES = 4;
const MOST_SHOWN = 12;
const LONGEST_DIVIDED = 200;
const LONGEST_TEXT = 500;
const TICKED =
  'input[type=checkbox]:checked:not([role=switch]),[role=checkbox][aria-checked=true],:is(tr,[role=row])[aria-selected=true]';

/** @param {Query} query */
export const isPressed = ({ use }) => use === 'click' || use === 'press';

/** Each part costs a look at all that is in it, and what lies farther out says little of a control. */
const MOST_PARTS = 40;

/** The caption of the nearest dialog, section or group that has one. @param {Element} el @returns {string} */
export function headingAbove(el) {
  for (const part of partsAround(el, () => false).take(MOST_PARTS)) {
    const caption = ['dialog', 'section', 'group'].includes(part.kind) ? captionOf(part) : '';
    if (caption || part.kind === 'dialog') return caption;
    // Dividing a long list into sections is slow, and its record says what is at stake.
    const list = part.kind === 'record' && part.el ? parentOf(part.el) : null;
    if (list && list.childElementCount > LONGEST_DIVIDED) return headingAbove(list);
  }
  return '';
}

/** What the control's dialog says. @param {Element} el */
function dialogAround(el) {
  const dialog = closest(parentOf(el), DIALOGS);
  const part = dialog && partAt(dialog);
  return part ? textsBeside(part, el) : [];
}

/** The record that the control belongs to, if it says anything. @param {Element} el */
export const ownRecordOf = (el) =>
  partsAround(el, isBrief)
    .take(MOST_PARTS)
    .find((part) => part.kind === 'record' && isOwn(part) && textsBeside(part, el).length);

/** All that is said around a control. A message may come before what was shown, so that is sought again among these. @param {Element} el @returns {Shown} */
export function allSaidAround(el) {
  const record = ownRecordOf(el);
  const row = record ? textsBeside(record, el) : isInput(el) ? [] : textsOnLineOf(el).map(({ text }) => text);
  /** @param {string} text */
  const published = (text) => publish(text, LONGEST_TEXT);
  return { heading: published(headingAbove(el)), dialog: dialogAround(el).map(published), row: row.map(published) };
}

/**
 * What a question shows of that, which is exactly what is checked again before the input: the first texts, and those
 * with a number. The rest of a card or a form is often hints and errors, which come and go.
 * @param {Element} el @param {boolean} presses @returns {Shown}
 */
export function shownAround(el, presses) {
  const { heading, dialog, row } = allSaidAround(el);
  const record = ownRecordOf(el)?.el;
  /** @param {string[]} texts @param {number} first */
  const chief = (texts, first) => texts.filter((text, i) => i < first || /\p{N}/u.test(text)).slice(0, MOST_SHOWN);
  return {
    heading,
    dialog: presses ? chief(dialog, MOST_SENTENCES) : [],
    row: chief(row, presses && record && is(record, RECORDS) ? MOST_SHOWN : 1).filter(
      (text) => !presses || !dialog.includes(text) || record,
    ),
  };
}

/** How many rows are ticked. A control in their own list ticks them, or acts on one row. @param {Element} el */
export function tickedBeside(el) {
  if (isCheckable(el)) return 0;
  const rows = new Set();
  for (const box of queryAll(TICKED)) {
    const row = closest(box, RECORDS) ?? recordAround(box)?.el;
    if (!row || is(row, 'thead>*,tfoot>*') || row.querySelector('[role=columnheader]') || !row.checkVisibility())
      continue;
    // A form's line that is only a box and its label is a setting.
    if (!is(row, RECORDS) && row.childElementCount < 3) continue;
    if (!holds(closest(row, LISTS) ?? parentOf(row) ?? row, el) || el.closest('thead,tfoot,caption')) rows.add(row);
  }
  return rows.size;
}

/** The name of the button that Enter in a field would press. @param {Element} el */
function submitterOf(el) {
  const form = el instanceof HTMLInputElement || takesText(el) ? closest(el, 'form') : null;
  const owner = /** @type {HTMLInputElement} */ (el).form ?? form;
  if (!owner || roleOf(el) === 'button') return '';
  const buttons = /** @type {HTMLButtonElement[]} */ (queryAll('button,input[type=submit],input[type=image]'));
  const first = buttons.find((button) => button.form === owner && ['submit', 'image'].includes(button.type));
  return first ? namesOf(first).label : '';
}

/** Every name of el, and of the control that a click on it would reach. @param {Element} el @param {string} role */
function namesAround(el, role) {
  const outer = role === 'text' ? climb(el, (node) => roleOf(node) || is(node, 'label,[onclick]')) : null;
  const labelled = outer instanceof HTMLLabelElement ? outer.control : null;
  const controls = [role === 'text' ? null : el, outer, labelled].filter((control) => control !== null);
  const names = controls.flatMap((control) => [namesOf(control).label, isField(control) ? '' : textOf(control)]);
  return [...new Set(role === 'text' ? [textOf(el), ...names] : names)].filter(Boolean).map((name) => clip(name, 300));
}

/** @param {Element} el @param {string} role @param {Query} query @returns {Stakes} */
export function stakesOf(el, role, query) {
  const presses = isPressed(query);
  const { heading, dialog, row } = shownAround(el, presses);
  const editor = query.use === 'fill' && isRich(el);
  const submit = query.use === 'press' || editor ? submitterOf(el) : '';
  return {
    heading,
    dialog: dialog.join(' '),
    row: row.join(', '),
    ticked: presses ? tickedBeside(el) : 0,
    submit: publish(submit, 300),
    editor,
    prose: editor || (query.use === 'fill' && is(el, 'textarea,[type=search],[role=searchbox]')),
    unmasked: {
      names: namesAround(el, role),
      submit: clip(submit, 300),
      around: [headingAbove(el), ...dialogAround(el).slice(0, MOST_SENTENCES)]
        .map((text) => clip(text, LONGEST_TEXT))
        .join('\n'),
    },
  };
}
