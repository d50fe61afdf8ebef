// The owner of a text: the part of the outline, or else the box, band or line, that it is about.

import { isBoxed } from '../dom/paint.js';
import { MARKED_STATES } from '../dom/roles.js';
import { linesOf } from '../dom/text.js';
import { attr, childrenOf, climb, closest, holds, is, isElement, parentOf, rawText } from '../dom/tree.js';
import { tidy } from '../dom/words.js';
import { bandOf, lineOf } from './bands.js';
import { columnUnder, rowsSpannedBy } from './grid.js';
import { CELLS, HEADINGS, isCertain, RECORDS } from './kinds.js';
import { hasControls, isOrHasText, openingOf, peersOf } from './likeness.js';
import { headingOf, keepsItsText, partAt, partsAround, recordAround } from './outline.js';
import { isDivider } from './sections.js';
import { isAction, openingPiecesOf } from './sight.js';

const CURRENT = `${MARKED_STATES.selected},${MARKED_STATES.current}`;

/** @param {Element} el */
const isPage = (el) => el === document.body || el.localName === 'main';

/** @param {Node} node @param {Element} parent */
export const branchOf = (node, parent) =>
  parentOf(node) === parent ? node : (climb(node, (el) => parentOf(el) === parent) ?? node);

/** All that a heading heads: its outermost section, or the container in which it has no rival. @param {Element} heading @returns {Region} */
export function regionUnder(heading) {
  const section = [...partsAround(heading)].findLast((part) => part.heading === heading);
  const nodes = section?.nodes ?? [heading];
  const container = parentOf(nodes[0]);
  return {
    nodes: container && !isPage(container) && headingOf(container) === heading ? [container] : nodes,
    titled: true,
  };
}

/** @param {Node[]} nodes */
const firstLineOf = (nodes) => linesOf(nodes, { limit: 1, cells: true })[0]?.text;

/** A heading also owns the record that it leads, and the buttons before it on its line or in its band. @param {Element} heading @returns {Region} */
function regionOfHeading(heading) {
  const { nodes } = regionUnder(heading);
  const record = recordAround(heading);
  const words = record?.nodes.flatMap(openingPiecesOf).find((piece) => !isAction(piece) || holds(heading, piece.node));
  const leads = record && words && holds(heading, words.node) && (!record.el || isCertain(record.el));
  const parent = parentOf(nodes[0]) ?? heading;
  const around = bandOf(nodes[0], parent) ?? lineOf(nodes[0], parent);
  const before = around.slice(0, around.indexOf(nodes[0]));
  const buttons = before.flatMap(openingPiecesOf).every(isAction) ? before : [];
  return {
    nodes: [...new Set([...nodes, ...(leads ? record.nodes : []), ...buttons])],
    titled: true,
    heading,
    record: leads ? record : undefined,
  };
}

/** The largest box around el that adds buttons and no other text, such as a panel with its tool bar. @param {Element} el @param {Element | undefined} limit */
const widened = (el, limit) =>
  climb(el, (box) => {
    const parent = parentOf(box);
    return (
      box === limit || !parent || isPage(parent) || childrenOf(parent).some((node) => node !== box && isOrHasText(node))
    );
  }) ?? el;

/** @param {Node} place */
const isCaption = (place) => closest(place, 'legend,caption,summary') !== null;

/** @param {Node} place @param {Part} part */
const isFirstLineOf = (place, part) => part.kind !== 'list' && firstLineOf(part.nodes) === tidy(rawText(place));

/** @param {Node} place @param {Part} part @param {boolean} forControls @returns {Region} */
function regionOfPart(place, part, forControls) {
  const cell = closest(place, CELLS);
  const spans = cell && part.el && part.nodes.length === 1 && parentOf(cell) === part.el;
  return {
    nodes: spans && part.el ? rowsSpannedBy(cell, part.el) : part.nodes,
    // A first line may also be the first of several records, which matters only to their controls.
    titled: isCaption(place) || (!forControls && isFirstLineOf(place, part)),
    record: part.kind === 'record' ? part : undefined,
  };
}

