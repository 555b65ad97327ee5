// Packing ended battles, and erasing old ones.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { playBot, QUICK_COMPUTER, reviewOf } from './support/bots.js';
import { linesOf, queryDatabase, QUICK_PACKING, untilPacked } from './support/contents.js';
import { assertGaveUp, assertHas } from './support/expect.js';
import { FULL_BATTLE, MATE, SWAPPED_FIVE } from './support/games.js';
import { HOUR_MS, members, newAdmin, statsOf, who } from './support/people.js';
import { until } from './support/processes.js';
import { ratedWin } from './support/ratings.js';
import { CLUSTER, EMBEDDED, qiguan, REDIS_MYSQL } from './support/server.js';
import { withServer } from './support/suite.js';
import { guests, startBattle } from './support/table.js';
import { createTournament } from './support/tournaments.js';
import { clockAheadBy } from './support/wall-clock.js';

async function played(server, players, moves, terms) {
  const table = await startBattle(server, terms, players);
  await table.play(...moves);
  if ((await table.get()).status === 'BATTLE') await table.resign(table.black);
  for (const player of players) await player.call('room.leave', table.at);
  return { battle_id: table.battleId };
}

const listed = async (server, query) => linesOf(await queryDatabase(server, query)).sort();
const untilEnded = (server, count) =>
  until('the archive', async () => (await listed(server, 'SELECT id FROM battles WHERE ended_at > 0')).length === count);

async function restartWith(server, settings) {
  await server.kill('SIGTERM');
  Object.assign(server.settings, settings);
  await server.start();
}

for (const store of [EMBEDDED, CLUSTER]) {
  it(`every reader says the same before, during and after packing (${store})`, () =>
    withServer({ store, settings: QUICK_COMPUTER }, async (server) => {
      const [players, admin] = [await members(server, 2), await newAdmin(server)];
      const [ann] = players;
      const battles = [
        await played(server, players, FULL_BATTLE, { rated: true }),
        await played(server, players, ['a3a4', 'h7h0', 'i0h0'], { game: 'jieqi' }),
        await played(server, players, SWAPPED_FIVE, { game: 'gomoku', opening: 'swap2' }),
      ];
      const swiss = await createTournament(server, 2, { rounds: 1 });
      await swiss.play((await swiss.start()).boards[0], MATE);
      await swiss.untilOver(1);
      await untilEnded(server, 4);
      await reviewOf(ann, battles[0]);
      const { code } = await ann.call('replay.share', battles[0]);
      const running = await startBattle(server, { clock: { total_ms: HOUR_MS } });
      await running.play(...MATE.slice(0, -1));

      const questions = [
        ...battles.flatMap((battle) => [['replay.get', battle], ['replay.export', battle]]),
        ...['xiangqi', 'jieqi', 'gomoku'].flatMap((game) => [
          ['user.results', { ...who(ann), game }],
          ['admin.export', { game, from: 0, to: Date.now(), format: game === 'gomoku' ? 'sgf' : 'pgn' }],
        ]),
        ['review.get', battles[0]],
        ['admin.fair_play', { ...who(ann), game: 'xiangqi' }],
      ];
      const answers = async () => {
        const [asker, said] = [await server.resume(admin), []];
        for (const [type, fields] of questions) {
          said.push(JSON.stringify({ ...(await asker.call(type, fields)), id: undefined }));
        }
        for (const path of [`shared/${code}`, `shared/${code}/download`, `tournaments/${swiss.id}/games`]) {
          const { status, body } = await server.get(`/api/${path}`);
          assert.equal(status, 200);
          said.push(body);
        }
        return said;
      };
      const before = await answers();
      await restartWith(server, QUICK_PACKING);
      assert.deepEqual(await answers(), before);
      await untilPacked(server);
      assert.equal((await listed(server, 'SELECT battle_id FROM packed_snapshots')).length, 4);
      assert.deepEqual(await answers(), before);
      await (await server.resume(ann)).call('library.save', battles[0]);

      await running.resumeBoth();
      await running.play(MATE.at(-1));
      const replay = await running.replay();
      await untilEnded(server, 5);
      await untilPacked(server);
      assert.deepEqual(await running.replay(), replay);
    }));
}

for (const store of [EMBEDDED, REDIS_MYSQL]) {
  it(`guests' and bots' battles are kept for as long as the operator says (${store})`, () =>
    withServer({ store, settings: { ...QUICK_COMPUTER, ...QUICK_PACKING } }, async (server) => {
      const [visitors, [ann, bo]] = [await guests(server, 2), await members(server, 2)];
      const [plain, shared, saved] = [
        await played(server, visitors, MATE),
        await played(server, visitors, MATE),
        await played(server, visitors, MATE),
      ];
      const { code } = await visitors[0].call('replay.share', shared);
      await visitors[0].call('library.save', saved);
      await played(server, [visitors[1], ann], MATE);
      const solo = await playBot(ann);
      await solo.exchange();
      await ann.call('battle.resign', solo.at);
      await ann.call('room.leave', solo.at);
      await ratedWin(server, ann, bo);
      await untilEnded(server, 6);
      let left = await listed(server, 'SELECT id FROM battles');

      const erasedAfterDays = async (days, battleId) => {
        server.env = clockAheadBy(days * 24 * HOUR_MS + HOUR_MS);
        await restartWith(server, { 'accounts.purge_every_ms': 100, 'archive.keep_guest_days': 2, 'archive.keep_bot_days': 5 });
        left = left.filter((id) => id !== battleId);
        await untilEnded(server, left.length);
        assert.deepEqual(await listed(server, 'SELECT id FROM battles'), left);
        assert.deepEqual(await listed(server, 'SELECT DISTINCT battle_id FROM history'), left);
        const withMoves = 'SELECT battle_id FROM snapshots UNION SELECT battle_id FROM packed_snapshots';
        assert.deepEqual(await listed(server, withMoves), left);
      };
      await erasedAfterDays(2, plain.battle_id);
      await erasedAfterDays(5, solo.battleId);

      const visitor = await server.resume(visitors[0]);
      await visitor.refused('not_found', 'replay.get', plain);
      assertHas(await visitor.call('replay.list'), { battles: [saved, shared] });
      assertHas(await statsOf(visitor), { wins: 3 });
      assert.equal((await server.get(`/api/shared/${code}`)).status, 200);
    }));
}

it('a time to keep battles must be whole days', async () => {
  assertGaveUp(await qiguan(['serve', '--set', 'archive.keep_guest_days=0.5']).ended(), /archive.keep_guest_days/);
});
