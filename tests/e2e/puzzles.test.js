import assert from 'node:assert/strict';
import { it } from 'node:test';
import { QUICK_COMPUTER } from './support/bots.js';
import { queryDatabase } from './support/contents.js';
import { assertHas } from './support/expect.js';
import { HOUR_MS, member, members, PASSWORD } from './support/people.js';
import {
  homeworkFor,
  LADDER,
  reviewedBlunder,
  setWithLadder,
  solutionOf,
  solve,
  solveByHints,
  tryMoves,
} from './support/puzzles.js';
import { onBothStores, withServer } from './support/suite.js';
import { startBattle } from './support/table.js';
import { clockAheadBy } from './support/wall-clock.js';

const [XIANGQI, GOMOKU] = [{ game: 'xiangqi' }, { game: 'gomoku' }];
/** No gomoku puzzle of the stock is solved in a corner. */
const CORNER = 'o15';

const next = async (client, fields) => (await client.call('puzzle.next', fields)).puzzle;
const progressOf = (client, game = GOMOKU) => client.call('puzzle.progress', game);

async function upload(client, bytes) {
  const { upload_id } = await client.call('library.upload', { size: bytes.length });
  await client.call('library.chunk', { upload_id, offset: 0, data: bytes.toString('base64') });
  return { upload_id };
}

