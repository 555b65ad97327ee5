// What the user must learn of on any screen, or while looking at another tab.
import type { ClientState } from '../protocol/client';
import { runningBattle, seatOf } from '../protocol/room-state';
import type { ServerEvent } from '../protocol/types';
import { language, lookUp, texts } from '../texts/texts';
import { chime, prepareChime } from './chime';
import { client } from './client';
import { navigate } from './router';
import { paths } from './routes';
import { tell } from './toast';

/** What calls the user to their table, as a key of the texts. */
function callOf({ table, user }: ClientState): 'yourTurn' | 'battleStarts' | 'opponentIsHere' | null {
  const seat = table && seatOf(table.room, user?.id);
  if (!table || seat === null) return null;
  const battle = runningBattle(table.room);
  if (battle) return battle.turn === seat ? 'yourTurn' : battle.moves.length === 0 ? 'battleStarts' : null;
  return table.room.status === 'MULTIPLE_WAIT' && !table.room.seats[seat]?.ready ? 'opponentIsHere' : null;
}

function showTitle(): void {
  const t = texts();
  const call = document.hidden ? callOf(client.state.value) : null;
  document.title = call === null ? t.siteName : `● ${t[call]} · ${t.siteName}`;
}

function onState(state: ClientState, before: ClientState): void {
  const room = state.table?.room;
  const battle = room && runningBattle(room);
  const started = battle && before.user !== null && battle.id !== before.table?.room.battle?.id;
  if (started) navigate(paths.room(room.id));
  if (before.link === 'reconnecting' && before.table && !room) tell(texts().seatLost);

  const call = callOf(state);
  if (document.hidden && call !== null && call !== callOf(before)) chime();
  showTitle();
}

function onEvent(event: ServerEvent | null): void {
  const t = texts();
  if (event?.type === 'room.removed') tell(lookUp(t.removals, event.reason) ?? t.removals.kicked);
  if (event?.type === 'battle.offer_closed' && event.outcome === 'declined') {
    const { table, user } = client.state.value;
    const offer = table?.room.id === event.room_id ? table.room.battle?.offer : null;
    if (table && offer && offer.seat === seatOf(table.room, user?.id)) tell(t.offerDeclined[offer.kind]);
  }
}

export function startAlerts(): void {
  prepareChime();
  client.state.subscribe(onState);
  client.events.subscribe(onEvent);
  language.subscribe(showTitle);
  document.addEventListener('visibilitychange', showTitle);
  showTitle();
}
