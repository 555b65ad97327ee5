// Reviews of games that are already decided, where the winning chance no longer moves.
import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { reviewOf, WIN_IN_ONE } from './support/bots.js';
import { MATE, START_FEN } from './support/games.js';
import { startServer } from './support/server.js';
import { startBattle } from './support/table.js';

const WITHOUT_BLACK_CHARIOT_AND_HORSES = START_FEN.replace('rnbakabnr', 'r1bakab2');

describe('a review of a decided game', async () => {
  const server = await startServer({ settings: { 'computer.review_ms': 10 } });
  after(() => server.stop());

  async function reviewed(terms, moves) {
    const table = await startBattle(server, terms);
    await table.play(...moves.split(' '));
    await table.red.request('battle.resign', table.at); // refused if the moves ended it
    return reviewOf(table.red, { battle_id: table.battleId });
  }

  function assertMarked({ moves, positions, seats }, ply) {
    assert.match(moves[ply].grade, /mistake|blunder/);
    assert.notEqual(positions[ply].line[0], moves[ply].move);
    assert.ok(seats[moves[ply].seat].accuracy < 100);
  }

  const faultsFrom = ({ moves }, ply) => moves.slice(ply).filter(({ grade }) => !['best', 'good'].includes(grade));

  it('marks the open three that was ignored, and not the moves after it', async () => {
    const review = await reviewed({ game: 'gomoku' }, 'h8 i8 g9 h7 j9 i7 i9 c3 h9 m3 f9');
    assertMarked(review, 7);
    assert.equal(review.moves[7].grade, 'blunder');
    assert.deepEqual(faultsFrom(review, 8), []);
  });

  it('marks a five that was not made', async () => {
    assertMarked(await reviewed({ game: 'gomoku' }, 'h8 a1 i8 a3 j8 a5 k8 a7 c12 a9 l8'), 8);
  });

  it('marks a chariot given away by the side that is behind', async () => {
    const review = await reviewed({ fen: WITHOUT_BLACK_CHARIOT_AND_HORSES }, 'b0c2 a9a8 h0g2 a8d8 i0h0 d8d0 e0d0');
    assertMarked(review, 5);
    assert.deepEqual(faultsFrom(review, 6), []);
  });

  it('marks walking into a mate', async () => {
    assertMarked(await reviewed({ fen: WITHOUT_BLACK_CHARIOT_AND_HORSES }, MATE.join(' ')), 5);
  });

  it('marks a missed mate in one, but not one win in place of another', async () => {
    assertMarked(await reviewed({ fen: WIN_IN_ONE }, 'a8a6 e9e8'), 0);
    for (const win of ['b7b9', 'b7f7']) assert.deepEqual(faultsFrom(await reviewed({ fen: WIN_IN_ONE }, win), 0), []);
  });
});
