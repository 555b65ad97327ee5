// Paints the top layer: what the rules, the engine and the player's hand have to say about the pieces.
import type { SeatIndex, Warning } from '../protocol/types';
import type { Pieces, Spot, Surface } from './board';
import { disc, line, ring, write } from './brush';
import { hasPoint } from './opening';
import { locate, stampPiece } from './piece-layer';
import { endsOf } from './points';
import { clear, type Look } from './surface';

export interface Arrow {
  move: string;
  tone: 'best' | 'other' | 'mistake' | 'drawn';
}

export interface Marks {
  /** Where a move is one point, that point is ringed. */
  arrows?: Arrow[];
  /** A letter or a number on a point. */
  labels?: Record<string, string>;
  lastMove?: string;
  inCheck?: SeatIndex;
  forbidden?: string[];
  /** Where an opening rule lets the next stone go, and the fifth stones that Black has offered. */
  open?: string[];
  offered?: string[];
  line?: string[];
  warnings?: Warning[];
  /** The points that a refusal was about. */
  blamed?: string[];
}

/** What the player is doing with the board. */
export interface Hand {
  selected: string | null;
  /** Where the selected piece may go. */
  targets: string[];
  /** The seat whose stone is aimed at the selected point. */
  aiming?: SeatIndex;
  /** Where the keyboard points. */
  cursor: string | null;
}

type At = (point: string) => Spot;

const TONES = { best: 'hint', other: 'lastMove', mistake: 'alarm', drawn: 'caution' } as const;

export function paintMarks(surface: Surface, look: Look, pieces: Pieces, marks: Marks, hand: Hand): void {
  const at: At = (point) => locate(surface, look, point);
  const colours = surface.skin.marks;
  clear(surface);
  surface.context.lineCap = surface.context.lineJoin = 'round';
  if (marks.lastMove && hasPoint(marks.lastMove)) paintLastMove(surface, at, marks.lastMove, marks.labels);
  for (const [point, piece] of pieces) {
    if (!piece.royal || piece.seat !== marks.inCheck) continue;
    ring(surface, at(point), 0.56, `${colours.alarm}55`, 0.16);
    ring(surface, at(point), 0.49, colours.alarm, 0.08);
  }
  paintRuleMarks(surface, at, marks);
  paintOpening(surface, look, at, marks);
  for (const { move, tone } of marks.arrows ?? []) paintArrow(surface, at, move, colours[TONES[tone]]);
  for (const [point, text] of Object.entries(marks.labels ?? {})) {
    const piece = pieces.get(point);
    const onStone = piece && look.board.handling === 'placing';
    if (!onStone) disc(surface, at(point), 0.34, surface.skin.ground[0]);
    const colour = onStone ? surface.skin.stones[piece.seat === 0 ? 1 : 0][1] : surface.skin.grid;
    write(surface, text, at(point), `bold ${surface.cell * (text.length > 2 ? 0.38 : 0.5)}px sans-serif`, colour);
  }
  paintHand(surface, look, at, pieces, hand);
}

/** A gap parts the ring from the piece, whatever their colours. */
function encircle(surface: Surface, at: Spot, colour: string, width: number): void {
  ring(surface, at, 0.45, surface.skin.ground[0], 0.04);
  ring(surface, at, 0.47 + width / 2, colour, width);
}

function paintLastMove(surface: Surface, at: At, move: string, labels: Marks['labels']): void {
  const { from, to } = endsOf(move);
  const colour = surface.skin.marks.lastMove;
  encircle(surface, at(to), colour, surface.skin.bold ? 0.16 : 0.06);
  if (from !== null) {
    disc(surface, at(from), surface.skin.bold ? 0.2 : 0.1, colour);
    ring(surface, at(from), 0.2, colour, 0.035);
  } else if (!labels?.[to]) {
    disc(surface, at(to), 0.15, '#4a90e2');
  }
}

function paintRuleMarks(surface: Surface, at: At, marks: Marks): void {
  const { cell } = surface;
  const { alarm, caution } = surface.skin.marks;
  for (const { x, y } of (marks.forbidden ?? []).map(at)) {
    for (const slope of [-1, 1]) {
      const ends = [-0.22 * cell, 0.22 * cell].map((reach) => ({ x: x + reach, y: y + slope * reach }));
      line(surface, ends, alarm, cell * 0.12);
    }
  }
  for (const point of marks.line ?? []) ring(surface, at(point), 0.47, alarm, 0.08);
  if (marks.line) line(surface, marks.line.map(at), alarm, cell * 0.1);
  for (const { move, points } of marks.warnings ?? []) {
    paintArrow(surface, at, move, caution);
    for (const point of points) ring(surface, at(point), 0.49, caution, 0.08);
  }
  for (const point of marks.blamed ?? []) ring(surface, at(point), 0.49, alarm, 0.09);
}

function paintOpening(surface: Surface, look: Look, at: At, { open = [], offered = [] }: Marks): void {
  const { context, cell, skin } = surface;
  offered.forEach((point, index) => {
    context.globalAlpha = 0.55;
    stampPiece(surface, look, look.board.pieceOf('x'), at(point));
    context.globalAlpha = 1;
    write(surface, String(index + 1), at(point), `bold ${cell * 0.5}px sans-serif`, '#ffffff');
  });
  for (const point of open) {
    if (offered.includes(point)) ring(surface, at(point), 0.47, skin.marks.hint, 0.09);
    else disc(surface, at(point), 0.18, skin.marks.hint);
  }
}

function paintArrow(surface: Surface, at: At, move: string, colour: string): void {
  if (!hasPoint(move)) return;
  const { context, cell } = surface;
  const { from, to } = endsOf(move);
  if (from === null) {
    disc(surface, at(to), 0.4, `${colour}55`);
    ring(surface, at(to), 0.4, colour, 0.13);
    return;
  }
  const [start, end] = [at(from), at(to)];
  const length = Math.hypot(end.x - start.x, end.y - start.y) / cell;
  const neck = length - 0.38;
  context.save();
  context.translate(start.x, start.y);
  context.rotate(Math.atan2(end.y - start.y, end.x - start.x));
  context.scale(cell, cell);
  context.fillStyle = colour;
  context.fill(new Path2D(`M.38 -.04L${neck} -.085V-.23L${length + 0.04} 0L${neck} .23V.085L.38 .04z`));
  context.restore();
}

function paintCorners(surface: Surface, { x, y }: Spot, colour: string, width: number): void {
  const [far, near] = [surface.cell * 0.47, surface.cell * 0.25];
  for (const dx of [-1, 1]) {
    for (const dy of [-1, 1]) {
      const out = (across: number, down: number) => ({ x: x + dx * across, y: y + dy * down });
      line(surface, [out(near, far), out(far, far), out(far, near)], colour, surface.cell * width);
    }
  }
}

function paintHand(surface: Surface, look: Look, at: At, pieces: Pieces, hand: Hand): void {
  const { hint, caution } = surface.skin.marks;
  if (hand.selected !== null) {
    if (hand.aiming !== undefined && look.board.newPiece) {
      surface.context.globalAlpha = 0.6;
      stampPiece(surface, look, look.board.newPiece(hand.aiming), at(hand.selected));
      surface.context.globalAlpha = 1;
    }
    encircle(surface, at(hand.selected), hint, 0.08);
  }
  for (const point of hand.targets) {
    if (pieces.has(point)) paintCorners(surface, at(point), caution, 0.09);
    else disc(surface, at(point), 0.15, hint);
  }
  if (hand.cursor !== null) paintCorners(surface, at(hand.cursor), surface.skin.dark ? '#ffffff' : '#000000', 0.06);
}
