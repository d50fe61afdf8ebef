// What a question says is at stake: the heading, dialog and row around a control, and the rows that are ticked.

import { DIALOGS, isCheckable, isField, roleOf, takesText } from '../dom/roles.js';
import { queryAll } from '../dom/scan.js';
import { textOf } from '../dom/text.js';
import { climb, closest, holds, is, parentOf } from '../dom/tree.js';
import { clip } from '../dom/words.js';
import { isRich } from '../hands/fields.js';
import { LISTS, RECORDS } from '../outline/kinds.js';
import { captionOf, partAt, partsAround, recordAround } from '../outline/outline.js';
import { namesOf } from './names.js';
import { publish } from './privacy.js';
import { isOwn, textsBeside } from './surroundings.js';

const MOST_SENTENCES = 4;
const LONGEST_DIVIDED = 200;
const LONGEST_TEXT = 500;
const TICKED =
  'input[type=checkbox]:checked:not([role=switch]),[role=checkbox][aria-checked=true],:is(tr,[role=row])[aria-selected=true]';

/** @param {Query} query */
export const isPressed = ({ use }) => use === 'click' || use === 'press';

/** The caption of the nearest dialog, section or group that has one. @param {Element} el @returns {string} */
export function headingAbove(el) {
  for (const part of partsAround(el)) {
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

/**
 * The heading, and for a press the dialog's first texts. A message may come before those, so they are sought again among all.
 * @param {Element} el @param {boolean} presses
 */
export function saidAround(el, presses, all = false) {
  const dialog = presses ? dialogAround(el).slice(0, all ? undefined : MOST_SENTENCES) : [];
  return [headingAbove(el), ...dialog].map((text) => publish(text, LONGEST_TEXT));
}

/** The record that the control belongs to, if it says anything. @param {Element} el */
export const ownRecordOf = (el) =>
  partsAround(el).find((part) => part.kind === 'record' && isOwn(part) && textsBeside(part, el).length);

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

/** @param {Element} el @param {string} role @param {Query} query @param {(text: string) => boolean} isBound whether a text of its row will be checked again @returns {Stakes} */
export function stakesOf(el, role, query, isBound) {
  const presses = isPressed(query);
  const [heading, ...dialog] = saidAround(el, presses);
  const record = ownRecordOf(el);
  const row = record ? textsBeside(record, el).map((text) => publish(text, LONGEST_TEXT)) : [];
  const editor = query.use === 'fill' && isRich(el);
  const submit = query.use === 'press' || editor ? submitterOf(el) : '';
  return {
    heading,
    dialog: dialog.join(' '),
    row: row.filter(isBound).slice(0, MOST_SENTENCES).join(', '),
    ticked: presses ? tickedBeside(el) : 0,
    submit: publish(submit, 300),
    editor,
    unmasked: {
      names: namesAround(el, role),
      submit: clip(submit, 300),
      around: [headingAbove(el), ...dialogAround(el).slice(0, MOST_SENTENCES)]
        .map((text) => clip(text, LONGEST_TEXT))
        .join('\n'),
    },
  };
}
