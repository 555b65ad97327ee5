// Xiangqi's board, with pieces that lie face down.
import type { Board, Piece, Spot, Surface } from './board';
import { disc, ring } from './brush';
import { readRows } from './points';
import { paintBlank, xiangqi } from './xiangqi';

const INLAY = '#f3d9a0';

function pieceOf(letter: string): Piece {
  return { ...xiangqi.pieceOf(letter), covered: letter.toLowerCase() === 'x' };
}

function paintBack(surface: Surface, { seat }: Piece, at: Spot): void {
  const { cell, skin } = surface;
  const { x, y } = paintBlank(surface, seat, at);
  disc(surface, { x, y }, 0.37, skin.pieces[seat].back);
  if (skin.bold) return;
  const reach = cell * 0.105;
  for (const side of [-reach, reach]) {
    ring(surface, { x: x + side, y }, 0.105, `${INLAY}a0`, 0.018);
    ring(surface, { x, y: y + side }, 0.105, `${INLAY}a0`, 0.018);
  }
  ring(surface, { x, y }, 0.3, `${INLAY}70`, 0.014);
}

export const jieqi: Board = {
  ...xiangqi,
  startFen: 'xxxxkxxxx/9/1x5x1/x1x1x1x1x/9/9/X1X1X1X1X/1X5X1/9/XXXXKXXXX w R2A2C2P5N2B2r2a2c2p5n2b2',
  pieceOf,

  read(fen) {
    const [rows = '', side] = fen.split(' ');
    return { pieces: readRows(rows, 9, pieceOf), turn: side === 'b' ? 1 : 0 };
  },

  paintPiece(surface, piece, at) {
    if (piece.covered) paintBack(surface, piece, at);
    else xiangqi.paintPiece(surface, piece, at);
  },
};
