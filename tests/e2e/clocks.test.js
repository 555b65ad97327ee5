// A busy machine makes everything later, so upper bounds come from the time that a test measured.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { assertBetween, assertHas } from './support/expect.js';
import { OPENING } from './support/games.js';
import { PATIENCE_MS } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { startBattle } from './support/table.js';

const NO_REFUNDS = { 'rooms.lag_quota_ms': 0 };
/** A clock that a test waits out, yet must move within on a machine that stalls. */
const SHORT_MS = 4000;
/** A seated player whose pong is two of these late is dropped. */
const QUICK_PINGS = { 'server.heartbeat_ms': 1200 };
const LAG_MS = 300;
/** What each move adds back to a spent quota. */
const QUOTA_EARNED_MS = 100;

/** A battle in which the server has measured Red's lag, as Red answers each ping late. */
async function startLaggingBattle(server) {
  const red = await server.guest('Far', { autoPong: false });
  red.socket.on('ping', (data) => setTimeout(() => red.socket.pong(data, undefined, () => {}), LAG_MS));
  const table = await startBattle(server, { clock: { total_ms: 60_000 } }, [red, await server.guest('Near')]);
  for (let ping = 0; ping < 3; ping++) await once(red.socket, 'ping', { signal: AbortSignal.timeout(PATIENCE_MS) });
  return table;
}

