import { client } from '../../app/client';
import { paths } from '../../app/routes';
import { BoardView } from '../../boards/board-view';
import { Link } from '../../components/link';
import { PagedList } from '../../components/paged-list';
import type { ListedRoom } from '../../protocol/types';
import { texts } from '../../texts/texts';

const PAGE_SIZE = 8;
const REFRESH_MS = 4_000;

function LiveBattle({ room }: { room: ListedRoom }) {
  const t = texts();
  return (
    <li>
      <Link to={paths.watch(room.id)}>
        <BoardView game={room.game} fen={room.battle.fen} />
        {room.seats.map((seat, index) => (
          <span key={index} class={`side ${room.game}-${index}`}>
            {seat?.user.name}
          </span>
        ))}
        <span class="hint">{room.watchers > 0 ? t.watcherCount(room.watchers) : t.plies(room.battle.ply)}</span>
      </Link>
    </li>
  );
}

async function load(from: string | undefined) {
  const { rooms, cursor } = await client.request('watch.list', { limit: PAGE_SIZE, cursor: from });
  return { items: rooms, cursor };
}

export function LiveBattles() {
  const t = texts();
  return (
    <section class="card stack">
      <h2>{t.liveBattles}</h2>
      <PagedList
        class="live"
        load={load}
        show={(room) => <LiveBattle key={room.id} room={room} />}
        emptyText={t.noLiveBattles}
        refreshMs={REFRESH_MS}
      />
    </section>
  );
}
