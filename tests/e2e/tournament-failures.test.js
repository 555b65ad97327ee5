// A tournament through the loss of a node, a process and Redis's data.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { insist, onCluster, untilRunBy } from './support/cluster.js';
import { assertHas } from './support/expect.js';
import { MATE } from './support/games.js';
import { member, members, statsOf } from './support/people.js';
import { until } from './support/processes.js';
import { sql } from './support/stores.js';
import { withServer } from './support/suite.js';
import { createTournament } from './support/tournaments.js';

async function playOn(clients, board, from, to) {
  for (let ply = from; ply < to; ply++) {
    await insist(clients[ply % 2], 'battle.move', { room_id: board.room_id, ply, move: MATE[ply] });
  }
}

describe('a tournament survives', { concurrency: 3 }, () => {
  onCluster('the death of the leader, which owns its rooms, in mid-round', {}, async (server, ...nodes) => {
    // The oldest node leads.
    const [dying, surviving] = nodes;
    await surviving.kill('SIGTERM');
    await surviving.start();
    const settings = { arbiter: await member(dying), rounds: 2, break_ms: 1, rated: true };
    const swiss = await createTournament(server, await members(surviving, 4), settings);
    const guest = await surviving.guest();
    await swiss.call('follow', {}, guest);
    const { boards } = await swiss.start();
    await untilRunBy([dying], 2);
    await swiss.play(boards[1], MATE.slice(0, 3));
    await swiss.play(boards[0], MATE);
    await dying.kill(); // most likely before that result has reached the database

    swiss.arbiter = await surviving.resume(swiss.arbiter);
    await playOn(swiss.clientsAt(boards[1]), boards[1], 3, MATE.length);
    await guest.event('tournament.board', { round: 1, board: 2, result: '1-0' });
    await guest.event('tournament.changed', ({ tournament }) => tournament.round === 2);
    for (const board of (await swiss.round(2)).boards) await swiss.resign(board, 1);
    await swiss.untilOver(2);

    assert.deepEqual(
      (await swiss.call('standings')).standings.map(({ points }) => points),
      [4, 2, 2, 0],
    );
    const starts = (await swiss.actions()).filter(({ action }) => action === 'start_round');
    assert.deepEqual(
      starts.map(({ round }) => round),
      [1, 2],
    );
    for (const player of swiss.players) {
      const { wins, losses } = await statsOf(player);
      assert.equal(wins + losses, 2);
    }
  });

  onCluster("the loss of Redis's data with all nodes, and its boards stay delayed", { nodes: 1 }, async (server) => {
    const swiss = await createTournament(server, 2, { delay_ms: 60_000, rounds: 1 });
    const [board] = (await swiss.start()).boards;
    await swiss.play(board, MATE.slice(0, 2));
    const saved = async () => (await sql(server.mysqlUrl, 'SELECT COUNT(*) FROM snapshots')).trim() === '2';
    await until('the archive to catch up', saved, { everyMs: 200 });
    await server.kill();
    await server.redis.wipe();
    await server.start();

    const isBack = async () => (await server.resume(swiss.players[0])).resumedRoom;
    assertHas(await until('the room to be rebuilt', isBack, { everyMs: 300 }), {
      tournament: { id: swiss.id },
      undo: false,
    });
    await (await server.guest()).refused('forbidden', 'watch.join', { room_id: board.room_id });
    await playOn([await server.resume(swiss.players[0]), await server.resume(swiss.players[1])], board, 2, MATE.length);
    swiss.arbiter = await server.resume(swiss.arbiter);
    assertHas((await swiss.untilOver(1)).boards, [{ result: '1-0' }]);
  });

  it('a restart, with a board paused and another not yet opened', () =>
    withServer({}, async (server) => {
      const [busy, other] = await members(server, 2);
      const paused = await createTournament(server, [busy, other]);
      const [board] = (await paused.start()).boards;
      await paused.play(board, MATE.slice(0, 2));
      await paused.call('pause', { round: 1, board: 1, paused: true });
      const { battle } = (await busy.call('room.get', { room_id: board.room_id })).room;
      const waiting = await createTournament(server, [busy, await member(server)]);
      const [next] = (await waiting.start()).boards;
      await server.restart();

      const back = await server.resume(busy);
      assertHas(back.resumedRoom.battle, { paused: true, clocks_ms: battle.clocks_ms });
      await back.call('battle.resign', { room_id: board.room_id });
      await back.event('table.opened', { room_id: next.room_id });
    }));
});