onBothStores('clocks', ({ shared, alone }) => {
  alone('only the seat in turn is charged, and gets its increment', NO_REFUNDS, async (server) => {
    const began = performance.now();
    const table = await startBattle(server, { clock: { total_ms: 60_000, increment_ms: 30_000 } });
    await table.think(300);
    const [red] = (await table.play('h2e2')).clocks_ms;
    assertBetween(90_000 - red, 300, performance.now() - began + 1);
    await table.think(100);
    const { battle } = await table.get();
    assert.equal(battle.clocks_ms[0], red);
    assert.ok(battle.clocks_ms[1] <= 59_900);
    assert.equal(battle.move_left_ms, battle.clocks_ms[1]);
  });

  shared('the total runs out: TIMEOUT, then the result', async (server) => {
    const table = await startBattle(server, { clock: { total_ms: SHORT_MS } });
    await table.play('h2e2', 'h9g7');
    const timeout = await table.black.room({ status: 'TIMEOUT' });
    assertHas(await table.black.event('battle.ended'), { result: '0-1', reason: 'timeout' });
    const over = await table.black.room({ status: 'BATTLE_OVER' });
    assert.ok(over.seq > timeout.seq);
    assert.equal(over.battle.clocks_ms[0], 0);
    await table.red.refused('wrong_state', 'battle.move', table.next('h0g2'));
  });

  shared('the cap on a move loses with time in hand', async (server) => {
    const table = await startBattle(server, { clock: { total_ms: 600_000, move_ms: SHORT_MS } });
    await table.play('h2e2', 'h9g7');
    const began = performance.now();
    assertBetween((await table.play('h0g2')).move_left_ms, 1, SHORT_MS);
    assertHas(await table.red.event('battle.ended'), { result: '1-0', reason: 'timeout' });
    assert.ok(performance.now() - began >= SHORT_MS - 10);
  });

  alone('byoyomi starts when the total runs out, and anew with each move', NO_REFUNDS, async (server) => {
    const table = await startBattle(server, { clock: { total_ms: 1000, byoyomi_ms: SHORT_MS } });
    await table.think(1100);
    assert.equal((await table.play('h2e2')).clocks_ms[0], 0);
    const began = performance.now();
    const { move_left_ms: left } = await table.play('h9g7');
    assertBetween(SHORT_MS - left, 0, performance.now() - began + 1);
    assertHas(await table.red.event('battle.ended'), { result: '0-1', reason: 'timeout' });
    assert.ok(performance.now() - began >= SHORT_MS - 10);
  });

  shared('a clock that runs out before both have moved aborts the battle', async (server) => {
    const table = await startBattle(server, { clock: { total_ms: SHORT_MS } });
    await table.play('h2e2');
    assertHas(await table.red.event('battle.ended'), { result: '*', reason: 'aborted' });
  });

  shared('a reconnect resets no clock', async (server) => {
    const table = await startBattle(server);
    await table.think(300);
    const before = (await table.get()).battle;
    table.red.drop();
    await table.black.room({ seats: { 0: { online: false } } });
    const after = (await table.resume(0)).battle;
    assert.ok(after.clocks_ms[0] <= before.clocks_ms[0] && after.move_left_ms <= before.move_left_ms);
  });

  shared('a move races with the flag, and the battle settles once', async (server) => {
    const race = async (offsetMs) => {
      const table = await startBattle(server, { clock: { total_ms: 600_000, move_ms: SHORT_MS } });
      await delay((await table.play('h2e2', 'h9g7')).move_left_ms + offsetMs);
      const reply = await table.red.request('battle.move', table.next('h0g2'));
      if (reply.ok) await table.black.request('battle.resign', table.at);
      else assert.equal(reply.error.code, 'wrong_state');
      await table.red.room({ status: 'BATTLE_OVER' });
      assertHas(await table.red.settle('battle.ended'), [{ result: reply.ok ? '1-0' : '0-1' }]);
      assert.equal((await table.replay()).snapshots.length, reply.ok ? 3 : 2);
    };
    await Promise.all([-20, -4, -1, 1, 20].map(race));
  });

  shared('an undo restores the clocks of the start of that turn', async (server) => {
    const table = await startBattle(server, { clock: { total_ms: 60_000, increment_ms: 30_000 } });
    const [red, black] = (await table.play('h2e2', 'h9g7')).clocks_ms;
    await table.think(400);
    await table.play('h0g2');
    await table.think(400);
    const { clocks_ms: restored } = await table.undo();
    assertBetween(restored[0], red - 399, red + 399);
    assert.equal(restored[1], black);
  });

  alone('an undo takes a player back out of byoyomi', NO_REFUNDS, async (server) => {
    const table = await startBattle(server, { clock: { total_ms: 1000, byoyomi_ms: 30_000 } });
    await table.think(1100);
    assert.equal((await table.play('h2e2')).clocks_ms[0], 0);
    const undone = await table.undo();
    assertBetween(undone.clocks_ms[0], 1, 1000);
    assertBetween(undone.move_left_ms, 30_001, 31_000);
  });

  shared("after an undo, the old turn's deadline does not fire", async (server) => {
    const table = await startBattle(server, { clock: { total_ms: 600_000, move_ms: SHORT_MS } });
    await table.play(...OPENING.slice(0, 3));
    await table.think(500);
    const began = performance.now();
    await table.undo();
    assertHas(await table.red.event('battle.ended'), { result: '0-1', reason: 'timeout' });
    assert.ok(performance.now() - began >= SHORT_MS - 10);
  });

  alone('measured lag is refunded', QUICK_PINGS, async (server) => {
    const table = await startLaggingBattle(server);
    const [before] = (await table.play('h2e2')).clocks_ms;
    const began = performance.now();
    await table.play('h9g7');
    await table.think(LAG_MS);
    const [after] = (await table.play('h0g2')).clocks_ms;
    assertBetween(before - after, 0, performance.now() - began - LAG_MS + 10);
  });

  alone('refunds end with the quota', { ...QUICK_PINGS, 'rooms.lag_quota_ms': LAG_MS }, async (server) => {
    const table = await startLaggingBattle(server);
    const [before] = (await table.play('h2e2')).clocks_ms;
    await table.play('h9g7');
    await table.think(LAG_MS);
    const [after] = (await table.play('h0g2')).clocks_ms;
    assert.ok(before - after >= LAG_MS - QUOTA_EARNED_MS, `Charged ${before - after} ms`);
  });
});
