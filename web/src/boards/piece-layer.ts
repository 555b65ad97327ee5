// Paints the pieces, each kind only once, and of the layer only what has changed.
import type { Piece, Pieces, Spot, Surface } from './board';
import { changedPoints, crossingOf } from './points';
import { cellOf, clear, surfaceOf, type Look } from './surface';

/** The side of a square that holds a piece with its shadow, in cells. */
export const SPRITE_CELLS = 1.3;

const sprites = new WeakMap<Look, Map<string, HTMLCanvasElement>>();

export function paintLonePiece(canvas: HTMLCanvasElement | null, look: Look, piece: Piece, cells = SPRITE_CELLS): void {
  const size = Math.round(cellOf(look) * cells);
  const surface = surfaceOf(canvas, look, size);
  if (!surface) return;
  clear(surface);
  look.board.paintPiece(surface, piece, { x: size / 2, y: size / 2 });
}

export function stampPiece({ context }: Surface, look: Look, piece: Piece, at: Spot): void {
  const kept = sprites.get(look) ?? new Map<string, HTMLCanvasElement>();
  let sprite = kept.get(piece.letter);
  if (!sprite) {
    sprite = document.createElement('canvas');
    paintLonePiece(sprite, look, piece);
    sprites.set(look, kept.set(piece.letter, sprite));
  }
  if (sprite.width === 0) return;
  context.drawImage(sprite, Math.round(at.x - sprite.width / 2), Math.round(at.y - sprite.height / 2));
}

export function locate(surface: Surface, look: Look, point: string): Spot {
  const { x, y } = crossingOf(look.board, point, look.flipped);
  return surface.spot(x, y);
}

/** `painted` is what the layer holds already, in this same look. */
export function paintPieces(surface: Surface, look: Look, pieces: Pieces, painted: Pieces | null): void {
  const { context, cell } = surface;
  const changed = painted && changedPoints(painted, pieces).map((point) => locate(surface, look, point));
  if (changed?.length === 0) return;
  const reach = Math.ceil((cell * SPRITE_CELLS) / 2) + 1;
  context.save();
  if (changed) {
    context.beginPath();
    for (const { x, y } of changed) context.rect(Math.round(x) - reach, Math.round(y) - reach, 2 * reach, 2 * reach);
    context.clip();
  }
  clear(surface);
  const placed = [...pieces].map(([point, piece]) => ({ piece, at: locate(surface, look, point) }));
  // From the top down, so that no shadow falls on a piece.
  for (const { piece, at } of placed.sort((one, other) => one.at.y - other.at.y || one.at.x - other.at.x)) {
    const touched = changed?.some(({ x, y }) => Math.max(Math.abs(x - at.x), Math.abs(y - at.y)) < 2 * reach);
    if (touched !== false) stampPiece(surface, look, piece, at);
  }
  context.restore();
}
