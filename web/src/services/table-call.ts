// What calls the user to their table.
import type { ClientState } from '../protocol/client';
import { otherSeat, runningBattle, seatOf } from '../protocol/room-state';
import { defineTexts, texts } from '../texts/texts';

const words = defineTexts(
  { draw: 'Your opponent offers a draw', undo: 'Your opponent asks to undo', ready: 'Your opponent is ready' },
  { draw: '对手提议和棋', undo: '对手请求悔棋', ready: '对手已准备' },
);

export interface TableCall {
  kind: 'start' | 'turn' | 'offer' | 'opponent';
  text: string;
}

export function tableCall({ table, user }: ClientState): TableCall | null {
  const seat = table && seatOf(table.room, user?.id);
  if (!table || seat === null) return null;
  const { room } = table;
  const battle = runningBattle(room);
  const [t, w] = [texts(), words()];
  if (battle?.paused) return null;
  if (battle?.offer && battle.offer.seat !== seat) return { kind: 'offer', text: w[battle.offer.kind] };
  if (battle?.turn === seat) return { kind: 'turn', text: t.yourTurn };
  if (battle?.moves.length === 0 || (room.tournament && !room.battle)) return { kind: 'start', text: t.battleStarts };
  if (room.status !== 'MULTIPLE_WAIT' || room.tournament || room.seats[seat]?.ready) return null;
  return { kind: 'opponent', text: room.seats[otherSeat(seat)]?.ready ? w.ready : t.opponentIsHere };
}
