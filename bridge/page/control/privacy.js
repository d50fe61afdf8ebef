// Field values that must not leave the page.

import { takesText } from '../dom/roles.js';
import { labelsOf, perScan, perScanOf, queryAll } from '../dom/scan.js';
import { attr, is, perCall, rawText, styleOf } from '../dom/tree.js';
import { clip, tidy } from '../dom/words.js';
import { nearbyLabel } from './labels.js';

const MASK = '[hidden]';
const KEPT_PASSWORDS = 20;
const SHORTEST_ECHO = 6;
const PASSWORD_WORDS =
  /((^|[^a-z ])pass|(^|[^a-z])(pwd|passwd|passphrase|passcode|senha)|password(_?confirm(ation)?|\d)?\]?|passwort|wachtwoord|mot de passe|contrase\u00f1a|\u043f\u0430\u0440\u043e\u043b\u044c|\u5bc6\u7801)( \([^)]*\))?[\s*:]*$/i;
const CODE_TOKENS = /\b(cc-number|cc-csc|one-time-code)\b/i;
const CODE_WORDS =
  /(^|[^a-z])(cv[cv]2?|t?otp|2fa|mfa|pin)([^a-z]|$)|card.?num|(security|verification|one.?time|authenticat\w+|sms).?(code|pass)/i;

/** Fields that were filled with an operator's secret, which the page may reformat. @type {WeakSet<Element>} */
export const holdsSecret = new WeakSet();

/** What a field's markup says that it takes. */
const markedAs = perScanOf((el) => {
  const labels = [...labelsOf(el), ...(el.ariaLabelledByElements ?? [])].map((label) => tidy(rawText(label)));
  const titles = [...labels, attr(el, 'name'), attr(el, 'id'), attr(el, 'aria-label'), attr(el, 'placeholder')];
  const autocomplete = attr(el, 'autocomplete');
  return {
    password: /-password\b/i.test(autocomplete) || titles.some((title) => PASSWORD_WORDS.test(title)),
    code: CODE_TOKENS.test(autocomplete) || titles.some((title) => CODE_WORDS.test(title)),
    labelled: labels.length > 0 || is(el, '[aria-label],[placeholder]'),
  };
});

/** The text beside a field with no label, unless that is a sentence or such as "Forgot password". @param {Element} el */
function titleBeside(el) {
  const beside = markedAs(el).labelled ? '' : nearbyLabel(el).text;
  return /^(?!forgot|reset|lost)\S+( \S+)?( \(.*\))?[ *:]*$/i.test(beside) ? beside : '';
}

/** True also once a password is revealed. @param {Element} el */
export function isPassword(el) {
  if (!(el instanceof HTMLInputElement)) return false;
  const { type } = el;
  if (type === 'password') early.passwords.add(el);
  if (early.passwords.has(el)) return true;
  if (type !== 'text') return false;
  if (markedAs(el).password || PASSWORD_WORDS.test(titleBeside(el))) return true;
  return el.value !== '' && styleOf(el).getPropertyValue('-webkit-text-security') !== 'none';
}

/** @param {string} value */
function isCardNumber(value) {
  const digits = value.replace(/[ -]/g, '');
  if (!/^[2-6]\d{12,18}$/.test(digits)) return false;
  const luhn = [...digits]
    .reverse()
    .reduce((sum, digit, i) => sum + (i % 2 ? [0, 2, 4, 6, 8, 1, 3, 5, 7, 9][+digit] : +digit), 0);
  return luhn % 10 === 0;
}

/** A password, secret, card number or one-time code. @param {Element} el */
export function isSensitive(el) {
  if (holdsSecret.has(el) || isPassword(el)) return true;
  if (el instanceof HTMLTextAreaElement) return isCardNumber(el.value);
  if (!(el instanceof HTMLInputElement) || !['text', 'tel', 'number', 'search'].includes(el.type)) return false;
  return (
    standsInForPassword(el) || isCardNumber(el.value) || takesCode(el) || (el.maxLength === 1 && isDigitOfCode(el))
  );
}

/** @param {HTMLInputElement} el */
const takesCode = (el) => markedAs(el).code || CODE_WORDS.test(titleBeside(el));

/** A code with a box for each digit is marked, if at all, on its first box or its group. @param {HTMLInputElement} el */
function isDigitOfCode(el) {
  const group = el.closest('fieldset,[role=group]') ?? el.parentElement?.parentElement ?? el;
  const title = attr(group, 'aria-label') || rawText(group.querySelector('legend') ?? el);
  return (
    CODE_WORDS.test(title) || [...group.querySelectorAll('input')].some((box) => box.maxLength === 1 && takesCode(box))
  );
}

const inputs = perScan(() => /** @type {HTMLInputElement[]} */ (queryAll('input:not([type=checkbox],[type=radio])')));
const passwordInputs = perScan(() => /** @type {HTMLInputElement[]} */ (queryAll('input[type=password]')));
const inputsThatMayEcho = perCall(() => inputs().filter((el) => el.value.length >= SHORTEST_ECHO));

