import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { sound } from '../services/sounds';
import type { Pieces } from './board';
import { stepBetween, type Step } from './points';

export const SLIDE_MS = 170;
export const TURN_MS = 260;

interface Setting {
  pieces: Pieces;
  lively: boolean;
  inCheck: boolean;
  /** The move that the player has just dragged to its point. */
  dropped: { current: string | null };
}

/** Sounds each change of the pieces by one move. Returns that move for as long as its piece is sliding or turning. */
export function useStep({ pieces, lively, inCheck, dropped }: Setting): Step | null {
  const shown = useRef(pieces);
  const [landed, setLanded] = useState<Step | null>(null);
  const { step, slides } = useMemo(() => {
    const found = lively ? stepBetween(shown.current, pieces) : null;
    const still = document.hidden || matchMedia('(prefers-reduced-motion: reduce)').matches;
    return { step: found, slides: found !== null && !still && dropped.current !== `${found.from ?? ''}${found.to}` };
  }, [pieces]);

  useLayoutEffect(() => {
    shown.current = pieces;
    dropped.current = null;
    if (!step) return undefined;
    if (step.from !== step.to) sound(step.captures ? 'capture' : 'move', slides ? SLIDE_MS : 0);
    const timer = setTimeout(() => setLanded(step), SLIDE_MS + (step.cover ? TURN_MS : 0));
    return () => clearTimeout(timer);
  }, [pieces]);

  // One's own check is known only when the server has answered, and the pieces stand already.
  const checkSounded = useRef(inCheck ? pieces : null);
  useLayoutEffect(() => {
    if (!lively || !inCheck || checkSounded.current === pieces) return;
    checkSounded.current = pieces;
    sound('check', SLIDE_MS);
  }, [inCheck, pieces]);

  return slides && step !== landed ? step : null;
}
