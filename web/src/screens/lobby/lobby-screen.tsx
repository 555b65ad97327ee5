import { client } from '../../app/client';
import { useStore } from '../../app/hooks';
import { navigate } from '../../app/router';
import { paths } from '../../app/routes';
import { attempt } from '../../app/toast';
import { BoardView } from '../../boards/board-view';
import { GAME_NAMES, GAMES } from '../../boards/games';
import { AnotherGuest } from '../../components/another-guest';
import { Link } from '../../components/link';
import { runningBattle } from '../../protocol/room-state';
import type { GameName, Room } from '../../protocol/types';
import { texts } from '../../texts/texts';
import { BattleList } from '../history/battle-list';
import { FriendsCard } from './friends-card';
import { LiveBattles } from './live-battles';
import { NameForm } from './name-form';

function QuickJoin({ game }: { game: GameName }) {
  const t = texts();
  const join = () => attempt(client.sit('room.quick', { game }).then(({ id }) => navigate(paths.room(id))));
  return (
    <button class="quick" onClick={join}>
      <div class="cover" aria-hidden="true">
        <BoardView game={game} fen={GAMES[game].coverFen} />
      </div>
      <div class="caption">
        <strong>{t.games[game]}</strong> <span class="button primary">{t.quickJoin}</span>
      </div>
    </button>
  );
}

function SeatBanner({ room }: { room: Room }) {
  const t = texts();
  return (
    <section class="card stack banner">
      <h2>{t.seatedAt(t.games[room.game])}</h2>
      <div class="row even">
        <Link to={paths.room(room.id)} class="button primary">
          {t.returnToTable}
        </Link>
        {!runningBattle(room) && <button onClick={() => attempt(client.leave(room.id))}>{t.leave}</button>}
      </div>
      {room.status === 'WAIT' && <AnotherGuest roomId={room.id} />}
    </section>
  );
}

export function LobbyScreen() {
  const { user, table } = useStore(client.state);
  const t = texts();
  return (
    <div class="page">
      {table ? <SeatBanner room={table.room} /> : <h1>{t.tagline}</h1>}
      <div class="lobby">
        <div class="quick-joins">
          {GAME_NAMES.map((game) => (
            <QuickJoin key={game} game={game} />
          ))}
        </div>
        <div class="stack lobby-side">
          {user && <NameForm user={user} seated={table !== null} />}
          <FriendsCard />
        </div>
        <div class="stack">
          <LiveBattles />
          <BattleList
            limit={5}
            more={
              <Link to={paths.history} class="button">
                {t.allHistory}
              </Link>
            }
          />
        </div>
      </div>
    </div>
  );
}
