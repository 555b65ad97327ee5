import { useState } from 'preact/hooks';
import { GAME_NAMES } from '../../boards/games';
import { Avatar } from '../../components/avatar';
import { Select } from '../../components/field';
import { Link } from '../../components/link';
import { Card } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import type { GameName, Leader } from '../../protocol/types';
import { client } from '../../services/client';
import { preferences } from '../../services/preferences';
import { paths } from '../../services/routes';
import { ratingText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import type { ClubProps } from './actions';
import { words } from './texts';
import * as css from './clubs.module.css';

function Place({ entry }: { entry: Leader }) {
  const { user, rank } = entry;
  return (
    <li>
      <Link to={paths.user(user.id)}>
        <span class={css.place}>{rank ?? '–'}</span>
        <Avatar user={user} />
        <span class="summary">
          <strong>{user.name}</strong>
          <span class="hint">{words().tally(entry)}</span>
        </span>
        {rank !== null && <strong>{ratingText(entry)}</strong>}
      </Link>
    </li>
  );
}

export function GameSelect({ game, onGame }: { game: GameName; onGame: (game: GameName) => void }) {
  const t = texts();
  return (
    <Select legend={t.game} options={GAME_NAMES} chosen={game} label={(name) => t.games[name]} onChoose={onGame} />
  );
}

export function Ranking({ club }: ClubProps) {
  const [game, setGame] = useState<GameName>(preferences.value.game);
  const load = async (from: string | undefined) => {
    const { entries, cursor } = await client.request('club.ranking', { club_id: club.id, game, cursor: from });
    return { items: entries, cursor };
  };
  return (
    <Card>
      <GameSelect game={game} onGame={setGame} />
      <PagedList
        key={game}
        class="list"
        load={load}
        show={(entry) => <Place key={entry.user.id} entry={entry} />}
        emptyText=""
      />
    </Card>
  );
}
