import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { certificateFor } from './support/certificates.js';
import { assertFinds } from './support/check.js';
import { battleOn, playThrough, untilArchived, watcherOn } from './support/cluster.js';
import { assertGaveUp } from './support/expect.js';
import { MATE } from './support/games.js';
import { movingAddress } from './support/relay.js';
import { CLUSTER, qiguan } from './support/server.js';
import { freshDatabase, Mysql, Redis, sql } from './support/stores.js';
import { unstartedServer } from './support/suite.js';

describe('TLS to the stores', { concurrency: 3 }, () => {
  let tls, stranger, redis, mysql, plainRedis, plainMysqlUrl;
  before(async () => {
    [tls, stranger] = await Promise.all([certificateFor('DNS:localhost'), certificateFor('DNS:localhost')]);
    [redis, mysql, plainRedis, plainMysqlUrl] = await Promise.all([
      Redis.launch(['--requirepass', 's3cret'], { tls, password: 's3cret' }),
      Mysql.launch([], { tls }),
      Redis.launch(),
      freshDatabase(),
    ]);
    await sql(
      mysql.url,
      `CREATE USER hall@'127.0.0.1' IDENTIFIED BY 's3cret' REQUIRE SSL; GRANT ALL ON qiguan.* TO hall@'127.0.0.1';
       CREATE USER known@'127.0.0.1' IDENTIFIED BY 's3cret' REQUIRE X509; GRANT ALL ON qiguan.* TO known@'127.0.0.1'`,
    );
  });
  after(() => Promise.all([redis, mysql, plainRedis].map((store) => store.remove())));

  const ownFiles = () => `ssl-cert=${tls.cert}&ssl-key=${tls.key}`;
  const redisUrl = (options, host = 'localhost') => `rediss://:s3cret@${host}:${redis.port}?${options}`;
  const mysqlUrl = (options, host = 'localhost', user = 'hall') =>
    `mysql://${user}:s3cret@${host}:${mysql.port}/qiguan?${options}`;
  const redisFinds = (url, pattern) => assertFinds(['--redis', url, '--mysql', plainMysqlUrl], pattern);
  const mysqlFinds = (url, pattern) => assertFinds(['--redis', plainRedis.url, '--mysql', url], pattern);

  it('two nodes play over it, with client certificates, and connect again', async (t) => {
    const server = await unstartedServer(t, {
      store: CLUSTER,
      redisUrl: redisUrl(`ssl-ca=${tls.ca}&${ownFiles()}`),
      mysqlUrl: mysqlUrl(`ssl-mode=verify_identity&ssl-ca=${tls.ca}&${ownFiles()}`, 'localhost', 'known'),
    });
    server.mysqlUrl = mysql.url;
    await server.start();
    const [a, b] = server.nodes;
    const table = await battleOn(a, [a, b]);
    const watcher = await watcherOn(b, table);
    await table.play(...MATE.slice(0, 2));
    for (const client of server.clients) client.seqMayJump = true;
    await redis.command('CLIENT', 'KILL', 'TYPE', 'pubsub');
    await playThrough(table, ...MATE.slice(2));
    await watcher.room(({ status }) => status === 'BATTLE_OVER');
    await untilArchived(table, MATE);
  });

  it('Redis is refused for its authority, its host name or its lack of TLS, with the cause', async () => {
    const cases = [
      [redisUrl(`ssl-ca=${stranger.ca}&${ownFiles()}`), /certificate is not trusted/],
      [redisUrl(ownFiles()), /certificate is not trusted/],
      [redisUrl(`ssl-ca=${tls.ca}&${ownFiles()}`, '127.0.0.1'), /certificate is not for the host name 127.0.0.1/],
      [redisUrl(`ssl-ca=${tls.ca}`), /client certificate/],
      [redisUrl(`ssl-ca=${tls.ca}.none`), /can't read ssl-ca/],
      [redisUrl(`ssl-ca=${tls.ca}&ssl-cert=${tls.cert}&ssl-key=${stranger.key}`), /can't use ssl-key/],
      [`rediss://:s3cret@localhost:${plainRedis.port}?ssl-ca=${tls.ca}`, /TLS handshake.*redis:\/\//],
      [`redis://localhost:${redis.port}`, /demands TLS, use rediss:/],
    ];
    for (const [url, { source }] of cases) await redisFinds(url, new RegExp(`^error +redis: .*${source}`));
    const flags = ['--listen', '127.0.0.1:0', '--redis', cases[0][0], '--mysql', plainMysqlUrl];
    assertGaveUp(await qiguan(['serve', ...flags]).ended(), cases[0][1]);
  });

  it('a Redis with the certificate of another name is refused', async (t) => {
    const other = await certificateFor('DNS:redis.example');
    const impostor = await Redis.launch([], { tls: other });
    t.after(() => impostor.remove());
    await redisFinds(`rediss://localhost:${impostor.port}?ssl-ca=${other.ca}`, /^error +redis: .*host name localhost/);
  });

  it("each of MySQL's modes verifies what it says, and no more", async () => {
    const cases = [
      [mysqlUrl('ssl-mode=DISABLED'), /^error +mysql: .*demands TLS, add \?ssl-mode/],
      [mysqlUrl('ssl-mode=PREFERRED'), /^warning mysql: TLS.* any certificate/],
      [mysqlUrl(`ssl-mode=REQUIRED&ssl-ca=${stranger.ca}`), /^warning mysql: TLS.* any certificate/],
      [mysqlUrl(`ssl-mode=VERIFY_CA&ssl-ca=${tls.ca}`, '127.0.0.1'), /^ok +mysql: TLS.* but not its host name/],
      [mysqlUrl(`ssl-mode=VERIFY_CA&ssl-ca=${stranger.ca}`), /^error +mysql: .*certificate/],
      [mysqlUrl(`ssl-ca=${stranger.ca}`), /^error +mysql: .*certificate/],
      [mysqlUrl(`ssl-ca=${tls.ca}.none`), /^error +mysql: .*can't read ssl-ca/],
      [mysqlUrl(`ssl-mode=VERIFY_IDENTITY&ssl-ca=${tls.ca}`), /^ok +mysql: TLS.* host name are verified/],
      [mysqlUrl(`ssl-mode=VERIFY_IDENTITY&ssl-ca=${stranger.ca}`), /^error +mysql: .*certificate/],
      [mysqlUrl(`ssl-mode=VERIFY_IDENTITY&ssl-ca=${tls.ca}`, '127.0.0.1'), /^error +mysql: .*host name 127.0.0.1/],
    ];
    for (const [url, pattern] of cases) await mysqlFinds(url, pattern);
  });

  // MySQL itself makes a certificate at its first start.
  it('a MariaDB without TLS is sent not a byte where TLS is required', { skip: process.env.QIGUAN_TEST_MYSQLD }, async (t) => {
    const relay = await movingAddress(t, { url: plainMysqlUrl, port: new URL(plainMysqlUrl).port });
    for (const mode of ['REQUIRED', 'VERIFY_CA', 'VERIFY_IDENTITY'])
      await mysqlFinds(`${relay.url}?ssl-mode=${mode}&ssl-ca=${tls.ca}`, /^error +mysql: .*SSL is required/);
    assert.equal(relay.sent, 0);
    await mysqlFinds(`${relay.url}?ssl-mode=PREFERRED`, /^warning mysql: it offers no TLS/);
    assert.ok(relay.sent > 0);
  });
});
