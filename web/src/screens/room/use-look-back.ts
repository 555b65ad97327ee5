import { useLayoutEffect, useState } from 'preact/hooks';
import { stepsOf, usePageKeys } from '../../services/step-keys';
import type { Scene } from './scene';

export interface LookBack {
  /** How many of the battle's moves stand on the board that is shown. */
  shown: number;
  total: number;
  show: (count: number) => void;
}

/** Steps through the moves, by key too. A watcher stays where they are; a player is called back by the next move. */
export function useLookBack({ room: { battle }, side }: Scene): LookBack {
  const total = battle?.moves.length ?? 0;
  const occasion = `${battle?.id ?? ''} ${side === null ? '' : total}`;
  const [held, setHeld] = useState<{ occasion: string; count: number } | null>(null);
  const shown = held?.occasion === occasion ? Math.min(held.count, total) : total;
  const show = (count: number) => setHeld(count < total ? { occasion, count: Math.max(0, count) } : null);

  useLayoutEffect(() => setHeld(null), [occasion]);
  usePageKeys(stepsOf({ shown, total, onShow: show }));
  return { shown, total, show };
}
