// The texts around a control, as the outline has them, and the fewest of them that tell it from its twins.

import { isField } from '../dom/roles.js';
import { labelsOf } from '../dom/scan.js';
import { textOf } from '../dom/text.js';
import { holds, parentOf, perCall } from '../dom/tree.js';
import { fold } from '../dom/words.js';
import { captionsIn, isButton } from '../outline/likeness.js';
import { captionOf, partAt, partsAround, readTexts, textsOf, titleOf } from '../outline/outline.js';
import { isMessage, isOwn } from '../outline/owners.js';
import { publish } from './privacy.js';

const MOST_BUTTONS = 8;
const MOST_PARTS = 3;

/** What a part says besides the control and its labels. @param {Part} part @param {Element} control */
export function textsBeside(part, control) {
  const silent = isField(control) || isButton(control) || control instanceof HTMLInputElement;
  const own = [...(silent ? [] : [control]), ...labelsOf(control)];
  return own.length ? readTexts(part, own) : textsOf(part);
}

/** The captions of the links and buttons that a record's neighbours have too. They say nothing about it. */
const commonCaptions = perCall((/** @type {Element} */ record) => {
  const own = captionsIn(record);
  const common = [record.previousElementSibling, record.nextElementSibling]
    .flatMap((peer) => (peer ? captionsIn(peer) : []))
    .filter((caption) => own.includes(caption));
  return common.map((caption) => caption.slice(caption.indexOf(' ') + 1));
});

/** @param {Part} record @param {Element} control */
function recordTexts(record, control) {
  const { el, nodes } = record;
  const all = textsBeside(record, control);
  const common = el?.querySelector('a[href]') ? commonCaptions(el) : [];
  const texts = all.filter((text) => !common.includes(text));
  if (texts.length || isField(control)) return texts;
  // In a record that is all buttons, the one that its neighbours lack is its name.
  const buttons = (el ? [...el.querySelectorAll('button,[role=button]')] : nodes).filter(
    (node) => !holds(node, control),
  );
  const captions = buttons.slice(0, MOST_BUTTONS).map((node) => textOf(node));
  return el ? captions.filter((text) => !commonCaptions(el).includes(text)) : captions;
}

/** @param {Part} part @param {Element} control */
function textsFrom(part, control) {
  if (part.kind === 'record') return [captionOf(part), ...recordTexts(part, control)];
  if (isMessage(part)) return [captionOf(part), ...textsBeside(part, control)];
  const title = titleOf(part);
  return title && title !== textOf(control) ? [title] : [];
}

/** The button or link just before a button, such as a tab before its cross. @param {Element} el */
function captionBefore(el) {
  const wrapper = el.previousElementSibling || el.nextElementSibling ? el : (el.parentElement ?? el);
  let before = isButton(el) ? wrapper.previousElementSibling : null;
  for (let icons = 0; before && icons < 3 && !textOf(before); icons++) before = before.previousElementSibling;
  const caption = before?.matches('button,a[href],[role=button],[role=tab]') ? textOf(before) : '';
  return caption === textOf(el) ? '' : caption;
}

/**
 * @typedef {object} Surroundings
 * @property {string[]} pieces nearest first, as they may leave the page
 * @property {number} own how many of them are those of the control's record or message
 */

/** @param {Element} control @param {number} depth how many parts with text to read @returns {Surroundings} */
function textsAround(control, depth) {
  /** @type {Set<string>} */
  const pieces = new Set();
  /** @param {string[]} texts */
  const add = (texts) => {
    // A record repeats its heading, in parts.
    const said = [...pieces].join('\n');
    for (const text of texts) if (text && !(text.includes(' ') && said.includes(text))) pieces.add(publish(text, 80));
  };
  let [own, parts] = [0, 0];
  /** @type {Part | undefined} */
  let cell;
  for (const part of partsAround(control)) {
    if (part.kind === 'cell') {
      cell ??= part;
      continue;
    }
    const before = pieces.size;
    add(textsFrom(part, control));
    if (!own && parts < 2 && isOwn(part)) own = pieces.size;
    if (cell) add([captionOf(cell)]);
    if (pieces.size > before && ++parts === depth) break;
  }
  if (depth > 1 || !pieces.size) add([captionBefore(control)]);
  return { pieces: [...pieces], own };
}

/** The texts of the first part that has any. They are nearly always enough, and the rest is slow to read. */
export const nearestTo = perCall((/** @type {Element} */ control) => textsAround(control, 1));

const openingTextsOf = perCall((/** @type {Part} */ record) =>
  readTexts(record, [], 2).map((text) => publish(text, 80)),
);

/** The first words of the control's record, read once for all of its controls. A listing needs no more of most. @param {Element} control @returns {Surroundings} */
export function openingAround(control) {
  for (let el = parentOf(control); el; el = parentOf(el)) {
    const part = partAt(el);
    const pieces = part?.kind === 'record' && isOwn(part) ? openingTextsOf(part) : [];
    if (pieces.length) return { pieces, own: pieces.length };
  }
  return { pieces: [], own: 0 };
}

/** Those of the nearest part, and then the titles of the parts further out. */
export const surroundingsOf = perCall((/** @type {Element} */ control) => textsAround(control, MOST_PARTS));

const folded = perCall((/** @type {Surroundings} */ { pieces }) => pieces.map(fold));

/** Whether words are piece `at` and then later ones: a space joins neighbours, and a comma skips. @param {string} words @param {string[]} pieces @param {number} at @returns {boolean} */
function spells(words, pieces, at) {
  if (at >= pieces.length || !words.startsWith(pieces[at])) return false;
  const rest = words.slice(pieces[at].length);
  if (rest.startsWith(', ')) return pieces.some((_, i) => i > at && spells(rest.slice(2), pieces, i));
  return !rest || (rest.startsWith(' ') && spells(rest.slice(1), pieces, at + 1));
}

/** Those that could be shown with this context. @param {Element[]} elements @param {string} context */
export function answeringTo(elements, context) {
  const words = fold(context);
  return elements.filter((el) =>
    folded(nearestTo(el)).some(
      (piece, at) =>
        words === piece ||
        (words.startsWith(piece) && goesOn(words.slice(piece.length)) && spells(words, folded(surroundingsOf(el)), at)),
    ),
  );
}

/** @param {string} rest */
const goesOn = (rest) => /^,? /.test(rest);

/** The control's nearest text, and then each that rules out a twin. @param {Element} el @param {Element[]} twins */
export function contextOf(el, twins) {
  // A count or a row's number says little by itself.
  const nearest = nearestTo(el).pieces.slice(0, 3);
  let last = Math.max(
    0,
    nearest.findIndex((piece) => /\p{L}/u.test(piece)),
  );
  let context = nearest.slice(0, last + 1).join(' ');
  let left = answeringTo(twins, context).filter((twin) => twin !== el);
  const pieces = left.length ? surroundingsOf(el).pieces : [];
  for (let at = last + 1; left.length && at < pieces.length; at++) {
    const longer = `${context}${at === last + 1 ? '' : ','} ${pieces[at]}`;
    const fewer = answeringTo(left, longer);
    if (fewer.length < left.length) [context, left, last] = [longer, fewer, at];
  }
  return context;
}