/** The innermost part that text at this place is confined to. @param {Node} place @param {boolean} forControls */
function confiningPart(place, forControls) {
  /** @param {Part} part */
  const confines = (part) =>
    !['section', 'cell'].includes(part.kind) &&
    !(part.kind === 'list' && part.el && is(part.el, 'ul,ol')) &&
    (!forControls ||
      keepsItsText(part) ||
      (part.el !== undefined && part.el === closest(place, 'legend')?.parentElement));
  const own = isElement(place) ? partAt(place) : null;
  return own && confines(own) ? own : partsAround(place).find(confines);
}

/** One of a list's several items. With no buttons of its own, it still does not name those of the whole list. @param {Node} place */
function listedItemAt(place) {
  const item = recordAround(place);
  if (!item?.el) return item;
  const { el } = item;
  /** @param {Element} peer */
  const isLike = (peer) => is(el, RECORDS) || (attr(el, 'class') !== '' && openingOf(peer) === openingOf(el));
  return peersOf(el).some(isLike) ? item : undefined;
}

/** A tab or a step while another is the current one, which all outside their strip is about. @param {Node} place */
function closedTabAt(place) {
  const tab = closest(place, '[role=tab]') ?? closest(place, 'li');
  const strip = closest(tab, '[role=tablist],ol,ul');
  const isClosed = tab && strip?.querySelector(CURRENT) && !is(tab, `${CURRENT},:has(${CURRENT})`);
  return isClosed ? (climb(tab, (el) => parentOf(el) === strip) ?? tab) : null;
}

/** Loose text is about the smallest box that has something else in it; in the page itself, about its band or line. @param {Node} place @param {Part | undefined} part @param {boolean} forControls @returns {Region} */
function regionOfLooseText(place, part, forControls) {
  const own = closest(place, 'a[href],button');
  /** @param {Element} el */
  const hasMore = (el) =>
    forControls
      ? hasControls(el) &&
        !(own && rawText(el).trim() === rawText(own).trim() && el.querySelectorAll('a,button,input').length < 2)
      : el.childElementCount > 1;
  const box = climb(place, (el) => el === part?.el || isPage(el) || hasMore(el));
  if (box && !isPage(box)) {
    const card = climb(box, (el) => el === part?.el || isPage(el) || isBoxed(el));
    const leadsCard = card && !isPage(card) && isBoxed(card) && firstLineOf([card]) === tidy(rawText(place));
    return { nodes: [box], titled: false, wider: [leadsCard ? card : widened(box, part?.el)] };
  }
  if (!box || !forControls) return { nodes: [isElement(place) ? place : (parentOf(place) ?? place)], titled: false };
  const branch = branchOf(place, box);
  return { nodes: bandOf(branch, box) ?? lineOf(branch, box), titled: false };
}

/** A dialog that only asks or tells, so that all of its text is about its buttons. @param {Part} part */
export const isMessage = ({ kind, el }) => kind === 'dialog' && !el?.querySelector('input,textarea,select');

/** Whether a part's texts belong to the identity of the controls in it. @param {Part} part */
export const isOwn = (part) => (part.kind === 'record' ? !part.el || isCertain(part.el) : isMessage(part));

/** @param {Node} place @param {boolean} forControls what is sought there is controls, and not more text @returns {Region} */
export function regionAround(place, forControls) {
  const row = closest(place, 'tr');
  const heading = closest(place, HEADINGS) ?? (row && isDivider(row) ? row : null);
  if (heading) return forControls && heading !== row ? regionOfHeading(heading) : regionUnder(heading);
  const cell = forControls ? closest(place, CELLS) : null;
  const column = cell && columnUnder(cell);
  if (column) return { nodes: column, titled: true };
  const tab = forControls && closedTabAt(place);
  if (tab) return { nodes: [tab], titled: false };

  const part = confiningPart(place, forControls);
  const item = forControls && !(part && (part.kind === 'dialog' || isOwn(part))) ? listedItemAt(place) : null;
  if (item && holds(part?.el ?? document.body, item.nodes[0])) return regionOfPart(place, item, true);
  if (part && (part.kind === 'record' || part.kind === 'dialog' || isCaption(place) || isFirstLineOf(place, part)))
    return regionOfPart(place, part, forControls);
  return regionOfLooseText(place, part, forControls);
}
