import assert from 'node:assert/strict';
import { chownSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { filesIn, sqlite } from './support/contents.js';
import { smallDisk } from './support/disk.js';
import { assertDone, assertGaveUp, assertHas } from './support/expect.js';
import { MATE } from './support/games.js';
import { statsOf } from './support/people.js';
import { temporaryFolder, until } from './support/processes.js';
import { assertWhole, withSampleSite } from './support/sample-site.js';
import { EMBEDDED, qiguan } from './support/server.js';
import { unstartedServer, withServer } from './support/suite.js';
import { startBattle } from './support/table.js';
import { clockAheadBy } from './support/wall-clock.js';

const newFile = (name = 'site.backup') => join(temporaryFolder(), name);

/** A stopped site with one guest, and its backup. */
async function smallSite(t) {
  const server = await unstartedServer(t);
  await server.start();
  const guest = await server.guest();
  await server.kill();
  const file = newFile();
  assertDone(await server.command('backup', file));
  return { server, guest, file };
}

describe('backup and restore', { concurrency: 4 }, () => {
  it('a running site comes back whole, and its downtime is charged to nobody', (t) =>
    withSampleSite(EMBEDDED, async (server, facts) => {
      const file = newFile('备份 100%?#.backup');
      assertDone(await server.command('backup', file));
      assert.deepEqual(readdirSync(join(file, '..')), ['备份 100%?#.backup']);
      assert.equal(statSync(file).mode & 0o777, 0o600);

      const copy = await unstartedServer(t, { env: clockAheadBy(600_000) });
      assertDone(await copy.command('restore', file));
      assert.deepEqual(readdirSync(copy.folder).sort(), ['live.sqlite', 'qiguan.sqlite']);
      await copy.start();
      await assertWhole(copy, facts);
    }));

  it('in the thick of play, each battle that had ended comes back and counts once', (t) =>
    withServer({}, async (server) => {
      const tables = await Promise.all(Array.from({ length: 4 }, () => startBattle(server)));
      const ended = tables.map(() => 0);
      let playing = true;
      const play = tables.map(async (table, index) => {
        for (; playing; await table.start()) {
          await table.play(...MATE);
          ended[index]++;
        }
      });
      await until('some battles to end', () => ended.every((count) => count >= 2));
      const [file, before] = [newFile(), [...ended]];
      assertDone(await server.command('backup', file));
      playing = false;
      await Promise.all(play);

      const copy = await unstartedServer(t);
      assertDone(await copy.command('restore', file));
      await copy.start();
      for (const [index, table] of tables.entries()) {
        const player = await copy.resume(table.red);
        const { wins, losses } = await statsOf(player);
        assert.ok(wins + losses >= before[index] && wins + losses <= ended[index]);
        const { battles } = await player.call('replay.list', { limit: 200 });
        assertHas(battles, Array(wins + losses).fill({ reason: 'checkmate' }));
        assert.ok(player.resumedRoom.seq > table.red.seq(table.id), 'seq never goes back');
      }
    }));

  it('a backup replaces a file only if told to, and never one of the site', async (t) => {
    const { server, file } = await smallSite(t);
    writeFileSync(file, 'precious');
    assertGaveUp(await server.command('backup', file), /exists already; --force/);
    assert.equal(readFileSync(file, 'utf8'), 'precious');
    assertDone(await server.command('backup', file, '--force'));
    assertDone(await qiguan(['restore', file, '--data', newFile('new/data')]).ended());

    assertGaveUp(await server.command('backup', join(server.folder, 'live.sqlite'), '--force'), /part of the site/);
    assertGaveUp(await server.command('backup', temporaryFolder(), '--force'), /not a plain file/);
    assertGaveUp(await server.command('backup', newFile('absent/site.backup')), /absent.*No such file/);
  });

  it('a backup that fails leaves the one from before, and nothing else', async (t) => {
    const disk = smallDisk(t);
    if (!disk) return;
    const { server } = await smallSite(t);
    const file = join(disk.folder, 'site.backup');
    assertDone(await server.command('backup', file));
    disk.fill();
    const before = filesIn(disk.folder);
    assertGaveUp(await server.command('backup', file, '--force'), /full|space/);
    assert.deepEqual(filesIn(disk.folder), before);
  });

  it('a damaged site, a folder without one, and Redis with MySQL give no backup', async (t) => {
    const { server } = await smallSite(t);
    const [file, database] = [newFile(), join(server.folder, 'qiguan.sqlite')];
    const page = Number(await sqlite(database, "SELECT rootpage FROM sqlite_master WHERE name = 'users'"));
    writeFileSync(database, readFileSync(database).fill(0xff, (page - 1) * 4096, page * 4096));
    assertGaveUp(await server.command('backup', file), /damaged|malformed/);
    assertGaveUp(await qiguan(['backup', file, '--data', newFile('typo')]).ended(), /no site in .*typo/);
    const env = { QIGUAN_SERVER_REDIS: 'redis://127.0.0.1:1', QIGUAN_SERVER_MYSQL: 'mysql://a@127.0.0.1:1/b' };
    assertGaveUp(await qiguan(['backup', file], { env }).ended(), /embedded store/);
    assert.deepEqual(readdirSync(join(file, '..')), []);
  });

  it('a restore refuses a site in use, and sets a stopped one aside only if told to', async (t) => {
    const { server, guest, file } = await smallSite(t);
    await server.start();
    const later = await server.guest();
    assertGaveUp(await server.command('restore', file, '--force'), /already using.*stop it first/);
    await server.kill();
    const { lock, ...before } = filesIn(server.folder);
    assertGaveUp(await server.command('restore', file), /holds a site already; --force/);
    assert.deepEqual(filesIn(server.folder), { lock, ...before });

    const [, aside] = /is now in (.*)\.\n/.exec(assertDone(await server.command('restore', file, '--force')));
    assert.deepEqual(filesIn(aside), before);
    await server.start();
    await server.resume(guest);
    await (await server.connect()).refused('unauthenticated', 'auth.resume', { token: later.token });
  });

  it('a file that is damaged, newer or no backup is refused, and the site stays', async (t) => {
    const { server, file } = await smallSite(t);
    const good = readFileSync(file);
    const flipped = (at) => Buffer.from(good).fill(good.at(at) ^ 1, at, at + 1);
    const relabelled = Buffer.from(good);
    relabelled.write('qiguan-backup 2', good.length - 256);
    const cases = [
      [flipped(5000), /checksum/],
      [flipped(good.length - 300), /checksum/],
      [good.subarray(1), /size is wrong/],
      [good.subarray(0, -1000), /cut short/],
      ['', /no backup/],
      [readFileSync(join(server.folder, 'qiguan.sqlite')), /no backup/],
      [relabelled, /newer qiguan/],
    ];
    const before = filesIn(server.folder);
    for (const [bytes, cause] of cases) {
      writeFileSync(file, bytes);
      assertGaveUp(await server.command('restore', file, '--force'), cause);
    }
    assertGaveUp(await server.command('restore', newFile('absent'), '--force'), /absent: No such file/);
    assertGaveUp(await server.command('restore', temporaryFolder(), '--force'), /not a file/);
    assert.deepEqual(filesIn(server.folder), before);
  });

  it('a restore that was cut short is not served until it has been run again', async (t) => {
    const { server, guest, file } = await smallSite(t);
    writeFileSync(join(server.folder, 'unfinished-restore'), '');
    assertGaveUp(await server.command('serve', '--listen', '127.0.0.1:0'), /restore .* was cut short/);
    assertDone(await server.command('restore', file, '--force'));
    await server.start();
    await server.resume(guest);
  });

  it("what root restores belongs to the folder's owner", { skip: process.getuid() !== 0 }, async (t) => {
    const [{ file }, folder] = [await smallSite(t), temporaryFolder()];
    chownSync(folder, 4321, 4321);
    assertDone(await qiguan(['restore', file, '--data', folder]).ended());
    for (const name of ['live.sqlite', 'qiguan.sqlite']) assertHas(statSync(join(folder, name)), { uid: 4321 });
  });

  it('a folder that was never served has a backup too', async (t) => {
    const [source, copy, file, record] = [await unstartedServer(t), await unstartedServer(t), newFile(), newFile('a')];
    writeFileSync(record, '[Red "Unserved"]\n\nh2e2 h9g7 *\n');
    assertDone(await source.command('library', 'import', record));
    assertDone(await source.command('backup', file));
    assert.ok(!existsSync(join(source.folder, 'live.sqlite')));
    assertDone(await copy.command('restore', file));
    await copy.start();
    assertHas(await (await copy.guest()).call('library.search', { player: 'Unserved' }), { total: 1 });
  });
});
