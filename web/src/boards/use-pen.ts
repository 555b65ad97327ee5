import { useState } from 'preact/hooks';
import type { Board } from './board';
import type { Arrow } from './marks';
import { placeOf, pointNear } from './points';

export interface Pen {
  /** Else only the right mouse button draws. */
  inHand: boolean;
  /** One point for a circle, two for an arrow. */
  onShape: (shape: string) => void;
}

/** Turns taps and drags into shapes. Its handlers go on the top layer, and keep those presses from the hand. */
export function usePen(board: Board, flipped: boolean, pen: Pen | undefined) {
  const [stroke, setStroke] = useState<{ from: string; to: string } | null>(null);
  if (!pen) return { sketch: [], penHandlers: {} };

  const pointOf = (event: PointerEvent) => pointNear(board, placeOf(board, event), flipped);
  const shapeOf = (from: string, to: string) => (from === to ? to : from + to);
  const sketch: Arrow[] = stroke ? [{ move: shapeOf(stroke.from, stroke.to), tone: 'drawn' }] : [];
  const penHandlers = {
    onPointerDown(event: PointerEvent) {
      if (!pen.inHand && event.button !== 2) return;
      event.stopPropagation();
      const from = pointOf(event);
      if (from === null || !event.isPrimary) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      setStroke({ from, to: from });
    },
    onPointerMove(event: PointerEvent) {
      const to = pointOf(event);
      if (stroke && to !== null && to !== stroke.to) setStroke({ ...stroke, to });
    },
    onPointerUp(event: PointerEvent) {
      const to = pointOf(event);
      setStroke(null);
      if (stroke && to !== null) pen.onShape(shapeOf(stroke.from, to));
    },
    onPointerCancel: () => setStroke(null),
    onTouchMove: (event: TouchEvent) => stroke && event.preventDefault(),
    onContextMenu: (event: MouseEvent) => event.preventDefault(),
  };
  return { sketch, penHandlers };
}
