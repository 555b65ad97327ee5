import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { contentsOf, dumpRedis, filesIn, linesOf, sqlite } from './support/contents.js';
import { assertBetween, assertDone, assertGaveUp, assertHas } from './support/expect.js';
import { OPENING } from './support/games.js';
import { temporaryFolder, until } from './support/processes.js';
import { assertWhole, withSampleSite } from './support/sample-site.js';
import { CLUSTER, EMBEDDED, qiguan, REDIS_MYSQL } from './support/server.js';
import { sql } from './support/stores.js';
import { unstartedServer, withServer } from './support/suite.js';
import { startBattle } from './support/table.js';
import { clockAheadBy } from './support/wall-clock.js';

const startMove = (source, { args }) => qiguan(['move', '--data', source.folder, ...args]);
const move = (source, target) => startMove(source, target).ended();
const inDatabase = (source, statement) => sqlite(join(source.folder, 'qiguan.sqlite'), statement);
const emptyTarget = (t, options) => unstartedServer(t, { store: REDIS_MYSQL, ...options });

/** A running site with one battle. */
async function smallSite(t) {
  const source = await unstartedServer(t);
  await source.start();
  const table = await startBattle(source, { clock: { total_ms: 3_600_000 } });
  await table.play(...OPENING);
  return { source, table };
}

async function battleAfterStart(target, table) {
  await target.start();
  const { resumedRoom } = await target.resume(table.red);
  assertHas(resumedRoom, { status: 'BATTLE', battle: { moves: OPENING } });
  return resumedRoom;
}

