import { client } from '../../app/client';
import { GAMES } from '../../boards/games';
import { Desk } from '../../components/desk';
import { MoveList } from '../../components/move-list';
import { otherSeat, runningBattle, seatOf, type RoomState } from '../../protocol/room-state';
import type { Room, SeatIndex } from '../../protocol/types';
import { clockText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { BattlePanel } from './battle-panel';
import { Chat } from './chat';
import { RoomBoard } from './room-board';
import { SeatBar } from './seat-bar';
import { TablePanel } from './table-panel';

/** The user's side of the board on show. It differs from their seat once seats have swapped for a rematch. */
function sideOf(room: Room, userId: string | undefined): SeatIndex | null {
  const seat = seatOf(room, userId);
  if (seat === null || !room.battle) return seat;
  return room.battle.players[0].id === userId ? 0 : 1;
}

function RoomFacts({ room }: { room: Room }) {
  const t = texts();
  return (
    <section class="card facts">
      <h2>{room.private ? t.privateRoomTitle : t.roomTitle(room.id)}</h2>
      <p class="hint">
        {t.games[room.game]} · {t.rules[room.rule]}
      </p>
      <p class="hint">{clockText(room.clock)}</p>
      <p class="hint">{t.watcherCount(room.watchers)}</p>
    </section>
  );
}

/** A room as its players and its watchers see it. */
export function RoomView({ state }: { state: RoomState }) {
  const { room } = state;
  const side = sideOf(room, client.state.value.user?.id);
  const bottom = side ?? 0;
  const running = runningBattle(room);
  const names = room.battle?.notation ?? [];
  const firstMover = room.battle ? GAMES[room.game].board.read(room.battle.start_fen).turn : 0;
  return (
    <Desk game={room.game}>
      <SeatBar place="top" state={state} side={otherSeat(bottom)} />
      <RoomBoard state={state} side={side} />
      <SeatBar place="bottom" state={state} side={bottom} />
      {running ? (
        <BattlePanel key={running.id} room={room} battle={running} side={side} />
      ) : (
        <TablePanel state={state} side={side} />
      )}
      <Chat roomId={room.id} lines={state.chat} />
      <MoveList names={names} firstMover={firstMover} shown={names.length} />
      <RoomFacts room={room} />
    </Desk>
  );
}
