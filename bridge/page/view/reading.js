// The page as text: the text view, the digest, and what a screenshot would give away.

import { codeEditorOf, surfaceOf } from '../control/controls.js';
import { namesOf } from '../control/names.js';
import { isSensitive, mask, publish, typedText } from '../control/privacy.js';
import { regionsNamed } from '../control/regions.js';
import { inputType, isField, roleOf, takesText } from '../dom/roles.js';
import { queryAll, scan } from '../dom/scan.js';
import { linesOf, textOf, wholePage } from '../dom/text.js';
import { attr, boxOf, climb, closest, is, isElement, outermost, styleOf } from '../dom/tree.js';
import { inViewport, isVisible } from '../dom/visible.js';
import { drawsOnlySomeLines, editorText, isNativeField, shownValue } from '../hands/fields.js';
import { masked } from '../tables/values.js';
import { wholeTextOf } from './editor.js';
import { front } from './front.js';
import { errorMessages } from './messages.js';
import { compact, inRows } from './telling.js';

const DIGEST_LIMIT = 1500;
const MOST_OPTIONS = 200;

/** @param {string} within */
const nodesWithin = (within) => outermost(regionsNamed(within, false).flatMap((region) => region.nodes));

/** What a field shows. @param {Element} el */
function contentOf(el) {
  if (isSensitive(el)) return '';
  if (el instanceof HTMLSelectElement && roleOf(el) === 'listbox') {
    const options = [...el.options].filter((option) => !option.hidden);
    const labels = options
      .slice(0, MOST_OPTIONS)
      .map(({ label, selected }) => (selected ? `${label} (selected)` : label));
    return [...labels, ...(options.length > MOST_OPTIONS ? [`\u2026 ${options.length - MOST_OPTIONS} more`] : [])].join(
      '\n',
    );
  }
  if (isNativeField(el) || el instanceof HTMLSelectElement) return typedText(el);
  // An editor's frame stands for the field inside it, which may have been filled with a secret.
  return [...el.querySelectorAll('textarea,[role=textbox]')].some(isSensitive) ? '' : editorText(el);
}

/** A field's text goes in brackets, on lines of its own if it has several. @param {Element} el */
function bracketed(el) {
  const text = contentOf(el);
  if (drawsOnlySomeLines(el)) return `[\n${text}\n] (only the lines that the editor has drawn: scroll it for more)`;
  return text.includes('\n') ? `[\n${text}\n]` : text && `[${text}]`;
}

/** A line as it is laid out. @param {Line} line */
const faithful = ({ text, prefix, parts = [text] }) =>
  (prefix + masked(parts.join(' | '))).replace(/^ \|/, '|').trimEnd();

/** The text view. A field of several lines stays in one string. @param {string} within */
export const read = (within) =>
  linesOf(within ? nodesWithin(within) : wholePage(), { structure: true, ahead: true, fields: bracketed }).map(
    faithful,
  );

/** A control's whole text, or as much as a code editor would draw. @param {Element} el */
export async function textIn(el) {
  if (isSensitive(el)) return { sensitive: true };
  const whole = drawsOnlySomeLines(el) ? await wholeTextOf(codeEditorOf(el) ?? el) : null;
  const redrawn = closest(el, '.monaco-editor,.ace_editor') !== null;
  if (whole !== null) return { text: masked(whole), redrawn };
  const text = isField(el)
    ? shownValue(el) || contentOf(el)
    : linesOf([el], { structure: true, ahead: true, fields: bracketed })
        .map((line) => faithful({ ...line, prefix: '' }))
        .join('\n');
  return { text: masked(text), partial: drawsOnlySomeLines(el), redrawn };
}

/** What the reader should know of the page's editors. */
export function editorNotes() {
  return queryAll('textarea,[contenteditable],[role=textbox]')
    .filter((el) => codeEditorOf(el) && surfaceOf(el) && drawsOnlySomeLines(el))
    .slice(0, 3)
    .map((el) => {
      const name = publish(namesOf(el).label, 60);
      return `The editor ${name ? `${JSON.stringify(name)} ` : ''}draws only some of its lines, so this is part of its text: a read step with its name gives all. A fill replaces all of it.`;
    });
}

/** Boxes on screen with more to scroll to, which may hold rows that do not exist yet. */
function scrollers() {
  const { elements, large } = scan();
  const boxes = (large ? [] : elements).filter((el) => {
    if (
      el.clientHeight < 80 ||
      el.scrollHeight < el.clientHeight * 1.5 ||
      is(el, 'html,body,.cm-editor *') ||
      takesText(el)
    )
      return false;
    return /auto|scroll/.test(styleOf(el).overflowY) && inViewport(boxOf(el)) && isVisible(el);
  });
  return boxes
    .slice(0, 3)
    .map((el) => publish(attr(el, 'aria-label') || (linesOf([el], { limit: 1, onScreen: true })[0]?.text ?? ''), 60));
}

/** The listing has these already. @param {Element} el */
const isListed = (el) => (el instanceof HTMLLabelElement && el.control !== null) || !['', 'link'].includes(roleOf(el));

/** @param {Node[]} nodes @param {import('../dom/text.js').Reading} [reading] */
const digestOf = (nodes, reading) =>
  inRows(linesOf(nodes, { skip: isListed, structure: true, limit: 80, ...reading })).map((line) =>
    compact(line).replace(/[ |]*\|$/, ''),
  );

/** Errors and validation messages, then dialogs and alerts, then what is on screen, then the other headings. */
function pageDigest() {
  const invalid = /** @type {HTMLInputElement[]} */ (queryAll(':user-invalid'))
    .filter((el) => !isSensitive(el))
    .slice(0, 5);
  const shown = (/** @type {string} */ selector) => queryAll(selector).slice(0, 40).filter(isVisible);
  const errors = outermost(scan().large ? [] : errorMessages().slice(0, 10)).filter(isElement);
  const open = outermost([...front(0), ...shown('[role=alert],[role=status]')]).filter(isElement);
  const isError = (/** @type {Element} */ el) => errors.includes(el);
  const isUrgent = (/** @type {Element} */ el) => open.includes(el) || isError(el);
  return [
    ...digestOf(errors, { skip: (el) => !isError(el) && isListed(el) }),
    ...invalid.map((el) => `${namesOf(el).label}: ${el.validationMessage}`),
    ...digestOf(
      open.filter((el) => !climb(el, isError)),
      { skip: (el) => isError(el) || isListed(el) },
    ),
    ...digestOf(wholePage(), { onScreen: true, skip: (el) => isUrgent(el) || isListed(el) }),
    ...shown('h1,h2,h3')
      .filter((heading) => !inViewport(boxOf(heading)) && !climb(heading, isUrgent))
      .map((heading) => textOf(heading)),
  ];
}

/** @param {string} within */
export function digest(within) {
  const lines = within ? digestOf(nodesWithin(within).slice(0, 50)) : pageDigest();
  return { text: publish(lines.filter(Boolean).join('\n'), DIGEST_LIMIT), scrollers: within ? [] : scrollers() };
}

/** All that a screenshot would show as text, and whether a sensitive field is legible in it. */
export function exposure() {
  const fields = queryAll('input,textarea').filter(
    (el) => surfaceOf(el) && inViewport(boxOf(el)) && shownValue(el) && inputType(el) !== 'password',
  );
  const text = textOf(wholePage(), { onScreen: true, fields: typedText });
  return { text, sensitive: fields.some(isSensitive) || mask(text) !== text };
}
