import type { Board, Piece } from './board';
import { disc, GRID_INK, line, litDisc, write } from './brush';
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

  newPiece: (seat) => stoneOf(seat === 0 ? 'x' : 'o'),

  paintGrid(surface) {
    const { cell, hairline } = surface;
    const font = `${cell * 0.36}px sans-serif`;
    for (let index = 0; index < SIZE; index++) {
      line(surface, [surface.spot(0, index), surface.spot(LAST, index)], GRID_INK, hairline);
      line(surface, [surface.spot(index, 0), surface.spot(index, LAST)], GRID_INK, hairline);
      write(surface, fileName(index).toUpperCase(), surface.spot(index, LAST + 0.7), font, GRID_INK);
      write(surface, String(SIZE - index), surface.spot(-0.7, index), font, GRID_INK);
    }
    for (const column of [3, 11]) for (const row of [3, 11]) disc(surface, surface.spot(column, row), 0.1, GRID_INK);
    disc(surface, surface.spot(7, 7), 0.1, GRID_INK);
  },

  paintPiece(surface, { seat }, at) {
    if (seat === 0) litDisc(surface, at, 0.46, '#5c5f5e', '#0d0f0e');
    else litDisc(surface, at, 0.46, '#ffffff', '#dcd8cc');
  },
};
