import { useState } from 'preact/hooks';
import { BoardView } from '../../boards/board-view';
import { GAME_NAMES, GAMES } from '../../boards/games';
import { AnotherGuest } from '../../components/another-guest';
import { Link } from '../../components/link';
import { runningBattle } from '../../protocol/room-state';
import type { GameName, Room, Rule } from '../../protocol/types';
import { client } from '../../services/client';
import { useNow, useStore } from '../../services/hooks';
import { preferences } from '../../services/preferences';
import { paths } from '../../services/routes';
import { sitDown } from '../../services/seating';
import { tableCall } from '../../services/table-call';
import { attempt } from '../../services/toast';
import { timeText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { ComputerCard } from './computer-card';
import { FriendsCard } from './friends-card';
import { GuestCard, MemberCard } from './own-card';
import { LiveBattles, WaitingTables } from './room-lists';
import { words } from './words';
import './lobby.css';

function QuickJoin({ game, rated }: { game: GameName; rated: boolean }) {
  return (
    <button class="quick" onClick={() => sitDown('room.quick', { game, rated })}>
      <div class={`cover ${game}`} aria-hidden="true">
        <BoardView small game={game} fen={GAMES[game].coverFen} />
      </div>
      <div class="caption">
        <strong>{texts().games[game]}</strong> <span class="button primary">{words().quickJoin}</span>
      </div>
    </button>
  );
}

function SeatBanner({ room }: { room: Room }) {
  const call = tableCall(useStore(client.state));
  const t = texts();
  return (
    <section class={call ? 'card banner calling' : 'card banner'}>
      <h2>
        <span role="status">{call?.text ?? t.seatedAt(t.games[room.game])}</span>
      </h2>
      {room.status === 'WAIT' && <AnotherGuest roomId={room.id} />}
      <div class="row even">
        {!runningBattle(room) && <button onClick={() => attempt(client.leave(room.id))}>{t.leave}</button>}
        <Link to={paths.room(room.id)} class="button primary">
          {t.returnToTable}
        </Link>
      </div>
    </section>
  );
}

function SeekingBanner({ game, rule }: { game: GameName; rule?: Rule }) {
  const [since] = useState(Date.now());
  const now = useNow(true);
  const t = texts();
  return (
    <section class="card banner seeking">
      <i class="spinner" />
      <p class="summary">
        <strong role="status">{t.seeking}</strong>
        <span class="hint">
          {t.games[game]} · {rule && `${t.rules[rule]} · `}
          {timeText(now - since)}
        </span>
      </p>
      <button onClick={() => client.stopSeeking()}>{t.cancel}</button>
    </section>
  );
}

export function LobbyScreen() {
  const { user, table, seeking } = useStore(client.state);
  if (!user) return null;
  return (
    <div class="page lobby-page">
      <h1>{user.guest ? words().tagline : words().welcome(user.name)}</h1>
      {seeking ? <SeekingBanner game={seeking.game} rule={seeking.rule} /> : table && <SeatBanner room={table.room} />}
      <div class="lobby">
        <div class="stack">
          <div class="quick-joins">
            {GAME_NAMES.map((game) => (
              <QuickJoin key={game} game={game} rated={!user.guest && preferences.value.rated} />
            ))}
          </div>
          <ComputerCard />
          <LiveBattles />
        </div>
        <div class="stack">
          {user.guest ? <GuestCard user={user} /> : <MemberCard user={user} />}
          <FriendsCard />
          <WaitingTables />
        </div>
      </div>
    </div>
  );
}
