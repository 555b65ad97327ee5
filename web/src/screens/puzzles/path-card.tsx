import { useState } from 'preact/hooks';
import { IconButton, ICONS } from '../../components/icon';
import { Link } from '../../components/link';
import { Card } from '../../components/page';
import type { Reply } from '../../protocol/types';
import { isSolved, puzzlePaths } from './addresses';
import { StatusMark } from './status-mark';
import { words } from './texts';
import * as css from './puzzles.module.css';

/** The graded path, one stage at a time, from the furthest that is open. */
export function PathCard({ progress: { stages, solved_to_pass } }: { progress: Reply<'puzzle.progress'> }) {
  const reached = stages.filter(({ open }) => open).length - 1;
  const [shown, setShown] = useState(reached);
  const w = words();
  const puzzles = stages[shown]?.puzzles ?? [];
  const lacking = solved_to_pass - puzzles.filter(isSolved).length;
  const next = puzzles.find((puzzle) => !isSolved(puzzle));
  const stepper = (
    <div class="row" data-quick>
      <IconButton
        class="quiet"
        icon={ICONS.previous}
        label={w.stageBefore}
        disabled={shown === 0}
        onClick={() => setShown(shown - 1)}
      />
      <span>{w.stage(shown + 1, stages.length)}</span>
      <IconButton
        class="quiet"
        icon={ICONS.next}
        label={w.stageAfter}
        disabled={shown >= reached}
        onClick={() => setShown(shown + 1)}
      />
    </div>
  );
  return (
    <Card title={w.path} actions={stepper}>
      <div class={css.stage}>
        {puzzles.map(({ id, status }, index) => (
          <Link key={id} to={puzzlePaths.onPath(id)}>
            <StatusMark status={status} number={index + 1} />
          </Link>
        ))}
      </div>
      <div class="row">
        <p class="summary hint">{lacking > 0 ? w.toPass(lacking) : w.passed}</p>
        {next && (
          <Link to={puzzlePaths.onPath(next.id)} class="button primary">
            {w.climb}
          </Link>
        )}
      </div>
    </Card>
  );
}
