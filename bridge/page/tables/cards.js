// A list or a set of cards as a collection: its records, and the fields of each.

import { iconText } from '../dom/cells.js';
import { isCheckable, roleOf } from '../dom/roles.js';
import { perScanOf } from '../dom/scan.js';
import { attr, boxOf, childrenOf, is, isElement, isText, rawText, shadowOf, styleOf } from '../dom/tree.js';
import { conceals } from '../dom/visible.js';
import { isRendered } from '../outline/grid.js';
import { HEADINGS, kindOf, LISTS, RECORDS } from '../outline/kinds.js';
import { isAlike, openingOf, templateOf } from '../outline/likeness.js';
import { runsIn } from '../outline/runs.js';
import { addressIn, valueIn } from './values.js';

/** A larger picture illustrates its card, and is not one of its values. */
const LARGEST_ICON = 48;
const TAGS = /(^|[^a-z])(tags|labels|chips|badges|topics|categories)([^a-z]|$)/i;
const NEVER_CARDS = `script,style,template,br,hr,option,label,dt,dd,${HEADINGS}`;

/** @param {Element} el */
const elementsIn = (el) => childrenOf(el).flatMap(throughSlots);

/** @param {Node} node @returns {Element[]} */
const throughSlots = (node) => (node instanceof HTMLSlotElement ? elementsIn(node) : isElement(node) ? [node] : []);

/** @param {Node} node */
const isWords = (node) => isText(node) && node.data.trim() !== '';

/** @param {Node} node */
const isInline = (node) => !isElement(node) || styleOf(node).display === 'inline';

/** @param {Element} el */
const isBlank = (el) => !shadowOf(el) && !rawText(el).trim() && !el.querySelector('img,svg,input,select,textarea');

/** Whether all that is in el is one value. @param {Element} el */
const isOneValue = (el) =>
  is(el, `${HEADINGS},img,svg,input,select,textarea,button`) ||
  isCheckable(el) ||
  iconText(el) !== '' ||
  !childrenOf(el).length;

/** @param {Element} el */
const isIllustration = (el) => is(el, 'img,svg') && Math.max(boxOf(el).width, boxOf(el).height) > LARGEST_ICON;

/** Gathers a record's fields. Each has as its key the templates on the way to it. */
class Gatherer {
  /** @type {Field[]} */
  fields = [];
  /** The term that the next value defines. */
  term = '';

  /** @param {boolean} [links] */
  constructor(links) {
    this.links = links;
  }

  /** @param {string} key @param {Node[]} nodes @param {string} [look] @param {string} [text] */
  add(key, nodes, look, text = valueIn(nodes)) {
    if (!text) return;
    const { term } = this;
    const address = this.links
      ? addressIn(nodes.map((node) => (isText(node) && node.parentElement?.closest('a')) || node))
      : '';
    this.fields.push(term ? { key: `dt ${term}`, text, title: term, address } : { key, text, look, address });
    this.term = '';
  }

  /** Words and what is inline among them are one field; each box is its own. @param {Node[]} nodes @param {string} key @param {string} [look] */
  addAll(nodes, key, look) {
    const worded = nodes.some(isWords);
    /** @type {Node[]} */
    let run = [];
    const endRun = () => {
      if (run.length) this.add(key, run, look);
      run = [];
    };
    for (const node of nodes) {
      if (worded && isInline(node) && node.nodeName !== 'BR') run.push(node);
      else if (isElement(node)) {
        endRun();
        // A title may be a link in one record, and plain in the next.
        const onlyLink = key !== '' && node.localName === 'a' && nodes.filter(isElement).length === 1;
        this.addElement(node, onlyLink ? key : `${key}>${templateOf(node)}`);
      }
    }
    endRun();
  }

  /** @param {Element} el @param {string} key */
  addElement(el, key) {
    if (!isRendered(el) || isIllustration(el) || (!isCheckable(el) && conceals(el))) return;
    const look = attr(el, 'class');
    if (el.localName === 'dt') this.term = valueIn([el]).replace(/ ?:$/, '');
    else if (el.localName === 'dd' || isOneValue(el)) this.add(key, [el], look);
    else if (TAGS.test(look) && !childrenOf(el).some(isWords)) {
      const tags = elementsIn(el).map((tag) => valueIn([tag]));
      this.add(key, [], look, tags.filter(Boolean).join(', '));
    } else if (styleOf(el).opacity !== '0' || !key) this.addAll(childrenOf(el), key, look);
  }
}

