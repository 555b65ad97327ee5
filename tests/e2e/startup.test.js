import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { describe, it } from 'node:test';
import { Client } from './support/client.js';
import { freePort, temporaryFolder } from './support/processes.js';
import { httpGet, qiguan, REDIS_MYSQL } from './support/server.js';
import { freshDatabase, Redis } from './support/stores.js';
import { withServer } from './support/suite.js';
import { createRoom, startBattle } from './support/table.js';

const ANY_PORT = ['--listen', '127.0.0.1:0'];

function serve(args, env) {
  return qiguan(['serve', ...args], { env, cwd: temporaryFolder() });
}

/** Resolves to the address that the server prints, without its closing slash. */
async function address(t, program) {
  t.after(() => program.stop());
  return program.until('it was ready', () => /^qiguan is ready at (http:\S+)\/$/m.exec(program.stdout)?.[1]);
}

/** Resolves to the one line with which the server gave up. */
async function refusal(args, env) {
  const { status, stdout, stderr } = await serve(args, env).ended();
  assert.ok(status > 0, `Exit status ${status} for ${args.join(' ')}`);
  assert.doesNotMatch(stdout, /is ready/);
  assert.match(stderr, /^.+\n$/);
  return stderr;
}

function configFile(content) {
  const path = `${temporaryFolder()}/qiguan.toml`;
  writeFileSync(path, content);
  return ['--config', path];
}

describe('starting', { concurrency: 4 }, () => {
  it('port 0 picks a free port, and the printed address works', async (t) => {
    const url = await address(t, serve([...ANY_PORT, '--data', 'a new/数据']));
    assert.match(url, /^http:\/\/127\.0\.0\.1:[1-9]\d*$/);
    assert.equal((await httpGet(`${url}/readyz`)).status, 200);
  });

  it('on every interface, the LAN address is printed', async (t) => {
    const lan = Object.values(networkInterfaces())
      .flat()
      .filter((nic) => nic.family === 'IPv4' && !nic.internal);
    if (lan.length === 0) return t.skip('This machine has no LAN address');
    const program = serve(['--listen', '0.0.0.0:0']);
    const { port } = new URL(await address(t, program));
    const printed = () => lan.some((nic) => program.stdout.includes(`http://${nic.address}:${port}/`));
    await program.until('it printed the LAN address', printed);
    assert.doesNotMatch(program.stdout, /http:\/\/0\.0\.0\.0/);
  });

  it('a second server on the same data or port gives up, and the first plays on', async () => {
    await withServer({}, async (server) => {
      const table = await startBattle(server);
      assert.ok((await refusal([...ANY_PORT, '--data', server.folder])).includes(server.folder));
      assert.ok((await refusal(['--listen', `127.0.0.1:${server.port}`])).includes(server.port));
      await table.play('h2e2');
    });
  });

  it('a data folder that cannot be made is named', async () => {
    const [, file] = configFile('');
    assert.ok((await refusal([...ANY_PORT, '--data', file])).includes(file));
  });

  it('Redis Cluster is refused by name', async (t) => {
    const redis = await Redis.launch(['--cluster-enabled', 'yes', '--cluster-port', await freePort()]);
    t.after(() => redis.remove());
    assert.match(await refusal([...ANY_PORT, '--redis', redis.url, '--mysql', await freshDatabase()]), /Redis Cluster/);
  });

  it('a Redis password and database number are used, and a wrong password is not shown', async (t) => {
    const [redis, mysqlUrl] = await Promise.all([Redis.launch(['--requirepass', 'p@ss']), freshDatabase()]);
    t.after(() => redis.remove());
    const redisUrl = (password) => `redis://:${password}@127.0.0.1:${redis.port}/3`;
    const flags = (password) => [...ANY_PORT, '--mysql', mysqlUrl, '--redis', redisUrl(password)];
    assert.doesNotMatch(await refusal(flags('mistyped')), /mistyped/);
    await address(t, serve(flags('p%40ss')));
    assert.match(await redis.command('-a', 'p@ss', '-n', '3', 'KEYS', '*'), /qiguan:nodes/);
  });

  it('a command line that is refused is not repeated with its password', async () => {
    const url = 'mysql://qiguan:top@secret@127.0.0.1/qiguan';
    for (const args of [['serve', '--msyql', url], ['backup', 'site.backup', `--mysql=${url}`]]) {
      const { status, stderr } = await qiguan(args, { cwd: temporaryFolder() }).ended();
      assert.equal(status, 2);
      assert.match(stderr, /not expected.*127\.0\.0\.1/);
      assert.doesNotMatch(stderr, /top|secret/);
    }
  });

  it('a store that cannot be reached is named, and its password is not', async (t) => {
    const [redis, mysqlUrl, deadPort] = await Promise.all([Redis.launch(), freshDatabase(), freePort()]);
    t.after(() => redis.remove());
    const changed = (url, parts) => Object.assign(new URL(url), parts).href;
    const cases = [
      [changed(redis.url, { port: deadPort }), mysqlUrl, new RegExp(`Redis.*${deadPort}`, 'i')],
      [redis.url, changed(mysqlUrl, { port: deadPort }), new RegExp(`MySQL.*${deadPort}`, 'i')],
      [redis.url, changed(mysqlUrl, { password: 'wrong-secret' }), /MySQL.*denied/i],
      [redis.url, changed(mysqlUrl, { pathname: '/no_such_database' }), /no_such_database/],
      [redis.url, mysqlUrl.replace('mysql:', 'postgres:'), /mysql/i],
    ];
    for (const [redisUrl, url, cause] of cases) {
      const line = await refusal([...ANY_PORT, '--redis', redisUrl, '--mysql', url]);
      assert.match(line, cause);
      assert.ok(!line.includes(new URL(url).password), line);
    }
    assert.match(await refusal([...ANY_PORT, '--redis', redis.url]), /mysql/i);
    assert.match(await refusal([...ANY_PORT, '--mysql', mysqlUrl]), /redis/i);
  });

  it('no password or token reaches the log', async () => {
    await withServer({ store: REDIS_MYSQL, settings: { 'log.level': 'debug' } }, async (server) => {
      const table = await startBattle(server, { private: true });
      await table.resume(0);
      await table.play('h2e2');
      const { stdout, stderr } = await server.kill('SIGTERM');
      for (const secret of [table.red.token, new URL(server.mysqlUrl).password, table.id]) {
        assert.ok(!(stdout + stderr).includes(secret), stderr);
      }
    });
  });
});

