// Each request has several faults, and must be refused for the one that ranks first.
import assert from 'node:assert/strict';
import { onBothStores } from './support/suite.js';
import { createRoom, seatTwo, startBattle } from './support/table.js';

const NOWHERE = { room_id: '1' };

onBothStores('order of refusals', ({ shared, alone }) => {
  shared("a move's faults, from first to last", async (server) => {
    const [table, waiting] = [await startBattle(server), await seatTwo(server)];
    const [nobody, stranger] = [await server.connect(), await server.guest()];
    const wrong = { ply: 5, move: 'a0a9' };
    await nobody.refused('bad_request', 'battle.move', { ...NOWHERE, ...wrong, ply: -1 });
    await nobody.refused('bad_request', 'battle.move', { ...NOWHERE, ...wrong, move: 'castle' });
    await nobody.refused('unauthenticated', 'battle.move', { ...NOWHERE, ...wrong });
    await stranger.refused('not_found', 'battle.move', { ...NOWHERE, ...wrong });
    await stranger.refused('forbidden', 'battle.move', { ...waiting.at, ...wrong });
    await waiting.black.refused('wrong_state', 'battle.move', { ...waiting.at, ...wrong });
    await table.black.refused('bad_request', 'battle.move', { ...table.at, ...wrong, move: 'h8' });
    await table.black.refused('stale_ply', 'battle.move', { ...table.at, ...wrong });
    await table.black.refused('not_your_turn', 'battle.move', { ...table.at, ...wrong, ply: 0 });
    await table.red.refused('illegal_move', 'battle.move', { ...table.at, ...wrong, ply: 0 });
    assert.equal((await table.get()).seq, table.startSeq);
  });

  shared("a join's faults, from first to last", async (server) => {
    const table = await seatTwo(server);
    const kicked = table.black;
    await table.red.call('room.kick', { ...table.at, user_id: kicked.user.id });
    table.players[1] = await server.guest();
    await table.black.call('room.join', table.at);
    await table.start();
    const [seated, free] = [await server.guest(), await server.guest()];
    for (const client of [kicked, seated]) await createRoom(client);

    await kicked.refused('bad_request', 'room.join', { room_id: Number(table.id) });
    await kicked.refused('not_found', 'room.join', NOWHERE);
    await kicked.refused('forbidden', 'room.join', table.at);
    await seated.refused('conflict', 'room.join', table.at);
    await free.refused('room_full', 'room.join', table.at);
  });

  shared("an offer's and an answer's faults, from first to last", async (server) => {
    const table = await startBattle(server);
    const watcher = await table.watcher();
    const answer = { ...(await table.offer(table.black, 'draw')), accept: true };
    await watcher.refused('bad_request', 'battle.offer', { ...table.at, kind: 'truce' });
    await watcher.refused('forbidden', 'battle.offer', { ...table.at, kind: 'undo' });
    await table.red.refused('conflict', 'battle.offer', { ...table.at, kind: 'undo' });
    await table.resign(table.red);
    await watcher.refused('bad_request', 'battle.answer', { ...answer, accept: 'yes' });
    await watcher.refused('forbidden', 'battle.answer', answer);
    await table.red.refused('expired', 'battle.answer', answer);
    await table.red.refused('wrong_state', 'battle.offer', { ...table.at, kind: 'draw' });
  });

  alone(
    'a rate limit comes after a bad request and before an unknown room',
    { 'limits.enabled': true },
    async (server) => {
      const client = await server.guest();
      const guesses = Array.from({ length: 2000 }, () => client.request('room.join', NOWHERE));
      await client.refused('bad_request', 'room.join', {});
      const codes = (await Promise.all(guesses)).map((reply) => reply.error.code);
      assert.deepEqual([...new Set(codes)].sort(), ['not_found', 'rate_limited']);
    },
  );
});
