// The objects, events and requests of docs/protocol.md, as far as this client uses them.

export type GameName = 'xiangqi' | 'gomoku';
export type Rule = 'wxf-refuse' | 'wxf' | 'freestyle' | 'standard' | 'renju';
export type RecordFormat = 'pgn' | 'pgn-wxf' | 'pgn-iccs' | 'dhtmlxq' | 'sgf';
export type SeatIndex = 0 | 1;
export type Pair<T> = [T, T];
export type Result = '1-0' | '0-1' | '1/2-1/2' | '*';
export type OfferKind = 'undo' | 'draw';
export type Status = 'EMPTY' | 'WAIT' | 'MULTIPLE_WAIT' | 'MATCH_SUCCESS' | 'BATTLE' | 'TIMEOUT' | 'BATTLE_OVER';

export interface User {
  id: string;
  name: string;
  avatar: string;
  guest: boolean;
  bot?: boolean;
  /** A bot's strength, from 1 to 8. */
  level?: number;
  deleted?: boolean;
}

export interface Clock {
  total_ms: number;
  increment_ms?: number;
  move_ms?: number;
  byoyomi_ms?: number;
}

export interface Seat {
  user: User;
  ready: boolean;
  online: boolean;
  grace_left_ms: number | null;
}

export interface Warning {
  move: string;
  reason: 'perpetual_check' | 'perpetual_chase';
  points: string[];
}

export interface View {
  fen: string;
  turn: SeatIndex;
  check: boolean;
  clocks_ms: Pair<number>;
  move_left_ms: number | null;
  legal: string[];
  forbidden?: string[];
  line?: string[];
  warnings?: Warning[];
}

export interface Outcome {
  result: Result;
  reason: string;
  /** `admin` beside the reason `aborted`, if one stopped the battle. */
  detail?: string;
}

export interface Offer {
  id: string;
  kind: OfferKind;
  seat: SeatIndex;
}

export interface Battle extends View, Outcome {
  id: string;
  players: Pair<User>;
  start_fen: string;
  moves: string[];
  notation: string[];
  /** Null where there is no limit. */
  undos_left: Pair<number | null>;
  offer: Offer | null;
}

export interface GuestRights {
  chat: boolean;
  watch: boolean;
}

export interface RatingChange {
  rating: number;
  change: number;
}

export interface Stats {
  rating: number;
  wins: number;
  losses: number;
  draws: number;
  rank: number | null;
  title: string;
}

export interface Room {
  id: string;
  seq: number;
  status: Status;
  game: GameName;
  rule: Rule;
  clock: Clock;
  rated: boolean;
  private: boolean;
  /** A server of 0.1.0 sends none of these three. */
  keep_sides?: boolean;
  undo?: boolean;
  origin?: 'casual' | 'match' | 'arranged';
  watchers_muted: boolean;
  guests: GuestRights;
  host_id: string | null;
  /** Absent for the standard start. */
  start_fen?: string;
  watchers: number;
  countdown_left_ms: number | null;
  seats: Pair<Seat | null>;
  battle: Battle | null;
}

export interface ListedRoom extends Omit<Room, 'battle'> {
  battle: { id: string; fen: string; turn: SeatIndex; ply: number; clocks_ms?: Pair<number>; last_move?: string | null };
}

export interface Snapshot {
  ply: number;
  move: string;
  notation: string;
  fen: string;
  clocks_ms: Pair<number>;
}

export interface Replay extends Outcome {
  battle_id: string;
  game: GameName;
  rule: Rule;
  clock: Clock;
  players: Pair<User>;
  start_fen: string;
  ended_at: number;
  rated: boolean;
  private: boolean;
  ratings: Pair<RatingChange> | null;
  line?: string[];
  snapshots: Snapshot[];
}

export interface ListedBattle extends Omit<Replay, 'snapshots'> {
  plies: number;
}

export interface ChatMessage {
  user: User;
  text: string;
  phrase: string | null;
  channel: 'players' | 'watchers';
  at: number;
}

export interface Phrase {
  id: string;
  zh: string;
  en: string;
}

export type OnlineUser = User & {
  activity: 'idle' | 'seeking' | 'waiting' | 'playing' | 'watching';
  room_id: string | null;
};

/** `score` and `chance` are for seat 0. */
export interface Analysis {
  score: number;
  chance: number;
  ends_in: number | null;
  line: string[];
  notation: string[];
  depth: number;
  engine: string;
}

export type RoomEvent = { room_id: string; seq?: number } & (
  | { type: 'room.changed'; room: Room }
  | { type: 'room.watchers'; watchers: number }
  | { type: 'room.removed'; reason: string }
  | ({ type: 'battle.moved'; ply: number; move: string; notation: string } & View)
  | ({ type: 'battle.undone'; ply: number } & View)
  | { type: 'battle.offered'; offer_id: string; kind: OfferKind; seat: SeatIndex }
  | { type: 'battle.offer_closed'; offer_id: string; outcome: 'accepted' | 'declined' | 'expired' }
  | ({ type: 'battle.ended'; battle_id: string } & Outcome)
  | ({ type: 'chat.message' } & ChatMessage)
);

/** For each type of event that is not about a room's state, what it holds. A module may declare more. */
export interface Events {
  'site.announcement': { text: string };
  'match.found': { room_id: string; room: Room };
  'table.opened': { room_id: string; room: Room };
  'invite.received': { room_id: string; invite_id: string; from: User; game: GameName; expires_in_ms: number };
  'invite.answered': { room_id: string; invite_id: string; user: User; accepted: boolean };
  'battle.rated': { room_id: string; battle_id: string; ratings: Pair<RatingChange> };
  'watch.muted': { room_id: string; muted: boolean };
}

