// Observation: the controls, the digest and the text view.

import { allControls, roughText, shownRole, surfaceOf } from '../control/controls.js';
import { candidates, find, unfitness } from '../control/find.js';
import { describe } from '../control/identity.js';
import { hintOf, namesOf } from '../control/names.js';
import { narrow } from '../control/narrowing.js';
import { isPassword, isSensitive, mask, publish } from '../control/privacy.js';
import { regionsNamed } from '../control/regions.js';
import { surroundingsOf } from '../control/surroundings.js';
import { hasFences } from '../dom/fences.js';
import { awaitsChrome } from '../dom/reveal.js';
import { inputType, isDisabled, isInert, takesText } from '../dom/roles.js';
import { queryAll, scan } from '../dom/scan.js';
import { attr, boxOf, climb, closest, focused, rawText } from '../dom/tree.js';
import { inViewport, nearElements, seemsVisible } from '../dom/visible.js';
import { Phrase, wordsOf } from '../dom/words.js';
import { looksCovered } from '../hands/aim.js';
import { listedChoice } from '../hands/display.js';
import { foldAlike } from './alike.js';
import { appeared } from './appeared.js';
import { compare, marksOf } from './changes.js';
import { front, openDialogs } from './front.js';
import { digest, editorNotes } from './reading.js';

const KEPT_LISTINGS = 8;
const MOST_CANDIDATES = 1000;

/** The latest listings, which a cursor may continue. @type {Map<number, { items: Element[], links: boolean, alike?: Map<Element, number>, isListed: (el: Element) => unknown, marks?: import('./changes.js').Marks }>} */
const listings = new Map();
let lastListing = 0;

/** @param {Element} el */
export const positionOf = (el) => scan().elements.indexOf(el);

/** Gives 0 for what is in an open dialog or drawer, 1 for what is on screen, and 2 for the rest. Finding a drawer takes hit tests. */
export function ranker(withDrawers = true) {
  const dialogs = withDrawers ? front(0) : openDialogs(0);
  const near = scan().large ? nearElements(0) : null;
  return (/** @type {Element} */ el) => {
    if (dialogs.length && climb(el, (ancestor) => dialogs.includes(ancestor))) return 0;
    return (!near || near.has(el)) && inViewport(boxOf(surfaceOf(el) ?? el)) ? 1 : 2;
  };
}

/** Controls that have every word: in their name if any does, else with the text of their row. @param {Element[]} elements @param {string} find */
function matching(elements, find) {
  const words = wordsOf(find);
  const phrase = new Phrase(find);
  /** A number matches whole; a word, from its start. @param {string} text */
  const hasAll = (text) => {
    const own = wordsOf(text);
    return words.length
      ? words.every((word) => own.some((other) => other === word || (/\D/.test(word) && other.startsWith(word))))
      : text.includes(find.trim());
  };
  /** @param {Element} el */
  const titles = (el) => `${namesOf(el).label || hintOf(el)} ${attr(el, 'placeholder')} ${shownRole(el)}`;
  /** @param {Element} el @param {string} more */
  const mayMatch = (el, more) => {
    const rough = scan().large ? roughText(el) : null;
    return rough === null || phrase.mayBeIn(`${rough} ${shownRole(el)} ${more}`);
  };
  const byName = elements.filter((el) => mayMatch(el, '') && hasAll(mask(titles(el))));
  if (byName.length) return byName;
  const rowText = (/** @type {Element} */ el) =>
    rawText(closest(el, 'tr,li,article,[role=row]') ?? el.parentElement ?? el).slice(0, 1000);
  return elements.filter(
    (el) =>
      mayMatch(el, scan().large ? rowText(el) : '') &&
      hasAll(
        `${titles(el)} ${surroundingsOf(el)
          .pieces.slice(0, Math.max(1, surroundingsOf(el).own))
          .join(' ')}`,
      ),
  );
}

/** @param {Element[]} elements @param {boolean} links */
function describeAll(elements, links) {
  const active = focused();
  const rankOf = ranker();
  const onScreen = elements.filter((el) => rankOf(el) < 2);
  // A hit test costs more the longer the page, and whatever covers controls there seldom covers just one.
  const sample = scan().large ? onScreen.filter((_, i) => i % 16 === 0 || i === onScreen.length - 1) : onScreen;
  const covered = new Set((sample !== onScreen && !sample.some(looksCovered) ? [] : onScreen).filter(looksCovered));
  return elements.map((el) => {
    const control = Object.assign(describe(el), { rank: rankOf(el), order: positionOf(el) });
    if (el === active && takesText(el)) control.state?.push('focused');
    if (covered.has(el)) control.state?.push('covered');
    if (links && el instanceof HTMLAnchorElement) control.href = publish(el.href, 500);
    if (control.role === 'combobox' && !control.value && takesText(el) && !isSensitive(el))
      control.value = publish(listedChoice(el, control.name).join(', '), 300);
    return control;
  });
}

/**
 * Of too many controls to describe, those that may differ from an earlier listing's.
 * @param {import('./changes.js').Marks} marks @param {{ since?: number, scrolled?: boolean, limit: number }} request
 */
