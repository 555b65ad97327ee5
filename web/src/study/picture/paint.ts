// Paints a position as a card to be shared: the players, the board in the user's skin, a caption and a QR code.
import { encode } from 'uqr';
import { paintGround } from '../../boards/brush';
import { GAMES } from '../../boards/games';
import { paintMarks } from '../../boards/marks';
import { paintPieces } from '../../boards/piece-layer';
import { extent, isFlipped } from '../../boards/points';
import { SKINS } from '../../boards/skins';
import { surfaceOf, type Look } from '../../boards/surface';
import type { GameName, SeatIndex } from '../../protocol/types';
import { preferences } from '../../services/preferences';
import { siteName } from '../../services/site';

export interface Card {
  game: GameName;
  bottom: SeatIndex;
  title: string;
  /** Where the QR code leads. */
  url: string;
}

export interface Frame {
  fen: string;
  lastMove?: string;
  caption: string;
}

/** Lengths are hundredths of the card's width. */
const [MARGIN, HEADER, FOOTER] = [4, 12, 30];
const NO_HAND = { selected: null, targets: [], cursor: null };

function layer(look: Look, paint: (surface: NonNullable<ReturnType<typeof surfaceOf>>) => void): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  const surface = surfaceOf(canvas, look);
  if (surface) paint(surface);
  return canvas;
}

/** In whole pixels a square, or cameras and WeChat would fail to read it. Gives its width. */
function paintQrCode(
  context: CanvasRenderingContext2D,
  text: string,
  right: number,
  top: number,
  most: number,
): number {
  const { data, size } = encode(text, { border: 2, ecc: 'L' });
  const dot = Math.max(1, Math.floor(most / size));
  const [x, y] = [Math.round(right - dot * size), Math.round(top)];
  data.forEach((row, line) =>
    row.forEach((dark, column) => {
      context.fillStyle = dark ? '#000' : '#fff';
      context.fillRect(x + column * dot, y + line * dot, dot, dot);
    }),
  );
  return dot * size;
}

/** Gives the function that paints a frame, each time on the same canvas. */
export function cardPainter(
  { game, bottom, title, url }: Card,
  width: number,
): (frame: Frame) => CanvasRenderingContext2D {
  const { board } = GAMES[game];
  const unit = width / 100;
  const [left, top] = [Math.round(MARGIN * unit), Math.round(HEADER * unit)];
  const look = {
    board,
    skin: SKINS[preferences.value.skin],
    width: width - 2 * left,
    flipped: isFlipped(board, bottom),
  };
  const foot = top + Math.round((look.width * extent(board).y) / extent(board).x);
  const ground = layer(look, (surface) => {
    paintGround(surface);
    board.paintGrid(surface);
    board.paintCoordinates(surface);
  });
  const canvas = Object.assign(document.createElement('canvas'), { width, height: foot + Math.round(FOOTER * unit) });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('no canvas');
  const style = getComputedStyle(document.body);
  const write = (text: string, y: number, size: number, colour: string, room: number) => {
    context.font = `600 ${size * unit}px ${style.fontFamily}`;
    context.fillStyle = style.getPropertyValue(colour);
    context.fillText(text, left, y, room);
  };

  return ({ fen, lastMove, caption }) => {
    const { pieces } = board.read(fen);
    context.fillStyle = style.getPropertyValue('--paper');
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(ground, left, top);
    context.drawImage(
      layer(look, (surface) => paintPieces(surface, look, pieces, null)),
      left,
      top,
    );
    context.drawImage(
      layer(look, (surface) => paintMarks(surface, look, pieces, { lastMove }, NO_HAND)),
      left,
      top,
    );
    const beside = look.width - left - paintQrCode(context, url, width - left, foot + 2 * unit, (FOOTER - 4) * unit);
    write(title, 8 * unit, 5.2, '--ink', look.width);
    write(caption, foot + 12 * unit, 5.2, '--cinnabar', beside);
    write(siteName(), foot + 21 * unit, 4.2, '--soft-ink', beside);
    return context;
  };
}
