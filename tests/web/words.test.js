import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from './load.js';

const { errorText, pathOfInvitation, preferredLanguage, Refusal, timeText } = await load(
  'services/routes',
  'protocol/refusal',
  'texts/phrases',
  'texts/texts',
);

test('an invitation is understood as people type or paste it', () => {
  for (const [typed, path] of [
    [' 482 913 ', '/room/482913'],
    ['４８２９１３', '/room/482913'],
    ['Ab12cd34ef56gh78', '/room/ab12cd34ef56gh78'],
    ['来下棋http://192.168.1.5:8080/room/482913，等你', '/room/482913'],
    ['https://example.org/watch/482913?from=chat', '/watch/482913'],
    ['', null],
    ['https://example.org/', null],
  ]) {
    assert.equal(pathOfInvitation(typed), path, typed);
  }
});

test("the language is the first of the browser's that there is a table for", () => {
  assert.equal(preferredLanguage(['fr', 'zh-TW', 'en']), 'zh');
  assert.equal(preferredLanguage(['en-US', 'zh-CN']), 'en');
  assert.equal(preferredLanguage(['vi']), 'en');
});

test('an error is told by its detail, else by its code, else in general', () => {
  assert.match(errorText(new Refusal({ code: 'illegal_move', detail: 'river' })), /cannot cross the river/);
  assert.match(errorText(new Refusal({ code: 'illegal_move', detail: 'novelty' })), /move is not allowed/);
  assert.match(errorText(new Refusal({ code: 'novelty' })), /Something went wrong/);
});

test('times round up', () => {
  const times = [0, 1, 59_001, 900_000, 3_600_000, 3_659_000, 7_325_000];
  assert.deepEqual(times.map(timeText), ['0:00', '0:01', '1:00', '15:00', '1:00:00', '1:00:59', '2:02:05']);
});
