import { moveName } from '../../boards/move-names';
import type { Fields, GameName, Score } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { errorText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { words } from './texts';
import * as css from './tree.module.css';

/** How the games with a result ended. */
function ScoreBar({ game, score: { wins, draws } }: { game: GameName; score: Score }) {
  const counts = [wins[0], draws, wins[1]];
  const decided = wins[0] + draws + wins[1];
  if (decided === 0) return <span />;
  const label = words().score(texts().sides[game], wins, draws);
  return (
    <span class={css.score} data-game={game} role="img" aria-label={label} title={label}>
      {counts.map((count, index) => (
        <span key={index} style={{ flexGrow: count }}>
          {count / decided > 0.24 && `${Math.round((100 * count) / decided)}%`}
        </span>
      ))}
    </span>
  );
}

interface Props {
  filter: Fields<'library.moves'> & { fen: string };
  onMove: (move: string) => void;
}

/** What the library's games played in a position. */
export function PlayedMoves({ filter, onMove }: Props) {
  const { value, error } = useFetched(() => client.request('library.moves', filter), [filter]);
  const w = words();
  if (!value) return <p class={classNames('hint', css.played)}>{error === undefined ? '' : errorText(error)}</p>;
  if (value.moves.length === 0) return <p class={classNames('hint', css.played)}>{w.nothingPlayed}</p>;
  return (
    <div class={css.played} data-quick>
      {value.moves.map((played) => (
        <button key={played.move} class="quiet" onClick={() => onMove(played.move)}>
          <strong>{moveName(played)}</strong>
          <span class="hint">{w.games(played.games)}</span>
          <ScoreBar game={filter.game} score={played} />
        </button>
      ))}
    </div>
  );
}
