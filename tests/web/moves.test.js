// What the client works out from a list of moves, held against the server's rules.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startServer } from '../e2e/support/server.js';
import { load } from './load.js';

const { fensAfter, GAMES, moveNames, stepBetween } = await load('boards/games', 'boards/points', 'boards/move-names');

const STARTS = [
  ['xiangqi', GAMES.xiangqi.board.startFen],
  ['xiangqi', '3k5/9/2P3P2/2P3P2/2P6/p7p/p7p/p8/9/5K3 w'],
  ['xiangqi', '3k5/6P2/6P2/6P2/6P2/1p7/1p7/1p7/9/5K3 b'],
  ['xiangqi', '2b1ka3/9/n4a3/n1r6/2r4cR/2B4cR/8N/1C1A4N/1C7/2BA1K3 w'],
  ['gomoku', GAMES.gomoku.board.startFen],
];

test('names, positions and slides agree with the server over random play', async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const guest = await server.guest();
  let seed = 7;
  const pick = (options) => options[(seed = (seed * 48271) % 2147483647) % options.length];

  for (const [game, fen] of [...STARTS, ...STARTS, ...STARTS]) {
    const { board } = GAMES[game];
    const moves = [];
    let judged = await guest.call('position.get', { game, fen });
    while (judged.result === '*' && moves.length < 30) {
      const before = board.read(judged.fen).pieces;
      const move = pick(judged.legal);
      moves.push(move);
      judged = await guest.call('position.get', { game, fen, moves });
      assert.equal(fensAfter(board, fen, moves).pop(), judged.fen.split(' ').slice(0, 2).join(' '));
      const { from, to } = stepBetween(before, board.read(judged.fen).pieces);
      assert.equal((from ?? '') + to, move);
    }
    assert.deepEqual(moveNames(game, fen, moves, judged.notation, 'wxf'), judged.wxf);
  }
});
