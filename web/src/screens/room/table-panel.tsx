import { client } from '../../app/client';
import { useNow } from '../../app/hooks';
import { redirect } from '../../app/router';
import { paths } from '../../app/routes';
import { attempt } from '../../app/toast';
import { AnotherGuest } from '../../components/another-guest';
import { CopyField } from '../../components/copy-field';
import { Link } from '../../components/link';
import { OutcomeHeading } from '../../components/outcome-heading';
import { otherSeat, roomAt, seatOf, type RoomState } from '../../protocol/room-state';
import type { Room, SeatIndex } from '../../protocol/types';
import { texts } from '../../texts/texts';

/** Null when the result of the last battle says all there is to say. */
function statusText(room: Room, seat: SeatIndex | null): string | null {
  const t = texts();
  if (room.countdown_left_ms !== null) return t.startsIn(Math.max(1, Math.ceil(room.countdown_left_ms / 1000)));
  if (room.status === 'BATTLE_OVER' || room.status === 'TIMEOUT' || room.status === 'BATTLE') return null;
  if (seat === null) return t.waitingForPlayers;
  const opponent = room.seats[otherSeat(seat)];
  if (!opponent) return room.battle ? t.opponentLeft : t.waitingForOpponent;
  if (room.seats[seat]?.ready) return t.waitingForReady;
  if (opponent.ready) return room.battle ? t.wantsRematch : t.opponentIsReady;
  return room.battle ? null : t.opponentIsHere;
}

function ReplayLink({ room }: { room: Room }) {
  return (
    room.battle && (
      <Link to={paths.replay(room.battle.id)} class="button">
        {texts().replay}
      </Link>
    )
  );
}

function WatcherActions({ room }: { room: Room }) {
  const t = texts();
  return (
    <div class="row even">
      {room.seats.includes(null) && (
        <Link to={paths.room(room.id)} class="button primary">
          {t.takeSeat}
        </Link>
      )}
      <ReplayLink room={room} />
      <Link to={paths.lobby} class="button">
        {t.stopWatching}
      </Link>
    </div>
  );
}

function PlayerActions({ room, seat }: { room: Room; seat: SeatIndex }) {
  const t = texts();
  const own = room.seats[seat];
  const opponent = room.seats[otherSeat(seat)];
  const inRoom = { room_id: room.id };
  const toggleReady = () => attempt(client.request('room.ready', { ...inRoom, ready: !own?.ready }));
  const switchTable = () => attempt(client.sit('room.switch', inRoom).then(({ id }) => redirect(paths.room(id))));
  const kick = (userId: string) => attempt(client.request('room.kick', { ...inRoom, user_id: userId }));
  return (
    <>
      {(opponent ?? room.battle) && (
        <div class="row even">
          {opponent && (
            <button class={own?.ready ? '' : 'primary'} onClick={toggleReady}>
              {own?.ready ? t.unready : room.battle ? t.rematch : t.ready}
            </button>
          )}
          <ReplayLink room={room} />
        </div>
      )}
      {!opponent && <CopyField label={t.invitationLink} text={location.origin + paths.room(room.id)} />}
      {!opponent && !room.battle && <AnotherGuest roomId={room.id} />}
      <div class="row even">
        <button onClick={switchTable}>{t.switchTable}</button>
        {opponent && room.host_id === own?.user.id && <button onClick={() => kick(opponent.user.id)}>{t.kick}</button>}
        <button onClick={() => attempt(client.leave(room.id))}>{t.leave}</button>
      </div>
    </>
  );
}

/** What can be done before and after a battle. Before, it lies on the board; after, the board stays in view. */
export function TablePanel({ state, side }: { state: RoomState; side: SeatIndex | null }) {
  const room = roomAt(state, useNow(state.room.countdown_left_ms !== null));
  const seat = seatOf(room, client.state.value.user?.id);
  const status = statusText(room, seat);
  return (
    <section class={room.battle ? 'panel' : 'panel on-board'}>
      <div role="status">
        {room.battle && room.battle.reason !== 'none' && (
          <OutcomeHeading game={room.game} outcome={room.battle} seat={side} />
        )}
        {status !== null && <p class="status">{status}</p>}
        {room.status === 'WAIT' && !room.battle && !room.private && <p class="hint">{texts().roomTitle(room.id)}</p>}
      </div>
      {seat === null ? <WatcherActions room={room} /> : <PlayerActions room={room} seat={seat} />}
    </section>
  );
}
