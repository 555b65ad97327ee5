// Points, moves and FEN rows as text, and where a point lies on the screen.
import type { SeatIndex } from '../protocol/types';
import type { Board, Piece, Pieces, Position, Spot } from './board';
import { hasPoint, isDecision } from './opening';

const FILES = 'abcdefghijklmnopqrstuvwxyz';

export function fileName(file: number): string {
  return FILES.charAt(file);
}

/** The size of the whole board, in cells. */
export function extent({ columns, rows, margin }: Board): Spot {
  return { x: columns - 1 + 2 * margin.x, y: rows - 1 + 2 * margin.y };
}

/** A point's column (x) and row (y) on the screen. */
export function crossingOf(board: Board, point: string, flipped: boolean): Spot {
  const file = FILES.indexOf(point.charAt(0));
  const rank = Number(point.slice(1)) - board.lowestRank;
  return flipped ? { x: board.columns - 1 - file, y: rank } : { x: file, y: board.rows - 1 - rank };
}

/** Where a pointer is on the board that listens to it, in columns and rows. */
export function placeOf(board: Board, event: PointerEvent): Spot {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  const cell = box.width / extent(board).x;
  return {
    x: (event.clientX - box.left) / cell - board.margin.x,
    y: (event.clientY - box.top) / cell - board.margin.y,
  };
}

/** The point nearest to a place given in columns and rows; null off the board. */
export function pointNear(board: Board, { x, y }: Spot, flipped: boolean): string | null {
  const [column, row] = [Math.round(x), Math.round(y)];
  if (column < 0 || column >= board.columns || row < 0 || row >= board.rows) return null;
  const [file, rank] = flipped ? [board.columns - 1 - column, row] : [column, board.rows - 1 - row];
  return `${fileName(file)}${rank + board.lowestRank}`;
}

/** What follows the points in a recorded move of jieqi: the pieces that it uncovered, as in `h2h9Pn`. */
export function lettersOf(move: string): string {
  return /\d([a-z]+)$/i.exec(move)?.[1] ?? '';
}

export function endsOf(recorded: string): { from: string | null; to: string } {
  const move = recorded.slice(0, recorded.length - lettersOf(recorded).length);
  const split = move.search(/[a-z]\d+$/);
  return { from: split > 0 ? move.slice(0, split) : null, to: move.slice(split) };
}

/** Reads a FEN's first field: rows from the highest rank down, with letters for pieces and counts of empty points. */
export function readRows(rows: string, highestRank: number, pieceOf: (letter: string) => Piece): Map<string, Piece> {
  const pieces = new Map<string, Piece>();
  rows.split('/').forEach((row, index) => {
    let file = 0;
    for (const token of row.match(/\d+|\D/g) ?? []) {
      if (/\d/.test(token)) file += Number(token);
      else pieces.set(`${fileName(file++)}${highestRank - index}`, pieceOf(token));
    }
  });
  return pieces;
}

/** The pieces once `move` is made, for showing a move that the server has yet to confirm. */
export function piecesAfter(board: Board, { pieces, turn }: Position, move: string): Map<string, Piece> {
  const { from, to } = endsOf(move);
  const after = new Map(pieces);
  if (!hasPoint(move)) return after;
  const piece = from === null ? board.newPiece?.(turn) : pieces.get(from);
  if (from !== null) after.delete(from);
  const revealed = piece?.covered && lettersOf(move).charAt(0);
  if (piece) after.set(to, revealed ? board.pieceOf(revealed) : piece);
  return after;
}

/** Only a board with an end for each seat is turned round for the second. */
export function isFlipped(board: Board, bottom: SeatIndex): boolean {
  return board.handling === 'sliding' && bottom === 1;
}

/** The FEN of pieces given by point and letter. */
export function fenOf(board: Board, letters: ReadonlyMap<string, string>, turn: SeatIndex): string {
  const rows = Array.from({ length: board.rows }, (_, row) => {
    const rank = board.lowestRank + board.rows - 1 - row;
    const points = Array.from(
      { length: board.columns },
      (_, file) => letters.get(fileName(file) + String(rank)) ?? '.',
    );
    return points.join('').replace(/\.+/g, (gap) => String(gap.length));
  });
  return `${rows.join('/')} ${board.turnLetters.charAt(turn)}`;
}

/** The position at the start, and after each move. */
export function positionsAfter(board: Board, startFen: string, moves: readonly string[]): Position[] {
  let position = board.read(startFen);
  const later = moves.map((move): Position => {
    if (isDecision(move)) return position;
    position = { pieces: piecesAfter(board, position, move), turn: position.turn === 0 ? 1 : 0 };
    return position;
  });
  return [board.read(startFen), ...later];
}

/** The FEN at the start, and after each move. */
export function fensAfter(board: Board, startFen: string, moves: readonly string[]): string[] {
  return positionsAfter(board, startFen, moves).map(({ pieces, turn }) =>
    fenOf(board, new Map([...pieces].map(([point, { letter }]) => [point, letter])), turn),
  );
}

export function changedPoints(before: Pieces, after: Pieces): string[] {
  const points = new Set([...before.keys(), ...after.keys()]);
  return [...points].filter((point) => before.get(point)?.letter !== after.get(point)?.letter);
}

export interface Step {
  piece: Piece;
  from: string | null;
  to: string;
  captures: Piece | undefined;
  /** How the piece looked before it was turned over. If it had landed already, `from` is `to`. */
  cover?: Piece;
}

/** The one move, forward or back, that leads from some pieces to others. */
export function stepBetween(before: Pieces, after: Pieces): Step | null {
  const changed = changedPoints(before, after);
  if (changed.length > 2) return null;
  for (const to of changed) {
    const piece = after.get(to);
    const from = changed.find((point) => point !== to) ?? null;
    if (!piece) continue;
    const was = before.get(from ?? to);
    const cover = was?.covered && !piece.covered && was.seat === piece.seat ? was : undefined;
    if (cover) return { piece, from: from ?? to, to, captures: from === null ? undefined : before.get(to), cover };
    if (from === null || was?.letter === piece.letter || (piece.covered && was?.seat === piece.seat)) {
      return { piece, from, to, captures: before.get(to) };
    }
  }
  return null;
}