function newsIn(marks, { since = 0, scrolled, limit }) {
  const before = listings.get(since)?.marks;
  if (!before || marks.elements.length <= limit) return undefined;
  marks.described = before.described;
  const rankOf = ranker();
  const { changed, left } = compare(before, marks);
  return {
    left,
    elements: marks.elements.filter(
      (el) => changed.has(el) || ((scrolled || marks.described.has(el)) && rankOf(el) < 2),
    ),
  };
}

/** @param {{ find?: string, within?: string, passwords?: boolean } & Parameters<typeof newsIn>[1]} request */
function list(request) {
  const { find, within, passwords, limit } = request;
  const { large } = scan();
  /** @param {Element} el */
  const isListed = (el) => surfaceOf(el) && !isInert(el) && (find || !isDisabled(el)) && (passwords || !isPassword(el));
  const doubtful = new Set(large ? queryAll('[disabled],[aria-disabled],[type=password]') : []);
  const near = large && !find ? nearElements(0) : null;
  const fenced = hasFences();
  /** What is far down a large page is judged properly only when its turn comes. @param {Element} el */
  const mayBeListed = (el) =>
    near && !near.has(el) && !doubtful.has(el) && seemsVisible(el) ? !(fenced && isInert(el)) : isListed(el);
  let elements = (find ? matching(allControls(), find) : allControls()).filter(mayBeListed);
  if (within) elements = narrow(elements, within, { broadly: true });
  // With find each of them is listed, so that any can be had by its ref.
  const { kept, alike } = find ? { kept: elements, alike: undefined } : foldAlike(elements);
  const marks = find || within ? undefined : marksOf(kept);
  const news = marks && newsIn(marks, request);
  elements = news?.elements ?? kept;
  /** @type {Element[][]} */
  const ranks = [[], [], []];
  const rankOf = ranker();
  for (const el of elements) ranks[rankOf(el)].push(el);
  listings.set(++lastListing, {
    items: ranks[0].concat(ranks[1], ranks[2]),
    links: Boolean(find),
    alike,
    isListed,
    marks,
  });
  listings.delete(lastListing - KEPT_LISTINGS);
  // Of a page that must be cut anyway, what lies off screen is seldom what is wanted.
  const first = elements.length > limit ? Math.max(ranks[0].length + ranks[1].length, limit / 2) : limit;
  const part = listMore({ listing: lastListing, offset: 0, limit: Math.min(first, limit) });
  return { ...part, skipped: kept.length - elements.length, left: news?.left };
}

/** A part of a listing; a control that has gone, or proves to be hidden, is null. @param {{ listing: number, offset: number, limit: number }} request */
export function listMore({ listing, offset, limit }) {
  const kept = listings.get(listing);
  if (!kept) return { listing: 0, total: 0, controls: [] };
  const part = kept.items.slice(offset, offset + limit);
  const alive = part.filter((el) => el.isConnected && kept.isListed(el));
  const described = describeAll(alive, kept.links);
  for (const el of alive) kept.marks?.described.add(el);
  for (const [i, el] of alive.entries()) if (kept.alike?.has(el)) described[i].alike = kept.alike.get(el);
  return { listing, total: kept.items.length, controls: part.map((el) => described[alive.indexOf(el)] ?? null) };
}

/** Candidates for a selector or a refusal; of too many, those that share most words with the step. @param {Query} query */
export function listCandidates(query) {
  let elements = candidates(query);
  if (elements.length > MOST_CANDIDATES) {
    const words = wordsOf(query.name ?? '');
    const rankOf = ranker();
    const scored = elements.map((el) => {
      const text =
        `${roughText(el) ?? namesOf(el).label} ${closest(el, 'tr,li,[role=row]')?.textContent.slice(0, 300) ?? ''}`.toLowerCase();
      return { el, score: words.filter((word) => text.includes(word.slice(0, 5))).length + (rankOf(el) < 2 ? 0.5 : 0) };
    });
    const best = new Set(
      scored
        .sort((a, b) => b.score - a.score)
        .slice(0, MOST_CANDIDATES)
        .map(({ el }) => el),
    );
    elements = elements.filter((el) => best.has(el));
  }
  return elements.map((el) => {
    const control = describe(el);
    const nearest = publish(surroundingsOf(el).pieces[0] ?? '', 80);
    return {
      ...control,
      nearest,
      unusable: ['disabled', 'readonly', 'protected'].includes(unfitness(el, query)?.problem ?? ''),
      placeholder: publish(attr(el, 'placeholder'), 80),
      type: inputType(el),
    };
  });
}

export const pageTitle = () => publish(document.title, 200);

/** @param {Parameters<typeof list>[0] & { reveal?: Parameters<typeof awaitsChrome>[0], appeared?: Parameters<typeof appeared>[0] }} request */
export function observe(request) {
  if (awaitsChrome(request.reveal)) return { unrevealed: true };
  const within = request.within ?? '';
  return {
    ...list(request),
    ...(request.find ? {} : digest(within)),
    appeared: request.appeared && appeared(request.appeared),
    title: pageTitle(),
    notes: editorNotes(),
    loading: document.readyState === 'loading',
    noRegion: within !== '' && !regionsNamed(within, false).length,
  };
}

export { exposure, read } from './reading.js';
