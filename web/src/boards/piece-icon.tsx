import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { GameName } from '../protocol/types';
import { GAMES } from './games';
import { paintLonePiece } from './piece-layer';
import { extent } from './points';
import { useLook } from './surface';

const ICON_CELLS = 1.08;

/** One piece, as wide as its parent. */
export function PieceIcon({ game, letter }: { game: GameName; letter: string }) {
  const { board } = GAMES[game];
  const canvas = useRef<HTMLCanvasElement>(null);
  const own = useLook(canvas, board);
  const look = useMemo(() => ({ ...own, width: (own.width / ICON_CELLS) * extent(board).x }), [own]);
  useLayoutEffect(() => paintLonePiece(canvas.current, look, board.pieceOf(letter), ICON_CELLS), [look, letter]);
  return <canvas ref={canvas} class="piece-icon" width={1} height={1} aria-hidden="true" />;
}
