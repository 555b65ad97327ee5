// Ratings with the limits on, as a real site has them. Everyone here is at one address.
import assert from 'node:assert/strict';
import { queryDatabase } from './support/contents.js';
import { assertBetween, assertHas } from './support/expect.js';
import { FIVE, FULL_BATTLE, MATE, OPENING } from './support/games.js';
import { HOUR_MS, member, members, newAdmin, statsOf, who } from './support/people.js';
import { until } from './support/processes.js';
import { establish, ratedWin } from './support/ratings.js';
import { onBothStores } from './support/suite.js';
import { createRoom, pages } from './support/table.js';

const changesOf = (ratings) => ratings.map(({ change }) => change);

async function board(client) {
  return (await pages(client, 'leaderboard.get', { game: 'xiangqi', limit: 2 })).flatMap((page) => page.entries);
}

onBothStores(
  'the guards of ratings',
  ({ shared, alone }) => {
    shared('a battle given up before ply 10 earns its winner nothing, and a quick mate little', async (server) => {
      const [farmer, first, second] = await members(server, 3);
      assert.deepEqual(changesOf(await ratedWin(server, farmer, first, FULL_BATTLE.slice(0, 9))), [0, -162]);
      assertHas(await statsOf(farmer), { rating: 1500, wins: 1, rank: null, provisional: true });
      assert.deepEqual(changesOf(await ratedWin(server, farmer, second, MATE)), [40, -162]);
    });

    shared('wins over new accounts and over the same one count less and less, and give no title', async (server) => {
      const [farmer, ...throwaways] = await members(server, 8);
      const gains = [];
      for (const throwaway of throwaways) gains.push((await ratedWin(server, farmer, throwaway))[0].change);
      assert.deepEqual(gains.slice(0, 2), [162, 71]);
      const stats = await statsOf(farmer);
      assertHas(stats, { provisional: true, title: 'unranked', ladder: null });
      assertBetween(stats.rating, 1800, 1849);

      // Two pairs alike, of which one has met today.
      const [again, rival, fresh, other, ...extras] = await members(server, 6);
      await ratedWin(server, again, rival, FIVE, { game: 'gomoku' });
      await ratedWin(server, fresh, extras[0], FIVE, { game: 'gomoku' });
      assert.deepEqual(changesOf(await ratedWin(server, again, rival)), [108, -108]);
      assert.deepEqual(changesOf(await ratedWin(server, fresh, other)), [162, -162]);
    });

    shared('a clock under a minute is not rated, however the players meet', async (server) => {
      const [host, first, second, seeker] = await members(server, 4);
      const fast = { game: 'xiangqi', rated: true, clock: { total_ms: 59_000 } };
      assertHas(await createRoom(host, { ...fast, private: true }), { rated: false });
      const { room } = await first.call('room.quick', fast);
      assertHas((await second.call('room.quick', fast)).room, { id: room.id, rated: false });
      assertHas(await createRoom(seeker, { ...fast, clock: { total_ms: 60_000 } }), { rated: true });
    });

    alone('the established rank first; a ban takes one off, and the victims are refunded once', {}, async (server) => {
      const [cheat, veteran, newcomer, victim] = await members(server, 4);
      const admin = await newAdmin(server);
      await establish(server, { 2000: cheat, 1210: veteran });
      await ratedWin(server, newcomer, victim);
      const [, loss] = await ratedWin(server, cheat, victim);
      const [, veteransLoss] = await ratedWin(server, cheat, veteran, OPENING);
      const before = await board(admin);
      assertHas(before, [
        { user: cheat.user, rank: 1, rating: 2000, provisional: false, title: 'master', ladder: '业7-3' },
        { user: veteran.user, rank: 2, provisional: false, title: 'learner', ladder: '业2-2' },
        { user: newcomer.user, rank: 3, rating: 1662, provisional: true, title: 'unranked' },
        { user: victim.user, rank: 4 },
      ]);

      await admin.call('admin.ban', { ...who(cheat), duration_ms: HOUR_MS });
      assertHas(await board(admin), before.slice(1).map((entry) => ({ ...entry, rank: entry.rank - 1 })));
      assertHas((await admin.call('user.get', who(cheat))).stats.xiangqi, { rank: null, title: 'unranked' });
      assertHas(await statsOf(newcomer), { rank: 2 });

      assert.ok(loss.change < 0);
      assertHas(await admin.call('admin.refund', { ...who(cheat), since: Date.now() + HOUR_MS }), { points: 0 });
      assertHas(await admin.call('admin.refund', who(cheat)), { points: -loss.change - veteransLoss.change });
      assertHas(await victim.event('rating.refunded'), { game: 'xiangqi', points: -loss.change });
      assertHas(await admin.call('admin.refund', who(cheat)), { users: 0, battles: 0, points: 0 });
      assertHas(await board(admin), [{ rating: 1210 }, { rating: 1662 }, { rating: 1338 }]);
      assertHas((await admin.call('admin.audit')).entries[0], { action: 'admin.refund', target: cheat.user.id });
      await admin.refused('not_found', 'admin.refund', { user_id: 'nobody' });

      await admin.call('admin.ban', { ...who(cheat), duration_ms: 0 });
      assertHas((await board(admin))[0], { user: cheat.user, rank: 1 });
      await admin.call('admin.ban', { ...who(cheat), duration_ms: 1 });
      await until('the ban to run out', async () => (await board(admin)).length === 4, { everyMs: 200 });
    });

    shared('what a node of 0.1.0 has rated is ranked by the rebuild that follows an upgrade', async (server) => {
      const veteran = await member(server);
      await establish(server, { 2400: veteran });
      await queryDatabase(server, "INSERT INTO ranking_rebuild (id, after_id) VALUES (1, '');");
      const leader = async () => (await veteran.call('leaderboard.get', { game: 'xiangqi' })).entries[0];
      await until('the rebuild', async () => (await leader())?.user.id === veteran.user.id, { everyMs: 200 });
      assertHas(await leader(), { rating: 2400, rank: 1, ladder: '神1-2' });
    });

    shared('a profile has the graph, results by colour and opening, and the score against you', async (server) => {
      const [lan, bo] = await members(server, 2);
      const [won] = await ratedWin(server, lan, bo);
      const [, lost] = await ratedWin(server, bo, lan, ['g3g4', 'c6c5'], { private: true });
      await ratedWin(server, lan, await member(server), ['h8', 'g7', 'g9', 'a1'], { game: 'gomoku' });
      const [win, loss, none] = [{ wins: 1, losses: 0 }, { wins: 0, losses: 1 }, { wins: 0, losses: 0, draws: 0 }];
      const results = (viewer, game = 'xiangqi') => viewer.call('user.results', { ...who(lan), game });
      assertHas(await results(bo), {
        graph: [{ rating: 1500 }, { rating: won.rating }, { rating: lost.rating }],
        sides: [win, loss],
        openings: [{ opening: 'central_cannon', side: 0, ...win }],
        against_you: { wins: 1, losses: 1, draws: 0 },
      });
      assertHas((await results(lan)).openings[1], { opening: 'pawn', side: 1, ...loss });
      assertHas(await results(bo, 'gomoku'), { openings: [{ opening: 'indirect_7' }], against_you: none });
      await bo.refused('not_found', 'user.results', { user_id: 'nobody', game: 'xiangqi' });
    });
  },
  { 'limits.enabled': true },
);
