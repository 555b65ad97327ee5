import type { SeatIndex } from '../protocol/types';
import type { Board, Piece, Spot, Surface } from './board';
import { disc, KAI, line, litDisc, ring, shadedDisc, write } from './brush';
import { PICTOGRAMS } from './pictograms';
import { readRows } from './points';

// prettier-ignore
const CHARACTERS: Record<string, string> = {
  K: "帥", A: "仕", B: "相", N: "馬", R: "車", C: "炮", P: "兵",
  k: "將", a: "士", b: "象", n: "馬", r: "車", c: "砲", p: "卒",
};
/** Each side numbers the files from its own right. */
const FILE_NUMBERS = ['一二三四五六七八九', '123456789'] as const;

function pieceOf(letter: string): Piece {
  return { seat: letter === letter.toUpperCase() ? 0 : 1, letter, royal: letter.toLowerCase() === 'k' };
}

function paintLines(surface: Surface): void {
  const rule = (column: number, row: number, toColumn: number, toRow: number) =>
    line(surface, [surface.spot(column, row), surface.spot(toColumn, toRow)], surface.skin.grid, surface.hairline);
  for (let row = 0; row <= 9; row++) rule(0, row, 8, row);
  for (let column = 0; column <= 8; column++) {
    rule(column, 0, column, 4);
    rule(column, 5, column, 9);
  }
  for (const edge of [0, 8]) rule(edge, 4, edge, 5);
  for (const palace of [0, 7]) {
    rule(3, palace, 5, palace + 2);
    rule(5, palace, 3, palace + 2);
  }
  const [near, far] = [surface.spot(-0.1, -0.1), surface.spot(8.1, 9.1)];
  surface.context.lineWidth = surface.hairline + 2 * Math.round(surface.cell / 70);
  surface.context.strokeRect(near.x, near.y, far.x - near.x, far.y - near.y);
}

/** The corner marks where a cannon or a soldier starts. */
function paintPost(surface: Surface, column: number, row: number): void {
  for (const dx of [-1, 1]) {
    if (column + dx < 0 || column + dx > 8) continue;
    for (const dy of [-1, 1]) {
      const out = (x: number, y: number) => surface.spot(column + dx * x, row + dy * y);
      line(surface, [out(0.1, 0.24), out(0.1, 0.1), out(0.24, 0.1)], surface.skin.grid, surface.hairline);
    }
  }
}

function paintRiver(surface: Surface): void {
  const font = `${surface.cell * 0.6}px ${KAI}`;
  for (const [text, column] of Object.entries({ 楚: 1.5, 河: 2.5, 漢: 5.5, 界: 6.5 })) {
    write(surface, text, surface.spot(column, 4.5), font, `${surface.skin.grid}b0`);
  }
}

function paintPictogram({ context, cell }: Surface, letter: string, at: Spot, ink: string): void {
  const size = cell * 0.66;
  context.save();
  context.translate(at.x - size / 2, at.y - size / 2);
  context.scale(size / 100, size / 100);
  context.fillStyle = ink;
  context.fill(new Path2D(PICTOGRAMS[letter.toLowerCase()]), 'evenodd');
  context.restore();
}

/** Paints a blank piece, and returns the middle of its top. */
export function paintBlank(surface: Surface, seat: SeatIndex, { x, y }: Spot): Spot {
  const { cell, skin } = surface;
  const { face, side } = skin.pieces[seat];
  const top = { x, y: y - cell * 0.015 };
  if (skin.bold) {
    disc(surface, top, 0.5, face[1]);
  } else {
    shadedDisc(surface, { x, y: y + cell * 0.025 }, 0.455, side);
    litDisc(surface, top, 0.445, face);
  }
  return top;
}

export const xiangqi: Board = {
  columns: 9,
  rows: 10,
  lowestRank: 0,
  margin: { x: 0.65, y: 0.88 },
  handling: 'sliding',
  turnLetters: 'wb',
  startFen: 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w',

  read(fen) {
    const [rows = '', side] = fen.split(' ');
    return { pieces: readRows(rows, 9, pieceOf), turn: side === 'b' ? 1 : 0 };
  },

  pieceOf,

  paintGrid(surface) {
    surface.context.lineCap = 'square';
    paintLines(surface);
    if (surface.skin.bold) return;
    for (const row of [2, 7]) for (const column of [1, 7]) paintPost(surface, column, row);
    for (const row of [3, 6]) for (const column of [0, 2, 4, 6, 8]) paintPost(surface, column, row);
    paintRiver(surface);
  },

  paintCoordinates(surface) {
    const { cell, flipped, skin } = surface;
    const font = `${cell * 0.26}px ${KAI}`;
    const [far, near] = skin.pictograms ? [1, 1] : flipped ? [0, 1] : [1, 0];
    for (let column = 0; column <= 8; column++) {
      write(surface, FILE_NUMBERS[far]?.[column] ?? '', surface.spot(column, -0.66), font, skin.grid);
      write(surface, FILE_NUMBERS[near]?.[8 - column] ?? '', surface.spot(column, 9.7), font, skin.grid);
    }
  },

  paintPiece(surface, { seat, letter }, at) {
    const { cell, skin } = surface;
    const { ink } = skin.pieces[seat];
    const top = paintBlank(surface, seat, at);
    const character = CHARACTERS[letter] ?? letter;
    if (skin.pictograms) {
      paintPictogram(surface, letter, top, ink);
    } else if (skin.bold) {
      write(surface, character, top, `${cell * 0.8}px ${KAI}`, ink, 0.02);
    } else {
      ring(surface, top, 0.385, `${ink}99`, 0.016);
      // The outline gives the strokes the weight of a carved character.
      write(surface, character, top, `${cell * 0.6}px ${KAI}`, ink, 0.014);
    }
  },
};
