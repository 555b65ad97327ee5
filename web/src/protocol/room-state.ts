// What a client knows of one room, and how replies, events and passing time change it. Pure.
import type { Battle, ChatMessage, Pair, Room, RoomEvent, Seat, SeatIndex, View } from './types';

const CHAT_LINES_KEPT = 200;

export interface ChatLine extends ChatMessage {
  /** When it came, by this device's clock. Absent for a line from the history. */
  heardAt?: number;
}

/** One's own move, shown before the server has confirmed it. */
export interface PendingMove {
  battleId: string;
  ply: number;
  move: string;
}

export interface RoomState {
  /** Unlike the server's, this room keeps a finished battle until the next starts or a new player sits down. */
  room: Room;
  /** The moment at which the times in `room` held. */
  at: number;
  pending: PendingMove | null;
  chat: ChatLine[];
}

export function otherSeat(seat: SeatIndex): SeatIndex {
  return seat === 0 ? 1 : 0;
}

/** The side that a seat plays, and the other way round. They differ after a swap in an opening. */
export function sideOf(seat: SeatIndex, battle: { swapped?: boolean } | null | undefined): SeatIndex {
  return battle?.swapped ? otherSeat(seat) : seat;
}

export function seatOf(room: Room, userId: string | undefined): SeatIndex | null {
  const index = room.seats.findIndex((seat) => seat !== null && seat.user.id === userId);
  return index === 0 || index === 1 ? index : null;
}

/** Whether it stands in for a private room's id, for those who may only watch. */
export function isWatchId(id: string): boolean {
  return id.startsWith('w-');
}

export function runningBattle(room: Room): Battle | null {
  return room.status === 'BATTLE' && room.battle?.result === '*' ? room.battle : null;
}

/** The room with its clocks, graces and countdown run on to `now`. */
export function roomAt({ room, at }: RoomState, now: number): Room {
  if (room.battle?.paused) return room;
  const run = (ms: number) => Math.max(0, ms - Math.max(0, now - at));
  const runIfSet = (ms: number | null) => (ms === null ? null : run(ms));
  const battle = runningBattle(room);
  const seat = (index: SeatIndex): Seat | null => {
    const held = room.seats[index];
    if (!held || (battle && battle.turn !== index)) return held;
    return { ...held, grace_left_ms: runIfSet(held.grace_left_ms) };
  };
  const later: Room = { ...room, seats: [seat(0), seat(1)], countdown_left_ms: runIfSet(room.countdown_left_ms) };
  if (!battle) return later;
  const clocks: Pair<number> = [...battle.clocks_ms];
  clocks[battle.turn] = run(clocks[battle.turn]);
  return { ...later, battle: { ...battle, clocks_ms: clocks, move_left_ms: run(battle.move_left_ms) } };
}

/** Takes in a whole room, as a reply or `room.changed` hands it over. */
export function withRoom(held: RoomState | null, room: Room, now: number): RoomState {
  if (held?.room.id !== room.id) return { room, at: now, pending: null, chat: [] };
  if (room.seq < held.room.seq) return held;
  const battle = room.battle ? withSecrets(room.battle, held.room.battle) : battleToKeep(held.room.battle, room);
  return settlePending({ ...held, room: { ...room, battle }, at: now });
}

/** Takes in any other event. Returns "gap" when events were missed, and the room must be fetched anew. */
export function withEvent(held: RoomState, event: RoomEvent, now: number): RoomState | 'gap' {
  if (event.seq !== undefined && event.seq <= held.room.seq) return held;
  if (event.seq !== undefined && event.seq > held.room.seq + 1) return 'gap';
  if (event.type === 'chat.message') {
    return withChat(held, [{ ...event, heardAt: now }]);
  }
  if (event.type === 'room.watchers') return { ...held, room: { ...held.room, watchers: event.watchers } };
  const room = roomAt(held, now);
  const battle = room.battle && battleAfter(room.battle, event);
  return settlePending({ ...held, room: { ...room, battle, seq: event.seq ?? room.seq }, at: now });
}

/** Adds the lines that are new, in the order in which they were said. */
export function withChat(held: RoomState, lines: ChatLine[]): RoomState {
  const isHeld = ({ at, user, text }: ChatLine) =>
    held.chat.some((line) => line.at === at && line.user.id === user.id && line.text === text);
  const chat = [...held.chat, ...lines.filter((line) => !isHeld(line))].sort((one, other) => one.at - other.at);
  return { ...held, chat: chat.slice(-CHAT_LINES_KEPT) };
}

function battleAfter(battle: Battle, event: RoomEvent): Battle {
  switch (event.type) {
    case 'battle.moved':
      return {
        ...battle,
        ...viewOf(event),
        moves: [...battle.moves, event.move],
        notation: [...battle.notation, event.notation],
        ...(battle.revealed && { revealed: [...battle.revealed, event.revealed ?? null] }),
        ...(battle.movers && { movers: [...battle.movers, battle.turn] }),
      };
    case 'battle.undone': {
      const undosLeft: Battle['undos_left'] = [...battle.undos_left];
      const left = undosLeft[event.turn];
      if (left !== null) undosLeft[event.turn] = left - 1;
      return {
        ...battle,
        ...viewOf(event),
        moves: battle.moves.slice(0, event.ply),
        notation: battle.notation.slice(0, event.ply),
        ...(battle.revealed && { revealed: battle.revealed.slice(0, event.ply) }),
        ...(battle.captured && { captured: battle.captured.slice(0, event.ply) }),
        ...(battle.movers && { movers: battle.movers.slice(0, event.ply) }),
        undos_left: undosLeft,
      };
    }
    case 'battle.captured':
      return {
        ...battle,
        captured: battle.moves.map((_, ply) => (ply === event.ply ? event.captured : (battle.captured?.[ply] ?? null))),
      };
    case 'battle.offered':
      return { ...battle, offer: { id: event.offer_id, kind: event.kind, seat: event.seat } };
    case 'battle.offer_closed':
      return { ...battle, offer: null };
    case 'battle.ended':
      return { ...battle, result: event.result, reason: event.reason, detail: event.detail, offer: null };
    default:
      return battle;
  }
}

/** Names every field, so that a mark absent from the new view is cleared. */
function viewOf(view: View): View {
  const { fen, turn, check, clocks_ms, move_left_ms, legal, forbidden, line, warnings, swapped, prompt } = view;
  return { fen, turn, check, clocks_ms, move_left_ms, legal, forbidden, line, warnings, swapped, prompt };
}

/** An event is the same for all, so it lacks the covered pieces that the user has captured. */
function withSecrets(battle: Battle, held: Battle | null): Battle {
  if (battle.captured || held?.id !== battle.id || !held.captured) return battle;
  const parted = held.moves.findIndex((move, ply) => move !== battle.moves[ply]);
  return { ...battle, captured: parted < 0 ? held.captured : held.captured.slice(0, parted) };
}

function battleToKeep(battle: Battle | null, room: Room): Battle | null {
  if (!battle || battle.reason === 'none') return null;
  const samePlayers = room.seats.every((seat) => !seat || battle.players.some(({ id }) => id === seat.user.id));
  return samePlayers ? battle : null;
}

function settlePending(state: RoomState): RoomState {
  const { pending } = state;
  const battle = runningBattle(state.room);
  const stillOpen = pending && battle?.id === pending.battleId && battle.moves.length === pending.ply;
  return stillOpen ? state : { ...state, pending: null };
}
