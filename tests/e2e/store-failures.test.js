import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { assertHas } from './support/expect.js';
import { MATE, OPENING } from './support/games.js';
import { until } from './support/processes.js';
import { REDIS_MYSQL } from './support/server.js';
import { Mysql, sql } from './support/stores.js';
import { withServer } from './support/suite.js';
import { createRoom, startBattle } from './support/table.js';

const test = (name, body) => it(name, () => withServer({ store: REDIS_MYSQL }, body));

function testWithOwnMysql(name, body) {
  it(name, async (t) => {
    const mysql = await Mysql.launch();
    t.after(() => mysql.remove());
    await withServer({ store: REDIS_MYSQL, mysqlUrl: mysql.url }, (server) => body(server, mysql));
  });
}

function untilArchived(server, moves, patienceMs) {
  const stored = async () => (await sql(server.mysqlUrl, 'SELECT move FROM snapshots')).split('\n').filter(Boolean);
  const caughtUp = async () => (await stored()).sort().join() === [...moves].sort().join();
  return until('the database to catch up', caughtUp, { patienceMs, everyMs: 100 });
}

/** After `unavailable` the outcome is unknown, and a client resends. */
function insist(client, type, fields) {
  const answered = async () => {
    const reply = await client.request(type, fields);
    assert.ok(reply.ok || reply.error.code === 'unavailable', JSON.stringify(reply));
    return reply.ok && reply;
  };
  return until(`${type} to go through`, answered, { everyMs: 100 });
}

async function wipeWhileDown(server) {
  await server.kill();
  await server.redis.wipe();
  await server.start();
}

describe('Redis loses its data', { concurrency: 4 }, () => {
  test('while the server is down: battles and tokens come back from MySQL', async (server) => {
    const table = await startBattle(server, { private: true, rule: 'wxf', clock: { total_ms: 60_000 } });
    await table.play(...MATE.slice(0, 3), 'h9g7');
    await untilArchived(server, [...MATE.slice(0, 3), 'h9g7']);
    const { seq, fen, clocks_ms: clocks } = await table.undo();
    await untilArchived(server, MATE.slice(0, 3));
    await wipeWhileDown(server);

    const room = await table.resumeBoth();
    assertHas(room, { id: table.id, status: 'BATTLE', private: true, rule: 'wxf', clock: { total_ms: 60_000 } });
    assertHas(room.battle, { id: table.battleId, moves: MATE.slice(0, 3), fen, undos_left: [3, 2] });
    assert.equal(room.battle.clocks_ms[0], clocks[0]);
    assert.ok(room.seq > seq);
    await table.red.refused('conflict', 'room.create', { game: 'xiangqi' });
    await table.play(...MATE.slice(3));
    assertHas(await table.replay(), { reason: 'checkmate', snapshots: MATE.map((move) => ({ move })) });
  });

  test('while the server is down: a settled battle does not run again', async (server) => {
    const table = await startBattle(server);
    await table.play(...MATE);
    await untilArchived(server, MATE);
    await wipeWhileDown(server);
    assert.notEqual((await table.resume(0))?.status, 'BATTLE');
    assertHas(await table.replay(), { result: '1-0', reason: 'checkmate' });
    assert.deepEqual((await table.red.call('watch.list')).rooms, []);
  });

  test('while the server runs: it writes its battles back', async (server) => {
    const [table, quiet] = [await startBattle(server), await startBattle(server)];
    await table.play(...OPENING.slice(0, 3));
    for (const player of [...table.players, ...quiet.players]) player.seqMayJump = true;
    await server.redis.wipe();

    await insist(table.black, 'battle.move', table.next(OPENING[3]));
    table.ply++;
    await table.play(OPENING[4]);
    const listed = async () => (await insist(table.red, 'watch.list')).rooms.length === 2;
    await until('both battles to be listed', listed);
    await quiet.red.refused('conflict', 'room.create', { game: 'xiangqi' });
    await server.restart();
    assertHas(await table.resumeBoth(), { status: 'BATTLE', battle: { moves: OPENING.slice(0, 5) } });
    assertHas(await quiet.resumeBoth(), { status: 'BATTLE' });
  });

  test('while the server is down: no room id is used again', async (server) => {
    const guest = await server.guest();
    const { id } = await createRoom(guest);
    await wipeWhileDown(server);
    assert.notEqual((await createRoom(await server.resume(guest))).id, id);
  });

  test('by crashing: the battle goes on', async (server) => {
    const table = await startBattle(server);
    await table.play(...MATE.slice(0, -1));
    for (const player of table.players) player.seqMayJump = true;
    await server.redis.program.stop();
    await server.redis.start();
    await insist(table.red, 'battle.move', table.next(MATE.at(-1)));
    await table.black.event('battle.ended', { reason: 'checkmate' });
    await untilArchived(server, MATE);
  });

  test('by going back to an old copy: no acknowledged move is lost', async (server) => {
    const table = await startBattle(server);
    await table.play(...OPENING.slice(0, 2));
    await server.redis.command('SAVE');
    const { seq } = await table.play(...OPENING.slice(2, 6));
    await untilArchived(server, OPENING.slice(0, 6));
    await server.kill();
    await server.redis.program.stop();
    await server.redis.start();
    await server.start();
    const room = await table.resumeBoth();
    assert.deepEqual(room.battle.moves, OPENING.slice(0, 6));
    assert.ok(room.seq > seq);
    await table.play(OPENING[6]);
  });
});

