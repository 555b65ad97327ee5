import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  battleOn,
  insist,
  onCluster,
  playThrough,
  untilArchived,
  untilUnready,
  watcherOn,
} from './support/cluster.js';
import { assertBetween, assertHas } from './support/expect.js';
import { MATE } from './support/games.js';
import { metricsOf } from './support/metrics.js';
import { member, statsOf } from './support/people.js';
import { until } from './support/processes.js';
import { CLUSTER } from './support/server.js';
import { Mysql, sql } from './support/stores.js';
import { unstartedServer, withServer } from './support/suite.js';

async function ratedBattle(owner, node) {
  return battleOn(owner, [node], { rated: true }, [await member(node), await member(node)]);
}

async function assertSettledOnce(table) {
  await untilArchived(table, MATE);
  const { ratings } = await table.replay();
  assertHas(await statsOf(table.red), { wins: 1, rating: 1500 + ratings[0].change });
  assertHas(await statsOf(table.black), { losses: 1, rating: 1500 + ratings[1].change });
}

/** The ids of the other sessions in the server's database. */
async function sessionsOf(server, condition = 'TRUE') {
  const query = `SELECT id FROM information_schema.processlist
                 WHERE db = DATABASE() AND id <> CONNECTION_ID() AND ${condition}`;
  return (await sql(server.mysqlUrl, query)).split('\n').filter(Boolean);
}

describe('MySQL fails several nodes', { concurrency: 4 }, () => {
  const outages = {
    stopped: [(mysql) => mysql.stop(), (mysql) => mysql.start()],
    hung: [(mysql) => mysql.program.signal('SIGSTOP'), (mysql) => mysql.program.signal('SIGCONT')],
  };
  for (const [name, [cause, mend]] of Object.entries(outages)) {
    it(`${name}, and a node dies meanwhile: the battle fails over, ends, and is settled later`, async (t) => {
      const mysql = await Mysql.launch();
      t.after(() => mysql.remove());
      await withServer({ store: CLUSTER, mysqlUrl: mysql.url }, async (server) => {
        const [a, b] = server.nodes;
        const table = await ratedBattle(a, b);
        await cause(mysql);
        await table.play(...MATE.slice(0, 3));
        await untilUnready([a, b], 'database');
        await a.kill();
        await playThrough(table, MATE[3]);
        assertHas(await table.resume(0), { status: 'BATTLE' });
        await table.play(...MATE.slice(4));
        assertHas(await table.replay(), { reason: 'checkmate', plies: MATE.length });
        await until('the backlog to show', async () => (await metricsOf(b)).archive_backlog > 0);

        await mend(mysql);
        await server.untilReady();
        await table.red.event('battle.rated');
        await assertSettledOnce(table);
        await until('the backlog to go', async () => (await metricsOf(b)).archive_backlog === 0);
      });
    });
  }

  onCluster('it closes idle connections: nobody notices', {}, async (server, a, b) => {
    const table = await ratedBattle(a, b);
    for (const move of MATE) {
      const kills = (await sessionsOf(server, "command = 'Sleep'")).map((id) => `KILL ${id};`);
      // A session may have ended by itself.
      await sql(server.mysqlUrl, kills.join('')).catch((error) => assert.match(error.message, /Unknown thread/));
      await table.play(move);
      await watcherOn(a, table);
      await table.red.call('replay.list');
    }
    await assertSettledOnce(table);
    for (const node of [a, b]) assert.doesNotMatch(node.program.stderr, /database is down/);
  });

  onCluster('it is slow while a node stops: players are sent on without waiting', {}, async (server, a, b) => {
    const table = await battleOn(a, [a, b]);
    await sql(server.mysqlUrl, 'CREATE TRIGGER stall BEFORE INSERT ON snapshots FOR EACH ROW SET @slept = SLEEP(4)');
    await table.play(...MATE.slice(0, 2));
    const began = performance.now();
    const ended = a.kill('SIGTERM');
    await table.red.closed();
    // Their clock runs on the other node by now. Waiting for the archive would take up the time to stop.
    assertBetween(performance.now() - began, 0, 1800);
    assertHas(await ended, { status: 0 });
  });

  onCluster('a node is frozen in the transaction that settles: another settles, once', {}, async (server, a, b) => {
    const table = await ratedBattle(a, b);
    const stall = `CREATE TRIGGER stall BEFORE INSERT ON rating_changes FOR EACH ROW SET @slept = SLEEP(1)`;
    await sql(server.mysqlUrl, stall);
    await table.play(...MATE);
    await until('the settlement', async () => (await sessionsOf(server, "state = 'User sleep'")).length > 0);
    a.program.signal('SIGSTOP');

    await table.red.event('battle.rated');
    await assertSettledOnce(table);
    a.program.signal('SIGCONT');
    await insist(await a.connect(), 'auth.guest');
    await until('its backlog to go', async () => (await metricsOf(a)).archive_backlog === 0);
    await assertSettledOnce(table);
  });
});

it("a node that starts during another's long migration waits for it", async (t) => {
  const server = await unstartedServer(t, { store: CLUSTER, nodes: 1 });
  // Longer than the 10 s that any other statement gets.
  const migration = sql(server.mysqlUrl, "DO GET_LOCK(CONCAT('qiguan.', DATABASE()), 0); DO SLEEP(13)");
  await until('the lock', async () => (await sessionsOf(server, "state = 'User sleep'")).length > 0);
  await Promise.all([migration, server.start()]);
  assertHas(await (await server.guest()).call('lobby.tables'), { rooms: [] });
});
