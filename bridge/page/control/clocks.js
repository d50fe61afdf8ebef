// What changes by itself in a text: ages and running clocks. The time of an appointment is neither.

import { tidy } from '../dom/words.js';

const AGES =
  /just now|(less than |about )?(\d+|an?|a few) ?\p{L}+( \d+ ?\p{L}+)? ago|(vor|il y a|hace|h\u00e1) \d+ (?!uhr\b)\p{L}+|\d+ ?(\u79d2|\u5206\u949f?|\u6642\u9593|\u5c0f\u65f6)\u524d/giu;
const SPAN = String.raw`(?:\d+(?::\d\d){1,2}|\d+ ?(?:m|mins?|minutes?) \d+ ?(?:s|secs?|seconds?)\b|\d+ ?(?:s|secs?|seconds?)\b)`;
const LONG_SPAN = String.raw`(?:${SPAN}|\d+ ?(?:mins?|minutes?)\b)`;
/** A span of time is running only where its words say so. */
const COUNTDOWNS = new RegExp(
  String.raw`(?<=\b(?:(?<!(?:check|clock|sign|log|punch)(?:ed)?[ -])in|within|dans|en|noch) )${SPAN}|(?<=\b(?:(?:expires|closes|ends) in|(?:time left|remaining|elapsed|timer|countdown):?) )${LONG_SPAN}|${LONG_SPAN}(?= (?:left|remaining|elapsed|to go)\b)`,
  'giu',
);
/** With seconds it is a clock or a stopwatch, unless a date or "at" makes it a moment. */
const STOPWATCHES = /(?<!(?:\d{4}|\d[-/.]\d\d?|\bat|\bum|\bon),?[ T]|\d)\d+:\d\d:\d\d/giu;

/** @param {string} text */
export const timeless = (text) => tidy(text.replace(AGES, ' ').replace(COUNTDOWNS, ' ').replace(STOPWATCHES, ' '));

/** A clock that is drawn once a minute jumps by this many seconds. */
const LONGEST_TICK = 60;
const DAY = 86_400;

/** @param {string[]} texts */
const secondsIn = (texts) =>
  (texts.join('\n').match(/\d+(?::\d\d){1,2}/g) ?? []).map((time) =>
    time.split(':').reduce((sum, part) => sum * 60 + +part, 0),
  );

/** Whether a time has moved further than a clock could have run. @param {string[]} said @param {string[]} now @param {number} elapsed in seconds */
export function hasJumped(said, now, elapsed) {
  const times = secondsIn(now);
  /** @param {number} a @param {number} b */
  const distance = (a, b) => Math.min(Math.abs(a - b), Math.abs(DAY - Math.abs(a - b)));
  return secondsIn(said).some((was) => times.every((time) => distance(was, time) > elapsed + LONGEST_TICK));
}
