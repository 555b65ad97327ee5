import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { GameName, SeatIndex } from '../protocol/types';
import { texts } from '../texts/texts';
import { GAMES } from './games';
import { paintGround, paintPlay, surfaceOf, type Marks } from './painter';
import { extent, isFlipped, piecesAfter } from './points';
import { useHand, type Player } from './use-hand';

/** Free placement: the board keeps nothing and judges nothing. */
export interface Editor {
  onTap: (point: string) => void;
  /** `to` is null when the piece was dragged off the board. */
  onDrag: (from: string, to: string | null) => void;
  selected?: string | null;
}

interface Props {
  editor?: Editor;
  /** A picture for a list: no coordinates, animation or sound. */
  small?: boolean;
  /** The name of the last move, for screen readers. */
  moveName?: string;
  game: GameName;
  fen: string;
  /** A move to show on top of `fen`. */
  pendingMove?: string;
  bottom?: SeatIndex;
  marks?: Marks;
  /** Absent when the board is only to be looked at. */
  player?: Player;
}

/** An element's width in device pixels, kept up through resizing, zooming and moves between screens. */
function useDeviceWidth(element: RefObject<HTMLElement>): number {
  const [width, setWidth] = useState(0);
  const [ratio, setRatio] = useState(devicePixelRatio);
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return undefined;
    const measure = () => {
      setRatio(devicePixelRatio);
      setWidth(Math.round(target.getBoundingClientRect().width * devicePixelRatio));
    };
    const observer = new ResizeObserver(measure);
    const resolution = matchMedia(`(resolution: ${ratio}dppx)`);
    observer.observe(target);
    resolution.addEventListener('change', measure);
    measure();
    return () => {
      observer.disconnect();
      resolution.removeEventListener('change', measure);
    };
  }, [element, ratio]);
  return width;
}

export function BoardView({ game, fen, pendingMove, bottom = 0, marks = {}, player }: Props) {
  const { board } = GAMES[game];
  const flipped = isFlipped(board, bottom);
  const frame = useRef<HTMLDivElement>(null);
  const ground = useRef<HTMLCanvasElement>(null);
  const play = useRef<HTMLCanvasElement>(null);
  const width = useDeviceWidth(frame);
  const pieces = useMemo(() => {
    const position = board.read(fen);
    return pendingMove ? piecesAfter(board, position, pendingMove) : position.pieces;
  }, [board, fen, pendingMove]);
  const { hand, handlers } = useHand(board, pieces, flipped, player);

  useLayoutEffect(() => {
    const surface = width > 0 && ground.current && surfaceOf(ground.current, board, width, flipped);
    if (surface) paintGround(surface, board);
  }, [board, width, flipped]);

  useLayoutEffect(() => {
    const surface = width > 0 && play.current && surfaceOf(play.current, board, width, flipped);
    if (surface) paintPlay(surface, board, pieces, marks, hand);
  });

  const { x, y } = extent(board);
  return (
    <div
      ref={frame}
      class={player ? `board ${board.handling}` : 'board'}
      style={{ '--height-by-width': `${(100 * y) / x}%` }}
      role="img"
      aria-label={texts().boardOf(texts().games[game])}
      {...handlers}
    >
      <canvas ref={ground} />
      <canvas ref={play} />
    </div>
  );
}
