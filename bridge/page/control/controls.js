// Which elements are controls, and which of them a person could operate.

import { liesOnSibling } from '../dom/paint.js';
import { chromeSays, customElementsInUse, listening } from '../dom/reveal.js';
import { CONTROLS, inputType, isCheckable, isDisabled, isField, isInert, roleOf, takesText } from '../dom/roles.js';
import { labelsOf, perScan, queryAll, scan } from '../dom/scan.js';
import { CODE_EDITORS, linesOf } from '../dom/text.js';
import { attr, boxOf, climb, closest, is, parentOf, perCall, rawText, styleOf } from '../dom/tree.js';
import { conceals, fadesInLater, hasArea, isLaidOut, isVisible, nearElements } from '../dom/visible.js';
import { kindOf, RECORDS } from '../outline/kinds.js';

/** Elements with a control's role, in page order. */
export const roleControls = perScan(() => {
  // In design mode, nothing in the markup says that the body is an editor.
  if (document.designMode === 'on' && document.body) return [document.body];
  if (scan().roots.length === 1 && !customElementsInUse().length) {
    const doubtful = new Set(queryAll('[role],[contenteditable],input[type=hidden],[aria-checked] input'));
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
  const near = large ? nearElements(0) : null;
  return elements.filter((el) => {
    if (marked.has(el) || listening.has(el)) return !roleOf(el);
    return (!near || near.has(el)) && !roleOf(el) && hasPointerCursor(el);
  });
}

/** The choices of an open list that were given no role. */
const rolelessItems = () =>
  queryAll('[role=listbox],[role=menu]')
    .filter((list) => roleOf(list) !== 'button')
    .flatMap((list) => [...list.children])
    .filter((item) => !is(item, '[role],:empty') && !roleOf(item) && styleOf(item).cursor === 'pointer');

/** A drawing's sheet, which takes clicks of its own between the shapes on it. @param {Element} el */
function isDrawingSurface(el) {
  if (!(el instanceof SVGElement)) return false;
  const sheet = el instanceof SVGSVGElement ? el : el.querySelector(':scope>rect');
  return (
    sheet !== null && boxOf(sheet).width >= 300 && boxOf(sheet).height >= 150 && (sheet === el || !listening.has(sheet))
  );
}

/** A sheet with captioned shapes on it, whose words are theirs and not its own. @param {Element} el */
export const holdsShapes = (el) => isDrawingSurface(el) && !roleOf(el) && el.querySelector(':scope g text') !== null;

/** @param {Element} el */
const isTooMuchToClick = (el) =>
  (rawText(el).length > 300 && !isDrawingSurface(el)) ||
  is(el, 'html,body,iframe,[role=tabpanel],[role=dialog],[role=region],pre') ||
  closest(el, `label,${CODE_EDITORS}`)?.querySelector('input,textarea,[role=textbox]');

/** One of a list's rows that takes a click on its own words, though it has links or buttons in it too. @param {Element} el */
export function isClickableRow(el) {
  if (roleOf(el) || !el.querySelector('a[href],button,input,[role=button]') || kindOf(el) !== 'record') return false;
  const invites = styleOf(el).cursor === 'pointer' || (is(el, RECORDS) && (listening.has(el) || is(el, '[onclick]')));
  return (
    invites &&
    linesOf([el], { limit: 1, skip: (inner) => roleOf(inner) !== '' || is(inner, 'label') }).length > 0 &&
    !el.querySelector(RECORDS)
  );
}

/** Those with a role, and the things with none that still invite a click. */
export const allControls = perScan(() => {
  /** @param {Element} el */
  const isPartOfControl = (el) =>
    climb(el, (outer) => roleOf(outer) || (outer instanceof HTMLLabelElement && outer.control));
  const found = [...inviting().filter((el) => !isPartOfControl(el)), ...rolelessItems()].filter(
    (el) => !isTooMuchToClick(el),
  );
  if (!found.length) return roleControls();
  // A listener on a list serves its items: the innermost are the controls.
  const enclosing = new Set();
  for (const el of roleControls().concat(found))
    climb(parentOf(el), (outer) => enclosing.has(outer) || !enclosing.add(outer));
  const controls = new Set(
    roleControls().concat(found.filter((el) => !enclosing.has(el) || isDrawingSurface(el) || isClickableRow(el))),
  );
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

/** Transparent, but where a pointer meets it. @param {Element} el */
const isClearPane = (el) =>
  styleOf(el).opacity === '0' && isLaidOut(el) && hasArea(el) && !conceals(el) && styleOf(el).pointerEvents !== 'none';

/** Pages hide these and paint their own in their place, whatever role they give them. @param {Element} el */
const isOftenPainted = (el) =>
  el instanceof HTMLInputElement &&
  (isCheckable(el) || ['checkbox', 'radio', 'file', 'range', 'color'].includes(el.type));

/** A field laid over the boxes in which the page paints its text. A trap for robots lies over nothing, or under the rest. @param {Element} el */
const isOverPaintedBoxes = (el) =>
  isClearPane(el) && !is(el, '[tabindex^="-"]') && !styleOf(el).zIndex.startsWith('-') && liesOnSibling(el);

/** The painted thumb in which a slider is hidden. @param {Element} el */
function thumbAround(el) {
  // It may lie in a box that hides it from all but screen readers.
  const thumb = inputType(el) === 'range' && isLaidOut(el) ? climb(el, isDrawn) : null;
  return thumb && Math.max(boxOf(thumb).width, boxOf(thumb).height) <= 64 ? thumb : null;
}

/** What stands for a control that is not drawn itself. @param {Element} el */
function standIn(el) {
  if (roleOf(el) === 'combobox') {
    if (isClearPane(el)) return el;
    return el instanceof HTMLInputElement && isLaidOut(el) ? parentOf(el) : null;
  }
  if (isOftenPainted(el)) return isClearPane(el) ? el : (labelsOf(el).find(isDrawn) ?? thumbAround(el));
  return takesText(el) && isOverPaintedBoxes(el) ? el : null;
}

/** What a person sees and clicks to operate el, if only once it is scrolled to; null if it is hidden. @type {(el: Element) => Element | null} */
export const surfaceOf = perCall((el) => {
  const editor = el.localName === 'a' || el.localName === 'button' ? null : codeEditorOf(el);
  if (editor) return isDrawn(editor) ? editor : null;
  return isDrawn(el) ? el : (standIn(el) ?? (fadesInLater(el) ? el : null));
});

/** It has a surface, but that will only fade in once it is scrolled to. @param {Element} el */
export const isYetToFadeIn = (el) => surfaceOf(el) === el && fadesInLater(el) && !standIn(el);

/** @param {Element} el */
export const isOperable = (el) => surfaceOf(el) !== null && !isDisabled(el) && !isInert(el) && !isYetToFadeIn(el);

const controlSet = perScan(() => new Set(allControls()));

/** Whether el is one of allControls. @param {Element} el */
export const isControl = (el) => controlSet().has(el);

/** The role that is shown: things with none are "clickable". @param {Element} el */
export const shownRole = (el) => roleOf(el) || 'clickable';

const NATIVE_FIELDS = 'input,select,textarea';
/** With more fields than this, one that has an `aria-label` is not also sought by the text beside it. */
const MOST_FIELDS_READ = 300;

const hasFewFields = perScan(() => queryAll(NATIVE_FIELDS).length <= MOST_FIELDS_READ);

/** Raw text that holds every word of el's names, or null where only naming it will tell. @param {Element} el */
export function roughText(el) {
  if (el.hasAttribute('aria-labelledby') || el.shadowRoot || chromeSays.has(el)) return null;
  const labels = labelsOf(el);
  const mayHoldSlots = scan().roots.length > 1;
  if (mayHoldSlots && labels.some((label) => label.firstElementChild)) return null;
  const given = [attr(el, 'aria-label'), ...labels.map((label) => label.textContent + label.outerHTML)]
    .join(' ')
    .trim();
  const said = `${given} ${attr(el, 'title')}`;
  if (is(el, NATIVE_FIELDS)) {
    const mayBorrow = !given || (!labels.length && hasFewFields());
    return mayBorrow ? null : `${said} ${attr(el, 'placeholder')} ${inputType(el) === 'text' ? '' : attr(el, 'value')}`;
  }
  if (isField(el) || (roleOf(el) === 'gridcell' && !el.textContent.trim()) || el.hasAttribute('aria-haspopup'))
    return null;
  const text = el.textContent;
  if (!text.trim()) return given ? said : null;
  if (!el.firstElementChild) return `${said} ${text}`;
  return mayHoldSlots ? null : `${said} ${text} ${el.outerHTML}`;
}
