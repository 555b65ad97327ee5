import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertFinds } from './support/check.js';
import { certificateFor } from './support/certificates.js';
import { battleOn, persist, playThrough, roomOf, untilArchived, untilRunBy, untilUnready, watcherOn } from './support/cluster.js';
import { assertDone, assertGaveUp, assertHas } from './support/expect.js';
import { MATE } from './support/games.js';
import { freePort, until } from './support/processes.js';
import { movingAddress } from './support/relay.js';
import { sentinelUrl, siteOn, untilReplicated, watchedRedis } from './support/sentinels.js';
import { qiguan } from './support/server.js';
import { freshDatabase, Redis } from './support/stores.js';
import { unstartedServer } from './support/suite.js';
import { startBattle } from './support/table.js';

const TERMS = { clock: { total_ms: 600_000 } };
const WAITING = { 'cluster.wait_replicas': 1 };

/** Two battles, each run by one node and played through both, with a move and a watcher. */
async function busyHall(server) {
  const [a, b] = server.nodes;
  const tables = [await battleOn(a, [b, a], TERMS), await battleOn(b, [a, b], TERMS)];
  for (const [index, table] of tables.entries()) table.spectator = await watcherOn(server.nodes[1 - index], table);
  for (const client of server.clients) client.seqMayJump = true;
  await playUpTo(1, tables);
  return tables;
}

function playUpTo(ply, tables) {
  return Promise.all(tables.map((table) => playThrough(table, ...MATE.slice(table.ply, ply))));
}

async function assertOneHistory(tables) {
  for (const table of tables) {
    assert.deepEqual((await roomOf(table)).battle.moves, MATE.slice(0, table.ply));
    assertHas(await persist(table.red, 'room.create', { game: 'gomoku' }), { error: { code: 'conflict' } });
  }
  await playUpTo(MATE.length, tables);
  for (const table of tables) {
    await table.spectator.room(({ status }) => status === 'BATTLE_OVER');
    await untilArchived(table, MATE);
  }
}

const untilLogged = (nodes, pattern) =>
  Promise.all(nodes.map(({ program }) => program.until(`it logged ${pattern}`, () => pattern.test(program.stderr))));
const untilPromoted = ({ program }) => program.until('its promotion', () => program.stdout.includes('MASTER MODE'));
const untilNoQuorum = (sentinel) =>
  until('the quorum to go', () => sentinel.command('SENTINEL', 'CKQUORUM', 'hall').then(() => false, Boolean));

async function assertUnused(redis) {
  assert.match(await redis.command('PUBSUB', 'NUMSUB', 'qiguan:0:hall'), /\n0\n/);
}

