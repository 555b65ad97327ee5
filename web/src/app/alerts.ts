// What the user must learn of on any screen, or while looking at another tab.
import type { ClientState } from '../protocol/client';
import { runningBattle, seatOf } from '../protocol/room-state';
import type { RoomEvent } from '../protocol/types';
import { language, lookUp, texts } from '../texts/texts';
import { chime, prepareChime } from './chime';
import { client } from './client';
import { navigate } from './router';
import { paths } from './routes';
import { tell } from './toast';

function ownBattle({ table, user }: ClientState) {
  const battle = table && runningBattle(table.room);
  return (
    battle && {
      id: battle.id,
      roomId: table.room.id,
      ownTurn: battle.turn === seatOf(table.room, user?.id),
      plies: battle.moves.length,
    }
  );
}

function showTitle(): void {
  const t = texts();
  const battle = document.hidden ? ownBattle(client.state.value) : null;
  const call = battle?.ownTurn ? t.yourTurn : battle?.plies === 0 ? t.battleStarts : null;
  document.title = call === null ? t.siteName : `● ${call} · ${t.siteName}`;
}

function onState(state: ClientState, before: ClientState): void {
  const [battle, earlier] = [ownBattle(state), ownBattle(before)];
  const started = battle !== null && battle.id !== earlier?.id && before.user !== null;
  const turnCame = battle?.ownTurn && !earlier?.ownTurn;
  if (started) navigate(paths.room(battle.roomId));
  if (document.hidden && (started || turnCame)) chime();
  if (before.link === 'reconnecting' && before.table && !state.table) tell(texts().seatLost);
  showTitle();
}

function onEvent(event: RoomEvent | null): void {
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