/** @param {Node[]} record @param {boolean} [links] */
function fieldsOf(record, links) {
  const gatherer = new Gatherer(links);
  const [only] = record;
  if (record.length === 1 && isElement(only)) gatherer.addElement(only, '');
  else gatherer.addAll(record, '>');
  const { fields } = gatherer;
  // A picture may be all that a record has.
  if (!fields.length) gatherer.add('', record);
  return fields;
}

/** The largest set of children that were made from one template. @param {Element[]} children */
function likeliestSet(children) {
  const marked = children.filter((child) => is(child, RECORDS));
  if (marked.length) return marked;
  const sets = [...Map.groupBy(children, templateOf).values()];
  const largest = sets.reduce((most, set) => (set.length > most.length ? set : most), []);
  const [model] = largest;
  // A featured card, or every other row, may have a class of its own.
  const opensAlike = (/** @type {Element} */ child) =>
    child.localName === model.localName && /\.\S|^h\d/.test(openingOf(model)) && openingOf(child) === openingOf(model);
  return children.filter(
    (child) => templateOf(child) === templateOf(model) || isAlike(model, child) || opensAlike(child),
  );
}

/** Whether the members are only the lines in which a layout has put the cards. @param {Element[]} members */
function areLinesOfCards([first, ...others]) {
  const cards = elementsIn(first);
  if (cards.length < 2 || is(first, RECORDS) || boxOf(cards[0]).top !== boxOf(cards[1]).top) return false;
  const [own, next] = cards.slice(0, 2).map((card) => fieldsOf([card]));
  const areCards = own.length > 1 && next.length > 1 && own[0].key === next[0].key;
  return areCards && [first, ...others].every((line) => elementsIn(line).every((card) => isAlike(cards[0], card)));
}

/** Kept for the scan, for a long list is read in parts. */
const membersOf = perScanOf((parent) => {
  const children = elementsIn(parent).filter((child) => !is(child, NEVER_CARDS) && isRendered(child));
  // Blank room at either end stands for rows that are not drawn.
  const set = likeliestSet(children.filter((child, i) => (i > 0 && i < children.length - 1) || !isBlank(child)));
  return set.length && areLinesOfCards(set) ? set.flatMap(elementsIn) : set;
});

/** @param {Element | null | undefined} el */
const looksLikeHeader = (el) => Boolean(el && /(^|[^a-z])t?head(er|ings?)?([^a-z]|$)/i.test(attr(el, 'class')));

/** A table made of boxes has its titles in a box before the rows, which has as many parts. @param {Element} parent @param {Element[]} members */
function headerBefore(parent, members) {
  const likely = [members[0], members[0].previousElementSibling, parent.previousElementSibling].find(looksLikeHeader);
  const row = members.find((member) => member !== likely);
  if (!likely || !row || looksLikeHeader(row)) return null;
  const width = elementsIn(likely).length;
  return width > 1 && width === elementsIn(row).length ? likely : null;
}

/** Under titles, a box's place says which column it is in, even if it is blank. @param {Node[]} record @param {boolean} [links] @returns {Field[]} */
const boxesOf = ([row], links) =>
  elementsIn(/** @type {Element} */ (row)).map((box, x) => ({
    key: `${x}`,
    text: valueIn([box]),
    address: links ? addressIn([box]) : '',
  }));

/** @param {Element} parent @param {Node[][]} records @param {Partial<Collection>} more @returns {Collection} */
const collection = (parent, records, more) => ({
  el: parent,
  marked: true,
  sign: `cards ${templateOf(parent)}`,
  titles: [],
  header: [],
  records,
  footer: [],
  stated: 0,
  statedColumns: 0,
  reader: (links) => (record) => fieldsOf(record, links),
  ...more,
});

/** The records among an element's children. @param {Element} parent @returns {Collection | null} */
export function cardsAt(parent) {
  const members = membersOf(parent);
  const recognised = members.slice(0, 3).some((member) => kindOf(member) === 'record');
  const runs = recognised ? [] : [...new Set(runsIn(parent).values())].map(({ nodes }) => nodes);
  if (runs.length > 1) return collection(parent, runs, {});
  if (!members.length || (members.length < 3 && roleOf(members[0]) !== '' && !recognised)) return null;
  const header = headerBefore(parent, members);
  return collection(
    parent,
    members.flatMap((member) => (member === header ? [] : [[member]])),
    {
      marked: recognised || header !== null || is(parent, LISTS),
      sign: `cards ${templateOf(parent)} ${members[0].localName}`,
      stated: +attr(members[0], 'aria-setsize'),
      ...(header && {
        header: [header],
        titles: boxesOf([header]),
        reader: (links) => (record) => boxesOf(record, links),
      }),
    },
  );
}
