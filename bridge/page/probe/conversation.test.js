import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Conversation } from './conversation.js';

/** Lines that begin with ">" are sent, and the others received. Gives the answer to the last that was sent. */
function answerAfter(...lines) {
  const conversation = new Conversation();
  let said;
  for (const line of lines) {
    if (line.startsWith('>')) said = conversation.say(line.slice(1)) ?? said;
    else conversation.hear(line);
  }
  return conversation.answerTo(said);
}

test('an answer is sure only if something ties it to its message', () => {
  assert.equal(answerAfter('>Ann'), '');
  assert.equal(answerAfter('>Ann', 'ok'), 'likely');
  assert.equal(answerAfter('>Ann', 'ok', '>Bo', 'ok'), 'sure');
  assert.equal(answerAfter('>Ann', 'ok', '>Bo', 'no'), 'likely');
  assert.equal(answerAfter('>{"id":7,"name":"Ann"}', '{"id":7,"ok":true}'), 'sure');
  assert.equal(answerAfter('>{"id":7,"name":"Ann"}', '{"online":7}'), 'likely');
});

test('heartbeats and tickers answer nothing', () => {
  assert.equal(answerAfter('>Ann', 'ping', '2', '{"type":"pong"}', '>pong'), '');
  assert.equal(answerAfter('>Ann', 'tick 1', 'tick 2', 'tick 3'), '');
  assert.equal(answerAfter('tick 1', 'tick 2', '>Ann', 'tick 3'), '');
});
