// Which elements are controls, and which of them a person could operate.

import { chromeSays, customElementsInUse, listening } from '../dom/reveal.js';
import { CONTROLS, inputType, isCheckable, isDisabled, isInert, roleOf } from '../dom/roles.js';
import { labelsOf, perScan, perScanOf, queryAll, scan } from '../dom/scan.js';
import { CODE_EDITORS } from '../dom/text.js';
import { attr, boxOf, climb, closest, is, parentOf, perCall, rawText, styleOf } from '../dom/tree.js';
import { hasArea, isFurtherOn, isLaidOut, isVisible } from '../dom/visible.js';
import { nameKey } from '../dom/words.js';
import { namesOf, visibleLabelsOf } from './names.js';

/** Elements with a control's role, in page order. */
export const roleControls = perScan(() => {
  if (scan().roots.length === 1 && !customElementsInUse().length) {
    const doubtful = new Set(queryAll('[role],[contenteditable],input[type=hidden]'));
    return doubtful.size ? queryAll(CONTROLS).filter((el) => !doubtful.has(el) || roleOf(el)) : queryAll(CONTROLS);
  }
  const marked = new Set(queryAll(CONTROLS));
  return scan().elements.filter((el) => (marked.has(el) || chromeSays.has(el)) && roleOf(el));
});

/** @param {Element} el */
function hasPointerCursor(el) {
  const parent = parentOf(el);
  return styleOf(el).cursor === 'pointer' && (!parent || styleOf(parent).cursor !== 'pointer');
}

/** Elements that look or act as if they took clicks. On a large page, only those in view are judged by their look. */
function inviting() {
  const { elements, large } = scan();
  const marked = new Set(queryAll('[onclick],[ondblclick],[oncontextmenu],[draggable=true],[tabindex="0"]'));
  return elements.filter(
    (el) =>
      (marked.has(el) || listening.has(el) || (!(large && isFurtherOn(el)) && hasPointerCursor(el))) && !roleOf(el),
  );
}

/** @param {Element} el */
const isTooMuchToClick = (el) =>
  rawText(el).length > 300 ||
  is(el, 'html,body,iframe,[role=tabpanel],[role=dialog],[role=region],pre') ||
  closest(el, `label,${CODE_EDITORS}`)?.querySelector('input,textarea,[role=textbox]');

/** Those with a role, and the things with none that still invite a click. */
export const allControls = perScan(() => {
  /** @param {Element} el */
  const isPartOfControl = (el) =>
    climb(el, (outer) => roleOf(outer) || (outer instanceof HTMLLabelElement && outer.control));
  const found = inviting().filter((el) => !isPartOfControl(el) && !isTooMuchToClick(el));
  if (!found.length) return roleControls();
  // A listener on a list serves its items: the innermost are the controls.
  const enclosing = new Set();
  for (const el of roleControls().concat(found))
    climb(parentOf(el), (outer) => enclosing.has(outer) || !enclosing.add(outer));
  const controls = new Set(roleControls().concat(found.filter((el) => !enclosing.has(el))));
  return scan().elements.filter((el) => controls.has(el));
});

/** The frame of the code editor whose keystrokes el receives. @param {Element} el */
export function codeEditorOf(el) {
  if (roleOf(el) !== 'textbox' || el instanceof HTMLInputElement) return null;
  const known = closest(el, `.cm-editor,${CODE_EDITORS}`);
  if (known)
    return is(el, '.cm-content,.inputarea,.native-edit-context,.ace_text-input,.CodeMirror>div>textarea')
      ? known
      : null;
  if (/** @type {{ editContext?: object }} */ (el).editContext) return el;
  const tiny =
    el instanceof HTMLTextAreaElement &&
    el.tabIndex >= 0 &&
    Math.min(boxOf(el).width, boxOf(el).height) <= 8 &&
    isLaidOut(el);
  return tiny && parentOf(el) !== document.body ? parentOf(el) : null;
}

/** @param {Element} el */
const isDrawn = (el) => isVisible(el) && hasArea(el);

