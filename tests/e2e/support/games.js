// Short lines of play.

export const START_FEN = 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1';

/** Red mates with two cannons on the middle file. */
export const MATE = ['h2e2', 'a6a5', 'e2e6', 'i6i5', 'b2b4', 'a9a8', 'b4e4'];

export const OPENING = ['h2e2', 'h9g7', 'h0g2', 'i9h9', 'i0h0', 'b9c7', 'c3c4', 'g6g5'];

/** Just long enough to be rated in full. */
export const FULL_BATTLE = [...OPENING, 'b0c2', 'c9e7'];

/** After this move Black's lone general is not in check and cannot move. */
export const STALEMATE = { fen: '3k5/9/R8/9/9/9/9/9/9/4K4 w - - 0 1', move: 'a7a8' };

/** Red's chariot checks round and round; `again` would bring a position about for the third time. */
export const PERPETUAL = {
  fen: '4k4/9/9/9/9/9/9/9/R8/3K5 w - - 0 1',
  moves: ['a1a9', 'e9e8', 'a9a8', 'e8e9', 'a8a9', 'e9e8', 'a9a8', 'e8e9'],
  again: 'a8a9',
};

/** Gomoku: Black makes five from h8 to l8. */
export const FIVE = ['h8', 'a1', 'i8', 'a3', 'j8', 'a5', 'k8', 'a7', 'l8'];
/** Under Swap2, seat 1 takes Black and wins. */
export const SWAPPED_FIVE = [...FIVE.slice(0, 3), 'swap', ...FIVE.slice(3)];

/** Gomoku: Black at `point` would make two open threes. */
export const DOUBLE_THREE = { moves: ['h8', 'a1', 'i8', 'a3', 'j9', 'a5', 'j10', 'a7'], point: 'j8' };