export type ServerEvent = RoomEvent | { [Type in keyof Events]: { type: Type } & Events[Type] }[keyof Events];
export type EventOf<Type extends ServerEvent['type']> = Extract<ServerEvent, { type: Type }>;

/** A position, with what the rules say of it. */
export interface Judged extends Omit<View, 'clocks_ms' | 'move_left_ms'>, Outcome {
  notation: string[];
  wxf: string[];
}

interface Login {
  user: User;
  token: string;
  room?: Room | null;
}

export interface RoomSettings {
  game: GameName;
  rule?: Rule;
  clock?: Clock;
  fen?: string;
  seat?: SeatIndex;
  rated?: boolean;
  private?: boolean;
  keep_sides?: boolean;
  undo?: boolean;
}

type WantedTerms = Pick<RoomSettings, 'game' | 'rule' | 'clock' | 'rated'>;

interface InRoom {
  room_id: string;
}

interface InBattle extends InRoom {
  after_seq: number;
}

export interface PageRequest {
  limit: number;
  cursor?: string;
}

/** For each type of request, its fields and what its reply holds. A module may declare more. */
export interface Requests {
  ping: [object, { seqs: Record<string, number> }];
  'auth.guest': [object, { user: User; token: string }];
  'auth.resume': [{ token: string }, { user: User; room: Room | null; last_battle?: ListedBattle | null }];
  'auth.login': [{ account: string; password: string }, Login];
  'auth.register': [{ account: string; password: string; name?: string; email?: string; code?: string }, Login];
  'auth.qq_finish': [{ code: string; state: string }, Login];
  'auth.logout': [{ everywhere?: boolean }, object];
  'account.get': [
    object,
    {
      user: User;
      account: string | null;
      email: string | null;
      email_waits_until: number;
      has_password: boolean;
      admin: boolean;
      muted_until: number | null;
      blocked: User[];
    },
  ];
  'user.get': [{ user_id: string }, { user: User; online: boolean; stats: Record<GameName, Stats> }];
  'user.avatar': [{ avatar: string }, { user: User }];
  'user.block': [{ user_id: string; blocked: boolean }, object];
  'report.send': [{ user_id: string; reason: string; room_id?: string }, { report_id: string }];
  'site.get': [object, { registration: boolean; mail: boolean; qq: boolean; guests: GuestRights }];
  'position.get': [{ game: GameName; rule?: Rule; fen?: string; moves?: string[] }, Judged];
  'user.rename': [{ name: string }, { user: User }];
  'room.create': [RoomSettings, { room: Room }];
  'room.quick': [WantedTerms, { room: Room }];
  'match.join': [WantedTerms, object];
  'match.leave': [object, object];
  'lobby.tables': [PageRequest, { rooms: Room[]; cursor: string | null }];
  'lobby.online': [PageRequest, { users: OnlineUser[]; cursor: string | null }];
  'invite.send': [InRoom & { user_id: string }, { invite_id: string }];
  'invite.answer': [{ invite_id: string; accept: boolean }, { room?: Room }];
  'bot.add': [InRoom & { level: number }, { room: Room }];
  'bot.play': [Partial<RoomSettings> & { game: GameName; level: number }, { room: Room }];
  'bot.duel': [{ game: GameName; level: number; opponent_level?: number }, { room: Room }];
  'bot.hint': [InRoom, { ply: number; analysis: Analysis }];
  'room.join': [InRoom, { room: Room }];
  'room.switch': [InRoom, { room: Room }];
  'room.get': [InRoom, { room: Room }];
  'room.ready': [InRoom & { ready: boolean }, object];
  'room.leave': [InRoom, object];
  'room.kick': [InRoom & { user_id: string }, object];
  'battle.move': [InBattle & { ply: number; move: string }, object];
  'battle.resign': [InBattle, object];
  'battle.offer': [InBattle & { kind: OfferKind }, object];
  'battle.answer': [InRoom & { offer_id: string; accept: boolean }, object];
  'watch.list': [PageRequest, { rooms: ListedRoom[]; cursor: string | null }];
  'watch.join': [InRoom, { room: Room }];
  'watch.link': [InRoom, { watch_id: string }];
  'watch.leave': [InRoom, object];
  'watch.users': [InRoom & PageRequest, { users: (User & { muted: boolean })[]; cursor: string | null }];
  'watch.mute': [InRoom & { user_id?: string; muted: boolean }, object];
  'watch.kick': [InRoom & { user_id: string }, object];
  'watch.guests': [InRoom & GuestRights, object];
  'chat.send': [InRoom & ({ text: string } | { phrase: string }), object];
  'chat.history': [InRoom, { messages: ChatMessage[] }];
  'chat.phrases': [object, { phrases: Phrase[] }];
  'replay.get': [{ battle_id: string }, { replay: Replay }];
  'replay.list': [PageRequest & { user_id?: string }, { battles: ListedBattle[]; cursor: string | null }];
  'replay.share': [{ battle_id: string }, { code: string; url: string }];
  'replay.export': [
    { battle_id: string; format: RecordFormat },
    { filename: string; media_type: string; text: string },
  ];
}

export type RequestType = keyof Requests;
export type Fields<T extends RequestType> = Requests[T][0];
export type Reply<T extends RequestType> = Requests[T][1];
