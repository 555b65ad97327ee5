import { Avatar } from '../../components/avatar';
import { Link } from '../../components/link';
import { LiveBattleList } from '../../components/live-battles';
import { Card } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import { TermsLine } from '../../components/terms-line';
import type { Lists, Page } from '../../protocol/feed';
import type { LobbyRoom, Seeker } from '../../protocol/types';
import { client } from '../../services/client';
import { paths } from '../../services/routes';
import { vacating } from '../../services/seating';
import { attempt } from '../../services/toast';
import { nameOf } from '../../texts/phrases';
import { words } from './words';
import * as css from './lobby.module.css';

const PAGE_SIZE = 6;
const REFRESH_MS = 4_000;

function WaitingTable({ room }: { room: LobbyRoom }) {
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

/** Entering the same queue meets them, or someone nearer in rating. */
function QueuedPlayer({ seeker }: { seeker: Seeker }) {
  const { user, rating, game, rule, opening, clock, rated } = seeker;
  return (
    <li>
      <button class="line" onClick={() => attempt(vacating(() => client.seek({ game, rule, opening, clock, rated })))}>
        <Avatar user={user} />
        <span class="summary">
          <strong>
            <bdi>{user.name}</bdi> <span class="hint">{rating}</span>
          </strong>
          <TermsLine room={seeker} />
        </span>
        <span class="button">{words().accept}</span>
      </button>
    </li>
  );
}

interface Props {
  /** As `useFeed` gives them. */
  lists: Lists | null | undefined;
}

export function LiveBattles({ lists }: Props) {
  return (
    <Card title={words().liveBattles}>
      <LiveBattleList
        load={(cursor) => client.request('watch.list', { limit: PAGE_SIZE, cursor })}
        pushed={lists && lists.battles}
        emptyText={words().noLiveBattles}
      />
    </Card>
  );
}

/** The queue and then the tables, without the user's own. */
function opponentsIn(queue: Seeker[], { items, cursor }: Page<LobbyRoom>): Page<Seeker | LobbyRoom> {
  const { user, table } = client.state.value;
  const seekers = queue.filter((seeker) => seeker.user.id !== user?.id);
  return { items: [...seekers, ...items.filter(({ id }) => id !== table?.room.id)], cursor };
}

export function WaitingTables({ lists }: Props) {
  const load = async (from: string | undefined) => {
    const [{ rooms, cursor }, queue] = await Promise.all([
      client.request('lobby.tables', { limit: PAGE_SIZE, cursor: from }),
      from === undefined ? client.request('lobby.queue', { limit: PAGE_SIZE }) : null,
    ]);
    return opponentsIn(queue?.seekers ?? [], { items: rooms, cursor });
  };
  return (
    <Card title={words().tables} class={css.tables}>
      <PagedList
        class="list"
        load={load}
        pushed={lists && lists.tables && opponentsIn(lists.queue?.items ?? [], lists.tables)}
        show={(item) =>
          'user' in item ? <QueuedPlayer key={item.user.id} seeker={item} /> : <WaitingTable key={item.id} room={item} />
        }
        emptyText={words().noTables}
        refreshMs={REFRESH_MS}
      />
    </Card>
  );
}
