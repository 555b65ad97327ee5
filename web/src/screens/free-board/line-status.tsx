import { Link } from '../../components/link';
import { Awaited, Notice } from '../../components/notice';
import { OutcomeHeading } from '../../components/outcome-heading';
import { isPassing } from '../../protocol/refusal';
import { useMedia } from '../../services/hooks';
import { preferences } from '../../services/preferences';
import { withQuery } from '../../services/query';
import { paths } from '../../services/routes';
import { errorText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { words } from './texts';
import type { Line } from './use-line';
import * as css from './free-board.module.css';

export function LineStatus({ line: { game, turn, outcome, check } }: { line: Line }) {
  const [t, w] = [texts(), words()];
  const isPhone = useMedia('(pointer: coarse)');
  const tapsTwice = isPhone && game === 'gomoku' && preferences.value.confirmStones;
  return (
    <div class={css.status} role="status">
      {outcome ? (
        <OutcomeHeading game={game} outcome={outcome} seat={null} />
      ) : (
        <p>
          <span class={`side ${game}-${turn}`}>{w.toMove(t.sides[game][turn])}</span>
          {tapsTwice && <span class="hint"> · {w.tapTwice}</span>}
          {check && <span class="alarm"> · {t.check}</span>}
        </p>
      )}
    </div>
  );
}

/** Stands in for a line whose start is being judged, or whose address holds what cannot be played. */
export function AwaitedLine({ line: { game, error } }: { line: Line }) {
  if (error === undefined || isPassing(error)) return <Awaited error={error} />;
  return (
    <Notice text={`${words().badLink} ${errorText(error)}`}>
      <Link to={withQuery(paths.board, { game })} class="button primary">
        {words().newGame}
      </Link>
    </Notice>
  );
}
