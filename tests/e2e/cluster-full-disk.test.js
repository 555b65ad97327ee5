import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { battleOn, insist, playThrough, roomOf, untilUnready } from './support/cluster.js';
import { smallDisk } from './support/disk.js';
import { until } from './support/processes.js';
import { CLUSTER } from './support/server.js';
import { withServer } from './support/suite.js';
import { startBattle } from './support/table.js';

/** Gomoku that does not end for a long time: Black and White each have two stones in a row at most. */
const pointAt = (ply) => `${'acbdegfhikjl'[ply % 12]}${1 + 2 * Math.floor(ply / 12)}`;
const MOST_PLIES = 96;

/** A file's last page may still have room, so it takes some moves until one is refused. */
async function playUntilRefused(table) {
  while (table.ply < MOST_PLIES) {
    const reply = await table.mover.request('battle.move', table.next(pointAt(table.ply)));
    if (!reply.ok) return assert.equal(reply.error.code, 'unavailable');
    table.ply++;
  }
  assert.fail('No move was refused');
}

async function assertGoesOn(server, table) {
  await server.untilReady();
  await playThrough(table, pointAt(table.ply), pointAt(table.ply + 1));
  await insist(await server.connect(), 'auth.guest');
  await server.restart();
  await until('the battle to be back', () => table.resumeBoth());
  const moves = Array.from({ length: table.ply }, (_, ply) => pointAt(ply));
  assert.deepEqual((await roomOf(table)).battle.moves, moves);
}

describe('a full disk', { concurrency: 3 }, () => {
  it('the embedded store: battles pause, and go on once there is room', async (t) => {
    const disk = smallDisk(t);
    if (!disk) return;
    await withServer({ args: ['--data', disk.folder] }, async (server) => {
      const table = await startBattle(server, { game: 'gomoku' });
      disk.fill();
      await playUntilRefused(table);
      await untilUnready(server.nodes, 'live_store');
      await (await server.connect()).refused('unavailable', 'auth.guest');
      await untilUnready(server.nodes, 'database');
      disk.free();
      await assertGoesOn(server, table);
    });
  });

  it("Redis's append-only file: battles pause, and go on once there is room", async (t) => {
    const disk = smallDisk(t);
    if (!disk) return;
    await withServer({ store: CLUSTER, redisFlags: ['--dir', disk.folder, '--appendonly', 'yes'] }, async (server) => {
      const table = await battleOn(server.nodes[0], server.nodes, { game: 'gomoku' });
      disk.fill();
      await playUntilRefused(table);
      await untilUnready(server.nodes, 'live_store');
      disk.free();
      await assertGoesOn(server, table);
    });
  });
});