/** The password fields seen, with what each last held. Kept once they leave the page, which may draw a plain field in their place. @type {Map<HTMLInputElement, string>} */
const passwordFields = new Map();
/** What they held before that. @type {Set<string>} */
const earlierPasswords = new Set();

/** @template K @param {Map<K, unknown> | Set<K>} kept */
function dropOldest(kept) {
  for (const key of [...kept.keys()].slice(0, -KEPT_PASSWORDS)) kept.delete(key);
}

/** @param {HTMLInputElement} el @returns {boolean} whether its password is new */
function notePassword(el) {
  const before = passwordFields.get(el) ?? '';
  // A page that empties the field may still repeat what it held.
  const now = tidy(el.value) || before;
  // A password half typed is not kept, or its letters would crowd out the others.
  if (before && !now.startsWith(before) && !before.startsWith(now)) earlierPasswords.add(before);
  passwordFields.set(el, now);
  dropOldest(earlierPasswords);
  dropOldest(passwordFields);
  return now !== before;
}

/** A short value would blank out ordinary words and numbers. @param {string} value */
const isTelling = (value) => value.length >= SHORTEST_ECHO && !/^password$/i.test(value);

/** @param {string[]} values */
const longestFirst = (values) => [...new Set(values)].sort((a, b) => b.length - a.length);

const keptPasswords = () => longestFirst([...passwordFields.values(), ...earlierPasswords].filter(isTelling));

const currentPasswords = perCall(() => {
  const shown = [...passwordInputs(), ...inputsThatMayEcho(0)].filter(isPassword);
  const changed = [...new Set([...passwordFields.keys(), ...shown])].filter(notePassword);
  if (changed.length) passwordListener?.(keptPasswords());
  return keptPasswords();
});

/** Every password that this document's fields have held and that is long enough to mask, the longest first. */
export const knownPasswords = () => currentPasswords(0);

/** @type {((passwords: string[]) => void) | undefined} */
let passwordListener;

/**
 * Has the listener told of each change to the known passwords as it happens: once a dialog is open, the page cannot be asked.
 * @param {(passwords: string[]) => void} listener
 */
export function onPasswords(listener) {
  passwordListener = listener;
}

// A value that a script or a password manager assigns brings no input event, but it moves the caret.
for (const type of ['input', 'selectionchange']) {
  addEventListener(
    type,
    (event) => {
      const [el] = event.composedPath();
      if (!(el instanceof HTMLInputElement) || !(el.type === 'password' || passwordFields.has(el))) return;
      if (notePassword(el)) passwordListener?.(keptPasswords());
    },
    true,
  );
}

/** Plain fields that were found with the password of a field that had gone. @type {WeakSet<Element>} */
const standIns = new WeakSet();

/** @param {HTMLInputElement} el */
function standsInForPassword(el) {
  for (const [field, password] of passwordFields) {
    if (el.value && !field.isConnected && (tidy(field.value) || password) === tidy(el.value)) standIns.add(el);
  }
  return standIns.has(el);
}

/** How a page may repeat a value: as it is, in capitals, in JSON or in a link. @param {string} value */
function echoesOf(value) {
  const inForm = new URLSearchParams({ '': value }).toString().slice(1);
  const whole = value.toWellFormed();
  const escaped = [JSON.stringify(value).slice(1, -1), inForm, encodeURIComponent(whole), encodeURI(whole)];
  return [value, value.toUpperCase(), value.normalize('NFC'), value.normalize('NFD'), ...escaped];
}

const sensitiveValues = perCall(() => {
  const held = inputsThatMayEcho(0).filter(isSensitive);
  const values = held.map((el) => tidy(el.value)).filter(isTelling);
  return longestFirst([...values, ...knownPasswords().flatMap(echoesOf)]);
});

/** Hides sensitive values that the page echoes. @param {string} text */
export const mask = (text) => sensitiveValues(0).reduce((masked, value) => masked.replaceAll(value, MASK), text);

/** Page text as it may leave the page. @param {string} text @param {number} limit */
export const publish = (text, limit) => clip(mask(text), limit);

/** What a field adds to text that is read with its fields. @param {Element} el */
export function typedText(el) {
  if (isSensitive(el)) return '';
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map((option) => option.label).join(', ');
  if (el instanceof HTMLInputElement && ['checkbox', 'radio'].includes(el.type)) return el.checked ? 'x' : ' ';
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) return el.value;
  return /** @type {HTMLElement} */ (el).innerText;
}

/** For a name that only Chrome can compute, and into which it may have folded any field's text. @param {string} name */
export function withoutTypedText(name) {
  const fields = /** @type {HTMLInputElement[]} */ (queryAll('input,textarea'));
  const values = fields.filter(takesText).map((el) => tidy(el.value));
  return tidy(longestFirst(values).reduce((rest, value) => rest.replaceAll(` ${value} `, ' '), ` ${tidy(name)} `));
}
