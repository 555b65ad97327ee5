import assert from 'node:assert/strict';
import { assertHas, outcomes } from './support/expect.js';
import { START_FEN } from './support/games.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { startBattle } from './support/table.js';

onBothStores('offers', ({ shared, alone }) => {
  shared('an accepted draw ends the battle', async (server) => {
    const table = await startBattle(server);
    const offer = await table.offer(table.black, 'draw');
    assert.equal(typeof offer.offer_id, 'string');
    assertHas(await table.red.event('battle.offered'), { ...offer, kind: 'draw', seat: 1 });
    assertHas((await table.get()).battle.offer, { id: offer.offer_id, kind: 'draw', seat: 1 });
    await table.red.call('battle.answer', { ...offer, accept: true });
    assertHas(await table.black.event('battle.offer_closed'), { ...offer, outcome: 'accepted' });
    assertHas(await table.black.event('battle.ended'), { result: '1/2-1/2', reason: 'agreement' });
  });

  shared('a declined offer is over, and play goes on', async (server) => {
    const table = await startBattle(server);
    const offer = await table.offer(table.red, 'draw');
    await table.black.call('battle.answer', { ...offer, accept: false });
    assertHas(await table.red.event('battle.offer_closed'), { ...offer, outcome: 'declined' });
    await table.black.refused('expired', 'battle.answer', { ...offer, accept: true });
    assertHas(await table.get(), { status: 'BATTLE', battle: { offer: null } });
  });

  shared('only the opponent answers', async (server) => {
    const table = await startBattle(server);
    const answer = { ...(await table.offer(table.red, 'draw')), accept: true };
    for (const client of [table.red, await server.resume(table.red), await table.watcher()]) {
      await client.refused('forbidden', 'battle.answer', answer);
    }
  });

  shared('a move expires the offer, and the late answer does not reach the next', async (server) => {
    const table = await startBattle(server);
    await table.play('h2e2');
    const old = await table.offer(table.red, 'undo');
    await table.play('h9g7');
    assertHas(await table.red.event('battle.offer_closed'), { ...old, outcome: 'expired' });
    await table.black.refused('expired', 'battle.answer', { ...old, accept: true });
    const fresh = await table.offer(table.red, 'draw');
    await table.black.refused('expired', 'battle.answer', { ...old, accept: true });
    assertHas((await table.get()).battle, { moves: ['h2e2', 'h9g7'], offer: { id: fresh.offer_id } });
  });

  shared('of two offers that cross, one stands', async (server) => {
    const table = await startBattle(server);
    const crossing = table.players.map((player) => player.request('battle.offer', { ...table.at, kind: 'draw' }));
    assert.deepEqual(outcomes(await Promise.all(crossing)), ['conflict', 'ok']);
    assert.equal((await table.red.settle('battle.offered')).length, 1);
  });

  shared("an undo is asked for only after one's own move", async (server) => {
    const table = await startBattle(server);
    const undo = { ...table.at, kind: 'undo' };
    for (const player of table.players) await player.refused('wrong_state', 'battle.offer', undo);
    await table.play('h2e2');
    await table.black.refused('wrong_state', 'battle.offer', undo);
  });

  shared('after an undo only the asker may move, and requests from before it are stale', async (server) => {
    const table = await startBattle(server);
    await table.play('h2e2');
    const undone = await table.undo();
    assertHas(undone, { ply: 0, turn: 0, fen: START_FEN });
    assert.equal(undone.legal.length, 44);
    await table.black.refused('stale_ply', 'battle.move', { ...table.at, ply: 1, move: 'h9g7' });
    await table.black.refused('not_your_turn', 'battle.move', table.next('h9g7'));
    await table.red.refused('stale_ply', 'battle.move', { ...table.next('h2e2'), after_seq: table.startSeq });
    await table.red.call('battle.move', { ...table.next('b2e2'), after_seq: undone.seq });
    assertHas((await table.get()).battle, { moves: ['b2e2'], notation: ['炮八平五'] });
  });

  shared('an undo gives a captured piece back, also after a reconnect', async (server) => {
    const table = await startBattle(server);
    await table.play('h2h9');
    const offer = await table.offer(table.red, 'undo');
    for (const player of table.players) await player.close();
    assert.equal((await table.resumeBoth()).battle.offer.id, offer.offer_id);
    await table.black.call('battle.answer', { ...offer, accept: true });
    assertHas(await table.red.event('battle.undone'), { ply: 0, fen: START_FEN });
  });

  shared('each player has three undos a battle', async (server) => {
    const table = await startBattle(server);
    for (let undo = 0; undo < 3; undo++) {
      await table.play('h2e2');
      await table.undo();
    }
    assert.deepEqual((await table.get()).battle.undos_left, [0, 3]);
    await table.play('h2e2');
    const error = await table.red.refused('forbidden', 'battle.offer', { ...table.at, kind: 'undo' });
    assert.equal(error.detail, 'undo_limit');
    await table.play('h9g7');
    await table.undo();
    await table.resign(table.red);
    assert.deepEqual((await table.start()).battle.undos_left, [3, 3]);
  });

  const coolDown = { 'limits.enabled': true, 'rooms.offer_cooldown_ms': 5000 };
  alone('a player whose offer was declined waits before the next', coolDown, async (server) => {
    const table = await startBattle(server);
    const draw = { ...table.at, kind: 'draw' };
    await table.black.call('battle.answer', { ...(await table.offer(table.red, 'draw')), accept: false });
    await table.red.refused('rate_limited', 'battle.offer', draw);
    await (await server.resume(table.red)).refused('rate_limited', 'battle.offer', draw);
    await table.red.call('battle.answer', { ...(await table.offer(table.black, 'draw')), accept: false });
    const offered = async () => (await table.red.request('battle.offer', draw)).ok;
    await until('the cool-down to end', offered, { everyMs: 500 });
  });
});
