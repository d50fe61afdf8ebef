// What the recognisers ask of an element: what it holds, and whether it was made from the same template as another.

import { isBoxed } from '../dom/paint.js';
import { listening } from '../dom/reveal.js';
import { CONTROLS, isField, roleOf } from '../dom/roles.js';
import { perScan, queryAll } from '../dom/scan.js';
import { linesOf } from '../dom/text.js';
import { attr, boxOf, childrenOf, is, isElement, isText, perCall, rawText, shadowOf, styleOf } from '../dom/tree.js';
import { hasWords, tidy } from '../dom/words.js';

const OPERABLE = `${CONTROLS},[onclick],[tabindex]`;
const PICTURE = 'img[alt]:not([alt=""],button *,[role=button] *)';
/** Reading a style is slow, so only this many descendants are judged by their cursor. */
const MOST_STYLED = 40;

/** @param {Element} el */
export const isButton = (el) => roleOf(el) === 'button';

export const hasControls = perCall(
  (/** @type {Element} */ el) =>
    el.querySelector(OPERABLE) !== null ||
    Boolean(shadowOf(el)) ||
    [...el.querySelectorAll('*')].some(
      (inner, i) => shadowOf(inner) || listening.has(inner) || (i < MOST_STYLED && styleOf(inner).cursor === 'pointer'),
    ),
);

const linksByText = perScan(() => Map.groupBy(queryAll('a[href]'), (link) => rawText(link).trim()));

/** @param {Element} link */
const companyOf = (link) => (link.nextElementSibling ?? link.previousElementSibling)?.textContent ?? '';

/** A link that is repeated in line with itself or in the same company, such as "View", is an action and not a name. */
export const isCommonLink = perCall((/** @type {Element} */ link) =>
  (linksByText().get(rawText(link).trim()) ?? []).slice(0, 50).some((other) => {
    const [a, b] = [boxOf(link), boxOf(other)];
    return (
      other !== link &&
      b.width > 0 &&
      ([a.left - b.left, a.right - b.right, a.top - b.top].some((offset) => Math.abs(offset) < 2) ||
        (companyOf(link) !== '' && companyOf(link) === companyOf(other)))
    );
  }),
);

/** Shows text other than its buttons' captions, or a picture that stands for some. */
export const hasText = perCall(
  (/** @type {Element} */ el) =>
    linesOf([el], { skip: isButton, limit: 1 }).length > 0 || (!isButton(el) && el.querySelector(PICTURE) !== null),
);

/** Shows text that is no action's caption. @param {Element} el */
export const hasName = (el) =>
  hasText(el) &&
  (!el.querySelector('a[href]') ||
    el.querySelector(PICTURE) !== null ||
    linesOf([el], { skip: (inner) => isButton(inner) || (inner.localName === 'a' && isCommonLink(inner)), limit: 1 })
      .length > 0);

/** Shows more than one line of it. @param {Element} el */
export const hasLines = (el) => linesOf(childrenOf(el), { skip: isButton, limit: 2 }).length > 1;

/** @param {Node[]} nodes */
const firstWordsOf = (nodes) => linesOf(nodes, { skip: isButton, limit: 1, cells: true })[0]?.text ?? '';

/** Has both a control and text of its own. @param {Element} el */
export const isUnit = (el) => hasControls(el) && hasText(el);

/** @param {Node} node */
export const isOrHasControl = (node) => isElement(node) && (roleOf(node) !== '' || hasControls(node));

/** @param {Node} node */
export function isOrHasText(node) {
  if (!isElement(node)) return isText(node) && hasWords(node.data);
  if (node.localName === 'br' || isButton(node)) return false;
  return node.localName === 'img' ? attr(node, 'alt') !== '' : hasText(node);
}

/** Without those by which the records of one template differ. */
const classesOf = perCall((/** @type {Element} */ el) =>
  attr(el, 'class')
    .split(/\s+/)
    .filter((name) => name && !/^(odd|even|active|current|selected)$/.test(name)),
);

/** @param {Element} el */
export const templateOf = (el) => `${el.localName}.${classesOf(el)[0]?.replace(/\d+/g, '') ?? ''}`;

/** @param {Element} el @param {Element} other */
export function isAlike(el, other) {
  if (el.localName !== other.localName) return false;
  const [own, others] = [classesOf(el), classesOf(other)];
  const shared = own.filter((name) => others.includes(name)).length;
  const [fewer, more] = [Math.min(own.length, others.length), Math.max(own.length, others.length)];
  return others[0] === own[0] || (shared > 0 && (shared === fewer || shared * 2 > more)) || areDrawnAlike(el, other);
}

/** @param {Element} el */
function frameOf(el) {
  const { display, padding, border, boxShadow } = styleOf(el);
  return [display, padding, border, boxShadow].join();
}

/** Boxes that share no class may still be seen as a set: they are painted alike, or have the same button. @param {Element} el @param {Element} other */
function areDrawnAlike(el, other) {
  if (!el.firstElementChild || !other.firstElementChild || frameOf(el) !== frameOf(other)) return false;
  const arePainted = isBoxed(el) && isBoxed(other) && styleOf(el).background === styleOf(other).background;
  return (
    arePainted ||
    (el.childElementCount > 1 && el.childElementCount === other.childElementCount && shareCaption([el], [other]))
  );
}

/** @param {Element} el */
export function nearSiblingsOf(el) {
  const before = el.previousElementSibling;
  const after = el.nextElementSibling;
  const near = [before, after, before?.previousElementSibling, after?.nextElementSibling];
  return near.filter((sibling) => sibling != null);
}

/** The near siblings that were made from the same template. @param {Element} el */
export const peersOf = (el) => nearSiblingsOf(el).filter((peer) => isAlike(el, peer));

/** The templates on the way down to el's first words. Records of one kind open alike. @type {(el: Element) => string} */
export const openingOf = perCall((el) => {
  const first = childrenOf(el).find((node) => (isText(node) || isElement(node)) && hasWords(rawText(node)));
  return first && isElement(first) ? `${templateOf(first)} ${openingOf(first)}` : '';
});

/** What the buttons and links in or at node say. Records of one kind have such captions in common. @param {Node} node */
export function captionsIn(node) {
  if (!isElement(node)) return [];
  const controls = is(node, OPERABLE) ? [node] : [...node.querySelectorAll(OPERABLE)].slice(0, 20);
  return controls
    .filter((el) => !isField(el) && !is(el, '[type=checkbox],[type=radio],[type=hidden]'))
    .map(
      (el) =>
        `${el.localName} ${tidy(rawText(el)) || attr(el, 'aria-label') || attr(el, 'value') || attr(el, 'class')}`,
    );
}

/** @param {Node[]} some @param {Node[]} others */
export function shareCaption(some, others) {
  const captions = some.flatMap(captionsIn);
  return others.flatMap(captionsIn).some((caption) => captions.includes(caption));
}

/** The words before the number that nodes open with, such as "Order #". @param {Node[]} nodes */
const wordsBeforeNumber = (nodes) => /^\p{L}[\p{L} ]{0,20}[#-]?(?=\d)/u.exec(firstWordsOf(nodes))?.[0];

/** Whether two lines tell of two things of a kind: they repeat a button, or are numbered alike. @param {Node[]} some @param {Node[]} others */
export function areOfAKind(some, others) {
  if (shareCaption(some, others)) return true;
  const words = wordsBeforeNumber(some);
  return words !== undefined && words === wordsBeforeNumber(others);
}
