import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { assertBetween, assertHas } from './support/expect.js';
import { MATE, OPENING } from './support/games.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { createRoom, seatTwo, startBattle } from './support/table.js';

/** It runs from the first node's start, and must last until the other is up and the players are back. */
const GRACE_MS = 5000;

/** Plays varied legal moves until the battle or the connection ends, and notes the acknowledged ones. */
async function playOn(table, salt, acknowledged) {
  let { legal } = (await table.get()).battle;
  while (legal.length > 0) {
    const move = legal[(table.ply * 7 + salt) % legal.length];
    const { mover, ply } = table;
    await mover.call('battle.move', table.next(move));
    acknowledged.push(move);
    ({ legal } = await mover.event('battle.moved', { ply }));
    table.ply++;
  }
}

onBothStores('kill -9 and restart', ({ alone }) => {
  alone('a battle goes on with its moves, offer, undos, tokens and seq', {}, async (server) => {
    const table = await startBattle(server);
    await table.play('b2e2');
    await table.undo();
    await table.play(...MATE.slice(0, 4));
    const offer = await table.offer(table.black, 'undo');
    const { seq, host_id: hostId, battle } = await table.get();
    const { user } = table.red;
    await server.restart();

    const room = await table.resume(0);
    assert.deepEqual(table.red.user, user);
    assertHas(room, { id: table.id, status: 'BATTLE', host_id: hostId, seats: [{ online: true }, { online: false }] });
    assertHas({ ...room.battle, clocks_ms: 0, move_left_ms: 0 }, { ...battle, clocks_ms: 0, move_left_ms: 0 });
    // Only changes of presence came in between.
    assertBetween(room.seq, seq, seq + 4);
    assertHas((await table.red.call('watch.list')).rooms, [{ id: table.id }]);

    await table.resume(1);
    await table.black.call('battle.move', { ...table.at, ply: 3, move: MATE[3] });
    await table.red.call('battle.answer', { ...offer, accept: true });
    table.ply--;
    await table.play(...MATE.slice(3));
    assertHas(await table.replay(), { reason: 'checkmate', snapshots: MATE.map((move) => ({ move })) });
  });

  alone('in the thick of play, no move that was acknowledged or shown is lost', {}, async (server) => {
    const tables = await Promise.all(Array.from({ length: 8 }, () => startBattle(server)));
    const acknowledged = tables.map(() => []);
    const playing = Promise.allSettled(tables.map((table, index) => playOn(table, index, acknowledged[index])));
    await tables[0].red.event('battle.moved', { ply: 10 });
    await server.kill();
    for (const { reason } of await playing) if (reason) assert.match(reason.message, /^Closed with 1006/);
    await server.start();

    for (const [index, table] of tables.entries()) {
      const seen = table.players.map((player) => player.events.filter((event) => event.type === 'battle.moved'));
      const { moves } = (await table.resumeBoth()).battle;
      for (const known of [acknowledged[index], ...seen.map((events) => events.map((event) => event.move))]) {
        assert.deepEqual(moves.slice(0, known.length), known);
      }
      assert.ok(moves.length <= acknowledged[index].length + 1);
    }
  });

  alone(
    'the turn is charged up to the kill, and the downtime to nobody',
    { 'rooms.grace_ms': GRACE_MS },
    async (server) => {
      const table = await startBattle(server, { clock: { total_ms: 60_000 } });
      const [red] = (await table.play(...OPENING.slice(0, 3))).clocks_ms;
      await table.think(2200);
      const began = performance.now();
      const before = (await table.get()).battle.clocks_ms[1];
      await server.kill();
      const downtimeMs = GRACE_MS + 100;
      await delay(downtimeMs);
      await server.start();

      const { status, battle } = await table.resume(1);
      assert.equal(status, 'BATTLE');
      assert.equal(battle.clocks_ms[0], red);
      // The server notes once a second that it is alive, so it may forget the last of the turn.
      assertBetween(before - battle.clocks_ms[1], -2000, performance.now() - began - downtimeMs + 10);
    },
  );

  alone('deadlines run again', { 'rooms.grace_ms': GRACE_MS }, async (server) => {
    const deserted = await startBattle(server);
    await deserted.play('h2e2', 'h9g7');
    const slow = await startBattle(server, { clock: { total_ms: 60_000, move_ms: GRACE_MS + 500 } });
    await slow.play('h2e2', 'h9g7');
    await server.restart();
    await Promise.all([deserted.resume(1), slow.resume(0)]);
    assertHas(await deserted.black.event('battle.ended'), { result: '0-1', reason: 'abandoned' });
    assertHas(await slow.red.event('battle.ended'), { result: '0-1', reason: 'timeout' });
  });

  alone('a battle that has just ended stays ended, and keeps its share code', {}, async (server) => {
    const [early, late] = [await startBattle(server), await startBattle(server)];
    await early.play(...MATE);
    const { code } = await early.red.call('replay.share', { battle_id: early.battleId });
    await late.play(...MATE);
    await server.restart();
    assertHas(await late.resume(0), { status: 'BATTLE_OVER', battle: { result: '1-0' } });
    assert.equal((await late.replay()).snapshots.length, MATE.length);
    assertHas((await late.red.call('replay.list')).battles, [{ battle_id: late.battleId }]);
    assert.equal((await server.get(`/api/shared/${code}`)).status, 200);
  });

  alone('seats and kicks last; readiness and watchers do not', {}, async (server) => {
    const table = await seatTwo(server);
    await table.red.call('room.kick', { ...table.at, user_id: table.black.user.id });
    await table.ready(table.red);
    await table.watcher();
    await server.restart();
    assertHas(await table.resume(0), { status: 'WAIT', watchers: 0, seats: [{ ready: false }, null] });
    await table.red.refused('conflict', 'room.create', { game: 'xiangqi' });
    assert.equal(await table.resume(1), null);
    await table.black.refused('forbidden', 'room.join', table.at);
    assert.notEqual((await createRoom(table.black, { game: 'gomoku' })).id, table.id);
    assert.equal((await (await server.guest()).call('room.quick', { game: 'xiangqi' })).room.id, table.id);
  });

  alone('a player who never comes back keeps no seat', { 'rooms.grace_ms': 300 }, async (server) => {
    const table = await seatTwo(server);
    await server.restart();
    const visitor = await server.guest();
    await until('the seats to be free', async () => (await table.get(visitor)).status === 'EMPTY');
    assert.equal(await table.resume(0), null);
  });

  alone('SIGTERM ends the server cleanly, and the battle waits', {}, async (server) => {
    const table = await startBattle(server);
    await table.play(...OPENING);
    assertHas(await server.kill('SIGTERM'), { status: 0, signal: null });
    await server.start();
    assertHas(await table.resumeBoth(), { status: 'BATTLE', battle: { moves: OPENING } });
  });
});
