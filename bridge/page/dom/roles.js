// What kind of control an element is, and what state it is in.

import { fenceOf, isInert } from './fences.js';
import { chromeSays } from './reveal.js';
import { labelsOf } from './scan.js';
import { attr, closest, holds, is, isElement, parentOf, perCall } from './tree.js';

const CHECKABLE = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);
const FIELDS = new Set(['textbox', 'searchbox', 'combobox', 'listbox', 'spinbutton', 'slider']);
const WIDGETS = new Set([...CHECKABLE, ...FIELDS, 'button', 'link', 'menuitem', 'option', 'tab', 'treeitem']);

/** @type {Record<string, string>} */
const INPUT_ROLES = {
  button: 'button',
  submit: 'button',
  reset: 'button',
  image: 'button',
  file: 'button',
  checkbox: 'checkbox',
  radio: 'radio',
  range: 'slider',
  number: 'spinbutton',
  search: 'searchbox',
  hidden: '',
};

/** Inputs whose value is set, not typed, and the format that each takes. @type {Record<string, string>} */
export const SET_FORMATS = {
  date: 'YYYY-MM-DD',
  time: 'HH:MM',
  'datetime-local': 'YYYY-MM-DDTHH:MM',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  color: '#rrggbb',
  range: 'a number within its range and on its step',
};

/** Everything that may have a control's role. */
export const CONTROLS = 'a[href],button,input,select,textarea,summary,[contenteditable],[role]';

/** @param {Element} el */
export const inputType = (el) => (el instanceof HTMLInputElement ? el.type : '');

/** @param {Element} el */
export const isEditingHost = (el) =>
  el instanceof HTMLElement &&
  el.isContentEditable &&
  (!el.parentElement?.isContentEditable || el === document.body) &&
  el !== document.documentElement;

/** @param {Element} el */
function nativeRole(el) {
  switch (el.localName) {
    case 'a':
      return el.hasAttribute('href') ? 'link' : '';
    case 'button':
    case 'summary':
      return 'button';
    case 'textarea':
      return 'textbox';
    case 'select': {
      const { multiple, size } = /** @type {HTMLSelectElement} */ (el);
      return multiple || size > 1 ? 'listbox' : 'combobox';
    }
    case 'input':
      return el.hasAttribute('list') && !(inputType(el) in SET_FORMATS)
        ? 'combobox'
        : (INPUT_ROLES[inputType(el)] ?? 'textbox');
    default:
      return (el.hasAttribute('contenteditable') || el.localName === 'body') && isEditingHost(el) ? 'textbox' : '';
  }
}

/** A menu that is also the button that opens it. @param {Element} menu */
function opensItself(menu) {
  if (!is(menu, '[tabindex]:not([tabindex^="-"])')) return false;
  const isItem = '[role^=menuitem],[role=none],[role=presentation],[role=group],li,a,button';
  const holdsList = menu.querySelector(`:scope>:not(${isItem}) :is(${isItem})`) !== null;
  return (
    is(menu, '[aria-expanded],[aria-haspopup]') ||
    (holdsList && !is(menu.firstElementChild ?? menu, `${isItem},:has(${isItem})`))
  );
}

/** The part of a combobox that shows its choice, and takes neither text nor the focus. @param {Element} el */
const isDisplayOfCombobox = (el) =>
  !is(el, 'input,textarea,[contenteditable],[tabindex]') && closest(parentOf(el), '[role=combobox]') !== null;

/** A nameless box that a widget of its own role is drawn around, and speaks for. @param {Element} el @param {string} role */
function isCarriedBox(el, role) {
  const widget = CHECKABLE.has(role) && el.parentElement?.closest(`[role=${role}][aria-checked]`);
  return (
    widget instanceof Element &&
    widget.querySelectorAll('input').length === 1 &&
    !is(el, '[aria-label],[aria-labelledby]') &&
    labelsOf(el).every((label) => holds(widget, label))
  );
}

