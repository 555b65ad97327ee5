// A room as one user sees it.
import { runningBattle, otherSeat, seatOf, type RoomState } from '../../protocol/room-state';
import type { Battle, Room, Seat, SeatIndex, User } from '../../protocol/types';

export type RoomDialog =
  | 'chat'
  | 'more'
  | 'watchers'
  | 'invite'
  | 'computer'
  | 'settings'
  | 'resign'
  | { user: User & { muted?: boolean } }
  | { kick: User };

export interface Scene {
  state: RoomState;
  room: Room;
  running: Battle | null;
  /** Null for a watcher. */
  own: Seat | null;
  opponent: Seat | null;
  /** The user's side of the board on show. It differs from their seat once seats have swapped for a rematch. */
  side: SeatIndex | null;
  /** Whether the user may kick the opponent, or seat the computer. */
  choosesOpponent: boolean;
  open: (dialog: RoomDialog | null) => void;
}

export function sceneOf(state: RoomState, userId: string | undefined, open: Scene['open']): Scene {
  const { room } = state;
  const seat = seatOf(room, userId);
  return {
    state,
    room,
    running: runningBattle(room),
    own: seat === null ? null : room.seats[seat],
    opponent: seat === null ? null : room.seats[otherSeat(seat)],
    side: seat === null || !room.battle ? seat : room.battle.players[0].id === userId ? 0 : 1,
    choosesOpponent: room.host_id === userId && (room.origin ?? 'casual') === 'casual',
    open,
  };
}
