import assert from 'node:assert/strict';
import { assertHas, outcomes } from './support/expect.js';
import { FIVE, MATE, OPENING, STALEMATE } from './support/games.js';
import { member, members, statsOf, who } from './support/people.js';
import { onBothStores } from './support/suite.js';
import { createRoom, pages, startBattle } from './support/table.js';

const NEW = { rating: 1500, wins: 0, losses: 0, draws: 0, rank: null, title: 'unranked' };
// By Glicko-2, when two new players (1500, deviation 350) meet.
const [WINNER, LOSER] = [
  { rating: 1662, change: 162 },
  { rating: 1338, change: -162 },
];

async function ratedBattle(server, terms) {
  return startBattle(server, { rated: true, ...terms }, await members(server, 2));
}

async function assertStats(table, expected) {
  assertHas(await Promise.all(table.players.map((player) => statsOf(player))), expected);
}

onBothStores('ratings', ({ shared, alone }) => {
  shared('a new user has stats for every game', async (server) => {
    const [lan, guest] = [await member(server), await server.guest()];
    assertHas(await guest.call('user.get', who(lan)), { online: true, stats: { xiangqi: NEW, gomoku: NEW } });
    await guest.refused('not_found', 'user.get', { user_id: 'nobody' });
  });

  shared('a rated battle changes both ratings in its game, and tells the room', async (server) => {
    const table = await ratedBattle(server);
    const watcher = await table.watcher();
    await table.play(...MATE);
    const ratings = [WINNER, LOSER];
    for (const client of [...table.players, watcher]) {
      assertHas(await client.event('battle.rated'), {
        ...table.at,
        battle_id: table.battleId,
        seq: undefined,
        ratings,
      });
    }
    await assertStats(table, [
      { rating: WINNER.rating, wins: 1, losses: 0, title: 'adept' },
      { rating: LOSER.rating, wins: 0, losses: 1, title: 'learner' },
    ]);
    assertHas(await statsOf(table.red, 'gomoku'), NEW);
    assertHas(await table.replay(), { ratings });
  });

  shared('leaving a rated battle loses it, and the leaver hears of it', async (server) => {
    const table = await ratedBattle(server);
    await table.play('h2e2', 'h9g7');
    await table.red.call('room.leave', table.at);
    assertHas(await table.red.event('battle.rated'), { ratings: [LOSER, WINNER] });
  });

  shared('a draw between equals ranks both and moves neither', async (server) => {
    const table = await ratedBattle(server);
    await table.play('h2e2', 'h9g7');
    await table.black.call('battle.answer', { ...(await table.offer(table.red, 'draw')), accept: true });
    await assertStats(table, Array(2).fill({ rating: 1500, draws: 1, wins: 0, title: 'amateur' }));
  });

  shared(
    "guests' battles, unrated ones and those that end before both moved count but rate nothing",
    async (server) => {
      const early = await ratedBattle(server);
      await early.play('h2e2');
      await early.resign(early.black);
      const friendly = [await startBattle(server), await startBattle(server, {}, await members(server, 2))];
      for (const table of friendly) await table.play(...MATE);
      for (const table of [early, ...friendly]) {
        await assertStats(table, [
          { ...NEW, wins: 1 },
          { ...NEW, losses: 1 },
        ]);
        assertHas(await table.replay(), { ratings: null });
        assert.deepEqual(await table.red.settle('battle.rated'), []);
      }
    },
  );

  shared('a custom position rates nothing', async (server) => {
    const table = await ratedBattle(server, { fen: STALEMATE.fen });
    await table.play('a7a6', 'd9d8');
    await table.resign(table.black);
    await assertStats(table, [
      { ...NEW, wins: 1 },
      { ...NEW, losses: 1 },
    ]);
  });

  shared('rated play needs an account', async (server) => {
    const [room, guest] = [await createRoom(await member(server), { rated: true }), await server.guest()];
    await guest.refused('forbidden', 'room.join', { room_id: room.id });
    for (const type of ['room.create', 'room.quick', 'match.join']) {
      assert.equal((await guest.refused('forbidden', type, { game: 'xiangqi', rated: true })).detail, 'account_needed');
    }
  });

  shared('when a mate, a draw and two resignations race, the battle settles once', async (server) => {
    const table = await ratedBattle(server);
    const tab = await server.resume(table.red);
    await table.play(...MATE.slice(0, -1));
    const offer = await table.offer(table.red, 'draw');
    const replies = await Promise.all([
      table.black.request('battle.resign', table.at),
      tab.request('battle.resign', table.at),
      table.red.request('battle.move', table.next(MATE.at(-1))),
      table.black.request('battle.answer', { ...offer, accept: true }),
    ]);
    assert.equal(outcomes(replies).filter((outcome) => outcome === 'ok').length, 1);
    const [{ ratings }] = await Promise.all(table.players.map((player) => player.event('battle.rated')));
    for (const [seat, player] of table.players.entries()) {
      const { rating, wins, losses, draws } = await statsOf(player);
      assert.deepEqual([rating, wins + losses + draws], [ratings[seat].rating, 1]);
      assert.equal((await player.settle('battle.rated')).length, 1);
    }
  });

  alone('battles that end just before, or during, kill -9 settle exactly once', {}, async (server) => {
    const tables = await Promise.all(Array.from({ length: 6 }, () => ratedBattle(server)));
    await Promise.all(tables.map((table) => table.play(...MATE.slice(0, -1))));
    const mate = (table) => table.red.call('battle.move', table.next(MATE.at(-1)));
    await mate(tables[0]);
    await tables[0].red.event('battle.rated');
    await Promise.any(tables.slice(1).map(mate));

    const once = [
      { rating: WINNER.rating, wins: 1 },
      { rating: LOSER.rating, losses: 1 },
    ];
    await server.restart();
    for (const table of tables) {
      await table.resumeBoth();
      await mate(table);
      await assertStats(table, once);
    }

    await server.kill();
    await server.redis?.wipe();
    await server.start();
    for (const table of tables) {
      await table.resumeBoth();
      await assertStats(table, once);
    }
  });

  alone('the leaderboard pages through those who played rated, and equals share a rank', {}, async (server) => {
    const tables = [await ratedBattle(server), await ratedBattle(server), await startBattle(server)];
    for (const table of tables) {
      await table.play(...OPENING.slice(0, 2));
      await table.resign(table.black);
    }
    const gomoku = await ratedBattle(server, { game: 'gomoku' });
    await gomoku.play(...FIVE);
    for (const table of [tables[0], tables[1], gomoku]) await table.red.event('battle.rated');

    const guest = tables[2].red;
    const board = async (game) =>
      (await pages(guest, 'leaderboard.get', { game, limit: 1 })).flatMap((page) => page.entries);
    const [first, third] = [
      { rank: 1, rating: WINNER.rating, wins: 1 },
      { rank: 3, rating: LOSER.rating, losses: 1 },
    ];
    const entries = await board('xiangqi');
    assertHas(entries, [first, first, third, third]);
    assert.equal(new Set(entries.map((entry) => entry.user.id)).size, 4);
    assertHas(await statsOf(tables[0].black), third);
    assertHas(await board('gomoku'), [{ user: gomoku.red.user }, { user: gomoku.black.user }]);
  });
});
