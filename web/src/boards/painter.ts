// Paints any board's two layers: the wood with its grid, and the pieces with their marks.
import type { SeatIndex, Warning } from '../protocol/types';
import type { Board, Piece, Spot, Surface } from './board';
import { disc, line, paintWood, ring } from './brush';
import { crossingOf, endsOf, extent } from './points';

const HINT = '#1f7a4d';
const LAST_MOVE = '#2563a8';
const ALARM = '#d81e1e';
const CAUTION = '#e06c00';

export interface Arrow {
  move: string;
  tone: 'best' | 'other' | 'mistake';
}

export interface Marks {
  /** Where a move is one point, that point is ringed. */
  arrows?: Arrow[];
  lastMove?: string;
  inCheck?: SeatIndex;
  forbidden?: string[];
  line?: string[];
  warnings?: Warning[];
  /** The points that a refusal was about. */
  blamed?: string[];
}

/** What the player is doing with the board. */
export interface Hand {
  seat: SeatIndex;
  selected: string | null;
  /** Where the selected piece may go. */
  targets: string[];
  /** Where the selected piece is being dragged, in columns and rows. */
  dragged: Spot | null;
}

type Locate = (point: string) => Spot;

/** Clears the canvas and sizes it to `width` device pixels. */
export function surfaceOf(canvas: HTMLCanvasElement, board: Board, width: number, flipped: boolean): Surface | null {
  const cell = width / extent(board).x;
  const height = Math.round(cell * extent(board).y);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d');
  if (!context) return null;
  context.clearRect(0, 0, width, height);
  context.lineCap = 'square';
  const hairline = Math.max(1, Math.round(cell / 48));
  // A line of odd width is sharp only when it runs through the middle of its pixels.
  const snap = (cells: number) => Math.round(cells * cell - hairline / 2) + hairline / 2;
  const spot = (column: number, row: number) => ({ x: snap(column + board.margin.x), y: snap(row + board.margin.y) });
  return { context, cell, hairline, flipped, spot };
}

export function paintGround(surface: Surface, board: Board): void {
  paintWood(surface);
  board.paintGrid(surface);
}

export function paintPlay(surface: Surface, board: Board, pieces: Map<string, Piece>, marks: Marks, hand?: Hand): void {
  const locate: Locate = (point) => {
    const { x, y } = crossingOf(board, point, surface.flipped);
    return surface.spot(x, y);
  };
  surface.context.lineCap = 'round';
  for (const [point, piece] of pieces) {
    if (piece.royal && piece.seat === marks.inCheck) {
      disc(surface, locate(point), 0.62, `${ALARM}55`);
      disc(surface, locate(point), 0.53, ALARM);
    }
    surface.context.globalAlpha = hand?.dragged && point === hand.selected ? 0.35 : 1;
    board.paintPiece(surface, piece, locate(point));
  }
  surface.context.globalAlpha = 1;
  if (marks.lastMove) paintLastMove(surface, locate, marks.lastMove);
  paintRuleMarks(surface, locate, marks);
  if (hand) paintHand(surface, locate, board, pieces, hand);
}

function paintLastMove(surface: Surface, locate: Locate, move: string): void {
  const { from, to } = endsOf(move);
  ring(surface, locate(to), 0.48, LAST_MOVE, 0.06);
  if (from === null) {
    disc(surface, locate(to), 0.15, '#4a90e2');
  } else {
    disc(surface, locate(from), 0.1, LAST_MOVE);
    ring(surface, locate(from), 0.2, LAST_MOVE, 0.035);
  }
}

function paintRuleMarks(surface: Surface, locate: Locate, marks: Marks): void {
  const { cell } = surface;
  for (const { x, y } of (marks.forbidden ?? []).map(locate)) {
    for (const slope of [-1, 1]) {
      const ends = [-0.22 * cell, 0.22 * cell].map((reach) => ({ x: x + reach, y: y + slope * reach }));
      line(surface, ends, ALARM, cell * 0.12);
    }
  }
  for (const point of marks.line ?? []) ring(surface, locate(point), 0.47, ALARM, 0.08);
  if (marks.line) line(surface, marks.line.map(locate), ALARM, cell * 0.1);
  for (const { move, points } of marks.warnings ?? []) {
    const { from, to } = endsOf(move);
    if (from !== null) paintArrow(surface, locate(from), locate(to));
    for (const point of points) ring(surface, locate(point), 0.49, CAUTION, 0.08);
  }
  for (const point of marks.blamed ?? []) ring(surface, locate(point), 0.49, ALARM, 0.09);
}

function paintArrow(surface: Surface, from: Spot, to: Spot): void {
  const { cell } = surface;
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  const step = ({ x, y }: Spot, angle: number, cells: number) => ({
    x: x + Math.cos(angle) * cells * cell,
    y: y + Math.sin(angle) * cells * cell,
  });
  line(surface, [step(from, heading, 0.48), to], CAUTION, cell * 0.09);
  line(surface, [step(to, heading - 0.6, -0.28), to, step(to, heading + 0.6, -0.28)], CAUTION, cell * 0.09);
}

function paintHand(surface: Surface, locate: Locate, board: Board, pieces: Map<string, Piece>, hand: Hand): void {
  if (hand.selected === null) return;
  const held = pieces.get(hand.selected);
  if (!held && board.newPiece) {
    surface.context.globalAlpha = 0.6;
    board.paintPiece(surface, board.newPiece(hand.seat), locate(hand.selected));
    surface.context.globalAlpha = 1;
  }
  ring(surface, locate(hand.selected), 0.48, HINT, 0.08);
  for (const point of hand.targets) {
    if (pieces.has(point)) ring(surface, locate(point), 0.48, HINT, 0.08);
    else disc(surface, locate(point), 0.15, HINT);
  }
  if (held && hand.dragged) board.paintPiece(surface, held, surface.spot(hand.dragged.x, hand.dragged.y));
}
