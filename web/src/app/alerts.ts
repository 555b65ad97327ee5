// What the user must learn of on any screen, or while looking at another tab.
import { LOW_TIME_MS } from '../components/player-bar';
import type { ClientState } from '../protocol/client';
import { roomAt, runningBattle, seatOf } from '../protocol/room-state';
import type { ServerEvent } from '../protocol/types';
import { client } from '../services/client';
import { navigate } from '../services/router';
import { paths } from '../services/routes';
import { siteName } from '../services/site';
import { prepareSounds, sound } from '../services/sounds';
import { tableCall } from '../services/table-call';
import { screenTitle } from '../services/title';
import { tell } from '../services/toast';
import { noteGame } from '../services/usual-game';
import { language, lookUp, texts } from '../texts/texts';
import { callText } from '../texts/tournaments';

const LAST_WARNING_MS = 5_000;
/** The other calls come with a sound of the board's. */
const ALWAYS_HEARD = ['opponent', 'offer'];

let lowTimeTimers: ReturnType<typeof setTimeout>[] = [];

function showTitle(): void {
  const call = document.hidden ? tableCall(client.state.value) : null;
  const subject = call === null ? screenTitle.value : `● ${call.text}`;
  document.title = subject === null ? siteName() : `${subject} · ${siteName()}`;
}

function warnOfLowTime({ table, user, link }: ClientState): void {
  lowTimeTimers.forEach(clearTimeout);
  const battle = table && !table.pending && link === 'online' ? runningBattle(roomAt(table, Date.now())) : null;
  const leftMs = (battle?.players[battle.turn].id === user?.id && !battle?.paused ? battle?.move_left_ms : null) ?? 0;
  lowTimeTimers = [LOW_TIME_MS, LAST_WARNING_MS]
    .filter((markMs) => leftMs > markMs)
    .map((markMs) => setTimeout(() => sound('lowTime'), leftMs - markMs));
}

function onState(state: ClientState, before: ClientState): void {
  const room = state.table?.room;
  const battle = room && runningBattle(room);
  const sameUser = before.user !== null && before.user.id === state.user?.id;
  const started = battle && sameUser && battle.id !== before.table?.room.battle?.id;
  const matched = room?.origin === 'match' && before.seeking && !state.seeking;
  if (room && (started || matched)) navigate(paths.room(room.id));
  if (room && started && state.user) noteGame(state.user.id, room);
  if (sameUser && before.link === 'reconnecting' && before.table && !room) tell(texts().seatLost);

  const call = tableCall(state)?.kind;
  const boardInSight = !document.hidden && room && location.pathname === paths.room(room.id);
  if (started) sound('start');
  else if (call && call !== tableCall(before)?.kind && (!boardInSight || ALWAYS_HEARD.includes(call))) sound('call');
  warnOfLowTime(state);
  showTitle();
}

function onEvent(event: ServerEvent | null): void {
  const t = texts();
  const { table, user } = client.state.value;
  if (event?.type === 'room.removed' && event.reason !== 'tournament') {
    tell(lookUp(t.removals, event.reason) ?? t.removals.kicked);
  }
  if (event?.type === 'battle.ended') sound('end', 400);
  if (event?.type === 'watch.muted') tell(event.muted ? t.errorCodes.muted : t.unmuted);
  if (event?.type === 'invite.answered' && !event.accepted) tell(t.inviteDeclined(event.user.name));
  if (event?.type === 'rating.refunded') tell(t.pointsRefunded(t.games[event.game], event.points));
  if (event?.type === 'table.opened') {
    const { tournament, seats } = event.room;
    const players = seats.map((seat) => seat?.user ?? null);
    tell(tournament ? callText(event.room, tournament.round, tournament.board, players, user?.id) : t.tableOpened);
    // Once the client has taken the seat, which it does after telling of the event.
    queueMicrotask(() => navigate(paths.room(event.room_id)));
  }
  if (event?.type === 'battle.offer_closed' && event.outcome === 'declined') {
    const offer = table?.room.id === event.room_id ? table.room.battle?.offer : null;
    if (table && offer && offer.seat === seatOf(table.room, user?.id)) tell(t.offerDeclined[offer.kind]);
  }
}

export function startAlerts(): void {
  prepareSounds();
  client.state.subscribe(onState);
  client.events.subscribe(onEvent);
  language.subscribe(showTitle);
  screenTitle.subscribe(showTitle);
  document.addEventListener('visibilitychange', showTitle);
  showTitle();
}
