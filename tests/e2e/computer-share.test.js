// Nobody takes all of the computer's time or slots. The limits are on.
import assert from 'node:assert/strict';
import { awaitReview } from './support/bots.js';
import { assertHas } from './support/expect.js';
import { OPENING } from './support/games.js';
import { from } from './support/people.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { startBattle } from './support/table.js';

const SLOW_REVIEWS = { 'computer.review_ms': 3000 };

async function endedBattle(node) {
  const table = await startBattle(node);
  await table.play(...OPENING);
  await table.resign(table.red);
  return { battle_id: table.battleId };
}

const duel = (asker, level) => asker.request('bot.duel', { game: 'xiangqi', level });

onBothStores(
  'a fair share of the computer',
  ({ alone }) => {
    alone('one guest’s analyses don’t hold another’s review still', { 'computer.review_ms': 1 }, async (server) => {
      const [node] = server.nodes;
      const [subject, greedy, other] = [await endedBattle(node), await node.guest(), await node.guest()];
      let reviewed = false;
      const keepAsking = async () => {
        while (!reviewed) await greedy.call('position.analyse', { game: 'xiangqi', effort: 3 });
      };
      const asking = Promise.all([keepAsking(), keepAsking()]);
      await greedy.call('site.get');
      await other.call('review.start', subject);
      await awaitReview(other, subject).finally(() => (reviewed = true));
      await asking;
    });

    alone('one address leaves room for another’s analysis', {}, async (server) => {
      const [node] = server.nodes;
      const crowd = await Promise.all(Array.from({ length: 6 }, () => node.guest()));
      const other = await node.guest('Other', from(2));
      const analyse = (asker) => asker.request('position.analyse', { game: 'xiangqi', effort: 3 });
      const replies = [...crowd, ...crowd].map(analyse);
      const refusal = await Promise.any(replies.map(async (reply) => (await reply).error ?? Promise.reject()));
      assertHas(refusal, { detail: 'computer_busy' });
      await other.call('position.analyse', { game: 'xiangqi', effort: 1 });
      await Promise.all(replies);
    });

    alone('one address leaves room for another’s bot', { 'computer.think_ms': 60_000 }, async (server) => {
      const [node] = server.nodes;
      const crowd = await Promise.all(Array.from({ length: 60 }, () => node.guest()));
      const others = await Promise.all(Array.from({ length: 6 }, () => node.guest('Other', from(2))));
      const fen = 'r1bakabr1/9/1cn3nc1/p1p1p1p1p/9/9/P1P1P1P1P/1CN1C1N2/9/R1BAKABR1 w - - 0 1';
      const terms = { game: 'xiangqi', level: 8, seat: 1, fen };
      const replies = await Promise.all(crowd.map((guest) => guest.request('bot.play', terms)));
      assert.ok(replies.every(({ ok, error }) => ok || error.detail === 'computer_busy'));
      await Promise.all(others.map((other) => other.call('bot.play', terms)));
    });

    alone('one socket’s new guests hold no more review slots than one', SLOW_REVIEWS, async (server) => {
      const [node] = server.nodes;
      const subjects = await Promise.all(Array.from({ length: 10 }, () => endedBattle(node)));
      const greedy = await node.connect();
      while (subjects.length > 2) {
        await greedy.call('auth.guest');
        for (const subject of subjects.splice(0, 2)) await greedy.call('review.start', subject);
      }
      const other = await node.guest();
      for (const subject of subjects) await other.call('review.start', subject);
    });

    alone('a user has one duel, an address most of them, and leaving frees them', {}, async (server) => {
      const starters = [await server.guest(), await server.guest(), await server.guest()];
      const rooms = [];
      for (const [index, starter] of starters.entries()) rooms.push((await duel(starter, index + 1)).room);
      await starters[0].call('watch.join', { room_id: rooms[0].id });
      assertHas(await duel(starters[0], 4), { error: { detail: 'too_many_duels' } });
      const neighbour = await server.guest();
      assertHas(await duel(neighbour, 4), { error: { detail: 'too_many_duels' } });
      assertHas(await duel(await server.guest('Far', from(2)), 5), { ok: true });

      // Its starter may swap a duel that nobody watches for another.
      const swapped = await duel(starters[1], 6);
      assertHas(swapped, { ok: true });
      await neighbour.call('watch.join', { room_id: swapped.room.id });
      for (const starter of starters.slice(1)) await starter.close();
      await until('a slot to be free', async () => (await duel(neighbour, 4)).ok);
      const running = (await neighbour.call('watch.list')).rooms.map(({ id }) => id);
      assert.ok(running.includes(rooms[0].id) && running.includes(swapped.room.id), 'watched duels go on');
      assert.ok(!running.includes(rooms[1].id) && !running.includes(rooms[2].id), 'abandoned duels have ended');
    });
  },
  { 'limits.enabled': true, 'computer.threads': 1, 'computer.pace_ms': 10_000, 'computer.think_ms': 1 },
);
