// Telling a field that has reformatted its text from one that now says something else.

import { fold } from '../dom/words.js';

const DATE_OR_TIME = /^\d{1,4}([-/.]\d{1,2}[-/.]\d{1,4}\b|:\d\d\b)|^\d{4}-\d\d$/;

/** What a text that is one amount may be worth, with a decimal point or a decimal comma. @param {string} text */
function amountsIn(text) {
  const digits = text.match(/^[^\d-]*(-?\d[\d.,' \u00a0\u202f]*)\D*$/)?.[1].replace(/[^\d.,-]/g, '');
  return digits ? [digits.replaceAll(',', ''), digits.replaceAll('.', '').replace(',', '.')].map(Number) : [];
}

/** The months that a text names, from 1, in English or the page's language. @param {string} text */
function monthsIn(text) {
  const words = fold(text).match(/\p{L}{3,}/gu) ?? [];
  const language = document.documentElement.lang.match(/^[a-z]{2,3}\b/i)?.[0] ?? 'en';
  /** @param {string} locale @param {number} month */
  const start = (locale, month) =>
    fold(new Date(2000, month - 1).toLocaleString(locale, { month: 'long' })).slice(0, 3);
  return Array.from({ length: 12 }, (_, i) => i + 1).filter((month) =>
    words.some((word) => word.startsWith(start('en', month)) || word.startsWith(start(language, month))),
  );
}

/** Whether a text is a date or a time. @param {string} text */
export const isMoment = (text) =>
  DATE_OR_TIME.test(text) || (text.length < 30 && /\d{4}/.test(text) && monthsIn(text).length > 0);

/** The numbers of a date or time, with its hour on the 24-hour clock and its year short. Zeros may be left out. @param {string} text */
function partsOf(text) {
  const on24Hours = text.replace(
    /(\d{1,2})((:\d\d)*) ?([ap])\.?m\b/i,
    (_, hour, rest, _last, half) => `${(+hour % 12) + (/p/i.test(half) ? 12 : 0)}${rest}`,
  );
  const numbers = (on24Hours.match(/\d+/g) ?? []).map((digits) => +digits % 100);
  return [...numbers, ...monthsIn(text)].filter(Boolean);
}

/** @param {string} before @param {string} now */
function isAnotherMoment(before, now) {
  const shape = (/** @type {string} */ text) => text.replace(/\d+/g, '0');
  const [was, is] = [before, now].map(partsOf);
  if (shape(before) === shape(now) && /^\d{4}/.test(before) === /^\d{4}/.test(now)) return String(was) !== String(is);
  // The page may add a time to a date, but must keep each part that it was given.
  return was.some((part) => was.filter((n) => n === part).length > is.filter((n) => n === part).length);
}

/** Another amount, date or time, or other words. Any other change is taken for formatting. @param {string} before @param {string} now */
export function saysSomethingElse(before, now) {
  if (before === now) return false;
  if (isMoment(before)) return isAnotherMoment(before, now);
  if (/^-?\d+(\.\d+)?$/.test(before)) {
    // A long number is a phone or a card, which gains spaces and prefixes.
    const formatted = before.length > 6 && now.replace(/\D/g, '').endsWith(before.replace(/^0/, ''));
    return !formatted && amountsIn(now).length > 0 && !amountsIn(now).includes(Number(before));
  }
  const [was, is] = [before, now].map((text) => fold(text).replace(/\P{L}/gu, ''));
  return was.length > 2 && is.length > 2 && !is.includes(was.slice(0, 3)) && !was.includes(is.slice(0, 3));
}

/** Stricter, for a change that leaving the field does not explain: all the old letters and digits must remain. @param {string} before @param {string} now */
export function isOtherText(before, now) {
  if (!now || saysSomethingElse(before, now)) return true;
  const [was, is] = [before, now].map((text) => fold(text).replace(/[^\p{L}\p{N}]/gu, ''));
  return amountsIn(before).length === 0 && !DATE_OR_TIME.test(before) && !is.includes(was);
}
