import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { until } from './support/processes.js';
import { REDIS_MYSQL } from './support/server.js';
import { withServer } from './support/suite.js';
import { createRoom, startBattle } from './support/table.js';

async function crashRedis({ redis }) {
  await redis.program.stop('SIGKILL');
  await redis.start();
}

describe('Redis restarts from an older copy', { concurrency: 2 }, () => {
  it('between two heartbeats: a seat that was given up since is free', () => {
    const settings = { 'rooms.empty_ms': 0, 'cluster.lease_ms': 9000 };
    return withServer({ store: REDIS_MYSQL, settings }, async (server) => {
      const host = await server.guest();
      const { id } = await createRoom(host);
      await server.redis.command('SAVE');
      await host.call('room.leave', { room_id: id });
      await until('the room to close', async () => !(await host.request('room.get', { room_id: id })).ok);
      await crashRedis(server);
      const isFree = async () => !(await server.redis.command('HGETALL', 'qiguan:seats')).includes(id);
      await until('the stale seat to be erased', isFree, { everyMs: 100 });
      await createRoom(host);
    });
  });

  it('while the server is down: seq does not go back', () =>
    withServer({ store: REDIS_MYSQL }, async (server) => {
      const table = await startBattle(server);
      await table.play('h2e2', 'h7e7');
      await server.redis.command('SAVE');
      for (let round = 0; round < 5; round++) {
        const { offer_id: offerId } = await table.red.call('battle.offer', { ...table.at, kind: 'draw' });
        await table.black.call('battle.answer', { ...table.at, offer_id: offerId, accept: false });
      }
      const { seq } = await table.get();
      await server.kill();
      await crashRedis(server);
      await server.start();
      assert.ok((await table.resume(0)).seq > seq);
    }));
});