describe('a Redis that Sentinels watch', { concurrency: 3 }, () => {
  it('is killed while its replica lags, and restarts as a primary: no move is lost', async (t) => {
    const { primary, replica, sentinels, alert } = await watchedRedis(t);
    const server = await siteOn(t, sentinelUrl([{ port: await freePort() }, ...sentinels]));
    const tables = await busyHall(server);
    // It can't log in again, and so stays behind.
    await replica.command('CONFIG', 'SET', 'masterauth', 'wrong');
    await primary.command('CLIENT', 'KILL', 'TYPE', 'replica');
    await playUpTo(3, tables);
    const late = await battleOn(server.nodes[0], server.nodes, TERMS);
    late.spectator = await watcherOn(server.nodes[1], late);
    for (const client of server.clients) client.seqMayJump = true;
    await primary.command('SAVE');
    assert.equal((await replica.command('EXISTS', `qiguan:room:${late.id}`)).trim(), '0');
    await primary.program.stop();
    await alert();

    await playUpTo(4, [...tables, late]);
    await primary.start();
    await server.nodes[1].kill('SIGTERM');
    await server.nodes[1].start();
    await assertUnused(primary);
    for (const table of [...tables, late]) {
      await table.resumeBoth();
      table.spectator = await watcherOn(server.nodes[0], table);
    }
    await assertOneHistory([...tables, late]);
  });

  it('freezes along with a Sentinel and a node, and all three wake: nothing forks', async (t) => {
    const { primary, sentinels, alert } = await watchedRedis(t);
    const server = await siteOn(t, sentinelUrl(sentinels));
    const [a, b] = server.nodes;
    const table = await battleOn(a, [b], TERMS);
    table.spectator = await watcherOn(b, table);
    const tab = await a.resume(table.black);
    for (const client of server.clients) client.seqMayJump = true;
    await playUpTo(1, [table]);
    await untilArchived(table, MATE.slice(0, 1));

    const machine = [primary, sentinels[0], a].map(({ program }) => program);
    for (const program of machine) program.signal('SIGSTOP');
    const otherMove = tab.request('battle.move', table.next('c6c5')).catch(() => ({ ok: false }));
    await alert(sentinels.slice(1));
    await untilRunBy([b], 1);
    await playUpTo(3, [table]);
    for (const program of machine) program.signal('SIGCONT');
    assert.equal((await otherMove).ok, false);
    await untilLogged([a], /taken for dead/);
    await a.untilReady();
    await assertUnused(primary);
    await assertOneHistory([table]);
  });

  it('is deposed while it runs, with TLS and passwords throughout: nodes and commands follow', async (t) => {
    const tls = await certificateFor('IP:127.0.0.1');
    const { primary, replica, sentinels } = await watchedRedis(t, { tls, password: 's3cret' });
    const files = `ssl-ca=${tls.ca}&ssl-cert=${tls.cert}&ssl-key=${tls.key}`;
    const urlWith = (rest) => sentinelUrl(sentinels, { scheme: 'rediss', login: ':s3cret@', rest });
    const server = await siteOn(t, urlWith(`?${files}&sentinel-password=s3cret`), WAITING);
    const tables = await busyHall(server);
    await sentinels[0].command('SENTINEL', 'FAILOVER', 'hall');
    await untilLogged(server.nodes, new RegExp(`Sentinel has made 127.0.0.1:${replica.port} the primary`));
    await assertOneHistory(tables);
    await assertUnused(primary);

    await assertFinds(server.args, /^ok +sentinel: .*has a quorum/, new RegExp(`^ok +redis: .*${replica.port} answers over TLS`));
    await assertFinds(['--mysql', server.mysqlUrl, '--redis', urlWith(`?${files}`)], /^error +redis: .*sentinel-password/);
    const club = await unstartedServer(t);
    await club.start();
    const { id } = await startBattle(club);
    await club.kill('SIGTERM');
    const target = ['--redis', urlWith(`/1?${files}&sentinel-password=s3cret`), '--mysql', await freshDatabase()];
    assertDone(await club.command('move', ...target));
    assert.equal((await replica.command('-n', '1', 'EXISTS', `qiguan:room:${id}`)).trim(), '1');
  });

  it("is killed along with a room's node: a move that waited for the replica stands", async (t) => {
    const { primary, replica, sentinels, alert } = await watchedRedis(t);
    const server = await siteOn(t, sentinelUrl(sentinels), WAITING);
    const [a, b] = server.nodes;
    const table = await battleOn(a, [b], TERMS);
    table.spectator = await watcherOn(b, table);
    for (const client of server.clients) client.seqMayJump = true;
    await playUpTo(3, [table]);
    await Promise.all([a.kill(), primary.program.stop()]);
    await alert();
    await untilPromoted(replica);
    await untilRunBy([b], 1);
    await untilLogged([b], /Only 0 of Redis's replicas keep up/);
    await assertOneHistory([table]);
  });

  it('plays on without Sentinels, but not without its replica too, as on the wrong side of a split', async (t) => {
    const { primary, replica, sentinels } = await watchedRedis(t);
    const cables = await Promise.all(sentinels.map((sentinel) => movingAddress(t, sentinel)));
    const server = await siteOn(t, sentinelUrl(cables));
    const tables = await busyHall(server);
    for (const cable of cables) cable.hold();
    await primary.command('CLIENT', 'KILL', 'TYPE', 'pubsub');
    await playUpTo(2, tables);
    await assertFinds(server.args, /^warning sentinel: .*does not answer/, /^error +redis: No Redis Sentinel/);
    await playUpTo(3, tables);

    await sentinels[0].command('SENTINEL', 'FAILOVER', 'hall');
    await untilPromoted(replica);
    await untilUnready(server.nodes, 'live_store');
    await untilLogged(server.nodes, /no Sentinel with a quorum/);
    for (const cable of cables) cable.hold(false);
    await assertOneHistory(tables);
  });

  it('is not used by a node that starts on the wrong side of a split', async (t) => {
    const { replica, sentinels, alert } = await watchedRedis(t);
    for (const { program } of [replica, ...sentinels.slice(1)]) await program.stop();
    await alert(sentinels.slice(0, 1));
    await untilNoQuorum(sentinels[0]);
    const stores = ['--redis', sentinelUrl(sentinels), '--mysql', await freshDatabase()];
    const program = qiguan(['serve', '--listen', `127.0.0.1:${await freePort()}`, ...stores]);
    assertGaveUp(await program.ended(), /no Sentinel with a quorum/);
  });

  it('is checked: the name, the quorum and the kind of each server', async (t) => {
    const { primary, sentinels, alert } = await watchedRedis(t);
    const mysql = ['--mysql', await freshDatabase()];
    const finds = (url, ...patterns) => assertFinds([...mysql, '--redis', url], ...patterns);
    await finds(`${sentinelUrl(sentinels)}x`, /^error +redis: .*watches no primary named hallx/);
    await finds(sentinelUrl([primary]), /^error +redis: .*it is no Sentinel/, /^warning sentinel: .*fewer than three/);
    await finds(sentinels[0].url, /^error +redis: .*this is a Sentinel/);
    for (const { program } of sentinels.slice(1)) await program.stop();
    await alert(sentinels.slice(0, 1));
    await untilNoQuorum(sentinels[0]);
    await finds(sentinelUrl(sentinels), /^warning sentinel: .*NOQUORUM/, /^warning sentinel: .*refused/, /^ok +redis: version/);
  });
});

describe('cluster.wait_replicas', () => {
  it('holds a move back until the replica has it; a silent replica is waited for once', async (t) => {
    const primary = await Redis.launch(['--repl-diskless-sync-delay', 0]);
    const cable = await movingAddress(t, primary);
    const replica = await Redis.launch(['--replicaof', '127.0.0.1', cable.port]);
    t.after(() => Promise.all([primary.remove(), replica.remove()]));
    await untilReplicated(primary);
    const server = await siteOn(t, primary.url, WAITING);
    const [a] = server.nodes;
    const table = await battleOn(a, [a], TERMS);
    table.players.forEach((player) => (player.seqMayJump = true));
    const check = (pattern) => assertFinds([...server.args, '--set', 'cluster.wait_replicas=1'], pattern);
    const waits = async () => Number((await primary.command('INFO', 'commandstats')).match(/cmdstat_wait:calls=(\d+)/)[1]);
    const untilItWaits = () => until('moves to wait', () => !/keep up(?![^]*again)/.test(a.program.stderr));
    await untilItWaits();
    await check(/^ok +redis: 1 of its replicas keep up/);

    cable.hold();
    const began = performance.now();
    await playThrough(table, MATE[0]);
    assert.ok(performance.now() - began >= 990, 'The move did not wait');
    await untilLogged([a], /Only 0 of Redis's replicas keep up(?![^]*again)/);
    const before = await waits();
    await playThrough(table, MATE[1], MATE[2]);
    assert.equal(await waits(), before);

    cable.hold(false);
    await untilItWaits();
    await playThrough(table, MATE[3]);
    const { seq } = await roomOf(table);
    assert.equal(Number(await replica.command('HGET', `qiguan:room:${table.id}`, 'seq')), seq);

    await replica.program.stop();
    await until('it to be missed', async () => (await primary.command('INFO')).includes('connected_slaves:0'));
    await check(/^warning redis: 0 of its replicas keep up/);
    await primary.command('ACL', 'SETUSER', 'default', '-wait');
    await check(/^error +redis: .*needs the command WAIT/);
  });
});
