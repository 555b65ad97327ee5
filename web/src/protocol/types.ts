// The protocol's types: those generated from api/, and some views of them.
import type { Battle, ChatPhrasesReply, Events, Format, Numbered, Requests, RoomCreateRequest } from './messages';

export type * from './messages';

export type RequestType = keyof Requests;
export type Fields<T extends RequestType> = Requests[T][0];
export type Reply<T extends RequestType> = Omit<Requests[T][1], 'id' | 'ok'>;

export type ServerEvent = Events[keyof Events];
export type EventOf<Type extends keyof Events> = Events[Type];
/** An event about a room's state. */
export type RoomEvent =
  | Extract<ServerEvent, Numbered>
  | (EventOf<'room.watchers' | 'room.removed' | 'chat.message' | 'battle.captured'> & { seq?: undefined });

/** By seat. */
export type Pair<T> = [T, T];
export type Outcome = Pick<Battle, 'result' | 'reason' | 'detail' | 'swapped'>;
export type Phrase = ChatPhrasesReply['phrases'][number];
/** The formats that people are offered. */
export type RecordFormat = Exclude<Format, 'json'>;
export type RoomSettings = RoomCreateRequest;
/** A position, with what the rules say of it. */
export type Judged = Reply<'position.get'>;
