import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { clip, nameKey, Phrase, wordsOf } from './words.js';

test('a phrase is found where the judge finds it', () => {
  const cases = JSON.parse(readFileSync(new URL('../../internal/proof/testdata/phrases.json', import.meta.url)));
  assert.ok(cases.length);
  const wrong = cases.filter(({ phrase, line, found }) => new Phrase(phrase, 'proof').isIn(line) !== found);
  assert.deepEqual(wrong, []);
  // The cheap tests may rule out only what is not there.
  const missed = cases.filter(({ phrase, line, found }) => found && !new Phrase(phrase).mayBeIn(line));
  assert.deepEqual(missed, []);
});

test("a row's name is not found inside a longer one", () => {
  for (const [name, longer] of [
    ['Lee', 'Lee-Smith'],
    ['Lee', "O'Lee"],
    ['ann.lee', 'mary.ann.lee'],
    ['Notepad', 'Notepad++'],
    ['src/app', 'src/app/old'],
    ['17', '17/2'],
    ['50', '-50'],
    ['田中', '田中山'],
  ]) {
    const phrase = new Phrase(name, 'row');
    assert.deepEqual([phrase.isIn(`Edit ${longer} now`), phrase.isIn(`Edit ${name} now`)], [false, true], name);
  }
});

test('a name is compared without its marks', () => {
  assert.deepEqual(['E-mail *:', ' Don\u2019t  save', '保 存', '*'].map(nameKey), [
    'e-mail',
    "don't save",
    '保存',
    '*',
  ]);
  assert.deepEqual(wordsOf('Order #17: 已付'), ['order', '17', '已', '付']);
});

test('a cut is marked, and splits no character', () => {
  assert.equal(clip('abc', 3), 'abc');
  assert.equal(clip('abcd', 3), 'ab\u2026\u2060');
  assert.doesNotMatch(clip('a\u{1f600}bc', 3), /\p{Surrogate}/u);
});
