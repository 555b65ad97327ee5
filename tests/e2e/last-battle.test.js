// A player who was away learns how their battle ended.
import assert from 'node:assert/strict';
import { playBot, QUICK_COMPUTER } from './support/bots.js';
import { assertHas } from './support/expect.js';
import { members } from './support/people.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { createRoom, startBattle } from './support/table.js';

const SHORT_GRACE = { 'rooms.grace_ms': 1000 };

/** Resolves to a new connection of that user, and what it was told of their last battle. */
async function comeBack(server, { token }) {
  const client = await server.connect();
  return [client, (await client.call('auth.resume', { token })).last_battle];
}

/** Red resigns while Black has no connection. */
async function endWithoutBlack(table) {
  await table.play('h2e2', 'h7e7');
  table.black.drop();
  await table.red.room({ status: 'BATTLE', seats: [{}, { online: false }] });
  await table.resign(table.red);
}

onBothStores(
  'the last battle',
  ({ shared, alone }) => {
    shared('is told at once with its ratings, only to who was away, and until a rematch', async (server) => {
      const table = await startBattle(server, { rated: true, private: true }, await members(server, 2));
      await endWithoutBlack(table);
      const [black, last] = await comeBack(server, table.black);
      assertHas(last, { battle_id: table.battleId, result: '0-1', ratings: [{}, {}] });
      assert.deepEqual(last, (await black.call('replay.list')).battles[0]);
      assert.equal((await comeBack(server, table.red))[1], null);

      await table.resume(1);
      await table.start();
      assert.equal((await comeBack(server, table.red))[1], null);
      assert.equal((await comeBack(server, table.black))[1], null);
    });

    alone('outlasts the seat and a restart, until the user sits again', SHORT_GRACE, async (server) => {
      const table = await startBattle(server);
      await endWithoutBlack(table);
      await table.red.room({ status: 'WAIT', seats: [{}, null], seq: (seq) => seq > table.startSeq });
      await server.restart();
      assertHas((await comeBack(server, table.black))[1], { battle_id: table.battleId, plies: 2 });
      const [black, last] = await comeBack(server, table.black);
      assertHas(last, { battle_id: table.battleId });
      await black.call('room.leave', { room_id: (await createRoom(black)).id });
      assert.equal((await comeBack(server, table.black))[1], null);
    });

    alone('against the computer ends by the clock alone, and then the room empties', SHORT_GRACE, async (server) => {
      const [person, onlooker] = [await server.guest(), await server.guest()];
      const table = await playBot(person, { clock: { total_ms: 4000 } });
      await table.exchange();
      person.drop();
      await until('an empty room', async () => (await onlooker.call('room.get', table.at)).room.status === 'EMPTY');
      assertHas((await comeBack(server, person))[1], { battle_id: table.battleId, reason: 'timeout' });
    });
  },
  QUICK_COMPUTER,
);
