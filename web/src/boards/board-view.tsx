import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { GameName, SeatIndex } from '../protocol/types';
import type { Preferences } from '../services/preferences';
import { texts } from '../texts/texts';
import type { Pieces } from './board';
import { paintGround } from './brush';
import { FloatingPiece, squareAt } from './floating-piece';
import { GAMES } from './games';
import { paintMarks, type Hand, type Marks } from './marks';
import { paintPieces } from './piece-layer';
import { changedPoints, crossingOf, endsOf, extent, isFlipped, piecesAfter } from './points';
import { stoneNumbers } from './stone-numbers';
import { surfaceOf, useLook, type Look } from './surface';
import { useHand, type Editor, type Player } from './use-hand';
import { usePen, type Pen } from './use-pen';
import { useStep } from './use-step';
import { pieceName, words } from './words';

export type { Editor };

interface Props {
  game: GameName;
  fen: string;
  /** A move to show on top of `fen`. */
  pendingMove?: string;
  bottom?: SeatIndex;
  marks?: Marks;
  /** Those that led to `fen`, by which stones are numbered. */
  moves?: string[];
  /** With neither a player nor an editor, the board is only to be looked at. */
  player?: Player;
  editor?: Editor;
  pen?: Pen;
  /** A picture for a list: no coordinates, animation or sound. */
  small?: boolean;
  /** Of a small board: painted to be read at the width of a thumb or two. */
  thumbnail?: boolean;
  /** The name of the last move, for screen readers. */
  moveName?: string;
  /** In place of the user's choice. */
  skin?: Preferences['skin'];
}

/** The same map for as long as the same pieces stand, so that the server's echo of a move moves nothing. */
function usePieces(game: GameName, fen: string, pendingMove: string | undefined): Pieces {
  const kept = useRef<Pieces>(new Map());
  return useMemo(() => {
    const { board } = GAMES[game];
    const position = board.read(fen);
    const pieces = pendingMove ? piecesAfter(board, position, pendingMove) : position.pieces;
    if (changedPoints(kept.current, pieces).length > 0) kept.current = pieces;
    return kept.current;
  }, [game, fen, pendingMove]);
}

function cursorText(game: GameName, pieces: Pieces, { cursor, selected, targets }: Hand): string {
  if (cursor === null) return '';
  const w = words();
  const piece = pieces.get(cursor);
  const state = cursor === selected ? w.selected : targets.includes(cursor) && w.reachable;
  return [cursor, piece ? pieceName(game, piece) : w.vacant, state].filter(Boolean).join(', ');
}

function moveText(game: GameName, pieces: Pieces, { lastMove, inCheck }: Marks, name: string | undefined): string {
  const { from, to } = endsOf(lastMove ?? '');
  const piece = pieces.get(to);
  if (!piece) return '';
  const way = from === null ? to : words().moved(from, to);
  const parts = [`${pieceName(game, piece)} ${way}`, from !== null && name, inCheck !== undefined && texts().check];
  return parts.filter(Boolean).join(', ');
}

export function BoardView({ game, fen, pendingMove, bottom = 0, marks = {}, player, editor, small, ...rest }: Props) {
  const { board } = GAMES[game];
  const flipped = isFlipped(board, bottom);
  const frame = useRef<HTMLDivElement>(null);
  const groundLayer = useRef<HTMLCanvasElement>(null);
  const pieceLayer = useRef<HTMLCanvasElement>(null);
  const markLayer = useRef<HTMLCanvasElement>(null);
  const painted = useRef<{ look: Look; pieces: Pieces } | null>(null);
  const dropped = useRef<string | null>(null);
  const look = useLook(frame, board, flipped, rest);
  const pieces = usePieces(game, fen, pendingMove);
  const step = useStep({ pieces, lively: !small && !editor, inCheck: marks.inCheck !== undefined, dropped });
  const onDrop = (move: string) => (dropped.current = move);
  const { hand, drag, handlers } = useHand({ board, pieces, flipped, player, editor, onDrop });
  const { sketch, penHandlers } = usePen(board, flipped, rest.pen);

  const standing = useMemo(() => {
    const left = new Map(pieces);
    if (drag) left.delete(drag.from);
    if (step?.captures && !step.cover) left.set(step.to, step.captures);
    else if (step) left.delete(step.to);
    return left;
  }, [pieces, step, drag?.from]);

  useLayoutEffect(() => {
    const surface = surfaceOf(groundLayer.current, look);
    if (!surface) return;
    paintGround(surface);
    board.paintGrid(surface);
    if (!small) board.paintCoordinates(surface);
  }, [look]);

  useLayoutEffect(() => {
    const surface = surfaceOf(pieceLayer.current, look);
    if (!surface) return;
    paintPieces(surface, look, standing, painted.current?.look === look ? painted.current.pieces : null);
    painted.current = { look, pieces: standing };
  }, [look, standing]);

  const shownMarks = {
    ...marks,
    lastMove: step ? undefined : marks.lastMove,
    arrows: [...(marks.arrows ?? []), ...sketch],
    labels: { ...stoneNumbers(board, rest.moves ?? []), ...marks.labels },
  };
  useLayoutEffect(() => {
    const surface = surfaceOf(markLayer.current, look);
    if (surface) paintMarks(surface, look, pieces, shownMarks, hand);
  }, [look, pieces, JSON.stringify([shownMarks, hand])]);

  const crossing = (point: string) => crossingOf(board, point, flipped);
  const { x, y } = extent(board);
  const inUse = player ?? editor;
  const held = drag && pieces.get(drag.from);
  const name = words().boardOf(texts().games[game]);
  return (
    <div class={small ? 'board small' : 'board'} style={{ '--height-by-width': `${(100 * y) / x}%` }}>
      <div
        ref={frame}
        class={inUse ? `layers ${editor ? 'sliding' : board.handling}` : 'layers'}
        role={inUse ? 'application' : 'img'}
        aria-label={inUse ? `${name}. ${words().keys}` : name}
        {...handlers}
      >
        <canvas ref={groundLayer} />
        <canvas ref={pieceLayer} />
        <canvas ref={markLayer} class={rest.pen?.inHand ? 'drawn-on' : undefined} {...penHandlers} />
        {hand.selected !== null && !drag && (
          <i class="pulse" style={{ ...squareAt(board, crossing(hand.selected), 1), color: look.skin.marks.hint }} />
        )}
        {step && (
          <FloatingPiece
            // The same while one's own covered piece slides and the server says what it is.
            key={`${step.piece.seat}${step.to}`}
            look={look}
            piece={step.piece}
            cover={step.cover}
            at={crossing(step.to)}
            arrivesFrom={step.from === null ? null : crossing(step.from)}
          />
        )}
        {held && <FloatingPiece key="held" look={look} piece={held} at={drag.at} />}
      </div>
      {!small && (
        <div class="unseen" aria-live="polite">
          <p>{pendingMove ? '' : moveText(game, pieces, marks, rest.moveName)}</p>
          <p>{cursorText(game, pieces, hand)}</p>
        </div>
      )}
    </div>
  );
}
