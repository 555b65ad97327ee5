import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import {
  battleOn,
  insist,
  LEASE_MS,
  movesHeardBy,
  onCluster,
  persist,
  playThrough,
  roomOf,
  untilArchived,
  untilRunBy,
  untilUnready,
  watcherOn,
} from './support/cluster.js';
import { assertBetween, assertHas } from './support/expect.js';
import { MATE } from './support/games.js';
import { LOGGED_OUT, member } from './support/people.js';
import { until } from './support/processes.js';

const TERMS = { clock: { total_ms: 600_000 } };

async function crash({ redis }) {
  await redis.program.stop('SIGKILL');
  await redis.start();
}

/** Two battles, each run by one node and played through both, with three moves and a watcher. */
async function busyHall(server) {
  const [a, b] = server.nodes;
  const tables = [await battleOn(a, [b, a], TERMS), await battleOn(b, [a, b], TERMS)];
  for (const table of tables) {
    table.spectator = await watcherOn(table === tables[0] ? b : a, table);
    await table.play(MATE[0]);
  }
  await server.redis.command('SAVE');
  for (const table of tables) {
    await table.play(...MATE.slice(1, 3));
    table.openOffer = await table.offer(table.red, 'draw');
  }
  return tables;
}

function allowJumps(server) {
  for (const client of server.clients) client.seqMayJump = true;
}

/** All that the hall shares is whole again, and the battles can be played to their ends. */
async function assertHealed(server, tables) {
  await server.untilReady();
  const viewer = tables[0].red;
  const count = async (type, list) => (await insist(viewer, type))[list].length;
  await until('the battles to be listed', async () => (await count('watch.list', 'rooms')) === tables.length);
  await until('all to be online', async () => (await count('lobby.online', 'users')) === 3 * tables.length);
  for (const table of tables) {
    await until('the watcher to count', async () => (await roomOf(table)).watchers === 1);
    assertHas(await persist(table.red, 'room.create', { game: 'gomoku' }), { error: { code: 'conflict' } });
    if (table.openOffer) await insist(table.black, 'battle.answer', { ...table.openOffer, accept: false });
    await playThrough(table, ...MATE.slice(table.ply));
    for (const one of [...table.players, table.spectator]) await one.event('battle.ended', { reason: 'checkmate' });
  }
  for (const table of tables) await untilArchived(table, MATE);
}

describe('Redis is away from several nodes', { concurrency: 4 }, () => {
  // Each gives what mends it.
  const outages = {
    async stopped({ redis }) {
      await redis.stop();
      return () => redis.start();
    },
    hung({ redis }) {
      redis.program.signal('SIGSTOP');
      return () => redis.program.signal('SIGCONT');
    },
    async 'out of memory'({ redis }) {
      await redis.command('CONFIG', 'SET', 'maxmemory', '1');
      return () => redis.command('CONFIG', 'SET', 'maxmemory', '0');
    },
  };
  for (const [name, cause] of Object.entries(outages)) {
    onCluster(`${name} for more than a lease: battles pause uncharged, and go on`, {}, async (server, ...nodes) => {
      const tables = await busyHall(server);
      const began = performance.now();
      const before = (await roomOf(tables[0])).battle.clocks_ms[1];
      const mend = await cause(server);
      const outlastTheLease = delay(LEASE_MS + 500);
      await Promise.all(tables.map((table) => table.black.refused('unavailable', 'battle.move', table.next(MATE[3]))));
      await untilUnready(nodes, 'live_store');
      await outlastTheLease;
      for (const { spectator } of tables) assert.deepEqual(movesHeardBy(spectator), MATE.slice(0, 3));
      allowJumps(server);
      await mend();

      for (const table of tables) {
        await playThrough(table, MATE[3]);
        delete table.openOffer;
      }
      const { battle } = await roomOf(tables[0], tables[0].black);
      assertBetween(before - battle.clocks_ms[1], -LEASE_MS, performance.now() - began - LEASE_MS);
      await assertHealed(server, tables);
    });
  }
});

