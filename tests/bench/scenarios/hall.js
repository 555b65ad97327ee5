// A tournament's round before a crowd in its hall: what that costs the server, and what the players notice.
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { member } from '../../e2e/support/people.js';
import { createTournament } from '../../e2e/support/tournaments.js';
import { QIGUAN, withContenders } from '../harness/contenders.js';
import { NAPPING, nowUs } from '../harness/generator.js';
import { LATENCY_HEADS, latencyCells, printTable } from '../harness/report.js';
import { withCores } from '../harness/usage.js';

// Each follower shows a page of boards, and half of them the first page. A move every 3 s is the pace of blitz.
export const sizes = {
  full: { boards: 100, followers: 5000, boardsAPage: 6, plies: 10, moveMs: 3000 },
  small: { boards: 4, followers: 40, boardsAPage: 2, plies: 6, moveMs: 100 },
};

/** Resolves to how long each move took to reach the opponent. */
async function playBoard(swiss, board, moves, moveMs) {
  const [clients, heardAfterUs] = [swiss.clientsAt(board), []];
  const startsAt = performance.now() + Math.random() * moveMs;
  for (const [ply, move] of moves.entries()) {
    await delay(startsAt + ply * moveMs - performance.now());
    const sentAt = nowUs();
    const made = clients[ply % 2].call('battle.move', { room_id: board.room_id, ply, move });
    await clients[1 - (ply % 2)].event('battle.moved', { ply });
    heardAfterUs.push(nowUs() - sentAt);
    await made;
  }
  await clients[0].call('battle.resign', { room_id: board.room_id });
  return heardAfterUs;
}

export function run({ boards, followers, boardsAPage, plies, moveMs }) {
  return withContenders([QIGUAN], async ({ server, load, pids }) => {
    const players = [];
    while (players.length < 2 * boards) players.push(await member(server));
    const swiss = await createTournament(server, players, { clock: { total_ms: 3_600_000 } });
    const crowd = load({ ...NAPPING, plies });
    const games = await crowd.games(boards);
    await crowd.follow(swiss.id, followers, { pages: Math.floor(boards / boardsAPage), boardsAPage });
    crowd.giveWay();

    const { heardAfterUs, cores } = await withCores(pids, async () => {
      const round = await swiss.start();
      for (const board of round.boards) await swiss.seated(board);
      const timings = round.boards.map((board, index) => playBoard(swiss, board, games[index], moveMs));
      return { heardAfterUs: (await Promise.all(timings)).flat() };
    });
    const { boardsHeard, changesHeard } = await crowd.untilFollowed(followers * boardsAPage);
    assert.equal(boardsHeard, followers * boardsAPage * (plies + 2), "Each gets their boards' starts, moves and ends");

    printTable(
      ['Boards', 'Followers', 'Board events', 'Other events', ...LATENCY_HEADS, 'Server cores', 'Redis', 'MySQL'],
      [
        [
          boards,
          followers,
          boardsHeard,
          changesHeard,
          ...latencyCells(heardAfterUs),
          cores.server,
          cores.redis,
          cores.mysql,
        ],
      ],
    );
  });
}
