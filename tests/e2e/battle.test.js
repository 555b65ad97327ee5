import assert from 'node:assert/strict';
import { assertHas, outcomes } from './support/expect.js';
import { MATE, OPENING, STALEMATE } from './support/games.js';
import { onBothStores } from './support/suite.js';
import { startBattle } from './support/table.js';

onBothStores('battle', ({ shared }) => {
  shared('two play to mate, and a watcher who comes midway sees what they see', async (server) => {
    const table = await startBattle(server);
    const first = await table.play(MATE[0]);
    assertHas(first, { ...table.at, ply: 0, move: 'h2e2', notation: '炮二平五', turn: 1, check: false });
    assert.equal(first.fen, 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1');
    assert.ok(first.legal.includes('h9g7') && !first.legal.includes('h0g2'));

    const watcher = await server.guest();
    const { room } = await watcher.call('watch.join', table.at);
    assertHas(room.battle, { moves: ['h2e2'], notation: ['炮二平五'], fen: first.fen, legal: first.legal });
    assertHas(await table.play(...MATE.slice(1)), { check: true, legal: [] });

    const streams = [];
    for (const member of [...table.players, watcher]) {
      const verdict = { result: '1-0', reason: 'checkmate' };
      assertHas(await member.event('battle.ended'), { ...verdict, battle_id: table.battleId });
      assertHas((await member.room({ status: 'BATTLE_OVER' })).battle, { ...verdict, moves: MATE });
      streams.push(member.events.filter((event) => event.seq > room.seq));
    }
    const types = [...Array(6).fill('battle.moved'), 'battle.ended', 'room.changed'];
    assert.deepEqual(
      streams[0].map((event) => event.type),
      types,
    );
    assert.deepEqual(streams[1], streams[0]);
    assert.deepEqual(streams[2], streams[0]);
  });

  shared('stalemate loses, and is settled like any other end', async (server) => {
    const table = await startBattle(server, { fen: STALEMATE.fen });
    assertHas(await table.play(STALEMATE.move), { check: false, legal: [] });
    assertHas(await table.black.event('battle.ended'), { result: '1-0', reason: 'stalemate' });
    assertHas(await table.replay(), { start_fen: STALEMATE.fen, result: '1-0', reason: 'stalemate' });
  });

  shared('taking the last attacker draws', async (server) => {
    const table = await startBattle(server, { fen: '3k5/9/9/9/9/9/9/9/4r4/4K4 w - - 0 1' });
    await table.play('e0e1');
    assertHas(await table.black.event('battle.ended'), { result: '1/2-1/2', reason: 'insufficient_material' });
  });

  shared('the hundredth ply without a capture draws', async (server) => {
    const table = await startBattle(server, { fen: '3k5/9/R8/9/9/9/9/9/9/4K4 w - - 99 60' });
    await table.play('a7a6');
    assertHas(await table.black.event('battle.ended'), { result: '1/2-1/2', reason: 'no_capture_limit' });
  });

  shared('seat 1 moves first where the position says so', async (server) => {
    const table = await startBattle(server, { fen: '3k5/9/R8/9/9/9/9/9/9/4K4 b - - 0 1' });
    await table.red.refused('not_your_turn', 'battle.move', table.next('a7a6'));
    await table.black.call('battle.move', table.next('d9d8'));
    assertHas(await table.red.event('battle.moved'), { ply: 0, turn: 0 });
  });

  shared('an illegal move says why, and changes nothing', async (server) => {
    const table = await startBattle(server);
    assert.equal((await table.red.refused('illegal_move', 'battle.move', table.next('b0d1'))).detail, 'horse_leg');
    for (const move of ['e5e6', 'a6a5', 'a0a5', 'h2h7']) {
      assert.match((await table.red.refused('illegal_move', 'battle.move', table.next(move))).detail, /^[a-z_]+$/);
    }
    assertHas(await table.get(), { seq: table.startSeq, battle: { moves: [] } });
  });

  shared("one connection's requests take effect in the order sent", async (server) => {
    const table = await startBattle(server);
    await Promise.all([
      table.red.call('battle.move', table.next('h2e2')),
      table.offer(table.red, 'undo'),
      table.resign(table.red),
    ]);
    await table.black.event('battle.ended');
    const types = table.black.events.map((event) => event.type).filter((type) => /moved|offered|ended/.test(type));
    assert.deepEqual(types, ['battle.moved', 'battle.offered', 'battle.ended']);
  });

  shared('a move resent after a reconnect is played once', async (server) => {
    const table = await startBattle(server);
    const { seq } = await table.play(...OPENING.slice(0, 3));
    await table.resume(0);
    await table.red.call('battle.move', { ...table.at, ply: 2, move: OPENING[2] });
    await table.red.call('battle.move', { ...table.at, ply: 0, move: OPENING[0] });
    await table.red.refused('stale_ply', 'battle.move', { ...table.at, ply: 2, move: 'b0c2' });
    await table.black.refused('stale_ply', 'battle.move', { ...table.at, ply: 2, move: OPENING[2] });
    assertHas(await table.get(), { seq, battle: { moves: OPENING.slice(0, 3) } });
  });

  shared('resending the move that ended the battle is ok', async (server) => {
    const table = await startBattle(server);
    await table.play(...MATE);
    await table.red.call('battle.move', { ...table.at, ply: 6, move: MATE[6] });
    await table.black.refused('wrong_state', 'battle.move', table.next('e9e8'));
    assert.equal((await table.red.settle('battle.ended')).length, 1);
  });

  shared('of two moves from two tabs, one stands', async (server) => {
    const table = await startBattle(server);
    const tab = await server.resume(table.red);
    const racing = [
      table.red.request('battle.move', table.next('h2e2')),
      tab.request('battle.move', table.next('b2e2')),
    ];
    assert.deepEqual(outcomes(await Promise.all(racing)), ['ok', 'stale_ply']);
    assert.equal((await table.get()).battle.moves.length, 1);
  });

  shared('a request from the last battle does not reach the rematch', async (server) => {
    const table = await startBattle(server);
    const old = { ...table.at, after_seq: table.startSeq };
    await table.resign(table.red);
    await table.start();
    await table.red.refused('stale_ply', 'battle.resign', old);
    await table.red.refused('stale_ply', 'battle.offer', { ...old, kind: 'draw' });
    await table.red.refused('stale_ply', 'battle.move', { ...old, ply: 0, move: 'h2e2' });
    await table.red.call('battle.move', { ...table.next('h2e2'), after_seq: table.startSeq });
  });

  shared("a resignation, a mate and a watcher's arrival race, and the battle settles once", async (server) => {
    for (const mateFirst of [true, false]) {
      const [table, watcher] = [await startBattle(server), await server.guest()];
      await table.play(...MATE.slice(0, -1));
      const sends = [
        () => table.red.request('battle.move', table.next(MATE.at(-1))),
        () => watcher.request('watch.join', table.at),
        () => table.black.request('battle.resign', table.at),
      ];
      const replies = await Promise.all((mateFirst ? sends : sends.reverse()).map((send) => send()));
      assert.deepEqual(outcomes(replies), ['ok', 'ok', 'wrong_state']);
      const reason = replies.at(mateFirst ? 0 : -1).ok ? 'checkmate' : 'resignation';
      assertHas(await table.red.settle('battle.ended'), [{ result: '1-0', reason }]);
      assertHas((await table.red.call('replay.list')).battles, [{ battle_id: table.battleId }]);
      assertHas(await table.replay(watcher), { reason });
    }
  });
});
