import { Connection } from './connection';
import { isPassing, isRefusal, Refusal } from './refusal';
import { runningBattle, seatOf, withEvent, withRoom, type PendingMove, type RoomState } from './room-state';
import { Store } from './store';
import type { EventOf, Fields, Reply, RequestType, Room, RoomEvent, ServerEvent, User } from './types';

const RESEND_AFTER_MS = 1_000;

export interface TokenKeeper {
  load(): string | null;
  save(token: string): void;
}

export interface ClientState {
  link: 'connecting' | 'online' | 'reconnecting';
  user: User | null;
  /** The room where the user sits. */
  table: RoomState | null;
  watched: RoomState | null;
}

type SeatingRequest = 'room.create' | 'room.quick' | 'room.join' | 'room.switch';

/** One user's stay on a server: logs in, follows their table and a watched room, and outlasts lost sockets. No DOM. */
export class Client {
  readonly state = new Store<ClientState>({ link: 'connecting', user: null, table: null, watched: null });
  /** The latest event, set just before it changes `state`. */
  readonly events = new Store<ServerEvent | null>(null);
  private readonly connection: Connection;
  private readonly resyncing = new Set<string>();
  private token: string | null = null;
  private watchedId: string | null = null;

  constructor(
    openSocket: () => WebSocket,
    private readonly tokens: TokenKeeper,
  ) {
    this.connection = new Connection(openSocket, {
      opened: () => this.logIn(),
      lost: () => this.update({ link: 'reconnecting' }),
      event: (event) => this.receive(event),
      pinged: (seqs) => this.compareSeqs(seqs),
    });
  }

  /** Starts the client. Call it again whenever the network or the page comes back. */
  wake(): void {
    this.connection.wake();
  }

  request<T extends RequestType>(type: T, fields: Fields<T>): Promise<Reply<T>> {
    if (this.state.value.link !== 'online') return Promise.reject(new Refusal({ code: 'offline' }));
    return this.connection.request(type, fields);
  }

  /** Returns the function that stops listening. */
  on<T extends ServerEvent['type']>(type: T, listener: (event: EventOf<T>) => void): () => void {
    return this.events.subscribe((event) => {
      if (event?.type === type) listener(event as EventOf<T>);
    });
  }

  /** Becomes the user of an account, now and after every reconnect. */
  async signIn<T extends 'auth.login' | 'auth.register' | 'auth.qq_finish'>(type: T, fields: Fields<T>): Promise<User> {
    const { user, token } = await this.request(type, fields);
    this.token = token;
    this.tokens.save(token);
    await this.logIn();
    return user;
  }

  async signOut(everywhere = false): Promise<void> {
    await this.request('auth.logout', { everywhere });
    await this.startOver();
  }

  /** Goes on as a new guest, for when the token has ended. */
  async startOver(): Promise<void> {
    await this.logIn();
  }

  async setAvatar(avatar: string): Promise<void> {
    const { user } = await this.request('user.avatar', { avatar });
    this.update({ user });
  }

  async rename(name: string): Promise<void> {
    const { user } = await this.request('user.rename', { name });
    this.update({ user });
  }

  async sit<T extends SeatingRequest>(type: T, fields: Fields<T>): Promise<Room> {
    const { room } = await this.request(type, fields);
    this.takeRoom(room);
    return room;
  }

  async leave(roomId: string): Promise<void> {
    await this.request('room.leave', { room_id: roomId });
    if (this.state.value.table?.room.id === roomId) this.update({ table: null });
  }

  async watch(roomId: string): Promise<void> {
    this.watchedId = roomId;
    const { room } = await this.request('watch.join', { room_id: roomId });
    this.takeRoom(room);
  }

  stopWatching(): void {
    const roomId = this.watchedId;
    if (roomId === null) return;
    this.watchedId = null;
    this.update({ watched: null });
    // If this fails, the watching has ended anyway, with the connection or the room.
    this.request('watch.leave', { room_id: roomId }).catch(() => undefined);
  }

  /**
   * A legal move is pending at once and is resent until the server answers; a refusal takes it back.
   * Any other move is sent once, unshown, for the server to say what is wrong with it.
   */
  async play(move: string): Promise<void> {
    const { table, user } = this.state.value;
    const battle = table && runningBattle(table.room);
    if (!battle || table.pending) return;
    const fields = { room_id: table.room.id, ply: battle.moves.length, move, after_seq: table.room.seq };
    if (battle.turn !== seatOf(table.room, user?.id) || !battle.legal.includes(move)) {
      await this.request('battle.move', fields);
      return;
    }
    const pending = { battleId: battle.id, ply: fields.ply, move };
    this.update({ table: { ...table, pending } });
    await this.deliver(pending, fields);
  }

