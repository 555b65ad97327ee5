import { useState } from 'preact/hooks';
import { BoardView } from '../../boards/board-view';
import { GAME_NAMES, GAMES } from '../../boards/games';
import { AnotherGuest } from '../../components/another-guest';
import { Link } from '../../components/link';
import { TermsLine } from '../../components/terms-line';
import { runningBattle } from '../../protocol/room-state';
import type { Fields, GameName, Room } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { useNow, useStore } from '../../services/hooks';
import { preferences } from '../../services/preferences';
import { paths } from '../../services/routes';
import { sitDown } from '../../services/seating';
import { tableCall } from '../../services/table-call';
import { attempt } from '../../services/toast';
import { useFeed } from '../../services/use-feed';
import { usualGame } from '../../services/usual-game';
import { ruleText, timeText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { ComputerCard } from './computer-card';
import { FriendsCard } from './friends-card';
import { GuestCard, MemberCard } from './own-card';
import { PuzzleCard } from './puzzle-card';
import { LiveBattles, WaitingTables } from './room-lists';
import { TournamentsCard } from './tournaments-card';
import { words } from './words';
import * as css from './lobby.module.css';

function QuickJoin({ game, rated }: { game: GameName; rated: boolean }) {
  return (
    <button class={css.quick} onClick={() => sitDown('room.quick', { game, rated })}>
      <div class={css.cover} data-game={game} aria-hidden="true">
        <BoardView small game={game} fen={GAMES[game].coverFen} />
      </div>
      <div class={css.caption}>
        <strong>{texts().games[game]}</strong> <span class="button primary">{words().quickJoin}</span>
      </div>
    </button>
  );
}

function UsualGame({ userId }: { userId: string }) {
  const terms = usualGame(userId);
  if (!terms) return null;
  return (
    <button class={css.usual} onClick={() => sitDown('room.quick', terms)}>
      <strong>{words().usualGame}</strong> <TermsLine room={terms} />
    </button>
  );
}

function SeatBanner({ room }: { room: Room }) {
  const call = tableCall(useStore(client.state));
  const t = texts();
  // Nothing more happens at a tournament's board once its battle is over.
  if (room.tournament && !call && !runningBattle(room)) return null;
  return (
    <section class={classNames('card', css.banner, call && css.calling)}>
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

function SeekingBanner({ game, rule, opening }: Fields<'match.join'>) {
  const [since] = useState(Date.now());
  const now = useNow(true);
  const t = texts();
  return (
    <section class={classNames('card', css.banner)}>
      <i class="spinner" />
      <p class="summary">
        <strong role="status">{t.seeking}</strong>
        <span class="hint">
          {t.games[game]} · {rule && `${ruleText({ rule, opening })} · `}
          {timeText(now - since)}
        </span>
      </p>
      <button onClick={() => client.stopSeeking()}>{t.cancel}</button>
    </section>
  );
}

export function LobbyScreen() {
  const { user, table, seeking } = useStore(client.state);
  const lists = useFeed('rooms');
  if (!user) return null;
  return (
    <div class={classNames('page', css.page)}>
      <h1>{user.guest ? words().tagline : words().welcome(user.name)}</h1>
      {seeking ? <SeekingBanner {...seeking} /> : table && <SeatBanner room={table.room} />}
      <div class={css.lobby}>
        <div class={css.quickJoins}>
          {GAME_NAMES.map((game) => (
            <QuickJoin key={game} game={game} rated={!user.guest && preferences.value.rated} />
          ))}
          <UsualGame userId={user.id} />
        </div>
        <div class={classNames('stack', css.people)}>
          {user.guest ? <GuestCard user={user} /> : <MemberCard user={user} />}
          <TournamentsCard />
          <WaitingTables lists={lists} />
          <FriendsCard />
        </div>
        <div class="stack">
          <LiveBattles lists={lists} />
          <ComputerCard />
          <PuzzleCard />
        </div>
      </div>
    </div>
  );
}
