import assert from 'node:assert/strict';
import { once } from 'node:events';
import { assertBetween, assertHas } from './support/expect.js';
import { PATIENCE_MS } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { createRoom, seatTwo, startBattle } from './support/table.js';

const GRACE_MS = 600;
const SHORT_GRACE = { 'rooms.grace_ms': GRACE_MS };
const absent = (seat) => ({ seats: { [seat]: { online: false } } });

onBothStores('absence', ({ shared, alone }) => {
  shared('a dropped player shows as offline, and plays on after coming back', async (server) => {
    const table = await startBattle(server);
    table.red.drop();
    const room = await table.black.room(absent(0));
    assert.equal(room.status, 'BATTLE');
    assertBetween(room.seats[0].grace_left_ms, 60_000, 90_000);
    await table.resume(0);
    await table.black.room({ seq: room.seq + 1, seats: { 0: { online: true, grace_left_ms: null } } });
    await table.play('h2e2');
  });

  shared("the old socket's close leaves the new one online", async (server) => {
    const table = await startBattle(server);
    const old = table.red;
    await table.resume(0);
    await old.close();
    await table.play('h2e2', 'h9g7');
    assert.ok(table.black.events.every(({ room }) => room?.seats[0].online !== false));
    assert.equal((await table.get()).seats[0].online, true);
  });

  shared('a burst of reconnects leaves the player online, and the last close offline', async (server) => {
    const table = await startBattle(server);
    for (let round = 0; round < 10; round++) {
      const old = table.red;
      const [next] = await Promise.all([server.resume(old), old.close()]);
      table.players[0] = next;
    }
    await table.play('h2e2', 'h9g7');
    assert.equal((await table.get()).seats[0].online, true);
    await table.black.settle();
    table.red.drop();
    await table.black.room(absent(0));
  });

  alone("the grace runs only on the absent player's turn", SHORT_GRACE, async (server) => {
    const table = await startBattle(server);
    await table.play('h2e2', 'h9g7');
    table.black.drop();
    await table.red.room(absent(1));
    await table.think(GRACE_MS + 200);
    const began = performance.now();
    await table.play('h0g2');
    assertHas(await table.red.event('battle.ended'), { result: '1-0', reason: 'abandoned' });
    assert.ok(performance.now() - began >= GRACE_MS - 10);
    assertHas(await table.red.room({ status: 'WAIT' }), { seats: [{}, null] });
  });

  alone('coming back stops the grace', { 'rooms.grace_ms': 4000 }, async (server) => {
    const table = await startBattle(server);
    table.red.drop();
    await table.black.room(absent(0));
    await table.resume(0);
    await table.think(4100);
    await table.play('h2e2');
  });

  alone('absence before both have moved aborts the battle', SHORT_GRACE, async (server) => {
    const table = await startBattle(server);
    table.red.drop();
    assertHas(await table.black.event('battle.ended'), { result: '*', reason: 'aborted' });
  });

  alone(
    'the heartbeat finds a socket that goes silent',
    { ...SHORT_GRACE, 'server.heartbeat_ms': 1500 },
    async (server) => {
      const table = await startBattle(server);
      await table.play('h2e2', 'h9g7');
      table.red.socket.pause();
      await table.black.room(absent(0));
      assertHas(await table.black.event('battle.ended'), { result: '0-1', reason: 'abandoned' });
    },
  );

  alone('one who has no seat is pinged only after a long silence', { 'server.heartbeat_ms': 400 }, async (server) => {
    const began = performance.now();
    const idle = await server.guest('Idle', { autoPong: false });
    await once(idle.socket, 'ping', { signal: AbortSignal.timeout(PATIENCE_MS) });
    assert.ok(performance.now() - began >= 9 * 400);
    await idle.closed();
  });

  alone('outside a battle, an absent player is unready at once and then unseated', SHORT_GRACE, async (server) => {
    const table = await seatTwo(server);
    await table.ready(table.black);
    table.black.drop();
    assertHas((await table.red.room(absent(1))).seats[1], { ready: false });
    await table.red.room({ status: 'WAIT', seats: { 1: null } });
    assert.equal(await table.resume(1), null);
    await createRoom(table.black);
  });

  alone("a private room's host has half an hour", SHORT_GRACE, async (server) => {
    const table = await seatTwo(server, { private: true });
    table.red.drop();
    assertBetween((await table.black.room(absent(0))).seats[0].grace_left_ms, 29 * 60_000, 30 * 60_000);
  });
});
