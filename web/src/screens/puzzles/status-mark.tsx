import type { PuzzleStatus } from '../../protocol/types';
import { words } from './texts';
import * as css from './puzzles.module.css';

const SIGNS: Record<PuzzleStatus, string> = { new: '·', failed: '✕', helped: '✓', solved: '★' };

/** `number` stands in the mark of a puzzle that is still new. */
export function StatusMark({ status, number }: { status: PuzzleStatus; number?: number }) {
  const label = [number, words().statuses[status]].filter(Boolean).join(' ');
  return (
    <span class={css.mark} data-status={status} role="img" aria-label={label}>
      {(status === 'new' && number) || SIGNS[status]}
    </span>
  );
}
