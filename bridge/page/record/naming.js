// What a step would call the control that a person has reached for. A name is
// kept only if the finder, asked now, returns that very element.

import { isControl, roleControls, shownRole, surfaceOf } from '../control/controls.js';
import { controlsNamed, find } from '../control/find.js';
import { describe, idOf } from '../control/identity.js';
import { namesOf, visibleLabelsOf } from '../control/names.js';
import { mask } from '../control/privacy.js';
import { isField, roleOf, suits } from '../dom/roles.js';
import { linesOf, textOf } from '../dom/text.js';
import { attr, boxOf, climb, closest, holds, parentOf } from '../dom/tree.js';
import { bare, nameKey, Phrase } from '../dom/words.js';
import { rememberScroll } from '../hands/aim.js';
import { mayOpenList } from '../hands/options.js';

const LONGEST_NAME = 200;
const MOST_LABELS = 4;
const MOST_TWINS = 10;
const MOST_TEXTS = 60;
/** How many boxes a dropdown may be drawn with, and how much taller than its control they may be. */
const DROPDOWN_DEPTH = 4;
const DROPDOWN_HEIGHT = 80;
const RECORDS = 'tr,li,article,[role=row],[role=listitem],[role=article]';
/** A number that may be another tomorrow, as in "Issues 12". */
const COUNT = /^\d+ | [([]?\d+[)\]]?$/;

/** The control that a press on el is for, or else el. @param {Element} el */
export function controlAt(el) {
  const found = climb(el, (outer) => isControl(outer) || (outer instanceof HTMLLabelElement && outer.control));
  return (found instanceof HTMLLabelElement && found.control) || found || el;
}

/**
 * The same, unless that is a list or a row that takes clicks as a whole. Its name would be all of its text,
 * so one text stands for it: the record's that is a cell, or else the one that was pressed.
 * @param {Element} target @param {string[]} cells
 */
export function pressedAt(target, cells) {
  const el = controlAt(target);
  if (roleOf(el) || !isControl(el) || linesOf([el], { cells: true, limit: 2 }).length < 2) return el;
  const record = closest(target, RECORDS);
  /** @param {Element} part */
  const isCell = (part) => !part.firstElementChild && cells.some((cell) => nameKey(cell) === nameKey(textOf(part)));
  const isOwn = record && !isCell(target) && holds(record, el);
  const named = isOwn ? [...el.querySelectorAll('*')].find((part) => isCell(part) && controlAt(part) === el) : null;
  return named ?? (textOf(target) ? target : el);
}

/** What a person would call el, be it a control or plain text. @param {Element} el */
export const labelOf = (el) =>
  mask(bare(isControl(el) ? namesOf(el).label : (linesOf([el], { limit: 1, cells: true })[0]?.text ?? '')));

/** The finder scrolls to what it finds, which must not move the page under the person's pointer. @param {Element} el @param {Query} query */
function finds(el, query) {
  const others = query.role === 'text' ? [] : controlsNamed(query).elements;
  if (query.role !== 'text' && !others.includes(el)) return false;
  const scrollBacks = [el, ...others.slice(0, MOST_TWINS)].map(rememberScroll);
  const { count, matches } = find(query);
  for (const scrollBack of scrollBacks) scrollBack();
  return count === 1 && matches[0].handle.id === idOf(el);
}

/** Those of the cells that el's record has as a text of its own. @param {Element} el @param {string[]} cells */
function cellsBeside(el, cells) {
  const record = closest(el, RECORDS);
  if (!record) return [];
  const lines = linesOf([record], { cells: true, limit: MOST_TEXTS, skip: isField }).map(({ text }) => text);
  const parts = [...record.querySelectorAll(':not(option,:has(*))')].slice(0, MOST_TEXTS).map((part) => textOf(part));
  const keys = [...lines, ...parts].map(nameKey);
  return cells.filter((cell) => keys.includes(nameKey(cell)));
}

/** @param {Element} el @param {string[]} cells */
function labelsFor(el, cells) {
  const labels = isControl(el) ? [labelOf(el), ...visibleLabelsOf(el).map(bare)] : [labelOf(el)];
  const shown = isField(el) ? nameKey(textOf(el)) : '';
  const hasCell = (/** @type {string} */ label) => cells.some((cell) => new Phrase(cell).isIn(label));
  const spellings = labels
    .filter((label) => label && label.length <= LONGEST_NAME && mask(label) === label)
    .flatMap((label) => (isField(el) || hasCell(label) ? [label] : [label.replace(COUNT, ''), label]));
  // A dropdown may be named by what it shows, which the next row may find otherwise.
  const showsIt = (/** @type {string} */ label) => +(shown !== '' && nameKey(label).includes(shown));
  return [...new Set(spellings)].sort((a, b) => showsIt(a) - showsIt(b)).slice(0, MOST_LABELS);
}

/**
 * The ways to name el, the best first, and then those that go by one of the row's cells.
 * @param {Element} el @param {Use} use @param {string[]} cells those that are not blank @returns {Naming[]}
 */
export function namingsOf(el, use, cells) {
  const role = isControl(el) || use === 'upload' ? shownRole(el) : 'text';
  const works = (/** @type {Naming} */ naming) => finds(el, { ...naming, use, secret: true });
  const labels = labelsFor(el, cells);
  const named = labels.flatMap((name) => (use === 'click' ? [{ name, role }] : [{ name }, { name, role }]));
  // A field in a grid answers to its row's title too, but its own name and its row say more.
  const isRowTitle = (/** @type {string} */ name) =>
    name !== labels[0] && cells.some((cell) => nameKey(cell) === nameKey(name));
  const alone = named.find((naming) => !isRowTitle(naming.name) && works(naming));
  if (alone) return [alone, ...cellsBeside(el, cells).map((within) => ({ ...alone, within }))].filter(works);

  const { context, nth } = role === 'text' ? { context: '', nth: 0 } : describe(el);
  const twin = { name: labels[0], role };
  const twins = role === 'text' ? [] : controlsNamed({ ...twin, use }).elements;
  const place = twins.indexOf(el) + 1;
  // One link that is drawn twice needs no words from around it, which may be its record's.
  const href = attr(el, 'href');
  const isOneLink = /^(\/|http)[^#]+$/.test(href) && twins.every((other) => attr(other, 'href') === href);
  if (isOneLink && !closest(el, RECORDS) && works({ ...twin, nth: place })) return [{ ...twin, nth: place }];
  const placed = [
    ...(context ? [...named, { role }].map((naming) => ({ ...naming, within: context })) : []),
    ...(context && nth && context !== twin.name ? [{ ...twin, within: context, nth }] : []),
    ...(place ? [{ ...twin, nth: place }] : []),
  ].find(works);
  return [...(placed ? [placed] : []), ...cells.map((within) => ({ ...twin, within })).filter(works)];
}

/** The dropdown that el is, or is a part of. @param {Element} el */
export function dropdownAt(el) {
  if (suits(el, 'select')) return el;
  const dropdowns = roleControls().filter((other) => roleOf(other) === 'combobox' && surfaceOf(other));
  /** @type {Element | null} */
  let box = el;
  for (let up = 0; box && up < DROPDOWN_DEPTH && boxOf(box).height < DROPDOWN_HEIGHT; up++, box = parentOf(box)) {
    const around = box;
    const fields = roleControls().filter((other) => isField(other) && holds(around, other) && surfaceOf(other));
    if (fields.length === 1 && dropdowns.includes(fields[0]) && !(fields[0] instanceof HTMLSelectElement))
      return fields[0];
    if (fields.length) break;
  }
  return isControl(el) && mayOpenList(el) ? el : null;
}
