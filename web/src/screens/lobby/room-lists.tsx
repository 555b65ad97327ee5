import { Avatar } from '../../components/avatar';
import { Link } from '../../components/link';
import { LiveBattleList } from '../../components/live-battles';
import { Card } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import { TermsLine } from '../../components/terms-line';
import type { Table } from '../../protocol/types';
import { client } from '../../services/client';
import { paths } from '../../services/routes';
import { nameOf } from '../../texts/phrases';
import { words } from './words';
import * as css from './lobby.module.css';

const PAGE_SIZE = 6;
const REFRESH_MS = 4_000;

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
  return (
    <Card title={words().liveBattles}>
      <LiveBattleList
        load={(cursor) => client.request('watch.list', { limit: PAGE_SIZE, cursor })}
        emptyText={words().noLiveBattles}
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
