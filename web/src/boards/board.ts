import type { SeatIndex } from '../protocol/types';
import type { Skin } from './skins';

export interface Spot {
  x: number;
  y: number;
}

export interface Piece {
  seat: SeatIndex;
  /** The piece's letter in a FEN. */
  letter: string;
  /** Whether this is the piece that can be in check. */
  royal: boolean;
  /** Whether it lies face down, until it moves. */
  covered?: boolean;
}

export type Pieces = ReadonlyMap<string, Piece>;

export interface Position {
  pieces: Map<string, Piece>;
  turn: SeatIndex;
}

/** A canvas to paint on, measured in device pixels. */
export interface Surface {
  context: CanvasRenderingContext2D;
  skin: Skin;
  /** The distance between two lines. */
  cell: number;
  /** The width of a line of the grid: a whole number, so that it is sharp. */
  hairline: number;
  flipped: boolean;
  /** Where a column (from the left) and a row (from the top) cross. Fractions are allowed. */
  spot(column: number, row: number): Spot;
}

/** How one game looks and is handled. It knows no rules. Points are a file letter and a rank number. */
export interface Board {
  columns: number;
  rows: number;
  lowestRank: number;
  /** From the edge to the outer lines, in cells. */
  margin: Spot;
  /** Sliding: a move is two points, and each seat has its own end of the board. Placing: a move is one point. */
  handling: 'sliding' | 'placing';
  /** What a FEN calls each seat's turn. */
  turnLetters: string;
  startFen: string;
  read(fen: string): Position;
  pieceOf(letter: string): Piece;
  /** The piece that a seat puts down, where pieces are placed. */
  newPiece?(seat: SeatIndex): Piece;
  paintGrid(surface: Surface): void;
  paintCoordinates(surface: Surface): void;
  paintPiece(surface: Surface, piece: Piece, at: Spot): void;
}
