// Telling a field that has formatted its text from one that now says something else.

import { fold } from '../dom/words.js';

const DATE_OR_TIME = /^\d{1,4}(([-/.]) ?\d{1,2}\2 ?\d{1,4}(?![-/.]?\d)|:\d\d\b)|^\d{4}-\d\d$/;
/** A number with, at most, a sign, brackets, and a currency or short unit on either side. */
const AMOUNT = /^(?<before>[^\d]{0,6}?)(?<number>[.,]?\d(?:[\d.,'\s]*\d)?[.,]?)(?<after>[^\d]{0,6})$/u;
/** Fewer digits than a phone or a card has. */
const LONGEST_PLAIN_NUMBER = 6;

/** @param {string} text */
const essence = (text) => fold(text).replace(/[^\p{L}\p{N}\p{M}]/gu, '');

/** @param {string} text */
const letters = (text) => fold(text).replace(/[^\p{L}]/gu, '');

/** @param {string} text */
const digits = (text) => text.replace(/\D/g, '');

/**
 * What a text that is one amount is worth, as its digits around a point. Where "1.234" could be either, the language decides.
 * @param {string} text @param {string} language
 */
function amountOf(text, language) {
  const { before = '', number = '', after = '' } = fold(text).match(AMOUNT)?.groups ?? {};
  const points = new Intl.NumberFormat(language).format(1.5).includes(',') ? ',.' : '.,';
  for (const point of points) {
    const [whole, part = '', more] = number.split(point);
    const isGrouped = /^\d*$|^[1-9]\d{0,2}((\D)\d{2,3})*\D\d{3}$/.test(whole);
    if (!number || more !== undefined || !isGrouped || /\D/.test(part)) continue;
    const sign =
      /[-\u2212]\P{L}*$|^[-\u2212(]/u.test(before) && !/\p{L}-$/u.test(before) ? '-' : /^ ?-$/.test(after) ? '-' : '';
    return `${sign}${digits(whole).replace(/^0+/, '')}.${part.replace(/0+$/, '')}`;
  }
  return '';
}

/** The months that a text names, from 1, in English or the page's language. @param {string} text @param {string} language */
function monthsIn(text, language) {
  const words = fold(text).match(/\p{L}{3,}/gu) ?? [];
  /** @param {string} locale @param {number} month */
  const name = (locale, month) => fold(new Date(2000, month - 1).toLocaleString(locale, { month: 'long' }));
  return Array.from({ length: 12 }, (_, i) => i + 1).filter((month) =>
    words.some((word) => name('en', month).startsWith(word) || name(language, month).startsWith(word)),
  );
}

/** The date's numbers, a named month apart, and the time of day in seconds. @param {string} text @param {string} language */
function momentOf(text, language) {
  const [month] = text.length < 50 ? monthsIn(text, language) : [];
  if (!DATE_OR_TIME.test(text) && !(month && /\d{4}/.test(text))) return null;
  const [clock = '', hour, minute, second = 0, half] =
    text.match(/(\d{1,2}):(\d\d)(?::(\d\d))? ?(?:([ap])\.?m\b)?/i) ?? [];
  const hours = half ? (+hour % 12) + (/p/i.test(half) ? 12 : 0) : +hour;
  const numbers = text.replace(clock, '').match(/\d+/g) ?? [];
  return { numbers, month, time: clock ? hours * 3600 + +minute * 60 + +second : undefined };
}

/** A year may gain or lose its century. @param {string} one @param {string} other */
const isSamePart = (one, other) =>
  +one === +other || (one.length + other.length === 6 && one.slice(-2) === other.slice(-2));

/** The day, month and year in each order that the text may have them in. @param {NonNullable<ReturnType<typeof momentOf>>} moment @returns {string[][]} */
function datesOf({ numbers: [a = '', b = '', c = ''], month }) {
  if (month) return [a.length === 4 ? [b, `${month}`, a] : [b ? a : '', `${month}`, b || a]];
  if (a.length === 4) return [[c, b, a]];
  return [
    [a, b, c],
    [b, a, c],
  ];
}

/** @param {string} typed @param {string} shown @param {string} language @returns {boolean | undefined} undefined if no date or time was typed */
function isSameMoment(typed, shown, language) {
  const [was, is] = [momentOf(typed, language), momentOf(shown, language)];
  if (!was) return undefined;
  // The page may add a time to a date, but must keep one that it was given.
  if (!is || (was.time !== undefined && was.time !== is.time)) return false;
  const [before, after] = [datesOf(was), datesOf(is)];
  // Where neither tells the order, it must be the same.
  if (before.length > 1 && after.length > 1) after.length = before.length = 1;
  return before.some((one) => after.some((other) => one.every((part, i) => isSamePart(part, other[i]))));
}

/** Whether the amount is the same, with nothing added but a currency or a unit. @param {string} typed @param {string} shown @param {string} language */
function isSameAmount(typed, shown, language) {
  const unit = letters(shown);
  const keepsUnit = letters(typed)
    ? unit === letters(typed)
    : unit.length <= 3 && !/\d ?(k|mn?|bn?|mio)$/.test(fold(shown));
  // A code loses its meaning with its zeros.
  const dropsZeros = /^0\d+$/.test(typed) && !digits(shown).startsWith(typed);
  return keepsUnit && !dropsZeros && amountOf(typed, language) === amountOf(shown, language);
}

/**
 * Whether a field only formats what was typed: it may add or drop spacing, punctuation, case and a mask's fixed parts,
 * and must keep an amount or a date.
 * @param {string} typed @param {string} shown
 * @param {{ language?: string, template?: string }} field the page's language, and what the field shows while it is empty
 */
export function isFormatting(typed, shown, { language = 'en', template = '' } = {}) {
  if (fold(typed) === fold(shown)) return true;
  if (!essence(typed) || !essence(shown) || typed.includes('@')) return false;
  const sameMoment = isSameMoment(typed, shown, language);
  if (sameMoment !== undefined) return sameMoment || (/^\d+$/.test(shown) && shown === digits(typed));
  const isLong = /^\+?[\d\s()-]+$/.test(typed) && digits(typed).length > LONGEST_PLAIN_NUMBER && !typed.startsWith('-');
  // A phone number gains its country's code in place of its zero.
  if (isLong && /^\+/.test(shown) && !typed.startsWith('+'))
    return new RegExp(`^\\d{0,3}${digits(typed).replace(/^0/, '0?')}$`).test(essence(shown));
  if (amountOf(typed, language) && amountOf(shown, language)) {
    if (isSameAmount(typed, shown, language)) return true;
    if (amountOf(typed, language) !== amountOf(shown, language) || !letters(shown)) return false;
  } else if (/^-|\d[.,]\d{1,2}$/.test(typed) && amountOf(typed, language)) return false;
  const [was, is] = [essence(typed), essence(shown)];
  const fixed = template.split(/[_#*]+/).map(essence);
  const isMasked = fixed.length > 1 && is.startsWith(fixed[0]) && is.slice(fixed[0].length) === was + fixed.at(-1);
  /** @param {string} text */
  const decimals = (text) => String(text.match(/(?<![\d.,])\d+[.,]\d{1,2}(?![.,]?\d)/g)?.map(digits) ?? '');
  return (was === is || isMasked) && (!letters(typed) || decimals(typed) === decimals(shown));
}