describe('settings', { concurrency: 4 }, () => {
  /** The server's rooms.grace_ms, as it shows for an absent player whose turn has not come. */
  async function graceOf(t, args, env) {
    const url = await address(t, serve([...ANY_PORT, '--set', 'rooms.countdown_ms=0', ...args], env));
    const players = [await Client.connect(url), await Client.connect(url)];
    for (const player of players) await player.call('auth.guest');
    const { red, black } = await startBattle(undefined, {}, players);
    black.drop();
    return (await red.room({ seats: { 1: { online: false } } })).seats[1].grace_left_ms;
  }

  it('a flag beats a variable, which beats the file, which beats the default', async (t) => {
    const file = configFile('[rooms]\ngrace_ms = 11_000\n');
    const variable = { QIGUAN_ROOMS_GRACE_MS: '22000', QIGUAN_TEST_ANYTHING: 'is ignored' };
    assert.equal(await graceOf(t, []), 90_000);
    assert.equal(await graceOf(t, file), 11_000);
    assert.equal(await graceOf(t, file, variable), 22_000);
    assert.equal(await graceOf(t, [...file, '--set', 'rooms.grace_ms=33000'], variable), 33_000);
  });

  it('a file as Notepad saves it is read', async (t) => {
    assert.equal(await graceOf(t, configFile('\ufeff# 设置\r\n\r\n[rooms]\r\ngrace_ms = 5000\r\n')), 5000);
  });

  it('every setting of the first release is accepted', async (t) => {
    const words = `${temporaryFolder()}/words.txt`;
    writeFileSync(words, 'word\n');
    const settings = ['rooms.countdown_ms=1', 'rooms.grace_ms=1000', 'cluster.lease_ms=1000', 'limits.enabled=false'];
    settings.push('server.public_url=https://qiguan.example', `mail.smtp_url=smtp://127.0.0.1:${await freePort()}`);
    settings.push(`chat.words_file=${words}`);
    const client = await Client.connect(
      await address(t, serve([...ANY_PORT, ...settings.flatMap((s) => ['--set', s])])),
    );
    await client.call('auth.guest');
    await createRoom(client);
  });

  const refused = [
    ['an unknown key in a flag', /rooms\.grace\b/, ['--set', 'rooms.grace=1']],
    ['a flag without a value', /rooms\.grace_ms/, ['--set', 'rooms.grace_ms']],
    ['a number with a unit', /rooms\.grace_ms/, ['--set', 'rooms.grace_ms=90s']],
    ['a negative time', /rooms\.countdown_ms/, ['--set', 'rooms.countdown_ms=-1']],
    ['a number too large', /rooms\.grace_ms/, ['--set', `rooms.grace_ms=${'9'.repeat(30)}`]],
    ['a bad truth value', /limits\.enabled/, ['--set', 'limits.enabled=maybe']],
    ['an unknown log level', /log\.level/, ['--set', 'log.level=chatty']],
    ['an unknown variable', /QIGUAN_ROOMS_GRACE\b/, [], { QIGUAN_ROOMS_GRACE: '1' }],
    ['a bad value in a variable', /QIGUAN_ROOMS_GRACE_MS|rooms\.grace_ms/, [], { QIGUAN_ROOMS_GRACE_MS: 'soon' }],
    ['an unknown key in the file', /rooms\.colour/, configFile('[rooms]\ncolour = 1\n')],
    ['a bad value in the file', /rooms\.grace_ms/, configFile('[rooms]\ngrace_ms = "long"\n')],
    ['a file that is no TOML', /qiguan\.toml.*\b2\b/, configFile('[rooms]\ngrace_ms 5\n')],
    ['text in curly quotes', /line 2.*double quotes/, configFile('[mail]\nuser = “hall”\n')],
    ['a missing file', /absent\.toml/, ['--config', 'absent.toml']],
  ];
  for (const [what, name, args, env] of refused) {
    it(`${what} is refused by name`, async () => assert.match(await refusal([...ANY_PORT, ...args], env), name));
  }

  it('a bad address to listen on is refused by name', async () => {
    for (const bad of ['127.0.0.1:99999', '127.0.0.1:http']) assert.match(await refusal(['--listen', bad]), /listen/);
  });
});
