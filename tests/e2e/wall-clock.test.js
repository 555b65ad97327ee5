import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertBetween } from './support/expect.js';
import { HOUR_MS } from './support/people.js';
import { withServer } from './support/suite.js';
import { startBattle } from './support/table.js';
import { settableClock } from './support/wall-clock.js';

const assertIsNow = (date) => assertBetween(date, Date.now() - HOUR_MS, Date.now() + HOUR_MS);

for (const wrongBy of ['-800d', '+800d']) {
  it(`a date that was ${wrongBy} off and is corrected gives right stamps and live tokens, and moves no clock`, () => {
    const clock = settableClock(wrongBy);
    return withServer({ env: clock.env }, async (server) => {
      const table = await startBattle(server);
      await table.play('h2e2');
      clock.set('+0');
      const { clocks_ms: clocks } = await table.play('h9g7');
      for (const left of clocks) assertBetween(left, 800_000, 900_000);
      await table.red.call('chat.send', { ...table.at, text: 'What day is it?' });
      assertIsNow((await table.black.event('chat.message')).at);
      await table.resign(table.black);
      assertIsNow((await table.replay()).ended_at);

      const guest = await server.guest();
      await server.restart();
      assert.deepEqual((await server.resume(guest)).user, guest.user);
    });
  });
}
