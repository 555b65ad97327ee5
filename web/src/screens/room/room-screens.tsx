// The two ways into a room: to a seat, and to watch.
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { fenAfter } from '../../boards/games';
import { Link } from '../../components/link';
import { Awaited, Notice } from '../../components/notice';
import { isRefusal, Refusal } from '../../protocol/refusal';
import { isWatchId, runningBattle } from '../../protocol/room-state';
import type { Room } from '../../protocol/types';
import { client } from '../../services/client';
import { useStore } from '../../services/hooks';
import { redirect } from '../../services/router';
import { pathOutOf, paths } from '../../services/routes';
import { tableCall } from '../../services/table-call';
import { attempt, tell } from '../../services/toast';
import { errorText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { RoomView } from './room-view';
import { words } from './words';

/** Enters a room whenever that is possible, and leads out once the user has been in it and is out again. */
function useEntry(inside: Room | undefined, possible: boolean, enter: () => Promise<unknown>): unknown {
  const [error, setError] = useState<unknown>(undefined);
  const entered = useRef<Room | undefined>(undefined);
  useLayoutEffect(() => {
    if (inside) entered.current = inside;
    else if (entered.current) redirect(pathOutOf(entered.current));
    else if (possible) enter().catch(setError);
  }, [inside?.id, possible]);
  return error;
}

export function TableScreen({ id }: { id: string }) {
  const { table, link } = useStore(client.state);
  const t = texts();
  const inside = table?.room.id === id;
  const seatedElsewhere = table !== null && !inside && table.room.status !== 'BATTLE_OVER';
  const error = useEntry(inside ? table.room : undefined, link === 'online' && !seatedElsewhere, async () => {
    try {
      await client.sit('room.join', { room_id: id });
    } catch (refusal) {
      if (isRefusal(refusal, 'room_full')) tell(words().watchingInstead);
      else if (!isWatchId(id)) throw refusal;
      redirect(paths.watch(id));
    }
  });

  if (inside) return <RoomView state={table} />;
  if (error instanceof Refusal && error.detail === 'account_needed') {
    return (
      <Notice text={errorText(error)}>
        <Link to={`${paths.login}?next=${paths.room(id)}`} class="button primary">
          {t.logIn}
        </Link>
        <Link to={paths.watch(id)} class="button">
          {words().watchInstead}
        </Link>
      </Notice>
    );
  }
  if (!seatedElsewhere) return <Awaited error={error} />;
  return (
    <Notice text={t.seatedAt(t.games[table.room.game])}>
      <strong role="status">{tableCall(client.state.value)?.text}</strong>
      {!runningBattle(table.room) && (
        <button class="primary" onClick={() => attempt(client.leave(table.room.id))}>
          {words().leaveAndJoin}
        </button>
      )}
      <Link to={paths.room(table.room.id)} class="button">
        {t.returnToTable}
      </Link>
    </Notice>
  );
}

export function WatchScreen({ id }: { id: string }) {
  const { table, watched, link } = useStore(client.state);
  const ownTable = table?.room.id === id;
  const inside = watched?.room.id === id;
  const error = useEntry(inside ? watched.room : undefined, link === 'online' && !ownTable, async () => {
    await client.watch(id, fenAfter);
    // A player who opens their own room's watch link is handed the room under its own id.
    const { table: own, watched: shown } = client.state.value;
    if (isWatchId(id) && own && !shown && location.pathname === paths.watch(id)) redirect(paths.room(own.room.id));
  });

  useLayoutEffect(() => () => client.stopWatching(), []);
  useEffect(() => {
    if (ownTable) redirect(paths.room(id));
  }, [ownTable, id]);

  return inside ? <RoomView state={watched} /> : <Awaited error={error} />;
}
