import type { Board, Piece } from './board';
import { disc, line, litDisc, shadedDisc, write } from './brush';
import { fileName, readRows } from './points';

const SIZE = 15;
const LAST = SIZE - 1;

function stoneOf(letter: string): Piece {
  return { seat: letter === 'x' ? 0 : 1, letter, royal: false };
}

export const gomoku: Board = {
  columns: SIZE,
  rows: SIZE,
  lowestRank: 1,
  margin: { x: 1, y: 1 },
  handling: 'placing',
  turnLetters: 'xo',
  startFen: `${Array(SIZE).fill(SIZE).join('/')} x`,

  read(fen) {
    const [rows = '', side] = fen.split(' ');
    return { pieces: readRows(rows, SIZE, stoneOf), turn: side === 'o' ? 1 : 0 };
  },

  pieceOf: stoneOf,
  newPiece: (seat) => stoneOf(seat === 0 ? 'x' : 'o'),

  paintGrid(surface) {
    const { hairline, skin } = surface;
    surface.context.lineCap = 'square';
    for (let index = 0; index < SIZE; index++) {
      const width = index % LAST === 0 ? hairline + 2 * Math.round(surface.cell / 70) : hairline;
      line(surface, [surface.spot(0, index), surface.spot(LAST, index)], skin.grid, width);
      line(surface, [surface.spot(index, 0), surface.spot(index, LAST)], skin.grid, width);
    }
    for (const column of [3, 11]) for (const row of [3, 11]) disc(surface, surface.spot(column, row), 0.1, skin.grid);
    disc(surface, surface.spot(7, 7), 0.1, skin.grid);
  },

  paintCoordinates(surface) {
    const font = `${surface.cell * 0.36}px sans-serif`;
    for (let index = 0; index < SIZE; index++) {
      write(surface, fileName(index).toUpperCase(), surface.spot(index, LAST + 0.7), font, surface.skin.grid);
      write(surface, String(SIZE - index), surface.spot(-0.7, index), font, surface.skin.grid);
    }
  },

  paintPiece(surface, { seat }, at) {
    const { stones, dark } = surface.skin;
    shadedDisc(surface, at, 0.47, dark ? '#8a8374' : '#77726a');
    litDisc(surface, at, 0.455, stones[seat]);
  },
};
