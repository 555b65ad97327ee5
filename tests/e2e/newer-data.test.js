import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { contentsOf, filesIn, sqlite } from './support/contents.js';
import { assertDone, assertGaveUp } from './support/expect.js';
import { run, temporaryFolder } from './support/processes.js';
import { qiguan, REDIS_MYSQL } from './support/server.js';
import { sql } from './support/stores.js';
import { unstartedServer } from './support/suite.js';
import { startBattle } from './support/table.js';

const NEWER = /has format 999, from a newer qiguan/;
const MIGRATE = 'INSERT INTO migrations (version) VALUES (999);';

async function crashedSite(t, options) {
  const server = await unstartedServer(t, options);
  await server.start();
  await (await startBattle(server)).play('h2e2');
  await server.kill();
  return server;
}

/** `more` gives further commands to try. */
async function assertRefusedUntouched(server, more) {
  const record = join(temporaryFolder(), 'a.pgn');
  writeFileSync(record, 'h2e2 h9g7');
  const before = await contentsOf(server);
  const commands = [
    ['serve', '--listen', '127.0.0.1:0'],
    ['admin', 'grant', 'ann'],
    ['admin', 'revoke', 'ann'],
  ];
  for (const args of [...commands, ['library', 'import', record]]) assertGaveUp(await server.command(...args), NEWER);
  for (const ended of await more()) assertGaveUp(ended, NEWER);
  const { status, stdout } = await server.command('check', '--listen', '127.0.0.1:0');
  assert.equal(status, 1);
  assert.match(stdout, new RegExp(`^error .*${NEWER.source}`, 'm'));
  assert.deepEqual(await contentsOf(server), before);
}

describe('data from a newer version is refused untouched', { concurrency: 4 }, () => {
  const KEEP_LOG = '.dbconfig no_ckpt_on_close on\n';
  const states = {
    'in the log that a crash has left': (file) => sqlite(file, KEEP_LOG + MIGRATE),
    'in a log without its index': (file) => sqlite(file, KEEP_LOG + MIGRATE).then(() => rmSync(`${file}-shm`)),
    'in the file alone': (file) => sqlite(file, MIGRATE),
  };
  for (const [name, other] of [
    ['qiguan.sqlite', 'live.sqlite'],
    ['live.sqlite', 'qiguan.sqlite'],
  ]) {
    it(name, async (t) => {
      const target = await unstartedServer(t, { store: REDIS_MYSQL });
      const [empty, file] = [await contentsOf(target), join(temporaryFolder(), 'site.backup')];
      for (const [state, makeNewer] of Object.entries(states)) {
        const server = await crashedSite(t);
        await makeNewer(join(server.folder, name));
        assert.equal(existsSync(join(server.folder, `${name}-wal`)), state.includes('log'));
        // The other file is left for a migration, which must not happen.
        await sqlite(join(server.folder, other), 'DELETE FROM migrations');
        rmSync(join(server.folder, 'lock'));
        await assertRefusedUntouched(server, async () => [
          await server.command('backup', file),
          await server.command('move', ...target.args),
        ]);
      }
      assert.ok(!existsSync(file));
      assert.deepEqual(await contentsOf(target), empty);
    });
  }

  const moveInto = (source, target) => async () => [
    await qiguan(['move', '--data', source.folder, ...target.args]).ended(),
    await target.command('serve', '--listen', '127.0.0.1:0', '--workers', '2'),
  ];

  it('MySQL', async (t) => {
    const [source, server] = [await crashedSite(t), await crashedSite(t, { store: REDIS_MYSQL })];
    await sql(server.mysqlUrl, MIGRATE);
    await assertRefusedUntouched(server, moveInto(source, server));
  });

  it('Redis, before MySQL gets any table', async (t) => {
    const [source, server] = [await crashedSite(t), await unstartedServer(t, { store: REDIS_MYSQL })];
    await server.redis.command('SET', 'qiguan:format', '999');
    await assertRefusedUntouched(server, moveInto(source, server));
  });

  it('a backup', async (t) => {
    const [server, copy, file] = [
      await crashedSite(t),
      await unstartedServer(t),
      join(temporaryFolder(), 'site.backup'),
    ];
    assertDone(await server.command('backup', file));
    const parts = ['qiguan.sqlite', 'live.sqlite'].map((name) => join(server.folder, name));
    await sqlite(parts[0], MIGRATE);
    await sqlite(parts[1], 'PRAGMA wal_checkpoint');
    const bytes = parts.map((part) => readFileSync(part));
    const start = `qiguan-backup 1 0 ${bytes[0].length} ${bytes[1].length} `;
    const [checksum] = (
      await run('b2sum', ['-l', '256'], { input: Buffer.concat([...bytes, Buffer.from(start)]) })
    ).split(' ');
    const newer = join(temporaryFolder(), 'newer.backup');
    writeFileSync(newer, Buffer.concat([...bytes, Buffer.from((start + checksum).padEnd(256))]));
    assertGaveUp(await copy.command('restore', newer), NEWER);
    assert.deepEqual(filesIn(copy.folder), {});

    // The way back from an upgrade.
    assertDone(await server.command('restore', file, '--force'));
    await server.start();
  });
});
