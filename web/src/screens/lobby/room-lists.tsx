import { Avatar } from '../../components/avatar';
import { Link } from '../../components/link';
import { isInBattle, ListedBoard, ListedSeat, type RoomInBattle } from '../../components/listed-battle';
import { Card } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import { TermsLine } from '../../components/terms-line';
import type { SeatIndex, Table } from '../../protocol/types';
import { client } from '../../services/client';
import { paths } from '../../services/routes';
import { nameOf } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { words } from './words';
import * as css from './lobby.module.css';

const PAGE_SIZE = 6;
const REFRESH_MS = 4_000;

function LiveBattle({ room }: { room: RoomInBattle }) {
  const t = texts();
  const player = (seat: SeatIndex) => {
    const user = room.seats[seat]?.user;
    return (
      <ListedSeat room={room} seat={seat}>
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

function WaitingTable({ room }: { room: Table }) {
  const host = room.seats.find((seat) => seat !== null)?.user ?? null;
  return (
    <li>
      <Link to={paths.room(room.id)}>
        <Avatar user={host} />
        <p class="summary">
          <strong>{host && nameOf(host)}</strong>
          <TermsLine room={room} />
        </p>
        <span class="button">{words().sit}</span>
      </Link>
    </li>
  );
}

export function LiveBattles() {
  const load = async (from: string | undefined) => {
    const { rooms, cursor } = await client.request('watch.list', { limit: PAGE_SIZE, cursor: from });
    return { items: rooms.filter(isInBattle), cursor };
  };
  return (
    <Card title={words().liveBattles}>
      <PagedList
        class={css.live}
        load={load}
        show={(room) => <LiveBattle key={room.id} room={room} />}
        emptyText={words().noLiveBattles}
        refreshMs={REFRESH_MS}
      />
    </Card>
  );
}

export function WaitingTables() {
  const load = async (from: string | undefined) => {
    const { rooms, cursor } = await client.request('lobby.tables', { limit: PAGE_SIZE, cursor: from });
    return { items: rooms.filter(({ id }) => id !== client.state.value.table?.room.id), cursor };
  };
  return (
    <Card title={words().tables} class={css.tables}>
      <PagedList
        class="list"
        load={load}
        show={(room) => <WaitingTable key={room.id} room={room} />}
        emptyText={words().noTables}
        refreshMs={REFRESH_MS}
      />
    </Card>
  );
}
