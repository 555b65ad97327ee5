import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertFinds } from './support/check.js';
import { battleOn, untilArchived } from './support/cluster.js';
import { MATE } from './support/games.js';
import { until } from './support/processes.js';
import { movingAddress } from './support/relay.js';
import { CLUSTER } from './support/server.js';
import { Mysql, sql } from './support/stores.js';
import { unstartedServer } from './support/suite.js';

const skip = process.env.QIGUAN_TEST_MYSQLD && 'replication is set up in the words of MariaDB';

it('nodes follow a MySQL primary that moves behind its address, and lose nothing', { skip }, async (t) => {
  const [first, second] = await Promise.all([Mysql.launch(['--log-bin', '--server-id=1']), Mysql.launch(['--server-id=2'])]);
  t.after(() => Promise.all([first.remove(), second.remove()]));
  const position = async (store, name) => (await sql(store.url, `SELECT @@gtid_${name}_pos`)).trim();
  await sql(
    second.url,
    `SET GLOBAL gtid_slave_pos = '${await position(first, 'binlog')}';
     CHANGE MASTER TO MASTER_HOST = '127.0.0.1', MASTER_PORT = ${first.port}, MASTER_USER = 'qiguan',
       MASTER_PASSWORD = 'scratch-secret', MASTER_USE_GTID = slave_pos; START SLAVE`,
  );
  // Unlike the scratch user, it has no right that overrides read_only.
  await sql(first.url, "CREATE USER hall@'127.0.0.1' IDENTIFIED BY 's3cret'; GRANT ALL ON qiguan.* TO hall@'127.0.0.1'");
  const address = await movingAddress(t, first);
  const mysqlUrl = `mysql://hall:s3cret@127.0.0.1:${address.port}/qiguan`;
  const server = await unstartedServer(t, { store: CLUSTER, mysqlUrl });
  await server.start();
  const [a, b] = server.nodes;
  const table = await battleOn(a, [a, b]);
  await table.play(...MATE.slice(0, 2));
  await untilArchived(table, MATE.slice(0, 2));
  for (const player of table.players) await player.refused('not_found', 'library.get', { record_id: '999999' });

  // Connections that are open stay with the first, which nothing reaches any more.
  await sql(first.url, 'SET GLOBAL read_only = 1');
  await until('the replica', async () => (await position(second, 'slave')) === (await position(first, 'binlog')));
  await sql(second.url, 'STOP SLAVE');
  await table.play(...MATE.slice(2));
  await assertFinds(server.args, /^error +mysql: .*read-only/);
  address.target = second;

  const guest = await a.guest();
  await untilArchived(table, MATE);
  await until('the other node to read from the new one', () => b.resume(guest).catch(() => false), { everyMs: 100 });
  // A node's readers may stay with the first until its next check.
  const save = () => table.red.call('library.save', { battle_id: table.battleId }).catch(() => false);
  const { record_id } = await until('the battle to be read from the new one', save, { everyMs: 100 });
  for (const player of table.players) await player.call('library.get', { record_id });
  assert.equal((await sql(first.url, 'SELECT COUNT(*) FROM snapshots')).trim(), '2');
  assert.equal((await table.replay(table.black)).reason, 'checkmate');
});