describe('a store is away for a while', { concurrency: 4 }, () => {
  test('Redis: the battle pauses, and nothing is shown that is not stored', async (server) => {
    const table = await startBattle(server, { clock: { total_ms: 60_000, move_ms: 3000 } });
    await table.play('h2e2', 'h9g7');
    await server.redis.stop();
    const outlastTheMove = delay(3200);
    await table.red.refused('unavailable', 'battle.move', table.next('h0g2'));
    await until('/readyz to say no', async () => (await server.get('/readyz')).status === 503);
    assert.equal((await server.get('/healthz')).status, 200);
    await outlastTheMove;
    assert.equal((await table.black.settle('battle.moved')).length, 2);

    await server.redis.start();
    await insist(table.red, 'battle.move', table.next('h0g2'));
    await table.black.event('battle.moved', { ply: 2 });
    assertHas(await table.get(), { status: 'BATTLE', battle: { moves: OPENING.slice(0, 3) } });
    await server.untilReady();
  });

  test('Redis hangs: the move is unavailable, and stands once after a resend', async (server) => {
    const table = await startBattle(server);
    server.redis.program.signal('SIGSTOP');
    await table.red.refused('unavailable', 'battle.move', table.next('h2e2'));
    server.redis.program.signal('SIGCONT');
    await insist(table.red, 'battle.move', table.next('h2e2'));
    table.ply++;
    await table.play('h9g7');
    assertHas(await table.black.settle('battle.moved'), [{ move: 'h2e2' }, { move: 'h9g7' }]);
  });

  test('Redis: who left meanwhile is offline afterwards, and who was refused a seat can have one', async (server) => {
    const [table, guest] = [await startBattle(server), await server.guest()];
    await server.redis.stop();
    await table.red.close();
    await guest.refused('unavailable', 'room.create', { game: 'gomoku' });
    await server.redis.start();
    await table.black.room({ seats: [{ online: false }, { online: true }] });
    await server.untilReady();
    const { resumedRoom } = await server.resume(guest);
    assertHas(resumedRoom ?? (await insist(guest, 'room.create', { game: 'gomoku' })).room, { status: 'WAIT' });
  });

  testWithOwnMysql('MySQL hangs: a slow read delays no move', async (server, mysql) => {
    const table = await startBattle(server);
    mysql.program.signal('SIGSTOP');
    let answered = false;
    const reading = table.red.request('replay.list').then(() => (answered = true));
    await table.play(...OPENING);
    assert.equal(answered, false);
    mysql.program.signal('SIGCONT');
    await reading;
    await untilArchived(server, OPENING, 10_000);
  });

  testWithOwnMysql('MySQL: a battle that it missed outlives a kill of the server', async (server, mysql) => {
    const table = await startBattle(server);
    await mysql.stop();
    await table.play(...MATE);
    for (const player of table.players) await player.call('room.leave', table.at);
    await server.kill();
    await mysql.start();
    await server.start();
    await untilArchived(server, MATE, 10_000);
  });

  testWithOwnMysql('MySQL: play goes on, and the archive catches up', async (server, mysql) => {
    const table = await startBattle(server);
    await table.play(MATE[0]);
    await mysql.stop();

    assertHas(await table.resume(1), { status: 'BATTLE' });
    await table.play(...MATE.slice(1));
    const first = { battle_id: (await table.red.event('battle.ended')).battle_id };
    await table.start();
    await table.play('c3c4');
    assert.equal((await table.red.call('replay.get', first)).replay.snapshots.length, MATE.length);
    const newcomer = await server.connect();
    await newcomer.refused('unavailable', 'auth.guest');
    await until('/readyz to say no', async () => (await server.get('/readyz')).status === 503, { everyMs: 100 });

    await mysql.start();
    await server.untilReady();
    await untilArchived(server, [...MATE, 'c3c4'], 10_000);
    await insist(newcomer, 'auth.guest');
    await wipeWhileDown(server);
    assertHas(await table.resumeBoth(), { status: 'BATTLE', battle: { id: table.battleId, moves: ['c3c4'] } });
    assertHas((await table.red.call('replay.get', first)).replay, { result: '1-0', reason: 'checkmate' });
  });
});
