import { Captured } from '../../components/captured';
import { PlayerBar, type ClockFace } from '../../components/player-bar';
import { roomAt, runningBattle, sideOf, type ChatLine, type RoomState } from '../../protocol/room-state';
import type { GameName, Room, Seat, SeatIndex, User } from '../../protocol/types';
import { client } from '../../services/client';
import { clockTime } from '../../services/clock-time';
import { useFetched, useEvent, useNow } from '../../services/hooks';
import { ratingText, timeText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { lineText } from './chat';
import { words } from './words';

const SPEECH_SHOWN_MS = 6_000;

export function clockFace(room: Room, side: SeatIndex): ClockFace {
  const { battle, clock } = room;
  if (!battle) return { ms: clock.total_ms, running: false };
  const w = words();
  const totalMs = battle.clocks_ms[side];
  const active = runningBattle(room) !== null;
  const running = active && battle.turn === side && !battle.paused;
  const leftMs = running ? battle.move_left_ms : null;
  if (active && totalMs === 0 && clock.byoyomi_ms) {
    return { ms: leftMs ?? clock.byoyomi_ms, running, note: texts().byoyomi };
  }
  // In a tournament, the time for a first move is capped too.
  const capped = leftMs !== null && leftMs < totalMs && (clock.move_ms !== undefined || room.tournament !== undefined);
  return { ms: totalMs, running, leftMs, note: capped ? `${w.thisMove} ${timeText(leftMs)}` : undefined };
}

/** What is more urgent than the captured pieces. */
function standing(room: Room, seat: Seat | null | undefined) {
  const w = words();
  if (!seat) return null;
  if (!seat.online) {
    // There is no grace against the computer, where only the clock ends a battle.
    const graceMs = seat.grace_left_ms;
    return <span class="alarm">{graceMs === null ? w.offline : `${w.offline} ${timeText(graceMs)}`}</span>;
  }
  if (runningBattle(room) ?? room.tournament) return null;
  if (seat.ready) return <span class="good">{w.isReady}</span>;
  return room.battle || room.status === 'WAIT' ? null : <span>{w.notReady}</span>;
}

function useRating(user: User | null, game: GameName): string | undefined {
  const hasOne = user !== null && !user.guest && !user.bot;
  const { value, reload } = useFetched(
    async () => (hasOne ? client.request('user.get', { user_id: user.id }) : null),
    [user?.id],
  );
  useEvent('battle.rated', reload);
  return value ? ratingText(value.stats[game]) : undefined;
}

interface Props {
  place: 'top' | 'bottom';
  state: RoomState;
  side: SeatIndex;
  /** The position on show, and the recorded moves that lead to it. */
  fen: string;
  moves: string[];
  onOpen: (user: User) => void;
}

export function SeatBar({ place, state, side, fen, moves, onOpen }: Props) {
  const { game, battle } = state.room;
  const user = battle?.players[side] ?? state.room.seats[side]?.user ?? null;
  const isFresh = ({ heardAt = 0 }: ChatLine) => Date.now() - heardAt < SPEECH_SHOWN_MS;
  const speech = state.chat.filter((line) => line.user.id === user?.id && isFresh(line)).pop();
  const someoneAway = state.room.seats.some((seat) => seat?.online === false);
  const now = useNow(runningBattle(state.room)?.turn === side || someoneAway || speech !== undefined);
  const room = roomAt(state, clockTime(state, now));
  const seat = room.seats.find((taken) => taken !== null && taken.user.id === user?.id);
  return (
    <PlayerBar
      place={place}
      game={game}
      seat={sideOf(side, battle)}
      user={user}
      isSelf={user !== null && user.id === client.state.value.user?.id}
      rating={useRating(user, game)}
      clock={clockFace(room, side)}
      speech={speech && seat?.online ? lineText(speech) : undefined}
      onOpen={user && !user.bot ? () => onOpen(user) : undefined}
    >
      {standing(room, seat) ??
        (battle && <Captured game={game} startFen={battle.start_fen} moves={moves} fen={fen} seat={side} />)}
    </PlayerBar>
  );
}
