import { useRef, useState } from 'preact/hooks';
import type { SeatIndex } from '../protocol/types';
import { preferences } from '../services/preferences';
import type { Board, Pieces, Spot } from './board';
import type { Hand } from './marks';
import { crossingOf, endsOf, placeOf, pointNear } from './points';

/** A press that wanders less than this, in cells, is a tap. */
const DRAG_THRESHOLD = 0.3;
const KEY_STEPS: Record<string, Spot> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export interface Player {
  seat: SeatIndex;
  /** Empty while it is the other seat's turn. */
  legal: string[];
  /** Gets every move that is tried, legal or not. */
  onMove: (move: string) => void;
}

/** Free placement: the board keeps nothing and judges nothing. */
export interface Editor {
  onTap: (point: string) => void;
  /** `to` is null when the piece was dragged off the board. */
  onDrag: (from: string, to: string | null) => void;
  selected?: string | null;
}

export interface Drag {
  from: string;
  /** In columns and rows. */
  at: Spot;
}

interface Press {
  at: Spot;
  /** The piece under the pointer, if it may be dragged. */
  holds: string | null;
  wasSelected: boolean;
  dragged: boolean;
}

interface Setting {
  board: Board;
  pieces: Pieces;
  flipped: boolean;
  player: Player | undefined;
  editor: Editor | undefined;
  /** Told of a move made by dragging, which needs no slide. */
  onDrop: (move: string) => void;
}

/** Turns taps, drags and keys into moves. */
export function useHand({ board, pieces, flipped, player, editor, onDrop }: Setting) {
  const [chosen, choose] = useState<string | null>(null);
  const [drag, setDrag] = useState<Drag | null>(null);
  const [cursor, setCursor] = useState<string | null>(null);
  const lastCursor = useRef<string | null>(null);
  const press = useRef<Press | null>(null);

  const sliding = board.handling === 'sliding';
  const selectable = (point: string) =>
    player !== undefined && (sliding ? pieces.get(point)?.seat === player.seat : player.legal.includes(point));
  const selected = editor?.selected ?? (chosen !== null && selectable(chosen) ? chosen : null);
  const moves = selected === null ? [] : (player?.legal ?? []).map(endsOf);
  const hand: Hand = {
    selected,
    targets: moves.filter(({ from }) => from === selected).map(({ to }) => to),
    aiming: sliding ? undefined : player?.seat,
    cursor: (player ?? editor) ? cursor : null,
  };
  if (!player && !editor) return { hand, drag: null, handlers: {} };

  const finish = (move: string) => {
    choose(null);
    player?.onMove(move);
  };
  const tap = (point: string, wasSelected: boolean, aimFirst: boolean) => {
    if (editor) editor.onTap(point);
    else if (!sliding && aimFirst && selectable(point) && !wasSelected) choose(point);
    else if (!sliding) finish(point);
    else if (selectable(point)) choose(wasSelected ? null : point);
    else if (selected !== null) finish(selected + point);
  };
  const drop = (from: string, to: string | null) => {
    if (editor) {
      editor.onDrag(from, to);
    } else if (to === null) {
      choose(null);
    } else {
      onDrop(from + to);
      finish(from + to);
    }
  };
  const release = () => {
    press.current = null;
    setDrag(null);
  };
  const centre = pointNear(board, { x: (board.columns - 1) / 2, y: 7 }, flipped);

  const handlers = {
    tabIndex: 0,
    onPointerDown(event: PointerEvent) {
      if (!event.isPrimary || event.button !== 0) return;
      const at = placeOf(board, event);
      const point = pointNear(board, at, flipped);
      const holds = point !== null && (editor ? pieces.has(point) : sliding && selectable(point)) ? point : null;
      press.current = { at, holds, wasSelected: point === selected, dragged: false };
      if (holds === null) return;
      if (!editor) choose(holds);
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      const held = press.current;
      if (!event.isPrimary || !held?.holds) return;
      const at = placeOf(board, event);
      held.dragged ||= Math.hypot(at.x - held.at.x, at.y - held.at.y) > DRAG_THRESHOLD;
      if (held.dragged) setDrag({ from: held.holds, at });
    },
    onPointerUp(event: PointerEvent) {
      if (!event.isPrimary || !press.current) return;
      const { at, holds, wasSelected, dragged } = press.current;
      release();
      const point = pointNear(board, dragged ? placeOf(board, event) : at, flipped);
      // A fingertip covers several points, so its first tap only aims.
      const aimFirst = event.pointerType === 'touch' && preferences.value.confirmStones;
      if (holds !== null && point !== holds) drop(holds, point);
      else if (point === null) choose(null);
      else tap(point, wasSelected && !dragged, aimFirst);
    },
    onPointerCancel: release,
    // Chrome takes a quick drag for a fling even where nothing may scroll, and spends the next tap on stopping it.
    onTouchMove(event: TouchEvent) {
      if (press.current?.holds) event.preventDefault();
    },
    // Only the keyboard gives the board focus, so that after a click the arrow keys still step through the moves.
    onMouseDown(event: MouseEvent) {
      event.preventDefault();
      (document.activeElement as HTMLElement | null)?.blur();
    },
    onFocus: () => setCursor(lastCursor.current ?? centre),
    onBlur() {
      lastCursor.current = cursor;
      setCursor(null);
    },
    onKeyDown(event: KeyboardEvent) {
      if (cursor === null || event.altKey || event.ctrlKey || event.metaKey) return;
      const step = KEY_STEPS[event.key];
      const { x, y } = crossingOf(board, cursor, flipped);
      if (step) setCursor(pointNear(board, { x: x + step.x, y: y + step.y }, flipped) ?? cursor);
      else if (event.key === 'Enter' || event.key === ' ') tap(cursor, cursor === selected, false);
      else if (event.key === 'Escape') choose(null);
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
  };
  return { hand, drag: drag && pieces.has(drag.from) ? drag : null, handlers };
}
