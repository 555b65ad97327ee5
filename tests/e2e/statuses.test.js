import assert from 'node:assert/strict';
import { assertBetween, assertHas } from './support/expect.js';
import { START_FEN } from './support/games.js';
import { onBothStores } from './support/suite.js';
import { createRoom, seatTwo, startBattle } from './support/table.js';

async function statusesSeen(client) {
  const statuses = (await client.settle('room.changed')).map((event) => event.status);
  return statuses.filter((status, index) => status !== statuses[index - 1]);
}

onBothStores('room statuses', ({ shared, alone }) => {
  shared('a room passes through all seven, and announces each', async (server) => {
    const [host, joiner, watcher] = [await server.guest(), await server.guest(), await server.guest()];
    const at = { room_id: (await createRoom(host, { clock: { total_ms: 1000 } })).id };
    assert.equal((await watcher.call('watch.join', at)).room.status, 'WAIT');
    await joiner.call('room.join', at);
    for (const player of [host, joiner]) await player.call('room.ready', { ...at, ready: true });
    await watcher.room({ status: 'BATTLE_OVER' });
    for (const player of [host, joiner]) await player.call('room.leave', at);
    assertHas(await watcher.room({ status: 'EMPTY' }), { seats: [null, null], battle: null });
    await joiner.call('room.join', at);
    await watcher.room({ status: 'WAIT', seq: joiner.seq(at.room_id), host_id: joiner.user.id });
    const order = ['MULTIPLE_WAIT', 'MATCH_SUCCESS', 'BATTLE', 'TIMEOUT', 'BATTLE_OVER', 'WAIT', 'EMPTY', 'WAIT'];
    assert.deepEqual(await statusesSeen(watcher), order);
  });

  shared('a battle starts from the standard position with the default clock', async (server) => {
    const room = await (await seatTwo(server)).start();
    assertHas(room, { game: 'xiangqi', rule: 'wxf-refuse', clock: { total_ms: 900_000, move_ms: 90_000 } });
    assertHas(room.battle, { start_fen: START_FEN, fen: START_FEN, moves: [], notation: [], turn: 0, check: false });
    assertHas(room.battle, { offer: null, result: '*', reason: 'none' });
    assert.equal(room.battle.legal.length, 44);
    assert.equal(room.battle.clocks_ms[1], 900_000);
    assertBetween(room.battle.move_left_ms, 60_000, 90_000);
  });

  alone('the battle and its clocks wait for the countdown', { 'rooms.countdown_ms': 700 }, async (server) => {
    const table = await seatTwo(server);
    const began = performance.now();
    const { battle } = await table.start();
    const elapsed = performance.now() - began;
    assert.ok(elapsed >= 690, `The countdown took ${elapsed} ms`);
    assertBetween(900_000 - battle.clocks_ms[0], 0, elapsed - 690);
    const counting = table.red.events.find((event) => event.status === 'MATCH_SUCCESS').room;
    assertBetween(counting.countdown_left_ms, 0, 700);
    assert.equal(counting.battle, null);
  });

  alone('backing out stops the countdown', { 'rooms.countdown_ms': 60_000 }, async (server) => {
    const table = await seatTwo(server);
    await table.ready(table.red);
    await table.ready(table.black);
    assert.equal((await table.get()).status, 'MATCH_SUCCESS');
    await table.red.refused('wrong_state', 'battle.move', table.next('h2e2'));
    await table.ready(table.black, false);
    assertHas(await table.get(), { status: 'MULTIPLE_WAIT', seats: [{ ready: true }, { ready: false }] });

    await table.ready(table.black);
    await table.red.settle();
    table.black.drop();
    await table.red.room({ status: 'MULTIPLE_WAIT', seats: { 1: { online: false, ready: false } } });

    await table.resume(1);
    await table.ready(table.black);
    await table.black.call('room.leave', table.at);
    assertHas(await table.get(), { status: 'WAIT', seats: [{}, null] });
  });

  shared('a rematch swaps sides and starts afresh, and watchers stay', async (server) => {
    const table = await startBattle(server);
    const { red, black, battleId } = table;
    const watcher = await table.watcher();
    await table.play('h2e2');
    await table.resign(black);
    const over = { status: 'BATTLE_OVER', seats: [{ ready: false }, { ready: false }], battle: { result: '1-0' } };
    assertHas(await table.get(), over);

    await table.ready(red);
    const seats = [
      { user: black.user, ready: false },
      { user: red.user, ready: true },
    ];
    assertHas(await table.get(), { status: 'MULTIPLE_WAIT', seats, battle: null });
    const { battle } = await table.start();
    assert.notEqual(battle.id, battleId);
    assertHas(battle, { moves: [], fen: START_FEN });
    await red.refused('not_your_turn', 'battle.move', table.next('b2e2'));
    await black.call('battle.move', table.next('b2e2'));
    await watcher.event('battle.moved', { ply: 0, move: 'b2e2' });
  });

  alone('an empty room is removed', { 'rooms.empty_ms': 300 }, async (server) => {
    const [host, watcher] = [await server.guest(), await server.guest()];
    const at = { room_id: (await createRoom(host)).id };
    await watcher.call('watch.join', at);
    await host.call('room.leave', at);
    assertHas(await watcher.event('room.removed'), { ...at, reason: 'empty' });
    await host.refused('not_found', 'room.join', at);
    assert.deepEqual((await watcher.call('ping')).seqs, {});
  });

  alone(
    'an idle room is removed and frees its seat; a battle is not idle',
    { 'rooms.idle_ms': 5000 },
    async (server) => {
      const table = await startBattle(server);
      const host = await server.guest();
      const at = { room_id: (await createRoom(host)).id };
      assertHas(await host.event('room.removed'), { ...at, reason: 'idle' });
      await host.refused('not_found', 'room.get', at);
      assert.notEqual((await createRoom(host)).id, at.room_id);
      await table.play('h2e2');
    },
  );
});
