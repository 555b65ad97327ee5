import assert from 'node:assert/strict';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { assertFinds } from './support/check.js';
import { contentsOf, sqlite } from './support/contents.js';
import { freePort, temporaryFolder } from './support/processes.js';
import { REDIS_MYSQL } from './support/server.js';
import { SMTP_LOGIN, startSmtp } from './support/smtp.js';
import { freshDatabase, Redis, sql } from './support/stores.js';
import { unstartedServer } from './support/suite.js';
import { startBattle } from './support/table.js';

const flagsOf = (settings) => Object.entries(settings).flatMap((pair) => ['--set', pair.join('=')]);
const storesOf = (server) => ['--data', server.folder, ...server.args];

describe('qiguan check', { concurrency: 4 }, () => {
  it('makes no data folder, and changes no byte of one, stopped or not', async (t) => {
    const absent = join(temporaryFolder(), 'new/data');
    await assertFinds(
      ['--data', absent],
      /^ok +settings/,
      /^ok +data: .*made at the first start/,
      /^ok +mail: it is off/,
    );
    assert.ok(!existsSync(join(absent, '..')));

    const server = await unstartedServer(t);
    await assertFinds(storesOf(server), /^ok +database: .*is empty/);
    assert.deepEqual((await contentsOf(server)).files, {});
    await server.start();
    const table = await startBattle(server);
    const sound = [/^ok +database: .*has format \d+$/, /^ok +live store: .*has format \d+$/];
    await assertFinds(
      [...storesOf(server), '--listen', `127.0.0.1:${server.port}`],
      /^warning listen: .*in use/,
      ...sound,
    );
    await table.play('h2e2');
    await server.kill();

    await sqlite(join(server.folder, 'qiguan.sqlite'), 'DELETE FROM migrations WHERE version > 1');
    const before = await contentsOf(server);
    await assertFinds(storesOf(server), /^ok +database: .*format 1, and is migrated/, sound[1]);
    assert.deepEqual(await contentsOf(server), before);
  });

  it('finds what is wrong with a data folder', async (t) => {
    const server = await unstartedServer(t);
    await server.start();
    await server.kill();
    const [database, live] = ['qiguan.sqlite', 'live.sqlite'].map((name) => join(server.folder, name));
    const page = Number(await sqlite(database, "SELECT rootpage FROM sqlite_master WHERE name = 'users'"));
    writeFileSync(database, readFileSync(database).fill(0xff, (page - 1) * 4096, page * 4096));
    await sqlite(live, 'PRAGMA wal_checkpoint');
    writeFileSync(live, 'These are not the bytes of a database.'.repeat(100));
    chmodSync(server.folder, 0o755);
    await assertFinds(
      storesOf(server),
      /^warning data: every user/,
      /^error +database: .*(damaged|malformed)/,
      /^error +live store: .*not a database/,
    );
    await assertFinds(['--data', join(live, 'data')], /^error +data: .*live.sqlite is not a folder/);
  });

  it('finds what is wrong with the settings and the files that they name', async () => {
    await assertFinds(['--set', 'rooms.grace_ms=soon'], /^error +settings: rooms.grace_ms/);
    await assertFinds(['--workers', '2'], /^error +settings: .*needs --redis/);
    const [file, words] = ['qiguan.toml', 'words.txt'].map((name) => join(temporaryFolder(), name));
    writeFileSync(words, 'one\ntwo\n');
    writeFileSync(file, '[mail]\npassword = "s3cret"\n[limits]\nenabled = false\n');
    chmodSync(file, 0o644);
    await assertFinds(
      ['--config', file, ...flagsOf({ 'server.public_url': 'https://qiguan.example', 'chat.words_file': words })],
      /^warning settings: every user .*qiguan.toml/,
      /^warning settings: limits.enabled/,
      /^warning settings: .*trusted_proxies/,
      /^ok +words: .* 2 words/,
    );
    chmodSync(file, 0o640);
    assert.doesNotMatch(await assertFinds(['--config', file]), /every user/);
    await assertFinds(
      flagsOf({ 'chat.words_file': 'no\nwords', 'server.web_dir': 'no-client', 'computer.engine': './no-engine' }),
      /^error +words: .*no\?words/,
      /^error +client: .*no-client/,
      /^error +engine: .*No such file/,
    );
  });

  it('gives Redis and MySQL no table or key, and warns of what risks data', async (t) => {
    const server = await unstartedServer(t, { store: REDIS_MYSQL, redisFlags: ['--maxmemory-policy', 'allkeys-lru'] });
    writeFileSync(join(server.folder, 'qiguan.sqlite'), '');
    const before = await contentsOf(server);
    await assertFinds(
      storesOf(server),
      /^ok +redis: .*is empty/,
      /^warning redis: .*allkeys-lru.*noeviction/,
      /^warning redis: .*appendonly yes/,
      /^ok +mysql: .*is empty/,
      /^warning mysql: .*innodb_flush_log_at_trx_commit/,
      /^warning mysql: .*qiguan move/,
    );
    assert.deepEqual(await contentsOf(server), before);

    await server.start();
    await server.redis.command('CONFIG', 'SET', 'maxmemory-policy', 'noeviction', 'appendonly', 'yes');
    const sound = await assertFinds(storesOf(server), /^ok +redis: .*holds a site/, /^ok +mysql: .*has format \d+$/);
    assert.doesNotMatch(sound, /warning redis|qiguan move/);
    await server.redis.command('CONFIG', 'SET', 'appendfsync', 'no', 'maxmemory', '1');
    await assertFinds(storesOf(server), /^warning redis: .*appendfsync/, /^error +redis: .*maxmemory/);
  });

  it('names each store that cannot be used, with the cause and without its password', async (t) => {
    const [redis, mysqlUrl, deadPort] = await Promise.all([Redis.launch(), freshDatabase(), freePort()]);
    t.after(() => redis.remove());
    const stores = (redisParts, mysqlParts) => [
      ...['--redis', Object.assign(new URL(redis.url), redisParts).href],
      ...['--mysql', Object.assign(new URL(mysqlUrl), mysqlParts).href],
    ];
    const [dead, stranger] = [{ port: deadPort }, { username: 'hall', password: 's3cret' }];
    await assertFinds(stores(dead, dead), /^error +redis: .*refused/, /^error +mysql: .*connect/);
    await assertFinds(
      stores(stranger, { password: 's3cret' }),
      /^error +redis: .*WRONGPASS/,
      /^error +mysql: .*denied/,
    );

    await redis.command('ACL', 'SETUSER', 'hall', 'on', '>s3cret', 'resetchannels', '~*', '+@all', '-evalsha');
    await redis.command('REPLICAOF', '127.0.0.1', deadPort);
    const causes = [/replica/, /scripts/, /subscribe/].map(({ source }) => new RegExp(`^error +redis: .*${source}`));
    await assertFinds(stores(stranger), ...causes);
  });

  it('finds that a MySQL user may only read', async (t) => {
    const server = await unstartedServer(t, { store: REDIS_MYSQL });
    const url = new URL(server.mysqlUrl);
    const [name, user] = [url.pathname.slice(1), url.pathname.slice(-12)];
    await sql(
      url.href,
      `CREATE USER '${user}'@'127.0.0.1' IDENTIFIED BY 's3cret'; GRANT SELECT ON ${name}.* TO '${user}'@'127.0.0.1'`,
    );
    const flags = [
      '--redis',
      server.redis.url,
      '--mysql',
      Object.assign(url, { username: user, password: 's3cret' }).href,
    ];
    await assertFinds(flags, /^error +mysql: .*CREATE command denied/);
    await server.start();
    await assertFinds(flags, /^error +mysql: .*INSERT command denied/);
  });

  it('logs in to the mail server, and sends a mail only if asked', async () => {
    const smtp = await startSmtp();
    const mail = (settings) => flagsOf({ ...smtp.settings, ...settings });
    await assertFinds(mail(), /^ok +mail: the server answers/);
    assert.deepEqual([smtp.logins, smtp.mails], [1, []]);
    await assertFinds([...mail(), '--mail-to', 'me@example.com'], /^ok +mail: .*me@example.com/);
    assert.equal((await smtp.next('me@example.com')).from, SMTP_LOGIN.user);

    await assertFinds(mail({ 'mail.password': 'wrong-s3cret' }), /^error +mail: .*Login denied/);
    await assertFinds(mail({ 'mail.ca_file': '' }), /^error +mail: .*certificate/);
    await assertFinds(mail({ 'mail.from': 'nobody' }), /^error +mail: .*sender/);
    await assertFinds(
      mail({ 'mail.smtp_url': `smtp://a:s3cret@127.0.0.1:${await freePort()}` }),
      /^error +mail: .*connect/,
    );
    await assertFinds([...mail(), '--mail-to', 'me'], /^error +mail: .*recipient/);
    await assertFinds(['--mail-to', 'me@example.com'], /^error +mail: .*mail.smtp_url/);
    assert.equal(smtp.mails.length, 1);
  });
});