/** The element's role if that is a control's, else "". */
export const roleOf = perCall((/** @type {Element} */ el) => {
  const written = attr(el, 'role');
  const stated = written ? written.trim().toLowerCase().split(/\s+/)[0] : chromeSays.get(el)?.role;
  if (stated === 'textbox' && isDisplayOfCombobox(el)) return '';
  if (stated && WIDGETS.has(stated)) return stated;
  if (stated === 'menu' && opensItself(el)) return 'button';
  if (stated === 'gridcell' && el.hasAttribute('tabindex') && !el.querySelector(CONTROLS)) return stated;
  const native = nativeRole(el);
  return isCarriedBox(el, native) ? '' : native;
});

/** @param {Element} el */
export const isField = (el) => FIELDS.has(roleOf(el));

/** @param {Element} el */
export const isCheckable = (el) => CHECKABLE.has(roleOf(el));

/** A field or a box to check. @param {Node} node */
export const isInput = (node) => isElement(node) && (isField(node) || isCheckable(node));

/** Decided by what the element does, for a text box may have any role. @param {Element} el */
export function takesText(el) {
  if (el instanceof HTMLInputElement) return FIELDS.has(nativeRole(el));
  return el instanceof HTMLTextAreaElement || isEditingHost(el) || ['textbox', 'searchbox'].includes(roleOf(el));
}

/** @param {Element} el @param {Use} use */
export function suits(el, use) {
  switch (use) {
    case 'fill':
      return takesText(el) || roleOf(el) === 'slider';
    case 'check':
      return isCheckable(el);
    case 'select':
      return (
        ['combobox', 'listbox'].includes(roleOf(el)) ||
        is(el, '[role=menu],[aria-haspopup]:not([aria-haspopup=false]),[aria-autocomplete=list]')
      );
    case 'upload':
      return !isField(el) && !isCheckable(el);
    default:
      return true;
  }
}

/** @param {Element} el */
export const isDisabled = (el) => is(el, ':disabled,.btn.disabled,.disabled>.page-link') || fenceOf(el).disabled;

/** @param {Element} el */
export const isReadOnly = (el) => takesText(el) && is(el, '[readonly],[aria-readonly=true],[contenteditable=false]');

export { isInert };

export const ROWS = 'tr,[role=row]';
export const SPINNERS =
  '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:not([value]),[class*=spinner i],[class*=skeleton i]';
export const DIALOGS = 'dialog[open],[role=dialog],[role=alertdialog]';

/** @param {Element} el @returns {string} "true", "false" or "mixed" */
export function checkedOf(el) {
  if (el instanceof HTMLInputElement && ['checkbox', 'radio'].includes(el.type))
    return el.indeterminate ? 'mixed' : String(el.checked);
  return el.getAttribute('aria-checked') || chromeSays.get(el)?.checked || 'false';
}

/** @type {Record<string, string>} */
export const MARKED_STATES = {
  selected: '[aria-selected=true]',
  pressed: '[aria-pressed=true]',
  current: '[aria-current]:not([aria-current=false])',
  required: '[required],[aria-required=true]',
  invalid: ':user-invalid,[aria-invalid=true]',
};
const ANY_MARK = Object.values(MARKED_STATES).join();

/** @param {Element} el */
export function stateOf(el) {
  const state = [];
  const checked = isCheckable(el) ? checkedOf(el) : 'false';
  if (checked !== 'false') state.push(checked === 'mixed' ? 'mixed' : 'checked');
  const expanded =
    el.localName === 'summary' ? String(closest(el, 'details')?.hasAttribute('open')) : attr(el, 'aria-expanded');
  if (expanded === 'true') state.push('expanded');
  if (expanded === 'false') state.push('collapsed');
  if (is(el, ANY_MARK)) state.push(...Object.keys(MARKED_STATES).filter((name) => is(el, MARKED_STATES[name])));
  if (isReadOnly(el)) state.push('readonly');
  if (isDisabled(el)) state.push('disabled');
  return state;
}
