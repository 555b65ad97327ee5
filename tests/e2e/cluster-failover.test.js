import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { playBot, QUICK_COMPUTER } from './support/bots.js';
import {
  battleOn,
  battlesRunBy,
  insist,
  LEASE_MS,
  movesHeardBy,
  onCluster,
  persist,
  playThrough,
  roomOf,
  untilArchived,
  untilRunBy,
  watcherOn,
} from './support/cluster.js';
import { assertBetween, assertHas } from './support/expect.js';
import { MATE, OPENING } from './support/games.js';
import { metricsOf } from './support/metrics.js';
import { until } from './support/processes.js';
import { sql } from './support/stores.js';

const RECONNECT = 1012;
const CLOCK = { clock: { total_ms: 600_000 } };

/** The seat in turn must not be charged for `gapMs` of the time that `fault` takes. */
async function assertNotCharged(table, gapMs, fault) {
  const began = performance.now();
  const before = (await roomOf(table)).battle.clocks_ms;
  await fault();
  const after = (await roomOf(table)).battle.clocks_ms;
  const seat = table.ply % 2;
  assert.equal(after[1 - seat], before[1 - seat]);
  assertBetween(before[seat] - after[seat], -LEASE_MS, performance.now() - began - gapMs);
}

describe('nodes come and go', { concurrency: 4 }, () => {
  onCluster('five that start together migrate once, and form one hall', { nodes: 5 }, async (server, ...nodes) => {
    const versions = await sql(server.mysqlUrl, 'SELECT COUNT(*) - MAX(version) FROM migrations');
    assert.equal(versions.trim(), '0');
    const guests = await Promise.all(nodes.map((node) => node.guest()));
    const replies = await Promise.all(guests.map((guest) => guest.call('room.create', { game: 'gomoku' })));
    assert.equal(new Set(replies.map(({ room }) => room.id)).size, nodes.length);
    assert.equal((await guests[0].call('lobby.tables')).rooms.length, nodes.length);
  });

  onCluster('kill -9: moves, offer, watchers and chat stay, and seq has no gap', { nodes: 3 }, async (_, a, b, c) => {
    const table = await battleOn(a, [b, c], CLOCK);
    const watcher = await watcherOn(c, table);
    await table.play(...MATE.slice(0, 3), 'h9g7');
    await table.red.call('chat.send', { ...table.at, text: 'before' });
    const offer = await table.offer(table.black, 'undo');
    assert.equal(await battlesRunBy(a), 1);

    const gapMs = 1200;
    await assertNotCharged(table, gapMs, async () => {
      // Holding the others still makes the gap long enough to tell.
      for (const node of [b, c]) node.program.signal('SIGSTOP');
      await a.kill();
      await delay(gapMs);
      for (const node of [b, c]) node.program.signal('SIGCONT');
      await untilRunBy([b, c], 1);
    });
    await until('the watcher to be counted', async () => (await roomOf(table)).watchers === 1);
    await insist(table.red, 'battle.answer', { ...offer, accept: true });
    table.ply--;
    await table.black.call('chat.send', { ...table.at, text: 'after' });
    await table.play(...MATE.slice(3));

    await watcher.event('battle.ended', { reason: 'checkmate' });
    assert.deepEqual(movesHeardBy(watcher), [...MATE.slice(0, 3), 'h9g7', ...MATE.slice(3)]);
    assertHas((await watcher.call('chat.history', table.at)).messages, [{ text: 'before' }, { text: 'after' }]);
    await untilArchived(table, MATE);
    assert.equal((await metricsOf(b)).failovers_total + (await metricsOf(c)).failovers_total, 1);
  });

  const slowBot = { settings: { ...QUICK_COMPUTER, 'computer.pace_ms': 1000 } };
  onCluster('kill -9: a bot that was thinking moves elsewhere', slowBot, async (_, a, b) => {
    const table = await playBot(await a.guest());
    table.person = await b.resume(table.person);
    await table.move('h2e2');
    await a.kill();
    await table.person.event('battle.moved', { ply: 1 });
    assert.equal((await table.exchange()).moves.length, 4);
  });

  const shortGrace = { settings: { 'rooms.grace_ms': 1500 } };
  onCluster("kill -9: the dead node's player is absent, whoever runs the room", shortGrace, async (_, a, b) => {
    const tables = [await battleOn(a, [a, b]), await battleOn(b, [a, b])];
    for (const table of tables) await table.play(...OPENING.slice(0, 2));
    await a.kill();
    for (const { black } of tables) {
      assertHas(await black.event('battle.ended'), { result: '0-1', reason: 'abandoned' });
    }
  });

  onCluster('SIGSTOP past the lease forks nothing, and the node serves again', {}, async (_, a, b) => {
    const table = await battleOn(a, [b], CLOCK);
    await table.play(...OPENING.slice(0, 2));
    const [oldTab, watcher] = [await a.resume(table.red), await watcherOn(a, table)];
    for (const client of [oldTab, watcher]) client.seqMayJump = true;
    let lateMove;
    await assertNotCharged(table, LEASE_MS / 2, async () => {
      a.program.signal('SIGSTOP');
      await until('the takeover', async () => (await battlesRunBy(b)) === 1);
      lateMove = persist(oldTab, 'battle.move', table.next('a3a4'));
    });
    await playThrough(table, ...OPENING.slice(2, 4));
    a.program.signal('SIGCONT');

    assertHas(await lateMove, { error: { code: 'stale_ply' } });
    await watcher.room((room) => room.battle.moves.length === 4);
    table.players[0] = oldTab;
    await playThrough(table, ...OPENING.slice(4));
    await watcher.event('battle.moved', { ply: OPENING.length - 1 });
    for (const client of [oldTab, watcher, table.black]) assert.ok(!movesHeardBy(client).includes('a3a4'));
    await untilArchived(table, OPENING);
    await until('the watcher to count again', async () => (await roomOf(table)).watchers === 1);
    assert.equal(await battlesRunBy(a), 0);
    await (await battleOn(a, [a, b])).play(...MATE);
  });

  onCluster('a flag that fell only on a frozen node counts for nothing', {}, async (_, a, b) => {
    const table = await battleOn(a, [b], { clock: { total_ms: 600_000, move_ms: 2 * LEASE_MS } });
    await table.play(...OPENING.slice(0, 2));
    const flagFalls = delay(2 * LEASE_MS + 200, true);
    a.program.signal('SIGSTOP');
    await playThrough(table, ...OPENING.slice(2, 4));
    await table.black.call('battle.answer', { ...(await table.offer(table.red, 'draw')), accept: true });
    await flagFalls;
    a.program.signal('SIGCONT');
    await until('it to join again', () => a.program.stderr.includes('joins again'));
    await a.untilReady();
    assertHas(await table.replay(await a.resume(table.red)), { reason: 'agreement', plies: 4 });
    assertHas(await table.red.settle('battle.ended'), [{ reason: 'agreement' }]);
  });

  // With a lease longer than the tests' patience, only a handover can make the battle go on.
  const longLease = { nodes: 3, settings: { 'cluster.lease_ms': 120_000 } };
  onCluster('a rolling restart hands rooms over, and tells clients to reconnect', longLease, async (_, ...nodes) => {
    const table = await battleOn(nodes[0], nodes.slice(0, 2));
    for (const [turn, node] of nodes.entries()) {
      const staying = nodes[(turn + 1) % nodes.length];
      const [watcher, leaver] = [await watcherOn(staying, table), await node.guest()];
      const offer = await table.offer(table.red, 'draw');
      assertHas(await node.kill('SIGTERM'), { status: 0 });
      assert.equal(await leaver.closed(), RECONNECT);
      table.players = await Promise.all(table.players.map((player) => staying.resume(player)));
      await insist(table.black, 'battle.answer', { ...offer, accept: false });
      await table.play(...OPENING.slice(2 * turn, 2 * turn + 2));
      await watcher.event('battle.moved', { ply: 2 * turn + 1 });
      await node.start();
    }
    await untilArchived(table, OPENING.slice(0, 6));
    for (const node of nodes) assert.doesNotMatch(node.program.stderr, /is gone/);
  });

  onCluster('/metrics counts each room once, by status, and times the stores', {}, async (_, a, b) => {
    await (await battleOn(a, [b])).play(...MATE);
    await battleOn(a, [b]);
    await (await b.guest()).call('room.create', { game: 'gomoku' });
    const rooms = (WAIT, BATTLE, OVER) => ({
      'rooms{status="WAIT"}': WAIT,
      'rooms{status="BATTLE"}': BATTLE,
      'rooms{status="BATTLE_OVER"}': OVER,
      failovers_total: 0,
    });
    const [first, second] = [await metricsOf(a), await metricsOf(b)];
    assertHas([first, second], [rooms(0, 1, 1), rooms(1, 0, 0)]);
    assert.ok(first.live_store_latency_seconds_count >= MATE.length && first.live_store_latency_seconds_sum > 0);
    assert.ok(first.database_latency_seconds_count > 0 && first.database_latency_seconds_sum > 0);
  });
});
