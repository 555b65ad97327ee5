import { client } from '../../app/client';
import { useNow } from '../../app/hooks';
import { PlayerBar, type ClockFace } from '../../components/player-bar';
import { roomAt, runningBattle, type ChatLine, type RoomState } from '../../protocol/room-state';
import type { Room, Seat, SeatIndex } from '../../protocol/types';
import { timeText } from '../../texts/phrases';
import { texts } from '../../texts/texts';

const SPEECH_SHOWN_MS = 6_000;

function clockFace(room: Room, side: SeatIndex): ClockFace {
  const { battle, clock } = room;
  if (!battle) return { ms: clock.total_ms, running: false };
  const t = texts();
  const totalMs = battle.clocks_ms[side];
  const active = runningBattle(room) !== null;
  const running = active && battle.turn === side;
  const leftMs = running ? battle.move_left_ms : null;
  if (active && totalMs === 0 && clock.byoyomi_ms) return { ms: leftMs ?? clock.byoyomi_ms, running, note: t.byoyomi };
  const capped = leftMs !== null && leftMs < totalMs && clock.move_ms !== undefined;
  return { ms: totalMs, running, leftMs, note: capped ? `${t.thisMove} ${timeText(leftMs)}` : undefined };
}

/** On a phone the chat is out of sight, so a player's latest words also show beside their name. */
function Standing({ room, seat, speech }: { room: Room; seat: Seat; speech: ChatLine | undefined }) {
  const t = texts();
  if (!seat.online) return <span class="alarm">{t.offline(timeText(seat.grace_left_ms ?? 0))}</span>;
  if (speech) return <q>{speech.text}</q>;
  if (runningBattle(room)) return null;
  if (seat.ready) return <span class="good">{t.isReady}</span>;
  return room.battle || room.status === 'WAIT' ? null : <span>{t.notReady}</span>;
}

export function SeatBar({ place, state, side }: { place: 'top' | 'bottom'; state: RoomState; side: SeatIndex }) {
  const user = state.room.battle?.players[side] ?? state.room.seats[side]?.user ?? null;
  const speech = state.chat.filter((line) => line.user.id === user?.id && Date.now() - line.at < SPEECH_SHOWN_MS).pop();
  const someoneAway = state.room.seats.some((seat) => seat?.online === false);
  const now = useNow(runningBattle(state.room)?.turn === side || someoneAway || speech !== undefined);
  const room = roomAt(state, now);
  const seat = room.seats.find((taken) => taken !== null && taken.user.id === user?.id);
  const isSelf = user !== null && user.id === client.state.value.user?.id;
  return (
    <PlayerBar place={place} game={room.game} seat={side} user={user} isSelf={isSelf} clock={clockFace(room, side)}>
      {seat && <Standing room={room} seat={seat} speech={speech} />}
    </PlayerBar>
  );
}
