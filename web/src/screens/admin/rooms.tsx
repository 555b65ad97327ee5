import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Field } from '../../components/field';
import { Form } from '../../components/form';
import { Link } from '../../components/link';
import { isInBattle, ListedBoard, ListedSeat, type RoomInBattle } from '../../components/listed-battle';
import { Card } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import { client } from '../../services/client';
import { paths, pathOfInvitation } from '../../services/routes';
import { tell } from '../../services/toast';
import { texts } from '../../texts/texts';
import { UnstartedTables } from './tables';
import { words } from './texts';
import { UserLink } from './user-link';
import * as css from './admin.module.css';

function AbortDialog({ roomId, onAborted, onClose }: { roomId: string; onAborted: () => void; onClose: () => void }) {
  const [room, setRoom] = useState(roomId);
  const [reason, setReason] = useState('');
  const w = words();
  const abort = async () => {
    await client.request('admin.abort', { room_id: pathOfInvitation(room)?.split('/')[2] ?? room, reason });
    tell(w.aborted);
    onAborted();
    onClose();
  };
  return (
    <Dialog title={w.abortTitle} onClose={onClose}>
      <p>{w.abortEffect}</p>
      <Form action={w.abortBattle} submit={abort} errors={w.abortErrors}>
        <Field label={w.room} value={room} onValue={setRoom} required />
        <Field label={w.reason} value={reason} onValue={setReason} maxLength={500} />
      </Form>
    </Dialog>
  );
}

function RoomLine({ room, onAbort }: { room: RoomInBattle; onAbort: () => void }) {
  const [t, w] = [texts(), words()];
  return (
    <li class={css.room}>
      <div class={css.board}>
        <ListedBoard room={room} />
      </div>
      <div class="stack tight">
        {([1, 0] as const).map((seat) => (
          <ListedSeat key={seat} room={room} seat={seat}>
            {room.seats[seat] && <UserLink user={room.seats[seat].user} />}
          </ListedSeat>
        ))}
        <p class="hint">{[room.id, t.plies(room.battle.ply), w.watching(room.watchers)].join(' · ')}</p>
      </div>
      <div class="row">
        <Link to={paths.watch(room.id)} class="button">
          {w.watch}
        </Link>
        <button class="danger" onClick={onAbort}>
          {w.abort}
        </button>
      </div>
    </li>
  );
}

export function Rooms() {
  const [aborting, setAborting] = useState<string | null>(null);
  const [round, setRound] = useState(0);
  const w = words();
  const load = async (from: string | undefined) => {
    const { rooms, cursor } = await client.request('watch.list', { limit: 20, cursor: from });
    return { items: rooms.filter(isInBattle), cursor };
  };
  return (
    <>
      <Card>
        <PagedList
          key={round}
          class={css.list}
          load={load}
          show={(room) => <RoomLine key={room.id} room={room} onAbort={() => setAborting(room.id)} />}
          emptyText={w.noBattles}
          refreshMs={5_000}
        />
      </Card>
      <button class="quiet" onClick={() => setAborting('')}>
        {w.abortPrivate}
      </button>
      <UnstartedTables />
      {aborting !== null && (
        <AbortDialog roomId={aborting} onAborted={() => setRound(round + 1)} onClose={() => setAborting(null)} />
      )}
    </>
  );
}
