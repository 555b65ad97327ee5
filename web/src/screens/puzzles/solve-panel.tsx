import type { Puzzle, SeatIndex } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { redirect } from '../../services/router';
import { attempt } from '../../services/toast';
import { texts } from '../../texts/texts';
import { nextAddress } from './addresses';
import { goalText, themesText, words } from './texts';
import type { Solving } from './use-solving';
import * as css from './puzzles.module.css';

const LAST_HINT_STEP = 3;

interface Props {
  puzzle: Puzzle;
  seat: SeatIndex;
  solving: Solving;
}

function hintText({ game }: Puzzle, hint: NonNullable<Solving['hint']>): string {
  const w = words();
  if (hint.move !== undefined) return w.hintMove;
  if (hint.points) return w.hintPlace[game];
  return [(hint.forcing ? w.hintForcing : w.hintQuiet)[game], themesText(hint.themes)].filter(Boolean).join(' · ');
}

function noteOf({ puzzle, solving: { judged, hint, waiting, movesMade } }: Props): string {
  const w = words();
  if (judged?.why) return judged.refutation?.length === 0 ? w.noWin : w.flaws[judged.why];
  if (judged) return themesText(judged.themes ?? []);
  if (waiting) return w.judging;
  if (hint) return hintText(puzzle, hint);
  if (movesMade > 0) return w.goOn(puzzle.length - movesMade);
  return puzzle.played === undefined ? '' : w.youPlayed;
}

/** The task or the verdict, and what can be done next. */
export function SolvePanel({ query, ...props }: Props & { query: URLSearchParams }) {
  const { puzzle, seat, solving } = props;
  const { judged, rated, hint, waiting } = solving;
  const w = words();
  const solved = judged?.verdict === 'solved';
  const next = () => attempt(nextAddress(puzzle, query).then(redirect));
  const isLast = query.get('from') === 'review' && !query.has('plies');
  return (
    <section class="panel">
      <div class={css.task} role="status">
        <p class="row">
          {judged ? (
            <strong class={solved ? 'good' : 'alarm'}>{solved ? w.solved : w.wrong}</strong>
          ) : (
            <strong class={`side ${puzzle.game}-${seat}`}>
              {w.toMove(texts().sides[puzzle.game][seat], goalText(puzzle))}
            </strong>
          )}
          {rated && <span class={classNames('hint', css.rated)}>{w.rated(rated.rating, rated.change)}</span>}
        </p>
        <p class="hint">{noteOf(props)}</p>
      </div>
      <div class="row even">
        {judged?.verdict === 'wrong' && (
          <button class="primary" onClick={solving.takeBack}>
            {w.tryAgain}
          </button>
        )}
        {!judged && (
          <button disabled={waiting || hint?.step === LAST_HINT_STEP} onClick={solving.askHint}>
            {hint ? (hint.points ? w.showMove : w.moreHint) : w.hint}
          </button>
        )}
        <button class={classNames(solved && 'primary')} onClick={next}>
          {isLast ? w.finish : judged ? w.next : w.skip}
        </button>
      </div>
    </section>
  );
}
