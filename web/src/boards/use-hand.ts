import { useRef, useState } from 'preact/hooks';
import type { SeatIndex } from '../protocol/types';
import type { Board, Piece, Spot } from './board';
import type { Hand } from './painter';
import { endsOf, extent, pointNear } from './points';

/** A press that wanders less than this, in cells, is a tap. */
const DRAG_THRESHOLD = 0.3;

export interface Player {
  seat: SeatIndex;
  /** Empty while it is the other seat's turn. */
  legal: string[];
  /** Gets every move that is tried, legal or not. */
  onMove: (move: string) => void;
}

type PointerHandlers = Partial<
  Record<`onPointer${'Down' | 'Move' | 'Up' | 'Cancel'}`, (event: PointerEvent) => void> &
    Record<'onTouchMove', (event: TouchEvent) => void>
>;

interface Press {
  at: Spot;
  /** The player's own piece that is under the pointer. */
  holds: string | null;
  wasSelected: boolean;
}

/** Turns taps and drags into moves. */
export function useHand(
  board: Board,
  pieces: Map<string, Piece>,
  flipped: boolean,
  player: Player | undefined,
): { hand?: Hand; handlers: PointerHandlers } {
  const [chosen, choose] = useState<string | null>(null);
  const [dragged, setDragged] = useState<Spot | null>(null);
  const press = useRef<Press | null>(null);
  if (!player) return { handlers: {} };

  const { seat, legal, onMove } = player;
  const sliding = board.handling === 'sliding';
  const selectable = (point: string) => (sliding ? pieces.get(point)?.seat === seat : legal.includes(point));
  const selected = chosen !== null && selectable(chosen) ? chosen : null;

  const placeOf = (event: PointerEvent): Spot => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const cell = box.width / extent(board).x;
    return {
      x: (event.clientX - box.left) / cell - board.margin.x,
      y: (event.clientY - box.top) / cell - board.margin.y,
    };
  };
  const finish = (move: string) => {
    choose(null);
    onMove(move);
  };
  const release = () => {
    press.current = null;
    setDragged(null);
  };

  const handlers: PointerHandlers = {
    onPointerDown(event) {
      if (!event.isPrimary || event.button !== 0) return;
      const at = placeOf(event);
      const point = pointNear(board, at, flipped);
      const holds = sliding && point !== null && selectable(point) ? point : null;
      press.current = { at, holds, wasSelected: point === selected };
      if (holds === null) return;
      choose(holds);
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      if (!event.isPrimary || !press.current?.holds) return;
      const at = placeOf(event);
      const from = press.current.at;
      if (dragged || Math.hypot(at.x - from.x, at.y - from.y) > DRAG_THRESHOLD) setDragged(at);
    },
    onPointerUp(event) {
      if (!event.isPrimary || !press.current) return;
      const { at, holds, wasSelected } = press.current;
      release();
      const point = pointNear(board, dragged ? placeOf(event) : at, flipped);
      if (point === null) {
        choose(null);
      } else if (!sliding) {
        // A fingertip covers several points, so its first tap only aims.
        if (event.pointerType === 'touch' && selectable(point) && !wasSelected) choose(point);
        else finish(point);
      } else if (point === holds) {
        if (wasSelected && !dragged) choose(null);
      } else if (selected !== null) {
        finish(selected + point);
      }
    },
    onPointerCancel: release,
    // Chrome takes a quick drag for a fling even where nothing may scroll, and spends the next tap on stopping it.
    onTouchMove(event) {
      if (press.current?.holds) event.preventDefault();
    },
  };

  const targets = legal.map(endsOf).flatMap(({ from, to }) => (from !== null && from === selected ? [to] : []));
  return { hand: { seat, selected, targets, dragged }, handlers };
}
