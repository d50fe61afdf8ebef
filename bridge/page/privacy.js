// Field values that must not leave the page.

import { labelsOf, perScan, queryAll } from './scan.js';
import { attr, perCall, styleOf } from './tree.js';
import { clip, tidy } from './words.js';

const MASK = '[hidden]';
const PASSWORD_WORDS =
  /(^|[^a-z])(pwd|pass|passwd|passphrase|passcode)[\s*:]*$|password(_?confirm(ation)?|\d)?\]?[\s*:]*$/i;
const CODE_TOKENS = /\b(cc-number|cc-csc|one-time-code)\b/i;
const CODE_WORDS =
  /(^|[^a-z])(cv[cv]2?|t?otp|2fa|mfa|pin)([^a-z]|$)|card.?num|(security|verification|one.?time|authenticat\w+|sms).?(code|pass)/i;

/** Fields that were filled with an operator's secret, which the page may reformat. @type {WeakSet<Element>} */
export const holdsSecret = new WeakSet();

/** @param {HTMLInputElement} el */
const titlesOf = (el) => [
  attr(el, 'name'),
  attr(el, 'id'),
  attr(el, 'aria-label'),
  attr(el, 'placeholder'),
  ...labelsOf(el).map((l) => tidy(l.textContent)),
];

/** True also once a password is revealed. @param {Element} el */
export function isPassword(el) {
  if (!(el instanceof HTMLInputElement)) return false;
  const { type } = el;
  if (type === 'password') early.passwords.add(el);
  if (early.passwords.has(el)) return true;
  if (type !== 'text') return false;
  if (/-password\b/i.test(attr(el, 'autocomplete')) || titlesOf(el).some((title) => PASSWORD_WORDS.test(title)))
    return true;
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
    CODE_TOKENS.test(attr(el, 'autocomplete')) ||
    isCardNumber(el.value) ||
    titlesOf(el).some((title) => CODE_WORDS.test(title))
  );
}

const inputs = perScan(() => /** @type {HTMLInputElement[]} */ (queryAll('input')));

// A short value would blank out ordinary words and numbers.
const sensitiveValues = perCall(() =>
  inputs()
    .filter((el) => el.value.length >= 6 && isSensitive(el))
    .map((el) => tidy(el.value))
    .filter((value) => value.length >= 6 && !/^password$/i.test(value)),
);

/** Hides sensitive values that the page echoes. @param {string} text */
export const mask = (text) => sensitiveValues(0).reduce((masked, value) => masked.replaceAll(value, MASK), text);

/** Page text as it may leave the page. @param {string} text @param {number} limit */
export const publish = (text, limit) => clip(mask(text), limit);
