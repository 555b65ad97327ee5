// What an app imports. The server hands it out as /qiguan-client.js.
export { Client, type ClientState, type TokenKeeper } from './client';
export type { Socket } from './connection';
export { listsAfter, listsIn, type Lists } from './feed';
export type { FenAfter } from './lean';
export { isPassing, isRefusal, Refusal } from './refusal';
export { otherSeat, roomAt, runningBattle, seatOf, type RoomState } from './room-state';
export type * from './types';
