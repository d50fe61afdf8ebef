// Recognisers of the parts that are one element: markup first, then repeated siblings.

import { isBoxed } from '../dom/paint.js';
import { DIALOGS, isInput, roleOf } from '../dom/roles.js';
import {
  attr,
  boxOf,
  childrenOf,
  climb,
  is,
  isElement,
  isText,
  parentOf,
  perCall,
  rawText,
  styleOf,
} from '../dom/tree.js';
import { hasWords } from '../dom/words.js';
import {
  areOfAKind,
  hasControls,
  hasLines,
  hasName,
  isAlike,
  isUnit,
  openingOf,
  peersOf,
  templateOf,
} from './likeness.js';
import { isScaffold, isShelf } from './scaffolds.js';

export const RECORDS = 'tr,li,article,[role=row],[role=listitem],[role=article],[role=treeitem]';
export const CELLS = 'td,th,[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]';
export const LISTS = 'table,ul,ol,[role=list],[role=table],[role=grid],[role=treegrid],[role=tree],[role=feed]';
export const MESSAGES = '[role=alert],[role=status]';
export const GROUPS = `fieldset,form,section,details,nav,aside,[role=group],[role=radiogroup],[role=region],[role=form],[role=tabpanel],[role=toolbar],[role=menu],${MESSAGES}`;
export const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading]';

const NEVER_REPEATED = `html,body,main,tbody,thead,tfoot,label,dt,dd,${HEADINGS}`;

/** A field and its label, and no more. @param {Element} el */
function wrapsField(el) {
  const children = childrenOf(el).filter((node) => isElement(node) || (isText(node) && hasWords(node.data)));
  return children.length <= 2 && children.some((node) => node instanceof HTMLLabelElement && node.control)
    ? children.every((node) => node.nodeName === 'LABEL' || isInput(node))
    : false;
}

/**
 * Whether el's children are the lines of one thing, unless they prove otherwise: it is a record or a dialog,
 * or holds all the text of one. @param {Element | null} el @returns {boolean}
 */
export function isOneThing(el) {
  if (!el || is(el, 'body,main')) return false;
  if (['record', 'dialog'].includes(kindOf(el))) return true;
  const parent = parentOf(el);
  if (!parent || kindOf(el) || parent.childElementCount > 3) return false;
  return (
    childrenOf(parent).every((node) => node === el || !hasWords(rawText(node))) && isCertain(el) && isOneThing(parent)
  );
}

/** @param {Element} el */
const isHeaded = (el) => el.querySelector(HEADINGS) !== null;

/** @param {Node} node @returns {string} */
const firstTextOf = (node) => {
  const first = isElement(node) ? childrenOf(node).find((child) => hasWords(rawText(child))) : null;
  return first ? firstTextOf(first) : rawText(node).trim();
};

/** Lines whose first words the next record has too are its fields, under their labels. @param {Element[]} lines */
function areFields(lines) {
  const record = climb(parentOf(lines[0]), kindOf);
  return peersOf(record ?? lines[0]).some((next) => lines.every((line) => rawText(next).includes(firstTextOf(line))));
}

/** Whether like siblings are the items of one thing: they stand under its title, or are cards side by side. @param {Element} el @param {Element} peer */
function areItems(el, peer) {
  if (!openingOf(el) || openingOf(el) !== openingOf(peer) || areFields([el, peer])) return false;
  const title = childrenOf(parentOf(el) ?? el).find((node) => hasWords(rawText(node)));
  const areUnderTitle = title && !(isElement(title) && isAlike(el, title));
  return areUnderTitle
    ? el.localName.includes('-') || attr(el, 'class') !== ''
    : boxOf(el).top === boxOf(peer).top && hasLines(el) && hasLines(peer);
}

/** @param {Element} el */
const isOnlyLink = (el) =>
  el.querySelectorAll('a,button,input').length === 1 &&
  rawText(el.querySelector('a') ?? new Text()).trim() === rawText(el).trim();

