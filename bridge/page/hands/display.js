// How a combobox displays its choice: in its input, as text beside it, or as chips.

import { surfaceOf } from '../control/controls.js';
import { hasBorder, isBoxed } from '../dom/paint.js';
import { CONTROLS, isField, roleOf, takesText } from '../dom/roles.js';
import { labelsOf } from '../dom/scan.js';
import { linesOf, textOf } from '../dom/text.js';
import {
  attr,
  boxOf,
  childrenOf,
  climb,
  closest,
  holds,
  is,
  isElement,
  outermost,
  parentOf,
  rawText,
} from '../dom/tree.js';
import { hasWords, nameKey } from '../dom/words.js';
import { shownValue } from './fields.js';

export const OPTION_ROLES = ['option', 'menuitem', 'menuitemradio', 'menuitemcheckbox', 'treeitem'];

/** What a person takes for the combobox: an input is often only a part of it. @param {Element} el */
function boxAround(el) {
  let box = el;
  for (let up = 0; takesText(el) && up < 4; up++) {
    const parent = parentOf(box);
    if (!parent || parent === document.body || labelsOf(el).some((label) => parent.contains(label))) break;
    // Beside a label, tied to it or not, the rest is help text.
    if (box !== el && parent.querySelector(':scope>label')) break;
    const crowded = [...parent.querySelectorAll(CONTROLS)].some(
      (other) => other !== el && isField(other) && roleOf(other) !== 'listbox' && surfaceOf(other),
    );
    if (crowded || boxOf(parent).height > boxOf(el).height * 4 + 24) break;
    box = parent;
  }
  return box;
}

/** A dropdown may mark up what it has chosen as a list too, ahead of the one that it opens. @param {Element} el */
export function isInDisplay(el) {
  const list = closest(el, '[role=listbox]');
  const lists = closest(list && parentOf(list), '[aria-expanded]')?.querySelectorAll('[role=listbox]') ?? [];
  return lists.length === 2 && lists[0] === list;
}

/** @param {Element} el */
const isNoChoice = (el) =>
  (['listbox', ...OPTION_ROLES].includes(roleOf(el)) && !isInDisplay(el)) || is(el, 'label,legend,[id$=placeholder]');

/** The texts that are drawn as the choice. @param {Element} el */
function displayedChoice(el) {
  const box = boxAround(el);
  const skip = (/** @type {Element} */ inner) => inner !== el && isNoChoice(inner);
  return box === el && takesText(el) ? [] : linesOf([box], { skip, cells: true }).map((line) => line.text);
}

/** What is listed as its value: not its label, a prompt, a button or a hint that stands near an empty field. @param {Element} el @param {string} name */
export function listedChoice(el, name) {
  const box = boxAround(el);
  const frame = climb(el, (outer) => outer === box || isBoxed(outer) || hasBorder(outer, 'Bottom')) ?? box;
  /** @param {Element} inner */
  const isChip = (inner) => asChip(inner).length > 0;
  /** @param {Element} inner */
  const skip = (inner) =>
    inner !== el && (isNoChoice(inner) || is(inner, '[class*=placeholder i],[role=alert],[role=status],[aria-live]'));
  const chips =
    frame === box
      ? []
      : descendantsOf(box).filter(
          (inner) => !holds(inner, el) && !holds(frame, inner) && roleOf(inner) !== 'button' && isChip(inner),
        );
  return linesOf(outermost([frame, ...chips]), { skip, cells: true })
    .map((line) => line.text)
    .filter((text) => hasWords(text) && nameKey(text) !== nameKey(name));
}

/** Every label that el may be showing as chosen, as keys. @param {Element} el */
export const displayOf = (el) =>
  [shownValue(el), ...displayedChoice(el)]
    .flatMap((text) => [text, ...text.split(/[,;] /)])
    .map(nameKey)
    .filter(Boolean);

/** @param {Element} el @returns {Element[]} */
const descendantsOf = (el) =>
  childrenOf(el)
    .filter(isElement)
    .flatMap((child) => (isNoChoice(child) ? [] : [child, ...descendantsOf(child)]));

/** @param {Element} el */
const templateOf = (el) => `${el.localName} ${attr(el, 'class').split(' ')[0]}`;

const CROSS = /^[\u00d7\u2715\u2716x]$/;

/** @param {Element} el @param {boolean} [plain] it need not be removable */
function asChip(el, plain) {
  const inside = descendantsOf(el);
  const remover =
    inside.find((inner) => roleOf(inner) === 'button') ??
    inside.find((inner) => CROSS.test(rawText(inner).trim()) || is(inner, '[class*=remove i],[class*=close i]')) ??
    null;
  const label = textOf(el, { skip: (inner) => inner === remover }).replace(/ ?[\u00d7\u2715\u2716]$/, '');
  const isChip = remover || roleOf(el) === 'button' || (plain && el.hasAttribute('class'));
  return isChip && hasWords(label) ? [{ el, label, remover }] : [];
}

/**
 * The row of chips in which one of the labels stands. Only its like are taken for chips.
 * @param {Element} el @param {string[]} labels @param {boolean} [several] its list takes several, so that plain boxes are chips too
 */
export function chipsWith(el, labels, several) {
  const keys = labels.map(nameKey);
  const inside = descendantsOf(boxAround(el)).filter((inner) => !holds(inner, el));
  for (const plain of several ? [false, true] : [false]) {
    const chips = inside.flatMap((inner) => asChip(inner, plain));
    const known = chips.findLast(({ label }) => keys.includes(nameKey(label)));
    if (known) return chips.filter((chip) => templateOf(chip.el) === templateOf(known.el));
  }
  return [];
}
