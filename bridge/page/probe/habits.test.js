import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isHabit } from './habits.js';

const lasting = (ms, ...starts) => starts.map((startTime) => ({ startTime, responseEnd: startTime + ms }));

test('a habit is steady, and has not stopped', () => {
  assert.equal(isHabit(lasting(20, 1000, 2000, 3010), 3500), true);
  assert.equal(isHabit(lasting(20, 1000, 2000, 3010), 60_000), false);
  assert.equal(isHabit(lasting(20, 1000), 1100), false);
  assert.equal(isHabit(lasting(20, 100, 105, 110), 200), false, "a page's first queries");
  assert.equal(isHabit(lasting(20, 100, 400, 5000), 5100), false, "a person's clicks");
});

test('so is a long poll, whenever it was answered', () =>
  assert.equal(isHabit([...lasting(900, 0), ...lasting(25_000, 910), ...lasting(3000, 25_920)], 50_000), true));
