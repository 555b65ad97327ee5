import assert from 'node:assert/strict';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { playBot, QUICK_COMPUTER } from './support/bots.js';
import { contentsOf, queryDatabase, sqlite } from './support/contents.js';
import { assertGaveUp, assertHas } from './support/expect.js';
import { statsOf, who } from './support/people.js';
import { temporaryFolder, until } from './support/processes.js';
import { EMBEDDED, REDIS_MYSQL } from './support/server.js';
import { unstartedServer } from './support/suite.js';
import { createRoom, startBattle } from './support/table.js';

async function started(t, options) {
  const server = await unstartedServer(t, options);
  await server.start();
  return server;
}

const untilDatabaseSays = (server, query, answer) =>
  until(`${query} to give ${answer}`, async () => (await queryDatabase(server, query)).trim() === answer, {
    everyMs: 200,
  });

describe('accidents with the stores', { concurrency: 3 }, () => {
  it('a lost qiguan.sqlite starts no new site beside a live store with data', async (t) => {
    const server = await started(t);
    await (await startBattle(server)).play('h2e2');
    await server.kill();
    const [database, backup] = [join(server.folder, 'qiguan.sqlite'), join(temporaryFolder(), 'site.backup')];
    const losses = [
      ['empty', () => writeFileSync(database, '')],
      ['missing', () => ['', '-wal', '-shm'].forEach((suffix) => rmSync(database + suffix))],
      ['empty', () => sqlite(database, 'VACUUM')],
    ];
    for (const [state, lose] of losses) {
      await lose();
      const [before, cause] = [await contentsOf(server), new RegExp(`qiguan.sqlite is ${state}, but .*live.sqlite`)];
      assertGaveUp(await server.command('serve', '--listen', '127.0.0.1:0'), cause);
      assertGaveUp(await server.command('backup', backup), cause);
      const { status, stdout } = await server.command('check', '--listen', '127.0.0.1:0');
      assert.match(stdout, new RegExp(`^error +database: .*${cause.source}`, 'm'));
      assert.equal(status, 1);
      assert.deepEqual(await contentsOf(server), before);
    }
    assert.ok(!existsSync(backup));
  });

  it('qiguan check finds a command that Redis refuses only inside a script', async (t) => {
    const server = await unstartedServer(t, { store: REDIS_MYSQL });
    await server.redis.command('ACL', 'SETUSER', 'default', '-zadd');
    const { status, stdout } = await server.command('check', '--listen', '127.0.0.1:0');
    assert.match(stdout, /^error +redis: can't run scripts: .*ZADD/m);
    assert.equal(status, 1);
    assert.equal((await server.redis.command('DBSIZE')).trim(), '0');
  });

  for (const store of [EMBEDDED, REDIS_MYSQL]) {
    it(`a table of an unknown game is left as it is (${store})`, async (t) => {
      const server = await started(t, { store });
      const host = await server.guest();
      const [strange, known] = [await createRoom(host), await createRoom(await server.guest())];
      const renameGame = async (from, to) => {
        await server.kill('SIGTERM');
        const [before, after] = [from, to].map((game) => `"game":"${game}"`);
        if (server.redis) {
          const key = `qiguan:room:${strange.id}`;
          const state = (await server.redis.command('HGET', key, 'state')).trim();
          await server.redis.command('HSET', key, 'state', state.replace(before, after));
        } else {
          const update = `UPDATE rooms SET state = replace(state, '${before}', '${after}') WHERE id = '${strange.id}'`;
          await sqlite(join(server.folder, 'live.sqlite'), update);
        }
        await server.start();
      };
      await renameGame('xiangqi', 'shogi');
      await server.program.until('it complained', () => /passed over: .*no game shogi/.test(server.program.stderr));
      const visitor = await server.guest();
      assert.ok((await visitor.call('lobby.tables')).rooms.every(({ id }) => id === known.id));
      await visitor.refused('unavailable', 'room.get', { room_id: strange.id });
      await visitor.call('room.quick', { game: 'xiangqi' });

      await renameGame('shogi', 'xiangqi');
      assertHas((await server.resume(host)).resumedRoom, { id: strange.id, status: 'WAIT' });
    });

    it(`a battle that the database rejects holds up no other, and is not lost (${store})`, async (t) => {
      const server = await started(t, { store });
      const [reject, accept] = server.mysqlUrl
        ? ["ADD CONSTRAINT picky CHECK (move <> 'a0a1')", 'DROP CONSTRAINT picky'].map((to) => `ALTER TABLE snapshots ${to}`)
        : [
            "CREATE TRIGGER picky BEFORE INSERT ON snapshots WHEN NEW.move = 'a0a1' BEGIN SELECT RAISE(ABORT, 'picky'); END",
            'DROP TRIGGER picky',
          ];
      await queryDatabase(server, reject);
      const [bad, good] = [await startBattle(server), await startBattle(server)];
      await untilDatabaseSays(server, 'SELECT COUNT(*) FROM battles', '2');
      await Promise.all([bad.play('a0a1', 'h9g7'), good.play('h2e2', 'h9g7')]);
      await Promise.all([bad.resign(bad.black), good.resign(good.black)]);
      await untilDatabaseSays(server, 'SELECT id FROM battles WHERE ended_at > 0', good.battleId);
      const complaint = new RegExp(`rejects battle ${bad.battleId}.*picky`);
      await server.program.until('it complained', () => complaint.test(server.program.stderr));
      assert.equal((await server.get('/readyz')).status, 200);

      // The next start finds the battle running in the database, and its room gone on to another.
      await bad.start();
      const rematchId = bad.battleId;
      await server.restart();
      await bad.resumeBoth();
      assertHas(await bad.get(), { status: 'BATTLE', battle: { id: rematchId } });
      await queryDatabase(server, accept);
      await untilDatabaseSays(server, "SELECT COUNT(*) FROM battles WHERE result = '1-0'", '2');
      assertHas(await statsOf(bad.black), { wins: 1 });
    });

    it(`bot battles in which the person never moved are purged (${store})`, async (t) => {
      const server = await started(t, { store, settings: { ...QUICK_COMPUTER, 'accounts.purge_every_ms': 200 } });
      const person = await server.guest();
      const battle = async (seat, act) => {
        const table = await playBot(person, { seat });
        await act(table);
        await person.call('battle.resign', table.at);
        return table.battleId;
      };
      await battle(0, () => {});
      await battle(1, (table) => table.atPly(1));
      const played = await battle(0, (table) => table.move());
      await untilDatabaseSays(server, 'SELECT id FROM battles', played);
      await untilDatabaseSays(server, 'SELECT battle_id FROM snapshots UNION SELECT battle_id FROM history', played);
      assertHas((await person.call('replay.list', who(person))).battles, [{ battle_id: played }]);
    });
  }
});
