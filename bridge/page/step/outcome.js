// Reading what an action did to its own control.

import { isSameRecord, successor } from '../control/identity.js';
import { isSensitive, publish } from '../control/privacy.js';
import { checkedOf } from '../dom/roles.js';
import { fold } from '../dom/words.js';
import { selectedText } from '../hands/caret.js';
import { clipboardEvent, equalsText, leave, shownValue } from '../hands/fields.js';
import { hasState } from './changes.js';
import { hasChosen } from './choices.js';
import { editOf } from './edit.js';
import { hasReceived } from './files.js';
import { holdsFormatted, remember, stopWatching } from './filled.js';
import { disarm } from './guard.js';

/**
 * @typedef {object} Outcome what must be true of the step's control
 * @property {Handle} handle
 * @property {string} [text]
 * @property {boolean} [edited] the text is only what was added, or took a phrase's place
 * @property {boolean} [formats] the field may format the text
 * @property {string} [selected]
 * @property {boolean} [leave] move the focus away first
 * @property {boolean} [copy] read a code editor's selection
 * @property {string} [checked]
 * @property {string[]} [chosen]
 * @property {string[]} [files]
 * @property {string} [state]
 */

/** A selection reads as it is drawn, which may be in capitals. @param {Element} el @param {string} phrase */
const isSelected = (el, phrase) => fold(selectedText(el)) === fold(phrase);

/** @param {Outcome} outcome */
export function verify(outcome) {
  const seen = { ...disarm(), spoiled: stopWatching() };
  if (outcome.files) return { ...seen, holds: hasReceived(outcome.files) };
  const edit = outcome.text === undefined ? undefined : editOf(outcome.handle);
  const el = edit?.firstBlock() ?? successor(outcome.handle);
  if (!el) return { ...seen, holds: false, gone: true };
  if (outcome.leave) leave(el);
  // A list that reuses its nodes may have given this one to another row.
  const reused =
    outcome.checked !== undefined && !isSameRecord(el, outcome.handle) && checkedOf(el) !== outcome.checked;
  const value = (outcome.copy ? clipboardEvent(el, 'copy') : null) ?? edit?.read(el) ?? shownValue(el);
  const holdsAll =
    (outcome.text === undefined ||
      (outcome.edited
        ? Boolean(edit?.isDone(value))
        : equalsText(el, value, outcome.text) ||
          (outcome.formats && holdsFormatted(el, outcome.text, edit?.before)))) &&
    (!outcome.selected || isSelected(el, outcome.selected)) &&
    (!outcome.checked || checkedOf(el) === outcome.checked) &&
    (!outcome.chosen || hasChosen(el, outcome.chosen)) &&
    (!outcome.state || hasState(el, outcome.state));
  const reshaped = edit?.reshapedLines(value) ?? [];
  // A code editor can be read whole only by selecting in it, which is input.
  if (
    (holdsAll || reshaped.length) &&
    !outcome.copy &&
    (outcome.text !== undefined || outcome.checked || outcome.chosen)
  )
    remember(el, outcome.handle);
  return {
    ...seen,
    holds: Boolean(holdsAll),
    gone: reused,
    shows:
      holdsAll || isSensitive(el)
        ? undefined
        : publish(outcome.selected ? selectedText(el) : outcome.edited && edit ? edit.excerpt(value) : value, 200),
    reshaped,
  };
}
