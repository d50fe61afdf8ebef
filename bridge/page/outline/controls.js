// Which elements are controls, and which of them a person could operate.

import { chromeSays, customElementsInUse, listening } from '../dom/reveal.js';
import { CONTROLS, inputType, isCheckable, isDisabled, isInert, roleOf } from '../dom/roles.js';
import { labelsOf, perScan, queryAll, scan } from '../dom/scan.js';
import { CODE_EDITORS } from '../dom/text.js';
import { attr, boxOf, climb, closest, is, parentOf, perCall, rawText, styleOf } from '../dom/tree.js';
import { hasArea, isFurtherOn, isLaidOut, isVisible } from '../dom/visible.js';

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
