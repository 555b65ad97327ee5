import { Link } from '../../components/link';
import { Awaited, Notice } from '../../components/notice';
import { OutcomeHeading } from '../../components/outcome-heading';
import { isPassing } from '../../protocol/refusal';
import type { GameName, Judged, SeatIndex } from '../../protocol/types';
import { useMedia } from '../../services/hooks';
import { preferences } from '../../services/preferences';
import { withQuery } from '../../services/query';
import { paths } from '../../services/routes';
import { errorText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { words } from './texts';
import * as css from './tree.module.css';

interface Props {
  game: GameName;
  turn: SeatIndex;
  check: boolean;
  outcome: Judged | null;
}

export function Status({ game, turn, outcome, check }: Props) {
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

/** Stands in for a tree whose start is being judged, or whose address holds what cannot be played. */
export function AwaitedTree({ game, error }: { game: GameName; error: unknown }) {
  if (error === undefined || isPassing(error)) return <Awaited error={error} />;
  return (
    <Notice text={`${words().badLink} ${errorText(error)}`}>
      <Link to={withQuery(paths.board, { game })} class="button primary">
        {words().newGame}
      </Link>
    </Notice>
  );
}
