import assert from 'node:assert/strict';
import { test } from 'node:test';
import { spanOf } from './spans.js';

test('a phrase names one place in a text', () => {
  for (const [text, phrase, want] of [
    ['Pay $5 (net)', '$5 (net)', { start: 4, end: 12 }],
    ['a\u00a0b', 'a b', { start: 0, end: 3 }],
    ['It\u2019s  here', "It's here", { start: 0, end: 10 }],
    ['a b, a  b', 'a b', { start: 0, end: 3 }],
    ['aaa', 'aa', { problem: 'twin-phrases' }],
    ['Total', 'total', { problem: 'no-phrase' }],
  ])
    assert.deepEqual(spanOf(text, phrase), want, phrase);
});