/** What a person sees and clicks to operate el, or null if it is hidden. @type {(el: Element) => Element | null} */
export const surfaceOf = perCall((el) => {
  const editor = el.localName === 'a' || el.localName === 'button' ? null : codeEditorOf(el);
  if (editor) return isDrawn(editor) ? editor : null;
  if (isDrawn(el)) return el;
  // Pages hide these and paint their own in their place.
  const painted =
    (el instanceof HTMLInputElement && (isCheckable(el) || ['file', 'range', 'color'].includes(el.type))) ||
    roleOf(el) === 'combobox';
  if (!painted) return null;
  if (
    isLaidOut(el) &&
    hasArea(el) &&
    styleOf(el).opacity === '0' &&
    boxOf(el).right > 0 &&
    styleOf(el).pointerEvents !== 'none'
  )
    return el;
  if (roleOf(el) === 'combobox') return el instanceof HTMLInputElement && isLaidOut(el) ? parentOf(el) : null;
  return labelsOf(el).find(isDrawn) ?? null;
});

/** @param {Element} el */
export const isOperable = (el) => surfaceOf(el) !== null && !isDisabled(el) && !isInert(el);

/** The role that is shown: things with none are "clickable". @param {Element} el */
export const shownRole = (el) => roleOf(el) || 'clickable';

/** Raw text that holds every word of el's names, or null where only naming it will tell. @param {Element} el */
export function roughText(el) {
  if (el.hasAttribute('aria-labelledby') || el.shadowRoot || chromeSays.has(el)) return null;
  const labels = labelsOf(el).map((label) => label.textContent + label.outerHTML);
  const given = `${attr(el, 'aria-label')} ${labels.join(' ')}`;
  if (is(el, 'input,select,textarea'))
    return given.trim()
      ? `${given} ${attr(el, 'placeholder')} ${inputType(el) === 'text' ? '' : attr(el, 'value')}`
      : null;
  const text = el.textContent;
  if (!text.trim()) return given.trim() ? given : null;
  if (!el.firstElementChild) return `${given} ${text}`;
  return scan().roots.length > 1 ? null : `${given} ${text} ${el.outerHTML}`;
}

const knownRoughText = perScanOf(roughText);

/** On a large page, rules out controls that cannot bear the phrase. @param {Element[]} elements @param {import('../dom/words.js').Phrase} phrase */
export function shortlist(elements, phrase) {
  if (!scan().large) return elements;
  return elements.filter((el) => {
    const text = knownRoughText(el);
    return text === null || phrase.mayBeIn(text);
  });
}

/** @param {Element} el @param {string} key */
export const isNamed = (el, key) => nameKey(namesOf(el).name) === key || nameKey(namesOf(el).label) === key;

/** The names of the controls that were visible in this scan, so that a plan's later steps need not work them out again. */
const knownKeys = perScan(() => /** @type {Map<Element, string>} */ (new Map()));

/** False only if el is known by another name. @param {Element} el @param {string} key */
export function mayBeNamed(el, key) {
  const known = knownKeys();
  if (!known.has(el) && surfaceOf(el) && !namesOf(el).varies) known.set(el, nameKey(namesOf(el).name));
  return (known.get(el) ?? key) === key;
}

/** @param {Element} el @param {string} key */
export const isLabelled = (el, key) => visibleLabelsOf(el).some((label) => nameKey(label) === key);

/** Controls that may be twins share this; it is much cheaper than a name. @param {Element} el */
function likeness(el) {
  if (!scan().large) return nameKey(namesOf(el).label);
  const text = el.getAttribute('aria-label') ?? (labelsOf(el)[0] ?? el).textContent;
  return text || attr(el, 'placeholder') + attr(el, 'title');
}

const lookalikes = perScan(() => Map.groupBy(scan().large ? allControls() : allControls().filter(surfaceOf), likeness));

/** Visible controls with el's role and name, el included; of a great many, those nearest to it. @param {Element} el */
export function twinsOf(el) {
  const alike = lookalikes().get(likeness(el)) ?? [];
  if (alike.length < 2) return [el];
  const at = Math.max(0, positionsIn(alike).get(el) ?? 0);
  const key = nameKey(namesOf(el).label);
  const near = alike.length > 60 ? alike.slice(Math.max(0, at - 10), at + 11) : alike;
  return near.filter(
    (twin) =>
      twin === el || (shownRole(twin) === shownRole(el) && surfaceOf(twin) && nameKey(namesOf(twin).label) === key),
  );
}

const positionsIn = perCall((/** @type {Element[]} */ list) => new Map(list.map((el, i) => [el, i])));