describe('Redis loses something while several nodes run', { concurrency: 4 }, () => {
  const losses = {
    'its scripts': ({ redis }) => redis.command('SCRIPT', 'FLUSH'),
    'its connections': ({ redis }) => redis.command('CLIENT', 'KILL', 'USER', 'default'),
    'its subscribers': ({ redis }) => redis.command('CLIENT', 'KILL', 'TYPE', 'pubsub'),
    'all, by FLUSHALL': ({ redis }) => redis.wipe(),
    async 'all, by a restart'(server) {
      await server.redis.program.stop('SIGKILL');
      server.redis.extraFlags = ['--dbfilename', 'none.rdb'];
      await server.redis.start();
    },
    'the latest moves, by a restart from an older copy': crash,
  };
  for (const [name, lose] of Object.entries(losses)) {
    onCluster(`${name}: moves, offers, seats and watchers stand`, {}, async (server) => {
      const tables = await busyHall(server);
      allowJumps(server);
      await lose(server);
      await assertHealed(server, tables);
    });
  }

  for (const name of ['all, by FLUSHALL', 'the latest moves, by a restart from an older copy']) {
    onCluster(`${name}, and a node dies too: its battle comes back from the archive`, {}, async (server, a, b) => {
      const tables = await busyHall(server);
      await untilArchived(tables[0], MATE.slice(0, 3));
      allowJumps(server);
      await a.kill();
      await losses[name](server);
      await untilRunBy([b], 2);
      await tables[0].resume(1);
      await tables[1].resume(0);
      tables[1].spectator = await watcherOn(b, tables[1]);
      delete tables[0].openOffer;
      await assertHealed(server, tables);
    });
  }

  onCluster('the latest moves, as their node dies: all agree on one history', {}, async (server, a, b) => {
    const table = await battleOn(a, [b], TERMS);
    const watcher = await watcherOn(b, table);
    await table.play(...MATE.slice(0, 2));
    await untilArchived(table, MATE.slice(0, 2));
    await server.redis.command('SAVE');
    const { seq } = await table.play('c3c4', 'c6c5');
    allowJumps(server);
    await Promise.all([a.kill(), crash(server)]);

    const rooms = await Promise.all([...table.players, watcher].map((one) => one.room((room) => room.seq > seq)));
    const { moves } = rooms[0].battle;
    assert.deepEqual(moves, [...MATE.slice(0, 2), 'c3c4', 'c6c5'].slice(0, Math.max(2, moves.length)));
    for (const room of rooms) assert.deepEqual(room.battle.moves, moves);
    table.ply = moves.length;
    const move = rooms[0].battle.legal[0];
    await playThrough(table, move);
    await untilArchived(table, [...moves, move]);
  });

  onCluster('logouts, made before or while it is away: the tokens stay ended', {}, async (server, a, b) => {
    const [early, late] = [await member(a), await member(a)];
    const tabs = [await b.resume(early), await b.resume(late)];
    await server.redis.command('SAVE');
    await early.call('auth.logout');
    await server.redis.program.stop('SIGKILL');
    await late.call('auth.logout');
    await server.redis.start();
    for (const tab of tabs) {
      assert.equal(await tab.closed(), LOGGED_OUT);
      const reply = await persist(await b.connect(), 'auth.resume', { token: tab.token });
      assertHas(reply, { error: { code: 'unauthenticated' } });
    }
  });

  onCluster('a queue: whoever waited in it is still matched', {}, async ({ redis }, a, b) => {
    const [early, late] = [await a.guest(), await b.guest()];
    await early.call('match.join', { game: 'xiangqi' });
    await redis.wipe();
    await insist(late, 'match.join', { game: 'xiangqi' });
    for (const player of [early, late]) await player.event('match.found');
  });

  const synced = { redisFlags: ['--appendonly', 'yes', '--appendfsync', 'always'] };
  onCluster('nothing, with a synced append-only file, though it dies with every node', synced, async (server) => {
    const tables = await busyHall(server);
    await Promise.all([server.kill(), crash(server)]);
    await server.start();
    for (const table of tables) {
      await until('the battle to be back', async () => (await table.resumeBoth())?.status === 'BATTLE');
      table.spectator = await watcherOn(server.nodes[0], table);
    }
    await assertHealed(server, tables);
  });
});
