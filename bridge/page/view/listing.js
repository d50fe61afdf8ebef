// Observation: the controls, the digest and the text view.

import { hasNews } from '../dom/reveal.js';
import { DIALOGS, inputType, isDisabled, isInert, roleOf, takesText } from '../dom/roles.js';
import { perScan, queryAll, scan } from '../dom/scan.js';
import { linesOf, textOf, wholePage } from '../dom/text.js';
import { attr, boxOf, climb, closest, focused, perCall, rawText, styleOf } from '../dom/tree.js';
import { inViewport, isFurtherOn, isVisible, seemsVisible } from '../dom/visible.js';
import { Phrase, wordsOf } from '../dom/words.js';
import { looksCovered } from '../outline/aim.js';
import { allControls, roughText, shownRole, surfaceOf } from '../outline/controls.js';
import { displayedChoice } from '../outline/display.js';
import { shownValue } from '../outline/fields.js';
import { candidates, find, unfitness } from '../outline/find.js';
import { describe } from '../outline/identity.js';
import { hintOf, namesOf } from '../outline/names.js';
import { isPassword, isSensitive, mask, publish, typedText } from '../outline/privacy.js';
import { narrow, regionsNamed } from '../outline/regions.js';
import { surroundingsOf } from '../outline/surroundings.js';
import { appeared } from './appeared.js';

const DIGEST_LIMIT = 1500;
const KEPT_LISTINGS = 8;
const MOST_CANDIDATES = 1000;

/** The latest listings, which a cursor may continue. @type {Map<number, { items: Element[], links: boolean, isListed: (el: Element) => unknown }>} */
const listings = new Map();
let lastListing = 0;

const orderOf = perScan(() => {
  /** @type {Map<Element, number>} */
  const order = new Map();
  for (const el of scan().elements) order.set(el, order.size);
  return order;
});

/** @param {Element} el */
export const positionOf = (el) => orderOf().get(el) ?? 0;

const openDialogs = perCall(() => queryAll(DIALOGS).filter(isVisible));

/** @param {Element} el */
export function rankOf(el) {
  const dialogs = openDialogs(0);
  if (dialogs.length && climb(el, (ancestor) => dialogs.includes(ancestor))) return 0;
  if (scan().large && isFurtherOn(el)) return 2;
  return inViewport(boxOf(surfaceOf(el) ?? el)) ? 1 : 2;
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
  const onScreen = elements.filter((el) => rankOf(el) < 2);
  // A hit test costs more the longer the page, and whatever covers controls there seldom covers just one.
  const sample = scan().large ? onScreen.filter((_, i) => i % 16 === 0 || i === onScreen.length - 1) : onScreen;
  const covered = new Set((sample !== onScreen && !sample.some(looksCovered) ? [] : onScreen).filter(looksCovered));
  return elements.map((el) => {
    const control = { ...describe(el), rank: rankOf(el), order: positionOf(el) };
    if (el === active && takesText(el)) control.state?.push('focused');
    if (covered.has(el)) control.state?.push('covered');
    if (links && el instanceof HTMLAnchorElement) control.href = publish(el.href, 500);
    if (control.role === 'combobox' && !control.value && takesText(el) && !isSensitive(el))
      control.value = publish(displayedChoice(el).join(', '), 300);
    return control;
  });
}

/** @param {{ find?: string, within?: string, passwords?: boolean, limit: number }} request */
function list({ find, within, passwords, limit }) {
  const { large } = scan();
  /** @param {Element} el */
  const isListed = (el) => surfaceOf(el) && !isInert(el) && (find || !isDisabled(el)) && (passwords || !isPassword(el));
  const doubtful = new Set(large ? queryAll('[disabled],[aria-disabled],[type=password]') : []);
  /** What is far down a large page is judged properly only when its turn comes. @param {Element} el */
  const mayBeListed = (el) =>
    large && !find && isFurtherOn(el) && !doubtful.has(el) && seemsVisible(el) ? !isInert(el) : isListed(el);
  let elements = (find ? matching(allControls(), find) : allControls()).filter(mayBeListed);
  if (within) elements = narrow(elements, within);
  /** @type {Element[][]} */
  const ranks = [[], [], []];
  for (const el of elements) ranks[rankOf(el)].push(el);
  listings.set(++lastListing, { items: ranks[0].concat(ranks[1], ranks[2]), links: Boolean(find), isListed });
  listings.delete(lastListing - KEPT_LISTINGS);
  // Of a page that must be cut anyway, what lies off screen is seldom what is wanted.
  const first = elements.length > limit ? Math.max(ranks[0].length + ranks[1].length, limit / 2) : limit;
  return listMore({ listing: lastListing, offset: 0, limit: Math.min(first, limit) });
}

