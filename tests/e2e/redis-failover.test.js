import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { battleOn, movesHeardBy, playThrough, untilArchived, watcherOn } from './support/cluster.js';
import { assertGaveUp } from './support/expect.js';
import { MATE } from './support/games.js';
import { until } from './support/processes.js';
import { movingAddress } from './support/relay.js';
import { CLUSTER, REDIS_MYSQL } from './support/server.js';
import { Redis } from './support/stores.js';
import { unstartedServer } from './support/suite.js';

async function replicaOf(t, primary) {
  await primary.command('CONFIG', 'SET', 'repl-diskless-sync-delay', '0');
  const replica = await Redis.launch(['--replicaof', '127.0.0.1', primary.port]);
  t.after(() => replica.remove());
  await until('the replica', async () => (await primary.command('INFO', 'replication')).includes('state=online'));
  return replica;
}

describe('a Redis with a replica', { concurrency: 2 }, () => {
  it('play goes on after FAILOVER, once the address has moved', async (t) => {
    const server = await unstartedServer(t, { store: CLUSTER });
    const [replica, address] = [await replicaOf(t, server.redis), await movingAddress(t, server.redis)];
    server.args = ['--redis', address.url, '--mysql', server.mysqlUrl];
    await server.start();
    const [a, b] = server.nodes;
    const table = await battleOn(a, [a, b]);
    const watcher = await watcherOn(b, table);
    await table.play(...MATE.slice(0, 2));

    // The node that is back last may miss events, and then reads the room afresh.
    for (const client of server.clients) client.seqMayJump = true;
    await server.redis.command('FAILOVER');
    for (const { program } of server.nodes) {
      await program.until('it logged the refusal', () => /READONLY[^]*it is a replica/.test(program.stderr));
    }
    address.target = replica;
    const movedAt = performance.now();
    await playThrough(table, MATE[2]);
    t.diagnostic(`The first move took ${Math.round(performance.now() - movedAt)} ms`);
    await playThrough(table, ...MATE.slice(3));
    await watcher.event('battle.ended');
    assert.deepEqual(movesHeardBy(watcher).slice(-3), MATE.slice(-3));
    await untilArchived(table, MATE);
    assert.match(await server.redis.command('PUBSUB', 'NUMSUB', 'qiguan:0:hall'), /\n0\n/);
  });

  it('a node does not start on the replica', async (t) => {
    const server = await unstartedServer(t, { store: REDIS_MYSQL });
    server.args = ['--redis', (await replicaOf(t, server.redis)).url, '--mysql', server.mysqlUrl];
    assertGaveUp(await server.command('serve', '--listen', '127.0.0.1:0'), /it is a replica/);
  });
});
