import type { Page } from '../protocol/feed';
import type { LobbyRoom, Reply, SeatIndex } from '../protocol/types';
import { client } from '../services/client';
import { useStore } from '../services/hooks';
import { paths } from '../services/routes';
import { nameOf } from '../texts/phrases';
import { texts } from '../texts/texts';
import { Link } from './link';
import { isInBattle, ListedBoard, ListedSeat, type RoomInBattle } from './listed-battle';
import { PagedList } from './paged-list';
import * as css from './live-battles.module.css';

const REFRESH_MS = 4_000;

function LiveBattle({ room, isPushed }: { room: RoomInBattle<LobbyRoom>; isPushed: boolean }) {
  const t = texts();
  const player = (seat: SeatIndex) => {
    const user = room.seats[seat]?.user;
    return (
      <ListedSeat room={room} seat={seat} isPushed={isPushed}>
        {user && nameOf(user)}
        {user?.bot && <span class="tag">{t.bot}</span>}
      </ListedSeat>
    );
  };
  return (
    <li>
      <Link to={paths.watch(room.id)}>
        {player(1)}
        <ListedBoard room={room} />
        {player(0)}
        <span class="hint">
          {t.plies(room.battle.ply)}
          {room.watchers > 0 && ` · ${t.watcherCount(room.watchers)}`}
        </span>
      </Link>
    </li>
  );
}

interface Props {
  load: (cursor: string | undefined) => Promise<Reply<'watch.list'>>;
  pushed?: Page<LobbyRoom> | null;
  emptyText: string;
}

/** Small boards that keep themselves fresh, and each lead to watching. */
export function LiveBattleList({ load, pushed, emptyText }: Props) {
  const { link } = useStore(client.state);
  const isPushed = (room: LobbyRoom) => link === 'online' && (pushed?.items.includes(room) ?? false);
  const running = ({ items, cursor }: Page<LobbyRoom>) => ({ items: items.filter(isInBattle), cursor });
  const loadBattles = async (from: string | undefined) => {
    const { rooms, cursor } = await load(from);
    return running({ items: rooms, cursor });
  };
  return (
    <PagedList
      class={css.live}
      load={loadBattles}
      pushed={pushed && running(pushed)}
      show={(room) => <LiveBattle key={room.id} room={room} isPushed={isPushed(room)} />}
      emptyText={emptyText}
      refreshMs={REFRESH_MS}
    />
  );
}