/** Whether two siblings of one template are two records, rather than two lines of one. @param {Element} el @param {Element} peer */
function areRecords(el, peer) {
  const withControls = +hasControls(el) + +hasControls(peer);
  if (!hasName(el) || !hasName(peer)) return false;
  const inside = isOneThing(parentOf(el));
  const arePaintedAlike = isBoxed(el) && isBoxed(peer) && styleOf(el).backgroundColor === styleOf(peer).backgroundColor;
  if (withControls && arePaintedAlike && !(inside && isHeaded(el) !== isHeaded(peer))) return true;
  // A title that is a link, and the line under it.
  const [linked, other] = isOnlyLink(el) ? [el, peer] : [peer, el];
  if (isOnlyLink(linked) && (isOnlyLink(other) ? inside : !hasControls(other))) return false;
  if (withControls === 2)
    return (
      (!inside && isHeaded(el) === isHeaded(peer)) || openingOf(el) === openingOf(peer) || areOfAKind([el], [peer])
    );
  // One of them may have lost its buttons.
  if (withControls === 1)
    return inside
      ? areOfAKind([el], [peer]) || areItems(el, peer)
      : isHeaded(el) === isHeaded(peer) || attr(el, 'class') !== '';
  return !inside && el.childElementCount > 1 && peer.childElementCount > 1;
}

/** @param {Element} el */
const isRepeated = (el) => !wrapsField(el) && peersOf(el).some((peer) => areRecords(el, peer));

/** A label and its value, such as "Job A: <b>queued</b>", among others of their kind. @param {Element} el */
function isPair(el) {
  const label = el.firstChild;
  if (!label || !isText(label) || !hasWords(label.data) || !el.firstElementChild || hasControls(el)) return false;
  const marked = label.data.trim().endsWith(':') || styleOf(parentOf(el) ?? el).display.endsWith('grid');
  return marked && peersOf(el).length > 0;
}

/** Whether inner is to outer as a reply is to its comment: the same template, opening alike. @param {Element} inner @param {Element} outer */
export const echoes = (inner, outer) =>
  templateOf(inner) === templateOf(outer) && openingOf(inner) === openingOf(outer) && isUnit(inner);

/** A comment with a reply inside it, or that reply: neither need have a sibling. @param {Element} el */
function isThreaded(el) {
  const [name] = el.classList;
  if (!name) return false;
  const like = `${el.localName}.${CSS.escape(name)}`;
  const outer = el.parentElement?.closest(like);
  const inner = el.querySelector(like);
  return Boolean((outer && echoes(el, outer)) || (inner && echoes(inner, el)));
}

/** Shapes and their caption in a drawing. @param {Element} el */
const isCaptionedShape = (el) =>
  el.localName === 'g' &&
  el.querySelectorAll('text').length === 1 &&
  el.querySelector('rect,circle,ellipse,polygon,path,image,use') !== null;

/** The first recogniser that passes says what an element is. @type {(el: Element) => Kind | ''} */
export const kindOf = perCall((el) => {
  if (is(el, DIALOGS)) return 'dialog';
  if (is(el, RECORDS)) return isShelf(el) || isScaffold(el) ? '' : 'record';
  if (is(el, CELLS)) return isShelf(el.parentElement) ? 'record' : isScaffold(el.parentElement) ? '' : 'cell';
  if (is(el, LISTS)) return 'list';
  if (roleOf(el) || is(el, NEVER_REPEATED)) return '';
  if (isCaptionedShape(el) || isRepeated(el)) return 'record';
  if (is(el, `${GROUPS},[aria-label],[aria-labelledby]`)) return 'group';
  return isThreaded(el) || isPair(el) ? 'record' : '';
});

/** @param {Node} node */
export const isBrief = (node) => rawText(node).length < 400;

/** Whether a record is surely one. A page's columns look like records too, but their text comes and goes. @param {Element} el */
export const isCertain = (el) => is(el, RECORDS) || isBrief(el);
