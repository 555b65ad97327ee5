import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Board, Piece, Spot } from './board';
import { paintLonePiece, SPRITE_CELLS } from './piece-layer';
import { extent } from './points';
import type { Look } from './surface';
import { SLIDE_MS, TURN_MS } from './use-step';

/** Lays a square of `cells` over a crossing. */
export function squareAt(board: Board, { x, y }: Spot, cells: number) {
  const whole = extent(board);
  return {
    left: `${(100 * (x + board.margin.x - cells / 2)) / whole.x}%`,
    top: `${(100 * (y + board.margin.y - cells / 2)) / whole.y}%`,
    width: `${(100 * cells) / whole.x}%`,
    height: `${(100 * cells) / whole.y}%`,
  };
}

interface Props {
  look: Look;
  piece: Piece;
  at: Spot;
  /** It slides from this crossing or, if that is null, drops from above. Without it, the piece is held. */
  arrivesFrom?: Spot | null;
  /** It looks like this until it has arrived, and then turns over. */
  cover?: Piece;
}

/** A piece in motion has a canvas of its own, which the browser moves without any painting. */
export function FloatingPiece({ look, piece, at, arrivesFrom: from, cover }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [turned, setTurned] = useState(false);
  const shown = cover && !turned ? cover : piece;
  useLayoutEffect(() => paintLonePiece(canvas.current, look, shown), [look, shown.letter]);
  useLayoutEffect(() => {
    if (from === undefined) return;
    const shift = (cells: number) => `${(100 * cells) / SPRITE_CELLS}%`;
    const start = from ? `translate(${shift(from.x - at.x)}, ${shift(from.y - at.y)}) scale(1.1)` : 'scale(1.5)';
    canvas.current?.animate({ transform: [start, 'none'] }, { duration: SLIDE_MS, easing: 'ease-out' });
  }, []);
  useLayoutEffect(() => {
    if (!cover) return;
    const sliding = canvas.current?.getAnimations()[0];
    const delay = turned || !sliding ? 0 : SLIDE_MS - Number(sliding.currentTime);
    const direction = turned ? 'reverse' : 'normal';
    const half = canvas.current?.animate(
      { transform: ['scale(1)', 'scale(0, 1.25)'] },
      { delay, direction, duration: TURN_MS / 2, easing: 'ease-in', fill: 'forwards' },
    );
    half?.addEventListener('finish', () => setTurned(true));
  }, [cover?.letter, turned]);
  const kind = from === undefined ? 'floating held' : 'floating';
  return <canvas ref={canvas} class={kind} style={squareAt(look.board, at, SPRITE_CELLS)} />;
}
