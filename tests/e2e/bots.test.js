import assert from 'node:assert/strict';
import { it } from 'node:test';
import { awaitBotBattle, playBot, QUICK_COMPUTER, WIN_IN_ONE } from './support/bots.js';
import { assertHas } from './support/expect.js';
import { member, statsOf } from './support/people.js';
import { until } from './support/processes.js';
import { REDIS_MYSQL } from './support/server.js';
import { sql } from './support/stores.js';
import { onBothStores, withServer } from './support/suite.js';
import { createRoom, guests, seatTwo } from './support/table.js';

/** A bot waits a third of this before it moves, which is longer than any test. */
const SLOW = { 'computer.pace_ms': 60_000 };
const LONG_CLOCK = { total_ms: 3_600_000 };

onBothStores(
  'bots',
  ({ shared, alone }) => {
    shared('the host adds one, which is ready, marked, and plays', async (server) => {
      const host = await server.guest();
      const at = { room_id: (await createRoom(host)).id };
      for (const level of [0, 9, '3', undefined]) await host.refused('bad_request', 'bot.add', { ...at, level });
      await host.refused('not_found', 'bot.add', { room_id: 'none', level: 3 });

      const { room } = await host.call('bot.add', { ...at, level: 3 });
      assertHas(room, { status: 'MULTIPLE_WAIT', host_id: host.user.id });
      assertHas(room.seats[1], { user: { bot: true, level: 3 }, ready: true, online: true });
      assert.ok(!('bot' in room.seats[0].user));
      await host.refused('room_full', 'bot.add', { ...at, level: 3 });

      await host.call('room.ready', { ...at, ready: true });
      const table = await awaitBotBattle(host, room.id);
      assertHas(await table.exchange('h2e2'), { turn: 0, undos_left: [null, null] });
    });

    shared('one who is not the host may not add one', async (server) => {
      const { black, at } = await seatTwo(server);
      assertHas(await black.refused('forbidden', 'bot.add', { ...at, level: 1 }), { detail: 'not_host' });
    });

    shared('every level plays either game, in many rooms at once', async (server) => {
      const play = async (game, level) => {
        const table = await playBot(await server.guest(), { game, level, seat: 1 });
        await table.atPly(1);
        assertHas(await table.exchange(), { turn: 1, players: [{ level }, { guest: true }] });
      };
      await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].flatMap((level) => [play('xiangqi', level), play('gomoku', level)]));
    });

    shared('openings vary', async (server) => {
      const open = async (person) => (await (await playBot(person, { level: 4, seat: 1 })).atPly(1)).moves[0];
      assert.ok(new Set(await Promise.all((await guests(server, 16)).map(open))).size > 1);
    });

    shared('an undo on one’s own turn takes back two plies, any number of times', async (server) => {
      const table = await playBot(await server.guest());
      const { person, at } = table;
      await person.refused('wrong_state', 'battle.offer', { ...at, kind: 'undo' });
      const { moves, fen } = await table.exchange('h2e2');
      for (let count = 0; count < 5; count++) {
        await table.exchange();
        const { offer_id } = await table.offer('undo');
        await person.event('battle.offer_closed', { offer_id, outcome: 'accepted' });
        assertHas(await person.event('battle.undone'), { ply: 2, fen });
      }
      await person.call('battle.resign', at);
      await person.call('replay.list'); // brings the database up to date
      const { replay } = await person.call('replay.get', { battle_id: table.battleId });
      assertHas(replay, { plies: 2, snapshots: moves.map((move) => ({ move })) });
    });

    alone('an undo while it thinks takes back one ply', SLOW, async (server) => {
      const table = await playBot(await server.guest(), { clock: LONG_CLOCK });
      await table.move('h2e2');
      await table.offer('undo');
      assertHas((await table.get()).battle, { moves: [], turn: 0 });
    });

    shared('it declines a draw at the start, and takes one when it is lost', async (server) => {
      const answerIn = async (fields) => {
        const table = await playBot(await server.guest(), fields);
        const { offer_id } = await table.offer('draw');
        return (await table.person.event('battle.offer_closed', { offer_id })).outcome;
      };
      assert.equal(await answerIn({}), 'declined');
      assert.equal(await answerIn({ fen: WIN_IN_ONE }), 'accepted');
      assert.equal(await answerIn({ fen: '3k5/9/9/rr7/9/9/9/9/9/4K4 w - - 0 1' }), 'declined');
    });

    shared('it takes a rematch at once, can be exchanged, and leaves with the host', async (server) => {
      const { person, at, id } = await playBot(await server.guest());
      await person.call('battle.resign', at);
      assertHas(await person.room({ status: 'BATTLE_OVER' }), { seats: [{ ready: false }, { ready: false }] });
      await person.call('room.ready', { ...at, ready: true });
      const { players } = await (await awaitBotBattle(person, id)).atPly(1);
      assertHas(players, [{ bot: true }, { id: person.user.id }]);

      await person.call('battle.resign', at);
      await person.call('room.kick', { ...at, user_id: players[0].id });
      assertHas((await person.call('bot.add', { ...at, level: 2 })).room.seats[0].user, { level: 2 });
      await person.call('room.leave', at);
      assertHas((await person.call('room.get', at)).room, { status: 'EMPTY', seats: [null, null] });
    });

    shared('it makes a rated room unrated, and its battles are in the history but count for nothing', async (server) => {
      const person = await member(server);
      const before = await statsOf(person);
      const at = { room_id: (await createRoom(person, { rated: true })).id };
      const { room } = await person.call('bot.add', { ...at, level: 2 });
      const bot = room.seats[1].user;
      assert.equal(room.rated, false);
      await person.call('room.ready', { ...at, ready: true });
      await (await awaitBotBattle(person, at.room_id)).exchange();
      await person.call('battle.resign', at);

      const { battles } = await person.call('replay.list');
      assertHas(battles, [{ result: '0-1', rated: false, ratings: null, players: [person.user, bot] }]);
      assert.deepEqual(await statsOf(person), before);
    });

    alone('it goes on after a crash in the middle of its turn', SLOW, async (server) => {
      const table = await playBot(await server.guest(), { clock: LONG_CLOCK, level: 2 });
      await table.move('h2e2');
      Object.assign(server.settings, QUICK_COMPUTER);
      await server.restart();
      table.person = await server.resume(table.person);
      assertHas(await table.atPly(2), { turn: 0, players: [{}, { level: 2 }] });
      assertHas((await table.get()).seats, [{ online: true }, { online: true }]);
    });

    shared('a hint is for the player in turn', async (server) => {
      const table = await playBot(await server.guest(), { fen: WIN_IN_ONE });
      const { person, at } = table;
      const hint = await person.call('bot.hint', at);
      assertHas(hint, { ply: 0, analysis: { ends_in: 1, chance: 100 } });
      assertHas(await table.exchange(hint.analysis.line[0]), { result: '1-0' });
      await person.refused('wrong_state', 'bot.hint', at);
    });

    const briefRooms = { 'rooms.empty_ms': 0, 'rooms.countdown_ms': 4000 };
    alone('it plays itself to the end, and the room then closes', briefRooms, async (server) => {
      const watcher = await server.guest();
      const { room } = await watcher.call('bot.duel', { game: 'gomoku', level: 5, opponent_level: 1 });
      assertHas(room, { host_id: null, seats: [{ user: { level: 5 } }, { user: { level: 1 } }] });
      await watcher.call('watch.join', { room_id: room.id });
      const { battle_id, reason } = await watcher.event('battle.ended');
      assert.ok(['five_in_a_row', 'board_full'].includes(reason), reason);
      await watcher.event('room.removed', { reason: 'empty' });
      assertHas((await watcher.call('replay.get', { battle_id })).replay.players, [{ bot: true }, { bot: true }]);
    });

    alone('duels are few, shared, listed, and paced', { ...SLOW, 'computer.duels': 2 }, async (server) => {
      const watcher = await server.guest();
      const duel = async (level) => (await watcher.call('bot.duel', { game: 'xiangqi', level })).room.id;
      const ids = [await duel(1), await duel(2)];
      const refusal = await watcher.refused('unavailable', 'bot.duel', { game: 'xiangqi', level: 3 });
      assert.equal(refusal.detail, 'too_many_duels');
      assert.equal(await duel(1), ids[0]);
      const listed = async () => (await watcher.call('watch.list')).rooms;
      await until('both to be listed', async () => (await listed()).length === 2);
      assertHas(await listed(), [{ battle: { ply: 0 } }, { battle: { ply: 0 } }]);
    });

    alone('a full pool refuses analysis, and bots still move', { 'computer.threads': 1 }, async (server) => {
      const [node] = server.nodes;
      const table = await playBot(await node.guest(), { level: 8 });
      const analyse = (asker) => asker.request('position.analyse', { game: 'xiangqi', effort: 3 });
      const replies = (await guests(node, 16)).map(analyse);
      const refusal = await Promise.any(replies.map(async (reply) => (await reply).error ?? Promise.reject()));
      assertHas(refusal, { code: 'unavailable', detail: 'computer_busy' });
      assertHas(await table.exchange(), { turn: 0, reason: 'none' });
    });
  },
  QUICK_COMPUTER,
);

it('a bot’s battle comes back from MySQL after Redis lost it', () =>
  withServer({ store: REDIS_MYSQL, settings: SLOW }, async (server) => {
    const table = await playBot(await server.guest(), { clock: LONG_CLOCK, level: 3 });
    await table.move('h2e2');
    await until('the archive', async () => (await sql(server.mysqlUrl, 'SELECT move FROM snapshots')).includes('h2e2'));
    await server.kill();
    await server.redis.wipe();
    Object.assign(server.settings, QUICK_COMPUTER);
    await server.start();
    table.person = await server.resume(table.person);
    assertHas(await table.atPly(2), { turn: 0, players: [{}, { level: 3 }] });
    assertHas((await table.get()).seats, [{ online: true }, { online: true }]);
  }));
