// What was agreed for a table holds: its sides, undo, rating, and who may sit there.
import assert from 'node:assert/strict';
import { playBot, QUICK_COMPUTER } from './support/bots.js';
import { assertHas } from './support/expect.js';
import { members, newAdmin, who } from './support/people.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { createRoom, guests, seatTwo, startBattle } from './support/table.js';

const HORSE_GIVEN = 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w - - 0 1';
const seatedIn = (room) => room.seats.map((seat) => seat?.user.id);

async function assertForbidden(client, type, fields, detail) {
  assertHas(await client.request(type, fields), { ok: false, error: { code: 'forbidden', detail } });
}

/** Neither can kick the other, and whoever is left can't add a bot. */
async function assertOpponentIsFixed(room, players) {
  const at = { room_id: room.id };
  const host = players.find(({ user }) => user.id === room.host_id);
  const other = players.find((player) => player !== host);
  await assertForbidden(host, 'room.kick', { ...at, ...who(other) }, 'arranged');
  await other.call('room.leave', at);
  await assertForbidden(host, 'bot.add', { ...at, level: 1 }, 'arranged');
}

onBothStores(
  'the terms of a table',
  ({ shared, alone }) => {
    alone('keep_sides and undo hold in a rematch, and over a restart', {}, async (server) => {
      const table = await startBattle(server, { keep_sides: true, undo: false });
      const sides = seatedIn(await table.get());
      await table.resign(table.black);
      await server.restart();
      await table.resumeBoth();
      const room = await table.start();
      assertHas(room, { keep_sides: true, undo: false, origin: 'casual', battle: { undos_left: [0, 0] } });
      assert.deepEqual(seatedIn(room), sides);
      await table.play('h2e2');
      await assertForbidden(table.red, 'battle.offer', { ...table.at, kind: 'undo' }, 'no_undo');
      await table.offer(table.red, 'draw');
    });

    shared('they hold against the computer too', async (server) => {
      const person = await server.guest();
      const table = await playBot(person, { keep_sides: true, undo: false });
      await table.exchange();
      await assertForbidden(person, 'battle.offer', { ...table.at, kind: 'undo' }, 'no_undo');
      await person.call('battle.resign', table.at);
      await person.call('room.ready', { ...table.at, ready: true });
      const again = await person.room({ status: 'BATTLE', battle: { id: (id) => id !== table.battleId } });
      assert.equal(again.battle.players[0].id, person.user.id);
    });

    shared('a handicap is not rated, in the room, the replay or the export', async (server) => {
      const table = await startBattle(server, { fen: HORSE_GIVEN, rated: true }, await members(server, 2));
      assertHas(await table.get(), { rated: false });
      await table.play('h2e2', 'h7e7');
      await table.resign(table.red);
      assertHas(await table.replay(), { rated: false, ratings: null });
      await table.red.call('replay.list');
      const admin = await newAdmin(server);
      const { text } = await admin.call('admin.export', { game: 'xiangqi', from: 0, to: 2 ** 50, format: 'csv' });
      assert.match(text, new RegExp(`${table.battleId},xiangqi,wxf-refuse,false,`));
    });

    alone('the host of an arranged table keeps the opponent', { 'rooms.countdown_ms': 60_000 }, async (server) => {
      const [admin, players, seekers] = await Promise.all([newAdmin(server), members(server, 2), guests(server, 2)]);
      const accounts = players.map(({ account }) => account);
      const { room } = await admin.call('admin.open_table', { game: 'xiangqi', accounts });
      assertHas(room, { origin: 'arranged' });
      await assertOpponentIsFixed(room, players);

      for (const seeker of seekers) await seeker.call('match.join', { game: 'xiangqi' });
      const found = await seekers[0].event('match.found');
      assertHas(found.room, { origin: 'match' });
      await assertOpponentIsFixed(found.room, seekers);
    });

    shared("a blocked user gets no seat at the blocker's table, but may watch", async (server) => {
      const [blocker, blocked] = await guests(server, 2);
      const at = { room_id: (await createRoom(blocker, { private: true })).id };
      const { invite_id } = await blocker.call('invite.send', { ...at, ...who(blocked) });
      await blocker.call('user.block', { ...who(blocked), blocked: true });
      await assertForbidden(blocked, 'room.join', at, 'blocked');
      await assertForbidden(blocked, 'invite.answer', { invite_id, accept: true }, 'blocked');
      blocker.drop();
      await until('the host to be gone', async () => !(await blocked.call('user.get', who(blocker))).online);
      await assertForbidden(blocked, 'room.join', at, 'blocked');
      await blocked.call('watch.join', at);
      await (await server.guest()).call('room.join', at);
    });

    shared('inviting someone who was kicked says who was', async (server) => {
      const { red, black, at } = await seatTwo(server, { private: true });
      await red.call('room.kick', { ...at, ...who(black) });
      await assertForbidden(red, 'invite.send', { ...at, ...who(black) }, 'invitee_kicked');
    });

    alone('a user asks for 30 tables a minute at most, by any request', { 'limits.enabled': true }, async (server) => {
      const [greedy, other] = await guests(server, 2);
      const game = { game: 'gomoku' };
      for (let count = 1; count < 30; count++) {
        await greedy.call('room.leave', { room_id: (await createRoom(greedy)).id });
      }
      const at = { room_id: (await createRoom(greedy)).id };
      const tab = await server.resume(greedy);
      await tab.refused('rate_limited', 'room.switch', at);
      await tab.call('room.leave', at);
      for (const type of ['room.create', 'room.quick', 'match.join']) await tab.refused('rate_limited', type, game);
      await tab.refused('rate_limited', 'bot.play', { ...game, level: 1 });
      await tab.call('room.join', { room_id: (await createRoom(other)).id });
    });
  },
  QUICK_COMPUTER,
);
