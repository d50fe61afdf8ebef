// The outline: the page as a tree of dialogs, groups, sections, lists, records and cells, each with a title.
// It is never built whole. A question climbs from one node, and the recognisers (kinds.js, runs.js and
// sections.js) judge only what lies on its way.

import { isField } from '../dom/roles.js';
import { linesOf, textOf } from '../dom/text.js';
import { attr, is, isElement, parentOf, perCall } from '../dom/tree.js';
import { hasWords, tidy } from '../dom/words.js';
import { splitBefore } from './bands.js';
import { cellsFromAbove, piecesOfRow, titlesOver } from './grid.js';
import { kindOf, MESSAGES, RECORDS } from './kinds.js';
import { hasControls, isButton, isOrHasControl, isUnit, peersOf } from './likeness.js';
import { isColumn, runAt } from './runs.js';
import { sectionsAround, topHeadingIn } from './sections.js';
import { areLevel, extentOf } from './sight.js';

const MOST_TEXTS = 24;

/** The part that el is, if any. @type {(el: Element) => Part | null} */
export const partAt = perCall((el) => {
  const [kind, parent] = [kindOf(el), parentOf(el)];
  // Like boxes that are seen to be the cells or columns of records are none themselves.
  if (kind === 'record' && parent && !is(el, RECORDS) && (isColumn(el) || runAt(el, parent))) return null;
  return kind ? { kind, el, nodes: kind === 'record' ? piecesOfRow(el) : [el] } : null;
});

/**
 * The parts that a node lies in, innermost first. An element does not lie in itself. Finding a run takes measuring
 * all that is beside it, so runs are sought only as far out as the branches that pass `mayBeInRun`.
 * @param {Node} node @param {(branch: Node) => boolean} [mayBeInRun] @returns {Generator<Part>}
 */
export function* partsAround(node, mayBeInRun = () => true) {
  let seeksRuns = true;
  for (let child = node, parent = parentOf(node); parent; child = parent, parent = parentOf(child)) {
    if (parent === document.documentElement) return;
    seeksRuns &&= mayBeInRun(child);
    const run = seeksRuns && runAt(child, parent);
    const sections = [...sectionsAround(child, parent)];
    // A run may start with a heading, or lie under one.
    const inner = run ? sections.filter(({ heading }) => heading && run.nodes.includes(heading)) : [];
    yield* inner;
    if (run) yield run;
    yield* sections.slice(inner.length);
    const part = partAt(parent);
    if (part) yield part;
  }
}

/** @param {Node} node */
export const recordAround = (node) => partsAround(node).find(({ kind }) => kind === 'record');

/**
 * Whether a part's text is about its own controls alone, even if it has none. It is not so for a card's
 * list of ingredients, and it is for a row that has lost its button while its neighbours have theirs.
 */
export const keepsItsText = perCall((/** @type {Part} */ { kind, el, nodes }) => {
  if (!el) return nodes.some(isOrHasControl) || hasControls(parentOf(nodes[0]) ?? document.body);
  if (kind === 'dialog' || hasControls(el) || is(el, MESSAGES)) return true;
  if (kind !== 'record' && kind !== 'group') return false;
  return is(el, RECORDS) ? hasControls(parentOf(el) ?? el) : peersOf(el).some(isUnit);
});

/** The name that the markup gives a container. @param {Element} el */
export function givenTitle(el) {
  const references = el.ariaLabelledByElements;
  if (references?.length) return textOf([...references]);
  return tidy(attr(el, 'aria-label') || (el.localName === 'iframe' ? attr(el, 'title') || attr(el, 'name') : ''));
}

/** Whether el starts a record of its own inside part. @param {Element} el @param {Part} part */
function isOtherRecord(el, part) {
  const inner = part.nodes.includes(el) ? null : partAt(el);
  return inner?.kind === 'record' && keepsItsText(inner);
}

/** A part's first lines and cells, without its buttons, fields, tooltips and inner records. @param {Part} part @param {Element[]} leftOut */
export function readTexts(part, leftOut, limit = MOST_TEXTS) {
  /** @param {Element} el */
  const skip = (el) =>
    isField(el) || isButton(el) || leftOut.includes(el) || attr(el, 'role') === 'tooltip' || isOtherRecord(el, part);
  /** @param {Node[]} nodes */
  const read = (nodes) => linesOf(nodes, { cells: true, limit, skip }).map((line) => line.text);
  const lines = part.el
    ? [[...cellsFromAbove(part.el), ...part.nodes]]
    : splitBefore(part.nodes, (node, i) => !areLevel(extentOf(node), extentOf(part.nodes[i - 1]))).map((line) =>
        line.flatMap((node) => [node, SPACE]),
      );
  const texts = lines.flatMap(read).filter(hasWords).slice(0, limit);
  if (texts.length || part.kind !== 'record') return texts;
  const images = part.nodes.filter(isElement).flatMap((el) => (is(el, 'img') ? el : [...el.querySelectorAll('img')]));
  return images
    .filter((image) => !image.closest('button,[role=button]') && !leftOut.some((el) => el.contains(image)))
    .map((image) => tidy(attr(image, 'alt')))
    .filter(hasWords);
}

/** A run has no blank nodes, so its words must be kept apart. */
const SPACE = new Text(' ');

/** Read once, however many controls the part has. */
export const textsOf = perCall((/** @type {Part} */ part) => readTexts(part, []));

/** The heading that outranks all others in el and is about all of it: no words come first, unless el is a record. @param {Element} el */
export function headingOf(el) {
  const heading = topHeadingIn(el);
  if (!heading || partAt(el)?.kind === 'record') return heading;
  const [first] = linesOf([el], {
    limit: 1,
    skip: (inner) => isButton(inner) || is(inner, 'a[href]:not(:is(h1,h2,h3,h4,h5,h6) *)'),
  });
  return !first || first.text.includes(textOf(heading)) || textOf(heading).includes(first.text) ? heading : null;
}

/** What the markup or a heading calls a part; for a cell, its column. */
export const captionOf = perCall((/** @type {Part} */ { kind, el, heading }) => {
  if (!el) return heading ? textOf(heading) : '';
  if (kind === 'cell') return titlesOver(el).join(' / ');
  const caption = kind === 'record' ? null : el.querySelector(':scope>:is(legend,caption,summary)');
  return givenTitle(el) || textOf(caption ?? (kind === 'list' ? null : headingOf(el)) ?? []);
});

/** The words that a group or dialog opens with, unless they belong to a field, a list or a record in it. */
const openingWordsOf = perCall((/** @type {Part} */ part) => {
  /** @param {(el: Element) => boolean} skip */
  const first = (skip) => linesOf(part.nodes, { cells: true, limit: 1, skip })[0]?.text ?? '';
  const words = first(isButton);
  const loose = first((el) => isButton(el) || is(el, 'label,a[href],li') || isOtherRecord(el, part));
  return hasWords(loose) && words.includes(loose) ? words : '';
});

/** Its caption or else, where that says what it is, its first text. @param {Part} part */
export function titleOf(part) {
  if (part.kind === 'record') return captionOf(part) || (textsOf(part)[0] ?? '');
  return captionOf(part) || (part.kind === 'group' || part.kind === 'dialog' ? openingWordsOf(part) : '');
}