  private async deliver(pending: PendingMove, fields: Fields<'battle.move'>): Promise<void> {
    while (this.state.value.table?.pending === pending) {
      try {
        await this.request('battle.move', fields);
        return;
      } catch (error) {
        if (isRefusal(error, 'offline')) {
          await this.state.until(({ link }) => link === 'online');
        } else if (isPassing(error)) {
          await new Promise((resolve) => setTimeout(resolve, RESEND_AFTER_MS));
        } else {
          this.takeBack(pending);
          throw error;
        }
      }
    }
  }

  private takeBack(pending: PendingMove): void {
    const { table } = this.state.value;
    if (table?.pending === pending) this.update({ table: { ...table, pending: null } });
  }

  private async logIn(): Promise<void> {
    const { user, room } = (await this.resume()) ?? (await this.becomeGuest());
    const table = room && withRoom(this.state.value.table, room, Date.now());
    this.update({ link: 'online', user, table });
    const { watched } = this.state.value;
    if (watched) void this.resync(watched.room.id);
  }

  /** Null only when there is no token or the server does not know it: no other failure may cost the user's identity. */
  private async resume(): Promise<Reply<'auth.resume'> | null> {
    this.token ??= this.tokens.load();
    if (this.token === null) return null;
    try {
      return await this.connection.request('auth.resume', { token: this.token });
    } catch (error) {
      if (isRefusal(error, 'unauthenticated', 'bad_request')) return null;
      throw error;
    }
  }

  private async becomeGuest(): Promise<Reply<'auth.resume'>> {
    const { user, token } = await this.connection.request('auth.guest', {});
    this.token = token;
    this.tokens.save(token);
    return { user, room: null };
  }

  private receive(event: RoomEvent): void {
    this.events.set(event);
    if (event.type === 'room.removed') {
      this.forget(event.room_id);
    } else if (event.type === 'room.changed') {
      this.takeRoom(event.room);
    } else {
      for (const slot of ['table', 'watched'] as const) {
        const held = this.state.value[slot];
        if (!held || held.room.id !== event.room_id) continue;
        const next = withEvent(held, event, Date.now());
        if (next === 'gap') void this.resync(event.room_id);
        else this.update({ [slot]: next });
      }
    }
  }

  /** The seats decide whose table it is, because another tab can take or give up the user's seat. */
  private takeRoom(room: Room): void {
    const { user, table, watched } = this.state.value;
    if (seatOf(room, user?.id) !== null) this.update({ table: withRoom(table, room, Date.now()) });
    else if (table?.room.id === room.id && room.seq >= table.room.seq) this.update({ table: null });
    if (room.id === this.watchedId) this.update({ watched: withRoom(watched, room, Date.now()) });
  }

  private compareSeqs(seqs: Record<string, number>): void {
    const { link, table, watched } = this.state.value;
    if (link !== 'online') return;
    const held = new Map([table, watched].flatMap((state) => (state ? [[state.room.id, state.room.seq]] : [])));
    for (const roomId of new Set([...held.keys(), ...Object.keys(seqs)])) {
      if ((seqs[roomId] ?? Infinity) > (held.get(roomId) ?? -1)) void this.resync(roomId);
    }
  }

  /** After a passing failure, the next ping finds the same gap and tries again. */
  private async resync(roomId: string): Promise<void> {
    if (this.resyncing.has(roomId)) return;
    this.resyncing.add(roomId);
    try {
      const { room } = await this.request(roomId === this.watchedId ? 'watch.join' : 'room.get', { room_id: roomId });
      this.takeRoom(room);
    } catch (error) {
      if (!isPassing(error)) this.forget(roomId);
    } finally {
      this.resyncing.delete(roomId);
    }
  }

  private forget(roomId: string): void {
    if (this.state.value.table?.room.id === roomId) this.update({ table: null });
    if (this.watchedId !== roomId) return;
    this.watchedId = null;
    this.update({ watched: null });
  }

  private update(change: Partial<ClientState>): void {
    this.state.set({ ...this.state.value, ...change });
  }
}
