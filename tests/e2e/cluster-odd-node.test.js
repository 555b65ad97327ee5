// One node is not like the others: it is cut off, full, or finds a room that it can't read.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { describe } from 'node:test';
import { battleOn, onCluster, playThrough, untilRunBy } from './support/cluster.js';
import { assertHas } from './support/expect.js';
import { OPENING } from './support/games.js';
import { createRoom } from './support/table.js';

/** A way to the scratch Redis that can be cut for good. */
async function cableTo(redis) {
  const sockets = [];
  const cable = createServer((near) => {
    const far = connect(redis.port, '127.0.0.1');
    for (const socket of [near, far]) sockets.push(socket.on('error', () => {}).unref());
    near.pipe(far).pipe(near);
  }).unref();
  await once(cable.listen(0, '127.0.0.1'), 'listening');
  const cut = () => {
    cable.close();
    for (const socket of sockets) socket.destroy();
  };
  return { url: `redis://127.0.0.1:${cable.address().port}`, cut };
}

describe('one node of several', { concurrency: 3 }, () => {
  onCluster('is cut off from Redis: it sends its players to the others', { nodes: 1 }, async (server, healthy) => {
    const [cable, cutOff] = [await cableTo(server.redis), await server.addNode()];
    server.args = server.args.map((arg) => (arg === server.redis.url ? cable.url : arg));
    await cutOff.start();
    const table = await battleOn(cutOff, [cutOff, healthy]);
    await table.play(...OPENING.slice(0, 2));
    cable.cut();
    assert.equal(await table.red.closed(), 1012);
    table.players[0] = await healthy.resume(table.red);
    await playThrough(table, OPENING[2]);
    await table.black.event('battle.moved', { ply: 2 });
  });

  onCluster('pairs all seekers, but each battle runs where its players are', {}, async (server, ...nodes) => {
    for (const node of nodes) {
      const seekers = [await node.guest(), await node.guest()];
      for (const seeker of seekers) await seeker.call('match.join', { game: 'gomoku' });
      await seekers[0].event('match.found');
      await untilRunBy([node], 1);
    }
  });

  onCluster('starts although a room can’t be read, and leaves that room be', { nodes: 1 }, async (server, node) => {
    const table = await battleOn(node, [node]);
    await table.play(OPENING[0]);
    const key = `qiguan:room:${(await createRoom(await node.guest())).id}`;
    await node.kill('SIGTERM');
    await server.redis.command('HSET', key, 'state', '{"format":99}');
    await node.start();
    assertHas(await table.resumeBoth(), { status: 'BATTLE', battle: { moves: [OPENING[0]] } });
    assert.match(node.program.stderr, /passed over: .*newer version/);
    assert.match(await server.redis.command('HGET', key, 'state'), /"format":99/);
  });
});