/** A part of a listing; a control that has gone, or proves to be hidden, is null. @param {{ listing: number, offset: number, limit: number }} request */
export function listMore({ listing, offset, limit }) {
  const kept = listings.get(listing);
  if (!kept) return { listing: 0, total: 0, controls: [] };
  const part = kept.items.slice(offset, offset + limit);
  const alive = part.filter((el) => el.isConnected && kept.isListed(el));
  const described = describeAll(alive, kept.links);
  return { listing, total: kept.items.length, controls: part.map((el) => described[alive.indexOf(el)] ?? null) };
}

/** Candidates for a selector or a refusal; of too many, those that share most words with the step. @param {Query} query */
export function listCandidates(query) {
  let elements = candidates(query);
  if (elements.length > MOST_CANDIDATES) {
    const words = wordsOf(query.name ?? '');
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
      autocomplete: attr(el, 'autocomplete').slice(0, 60),
      type: inputType(el),
    };
  });
}

/** Boxes on screen with more to scroll to, which may hold rows that do not exist yet. */
function scrollers() {
  const { elements, large } = scan();
  const boxes = (large ? [] : elements).filter((el) => {
    if (
      el.clientHeight < 80 ||
      el.scrollHeight < el.clientHeight * 1.5 ||
      el === document.documentElement ||
      el === document.body ||
      takesText(el)
    )
      return false;
    return /auto|scroll/.test(styleOf(el).overflowY) && inViewport(boxOf(el)) && isVisible(el);
  });
  return boxes
    .slice(0, 3)
    .map((el) => publish(attr(el, 'aria-label') || (linesOf([el], { limit: 1, onScreen: true })[0]?.text ?? ''), 60));
}

/** Alerts and validation messages, then what is on screen, then the other headings. @param {string} within */
function digest(within) {
  /** @param {Element} el */
  const skip = (el) => (el instanceof HTMLLabelElement && el.control !== null) || !['', 'link'].includes(roleOf(el));
  /** @param {Node[]} nodes @param {boolean} onScreen */
  const read = (nodes, onScreen) => linesOf(nodes, { skip, onScreen, limit: 80 }).map((line) => line.text);
  let lines;
  if (within) {
    lines = read(
      regionsNamed(within, false)
        .flatMap((region) => region.nodes)
        .slice(0, 50),
      false,
    );
  } else {
    const invalid = /** @type {HTMLInputElement[]} */ (queryAll(':is(input,select,textarea):user-invalid'))
      .filter((el) => !isSensitive(el))
      .slice(0, 5);
    const shown = (/** @type {string} */ selector) => queryAll(selector).slice(0, 40).filter(isVisible);
    lines = [
      ...read([...openDialogs(0), ...shown('[role=alert],[role=status]')], false),
      ...invalid.map((el) => `${namesOf(el).label}: ${el.validationMessage}`),
      ...read(wholePage(), true),
      ...shown('h1,h2,h3')
        .filter((heading) => !inViewport(boxOf(heading)))
        .map((heading) => textOf(heading)),
    ];
  }
  return {
    text: publish([...new Set(lines)].filter(Boolean).join('\n'), DIGEST_LIMIT),
    scrollers: within ? [] : scrollers(),
  };
}

export const pageTitle = () => publish(document.title, 200);

/** @param {Parameters<typeof list>[0] & { revealed?: boolean, appeared?: Parameters<typeof appeared>[0] }} request */
export function observe(request) {
  if (!request.revealed && hasNews()) return { unrevealed: true };
  const within = request.within ?? '';
  return {
    ...list(request),
    ...(request.find ? {} : digest(within)),
    appeared: request.appeared && appeared(request.appeared),
    title: pageTitle(),
    loading: document.readyState === 'loading',
    noRegion: within !== '' && !regionsNamed(within, false).length,
  };
}

/** The text view. @param {string} within */
export function read(within) {
  const nodes = within ? [...new Set(regionsNamed(within, false).flatMap((region) => region.nodes))] : wholePage();
  const outermost = nodes.filter((node) => !nodes.some((other) => other !== node && other.contains(node)));
  const fields = (/** @type {Element} */ el) => typedText(el) && `[${typedText(el)}]`;
  return linesOf(outermost, { structure: true, fields }).map((line) => line.prefix + mask(line.text));
}

/** All that a screenshot would show as text, and whether a sensitive field is legible in it. */
export function exposure() {
  const fields = queryAll('input,textarea').filter(
    (el) => surfaceOf(el) && inViewport(boxOf(el)) && shownValue(el) && inputType(el) !== 'password',
  );
  const text = textOf(wholePage(), { onScreen: true, fields: typedText });
  return { text, sensitive: fields.some(isSensitive) || mask(text) !== text };
}