describe('moving to Redis and MySQL', { concurrency: 4 }, () => {
  it('everything arrives, and the source stays as it was', (t) =>
    withSampleSite(EMBEDDED, async (source, facts) => {
      await source.crash();
      const [before, target] = [
        filesIn(source.folder),
        await emptyTarget(t, { store: CLUSTER, env: clockAheadBy(600_000) }),
      ];
      const report = assertDone(await move(source, target));
      assert.deepEqual(filesIn(source.folder), before);
      assert.match(report, /^ +1 ended battles in the backlog$/m);

      const tables = linesOf(await sql(target.mysqlUrl, 'SHOW TABLES')).filter((table) => table !== 'migrations');
      const counting = tables.map((table) => `SELECT COUNT(*) FROM ${table};`).join('\n');
      const counts = linesOf(await sql(target.mysqlUrl, counting));
      assert.deepEqual(counts, linesOf(await inDatabase(source, counting)));
      // A new table needs rows in the sample site, to prove that they arrive.
      assert.deepEqual(
        tables.filter((_, index) => counts[index] === '0'),
        ['expelled_nodes', 'ranking_rebuild'],
      );

      await target.start();
      await assertWhole(target, facts);
      await source.start();
      await assertWhole(source, facts);
    }));

  it('a turn is charged up to the stop, and seq goes on without a jump', async (t) => {
    const [{ source, table }, target] = [await smallSite(t), await emptyTarget(t, { env: clockAheadBy(600_000) })];
    await table.think(1500);
    const before = await table.get();
    await source.kill('SIGTERM');
    assertDone(await move(source, target));
    const { seq, battle } = await battleAfterStart(target, table);
    assertBetween(before.battle.clocks_ms[0] - battle.clocks_ms[0], 0, 300_000);
    assertBetween(seq, before.seq, before.seq + 8);
  });

  it('the rooms of a site that was just restored still get their jump in seq', async (t) => {
    const [{ source, table }, target] = [
      await smallSite(t),
      await emptyTarget(t, { settings: { 'cluster.lease_ms': 1000 } }),
    ];
    const file = join(temporaryFolder(), 'site.backup');
    assertDone(await source.command('backup', file));
    await source.kill();
    assertDone(await source.command('restore', file, '--force'));
    assertDone(await move(source, target));
    assert.ok((await battleAfterStart(target, table)).seq > 1_000_000);
  });

  it('a running source, a missing one, and a target that is not empty are refused untouched', (t) =>
    withServer({ store: REDIS_MYSQL }, async (other) => {
      await other.kill();
      const [{ source }, target] = [await smallSite(t), await emptyTarget(t)];
      const before = [await contentsOf(other), await contentsOf(target)];
      assertGaveUp(await move(source, target), /already using.*stop it first/);
      await source.kill();
      assertGaveUp(await move({ folder: temporaryFolder() }, target), /no site in/);
      assertGaveUp(await move(source, { args: [] }), /needs --redis and --mysql/);
      const mixed = ({ redis }, { mysqlUrl }) => ({ args: ['--redis', redis.url, '--mysql', mysqlUrl] });
      assertGaveUp(await move(source, mixed(target, other)), /MySQL database is not empty/);
      assertGaveUp(await move(source, mixed(other, target)), /Redis .* holds a site/);
      assert.deepEqual([await contentsOf(other), await contentsOf(target)], before);
    }));

  it('what was cut short is never served, and can be run again', async (t) => {
    const [{ source, table }, target] = [await smallSite(t), await emptyTarget(t)];
    await source.kill();
    const assertUnserved = async () => {
      for (const args of [
        ['serve', '--listen', '127.0.0.1:0'],
        ['admin', 'grant', 'nobody'],
      ]) {
        assertGaveUp(await target.command(...args), /unfinished move/);
      }
    };

    await target.redis.command('CLIENT', 'PAUSE', '60000', 'WRITE');
    const killed = startMove(source, target);
    await until('the move to begin', () => sql(target.mysqlUrl, 'SHOW TABLES'));
    await killed.stop();
    await target.redis.command('CLIENT', 'UNPAUSE');
    await assertUnserved();

    await inDatabase(source, "INSERT INTO users VALUES ('odd', HEX(ZEROBLOB(100)), '', 1, 0)");
    assertGaveUp(await move(source, target), /table users did not arrive.*too long for column 'name'/);
    await assertUnserved();
    // MySQL rounds this without a word.
    await inDatabase(source, "UPDATE users SET name = 'Odd', created_at = 1.5 WHERE id = 'odd'");
    assertGaveUp(await move(source, target), /table users did not arrive: MySQL does not give back/);
    await inDatabase(source, "DELETE FROM users WHERE id = 'odd'");

    // A second try erases only what the first wrote.
    await target.redis.command('-n', '1', 'HSET', 'qiguan:generation', 'id', 'of another site');
    const elsewhere = { args: ['--redis', `${target.redis.url}/1`, '--mysql', target.mysqlUrl] };
    assertGaveUp(await move(source, elsewhere), /holds a site/);
    await target.redis.command('MSET', 'qiguan:cache:left-over', '1', 'of another program', '1');
    assertDone(await move(source, target));
    const keys = await dumpRedis(target.redis);
    assert.match(keys, /of another program/);
    assert.doesNotMatch(keys, /left-over/);
    assertGaveUp(await move(source, target), /not empty/);
    await battleAfterStart(target, table);
  });

  it('a second try spares a Redis that has served a site since the first', async (t) => {
    const [{ source }, target] = [await smallSite(t), await emptyTarget(t)];
    await source.kill();
    await inDatabase(source, 'CREATE TABLE extra (id INTEGER PRIMARY KEY)');
    assertGaveUp(await move(source, target), /table extra did not arrive/);
    const other = await emptyTarget(t);
    const node = qiguan(['serve', '--listen', '127.0.0.1:0', '--redis', target.redis.url, '--mysql', other.mysqlUrl]);
    await node.until('the other site served', () => node.stdout.includes('http://'));
    await node.stop();
    assertGaveUp(await move(source, target), /holds a site/);
  });

  it('a table that has no place in the target stops the move', async (t) => {
    const [{ source }, target] = [await smallSite(t), await emptyTarget(t)];
    await source.kill();
    const live = join(source.folder, 'live.sqlite');
    await sqlite(live, 'CREATE TABLE extra (id INTEGER PRIMARY KEY)');
    assertGaveUp(await move(source, target), /table extra has no place in Redis/);
    await sqlite(live, 'DROP TABLE extra');
    await inDatabase(source, 'CREATE TABLE extra (id INTEGER PRIMARY KEY)');
    assertGaveUp(await move(source, target), /table extra did not arrive/);
  });
});