onBothStores(
  'puzzles',
  ({ shared, alone }) => {
    shared('a puzzle comes without its solution, and is defended move by move', async (server) => {
      const guest = await server.guest();
      for (const game of [XIANGQI, GOMOKU]) {
        const puzzle = await next(guest, { ...game, goal: 'mate', length: 3 });
        assert.deepEqual(Object.keys(puzzle), ['id', 'game', 'rule', 'fen', 'goal', 'length', 'rating', 'status']);
        const line = solutionOf(puzzle);
        assertHas(await tryMoves(guest, puzzle, line[0]), { verdict: 'continue', reply: line[1], themes: undefined });
        assertHas(await tryMoves(guest, puzzle, ...line.slice(0, 3)), { verdict: 'continue', reply: line[3] });
        assertHas(await solve(guest, puzzle), { verdict: 'solved', status: 'solved' });
        assert.match(
          (await guest.call('position.get', { ...game, fen: puzzle.fen, moves: line })).reason,
          /checkmate|five/,
        );
      }
      assertHas(await next(guest, { ...XIANGQI, goal: 'material' }), { goal: 'material' });
    });

    shared('bad requests name their cause', async (server) => {
      const guest = await server.guest();
      const { id: puzzle_id } = await next(guest, { ...GOMOKU, length: 1 });
      for (const id of ['', 'gomoku-0', 'gomoku-99999', 'gomoku-x', 'nobody-1', `gomoku-${'9'.repeat(40)}`]) {
        await guest.refused('not_found', 'puzzle.try', { puzzle_id: id, moves: ['h8'] });
      }
      assertHas(await guest.refused('illegal_move', 'puzzle.try', { puzzle_id, moves: ['z99'] }), {
        detail: 'malformed',
      });
      assertHas(await guest.refused('bad_request', 'puzzle.try', { puzzle_id, moves: [] }), { detail: 'malformed' });
      assertHas(await guest.refused('bad_request', 'puzzle.try', { puzzle_id, moves: ['a1', 'a2', 'a3'] }), {
        detail: 'too_long',
      });
      await guest.refused('bad_request', 'puzzle.next', { ...XIANGQI, goal: 'draw' });
      await guest.refused('not_found', 'puzzle.next', { ...GOMOKU, goal: 'material' });
      assertHas(await progressOf(guest), { tried: 0 });
    });

    shared('only the first outcome of a served puzzle moves the rating', async (server) => {
      const guest = await server.guest();
      const { rating: start } = await progressOf(guest);
      const failed = await next(guest, { ...GOMOKU, length: 2 });
      const wrong = await tryMoves(guest, failed, CORNER);
      assertHas(wrong, { verdict: 'wrong', ply: 0, status: 'failed', rating: start + wrong.rating_change });
      assert.ok(wrong.rating_change < 0 && wrong.refutation.length > 0);
      assertHas(await solve(guest, failed), { status: 'helped', rating: undefined });

      const puzzle = await next(await server.resume(guest), GOMOKU);
      const twice = await Promise.all([solve(guest, puzzle), solve(await server.resume(guest), puzzle)]);
      const [rated, ...others] = twice.filter(({ rating_change }) => rating_change > 0);
      assert.deepEqual(others, []);
      assertHas(await progressOf(guest), { rating: rated.rating, tried: 2, solved: 1 });
      assertHas(await progressOf(guest, XIANGQI), { rating: start, tried: 0 });
    });

    shared('hints tell more at each step, and only of the next move', async (server) => {
      const guest = await server.guest();
      const puzzle = await next(guest, { ...XIANGQI, theme: 'cannon_behind_horse', length: 2 });
      const [move] = solutionOf(puzzle);
      const hint = (step) => guest.call('puzzle.hint', { puzzle_id: puzzle.id, step });
      const first = await hint(1);
      assertHas(first, { points: undefined, move: undefined, status: 'new' });
      assert.ok(first.themes.includes('cannon_behind_horse'));
      assertHas(await hint(2), { points: [move.slice(0, 2)], move: undefined });
      assertHas(await hint(3), { move, status: 'failed' });
      assertHas(await solveByHints(guest, puzzle), { verdict: 'solved', status: 'helped' });
    });

    shared('practice serves none twice until all that fit are used up', async (server) => {
      const guest = await server.guest();
      const tabs = [guest, await server.resume(guest)];
      const ids = [];
      const ask = async (tab) => (await next(tab, { ...GOMOKU, length: 1 })).id;
      for (let round = 0; round < 10; round++) ids.push(...(await Promise.all(tabs.map(ask))));
      assert.equal(new Set(ids).size, 20);
      assert.deepEqual([await ask(guest), await ask(guest)].sort(), ids.slice(0, 2).sort());
    });

    alone(
      "a guest's path opens stage by stage, outlasts a kill, and goes with them to their account",
      {},
      async (server) => {
        let guest = await server.guest();
        const { stages, solved_to_pass: needed } = await progressOf(guest);
        assert.deepEqual(
          stages.map(({ rating }) => rating),
          stages.map(({ rating }) => rating).sort((a, b) => a - b),
        );
        for (const puzzle of stages[0].puzzles.slice(1, needed)) await solve(guest, puzzle);
        assertHas((await progressOf(guest)).stages[1], { open: false, puzzles: [] });
        await solve(guest, stages[0].puzzles[0]);
        const { rating } = await solve(guest, await next(guest, GOMOKU));

        await server.restart();
        guest = await server.resume(guest);
        await guest.call('auth.login', { account: (await member(server)).account, password: PASSWORD });
        const kept = await progressOf(guest);
        assert.deepEqual(
          kept.stages.slice(0, 3).map(({ open }) => open),
          [true, true, false],
        );
        assert.equal(kept.rating, rating);

        await setWithLadder(guest);
        await guest.call('account.delete', { password: PASSWORD });
        for (const table of ['puzzle_attempts', 'puzzle_ratings', 'puzzle_sets', 'made_puzzles']) {
          assert.equal(Number(await queryDatabase(server, `SELECT COUNT(*) FROM ${table}`)), 0, table);
        }
      },
    );

    shared("a review's blunder is retried, by those who may see the battle", async (server) => {
      const { loser, blunder } = await reviewedBlunder(server, { private: true });
      const { puzzle } = await loser.call('puzzle.retry', blunder);
      assertHas(puzzle, { goal: 'best', length: 1, played: 'c3' });
      assertHas(await tryMoves(loser, puzzle, 'c3'), { verdict: 'wrong', why: 'loses' });
      assertHas(await solveByHints(loser, puzzle), { verdict: 'solved', rating: undefined });
      assertHas((await loser.call('puzzle.retry', blunder)).puzzle, { id: puzzle.id, status: 'helped' });

      for (const ply of [0, 999])
        assertHas(await loser.refused('wrong_state', 'puzzle.retry', { ...blunder, ply }), { detail: 'no_mistake' });
      const stranger = await server.guest();
      await stranger.refused('not_found', 'puzzle.retry', blunder);
      await stranger.refused('not_found', 'puzzle.get', { puzzle_id: puzzle.id });
    });

    shared('a coach gives homework, and sees who failed where', async (server) => {
      const [coach, ann, bo, outsider] = await members(server, 4);
      const { at, puzzle } = await homeworkFor(coach, ann, bo);
      assertHas(puzzle, { goal: 'mate', length: 2, title: '双车' });
      await coach.call('homework.give', { ...at, due_at: 2_000_000_000_000 });

      for (const first of ['a2a8', 'b1b8']) assertHas(await tryMoves(ann, puzzle, first), { verdict: 'continue' });
      const { reply } = await tryMoves(bo, puzzle, 'b1b8');
      assertHas(await tryMoves(ann, puzzle, 'b1b8', reply, 'a2a9'), { verdict: 'solved' });
      assertHas(await tryMoves(bo, puzzle, 'b1b8', reply, 'a2a3'), { verdict: 'wrong', ply: 2 });
      await tryMoves(bo, puzzle, 'a2a1');
      assertHas((await ann.call('homework.list')).homework, [{ ...at, size: 1, solved: 1, due_at: 2_000_000_000_000 }]);
      const { members: rows } = await coach.call('homework.report', at);
      const resultsOf = ({ user }) => rows.find((row) => row.user.id === user.id).results;
      assertHas(resultsOf(ann), [{ status: 'solved', mistakes: 0 }]);
      assertHas(resultsOf(bo), [
        { status: 'failed', mistakes: 2, wrong_moves: ['b1b8', reply, 'a2a3'], wrong_notation: '车九进一' },
      ]);

      await ann.refused('forbidden', 'homework.report', at);
      await ann.refused('not_found', 'puzzle_set.remove', { puzzle_id: puzzle.id });
      await ann.refused('forbidden', 'homework.give', { ...at, set_id: (await setWithLadder(ann)).set_id });
      await outsider.refused('not_found', 'puzzle_set.get', { set_id: at.set_id });
      await coach.call('homework.withdraw', at);
      await ann.refused('not_found', 'puzzle.try', { puzzle_id: puzzle.id, moves: ['a2a8'] });
      assertHas(await ann.call('homework.list'), { homework: [] });
    });

    shared('a set takes positions, a file and a new name, and refuses what is no puzzle', async (server) => {
      const coach = await member(server);
      const { set_id, puzzle } = await setWithLadder(coach);
      assertHas(await coach.call('puzzle_set.add', { set_id, ...LADDER }), { puzzle: { id: puzzle.id } });
      const file = `[Event "马后炮"]\r\n[FEN "4k4/9/4N4/9/9/C8/9/9/9/3K5 w"]\r\n1. 炮九平五 1-0\r\n\r\n[Event "全局"]\r\n1. h2e2 *\r\n\r\n[Event "坏的"]\r\n1. h2h3 a0a1 *\r\n`;
      const { games } = await coach.call(
        'puzzle_set.read',
        await upload(coach, Buffer.from(`\uFEFF${file}`, 'utf16le')),
      );
      assertHas(games, [
        { title: '马后炮', draft: { moves: ['a4e4'] } },
        { problem: 'no_position' },
        { problem: 'unreadable' },
      ]);
      await coach.call('puzzle_set.add', { set_id, ...games[0].draft, title: games[0].title });
      await coach.call('puzzle_set.remove', { puzzle_id: puzzle.id });
      await coach.call('puzzle_set.rename', { set_id, name: ' 杀法 ' });
      assertHas(await coach.call('puzzle_set.get', { set_id }), {
        set: { name: '杀法', size: 1 },
        puzzles: [{ title: '马后炮', length: 1 }],
      });

      const mated = { ...XIANGQI, fen: '1R2k4/R8/9/9/9/9/9/9/9/3K5 b - - 0 1' };
      assertHas(await coach.refused('bad_request', 'puzzle_set.add', { set_id, ...mated }), { detail: 'game_over' });
      await coach.refused('illegal_move', 'puzzle_set.add', { set_id, ...LADDER, moves: ['a2b3'] });
      await coach.refused('bad_request', 'puzzle_set.rename', { set_id, name: 'two\nlines' });
      await startBattle(server, {}, [coach, await member(server)]);
      assertHas(await coach.refused('forbidden', 'puzzle_set.add', { set_id, ...LADDER }), { detail: 'in_battle' });
      await coach.call('puzzle_set.delete', { set_id });
      assertHas(await coach.call('puzzle_set.list'), { sets: [] });
    });
  },
  QUICK_COMPUTER,
);

it("the day's puzzle is the same for all, and changes at the site's midnight", async () => {
  const dailyAt = async (zone, hour) => {
    const env = clockAheadBy(Date.UTC(2031, 0, 1) + hour * HOUR_MS - Date.now());
    let reply;
    await withServer({ env, settings: { 'site.time_zone': zone } }, async (server) => {
      reply = await (await server.guest()).call('puzzle.daily', XIANGQI);
    });
    return { date: reply.date, id: reply.puzzle.id };
  };
  const [before, after, elsewhere] = await Promise.all([
    dailyAt('Asia/Shanghai', 15),
    dailyAt('Asia/Shanghai', 17),
    dailyAt('UTC', 17),
  ]);
  assert.deepEqual([before.date, after.date], ['2031-01-01', '2031-01-02']);
  assert.notEqual(after.id, before.id);
  assert.deepEqual(elsewhere, before);
});
