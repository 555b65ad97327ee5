import { Connection, type Socket, type Stake } from './connection';
import { withStep, type FenAfter } from './lean';
import { isPassing, isRefusal, Refusal } from './refusal';
import { runningBattle, seatOf, withChat, withEvent, withRoom, type PendingMove, type RoomState } from './room-state';
import { Store } from './store';
import type { EventOf, Fields, ListedBattle, Reply, RequestType, Room, RoomEvent, ServerEvent, User } from './types';

const RESEND_AFTER_MS = 1_000;

export interface TokenKeeper {
  load(): string | null;
  save(token: string): void;
  /** Asked when `load` has no token, before the client becomes a new guest. A rejection is tried again later. */
  recover?(): Promise<string | null>;
}

export interface ClientState {
  link: 'connecting' | 'online' | 'reconnecting';
  user: User | null;
  /** Why there is no user though the link is up, as after a ban. */
  shutOut: Refusal | null;
  /** The queue in which the user waits for an opponent. */
  seeking: Fields<'match.join'> | null;
  /** The room where the user sits. */
  table: RoomState | null;
  watched: RoomState | null;
  /** The battle that ended while the user had no connection, as of the latest login. */
  lastBattle: ListedBattle | null;
}

export type SeatingRequest = 'room.create' | 'room.quick' | 'room.join' | 'room.switch' | 'bot.play';

function stakeOf({ table, watched, seeking }: ClientState, isAlert: boolean): Stake {
  if (table?.room.status === 'BATTLE' || table?.room.status === 'MATCH_SUCCESS') return 'battle';
  return isAlert || (table ?? watched ?? seeking) ? 'room' : 'nothing';
}

/** One user's stay on a server: logs in, follows their table and a watched room, and outlasts lost sockets. No DOM. */
export class Client {
  readonly state = new Store<ClientState>({
    link: 'connecting',
    user: null,
    shutOut: null,
    seeking: null,
    table: null,
    watched: null,
    lastBattle: null,
  });
  /** The latest event, set just before it changes `state`. */
  readonly events = new Store<ServerEvent | null>(null);
  private readonly connection: Connection;
  private readonly resyncing = new Set<string>();
  private readonly alerts = new Set<() => boolean>();
  private token: string | null = null;
  private watchedId: string | null = null;
  private fenAfter: FenAfter | undefined;

  constructor(
    openSocket: () => Socket,
    private readonly tokens?: TokenKeeper,
  ) {
    this.connection = new Connection(openSocket, {
      opened: () => this.logIn(),
      lost: () => this.update({ link: 'reconnecting' }),
      stake: () => stakeOf(this.state.value, [...this.alerts].some((applies) => applies())),
      timeJumped: () => this.resyncAll(),
      event: (event) => this.receive(event),
      pinged: (seqs) => this.compareSeqs(seqs),
    });
  }

  /** Starts the client. Call it again whenever the network or the page comes back. */
  wake(): void {
    this.connection.wake();
    this.resyncAll();
  }

  close(): void {
    this.connection.close();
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
    this.keep(token);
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

  /** Waits in a queue, and enters it again after a reconnect, until there is a seat. */
  async seek(fields: Fields<'match.join'>): Promise<void> {
    // Set first, because the match may come before the reply.
    this.update({ seeking: fields });
    try {
      await this.request('match.join', fields);
    } catch (error) {
      if (isRefusal(error, 'offline')) return;
      this.update({ seeking: null });
      throw error;
    }
  }

  stopSeeking(): void {
    this.update({ seeking: null });
    // If this fails, the place has gone with the connection.
    this.request('match.leave', {}).catch(() => undefined);
  }

  async answerInvite(inviteId: string, accept: boolean): Promise<Room | undefined> {
    const { room } = await this.request('invite.answer', { invite_id: inviteId, accept });
    if (room) this.takeRoom(room);
    return room;
  }

  async leave(roomId: string): Promise<void> {
    await this.request('room.leave', { room_id: roomId });
    if (this.state.value.table?.room.id === roomId) this.update({ table: null });
  }

  /** While `applies`, a dead socket is noticed as soon as in a room. Gives the function that ends this. */
  stayAlert(applies: () => boolean): () => void {
    this.alerts.add(applies);
    return () => void this.alerts.delete(applies);
  }

  /** With `fenAfter`, moves come as `battle.step`, in a fraction of the bytes, and `legal` is not kept up. */
  async watch(roomId: string, fenAfter?: FenAfter): Promise<void> {
    this.watchedId = roomId;
    this.fenAfter = fenAfter;
    const { room } = await this.fetchRoom(roomId);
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
        this.connection.expectReplySoon();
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
    let login;
    try {
      login = (await this.resume()) ?? (await this.becomeGuest());
    } catch (error) {
      if (!isRefusal(error, 'forbidden')) throw error;
      this.update({ link: 'online', user: null, shutOut: error, seeking: null, table: null });
      return;
    }
    const { user, room, last_battle: lastBattle = null } = login;
    const before = this.state.value;
    const sameUser = user.id === before.user?.id;
    const table = room && withRoom(sameUser ? before.table : null, room, Date.now());
    const seeking = sameUser && (!room || room.status === 'BATTLE_OVER') ? before.seeking : null;
    this.update({ link: 'online', user, shutOut: null, seeking, table, lastBattle });
    if (room) this.fetchChat(room.id);
    if (seeking) this.seek(seeking).catch(() => undefined);
    if (before.watched) void this.resync(before.watched.room.id);
  }

  /** Null only when the server knows no token of ours: no other failure may cost the user's identity. */
  private async resume(): Promise<Reply<'auth.resume'> | null> {
    if (!this.token && !this.tokens?.load()) await this.recoverToken();
    // The kept token differs from our own after another tab has logged in.
    for (const token of new Set([this.token, this.tokens?.load()])) {
      if (!token) continue;
      try {
        const login = await this.connection.request('auth.resume', { token });
        this.token = token;
        return login;
      } catch (error) {
        if (!isRefusal(error, 'unauthenticated', 'bad_request')) throw error;
      }
    }
    return null;
  }

  private async recoverToken(): Promise<void> {
    const token = await this.tokens?.recover?.();
    if (token && !this.tokens?.load()) this.keep(token);
  }

  private async becomeGuest(): Promise<Reply<'auth.resume'>> {
    const keptBefore = this.tokens?.load();
    const { user, token } = await this.connection.request('auth.guest', {});
    if (this.tokens?.load() === keptBefore) this.keep(token);
    else this.token = token;
    return { user, room: null };
  }

  private keep(token: string): void {
    this.token = token;
    this.tokens?.save(token);
  }

  private receive(event: ServerEvent): void {
    this.events.set(event);
    if (event.type === 'room.removed') {
      this.forget(event.room_id);
    } else if (event.type === 'room.changed' || event.type === 'match.found' || event.type === 'table.opened') {
      this.takeRoom(event.room);
    } else if (event.type === 'battle.step') {
      this.change(event.room_id, (held) => (this.fenAfter ? withStep(held, event, this.fenAfter, Date.now()) : 'gap'));
    } else if ('seq' in event || ['chat.message', 'room.watchers', 'battle.captured'].includes(event.type)) {
      this.change((event as RoomEvent).room_id, (held) => withEvent(held, event as RoomEvent, Date.now()));
    }
  }

  private change(roomId: string, step: (held: RoomState) => RoomState | 'gap'): void {
    for (const slot of ['table', 'watched'] as const) {
      const held = this.state.value[slot];
      if (held?.room.id !== roomId) continue;
      const next = step(held);
      if (next === 'gap') void this.resync(roomId);
      else this.update({ [slot]: next });
    }
  }

  private fetchRoom(roomId: string): Promise<{ room: Room }> {
    if (roomId !== this.watchedId) return this.request('room.get', { room_id: roomId });
    return this.request('watch.join', { room_id: roomId, lean: this.fenAfter !== undefined });
  }

  private fetchChat(roomId: string): void {
    this.request('chat.history', { room_id: roomId }).then(
      ({ messages }) => this.change(roomId, (held) => withChat(held, messages)),
      () => undefined, // Play goes on without the earlier lines.
    );
  }

  /** The seats decide whose table it is, because another tab can take or give up the user's seat. */
  private takeRoom(room: Room): void {
    const { user, table, watched } = this.state.value;
    const seated = seatOf(room, user?.id) !== null;
    const entered = seated ? table?.room.id !== room.id : room.id === this.watchedId && !watched;
    if (seated) this.update({ table: withRoom(table, room, Date.now()), ...(entered && { seeking: null }) });
    else if (table?.room.id === room.id && room.seq >= table.room.seq) this.update({ table: null });
    if (entered) this.fetchChat(room.id);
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

  /** Events that waited while the device slept are read late, so the times in them are out of date. */
  private resyncAll(): void {
    const { link, table, watched } = this.state.value;
    for (const held of [table, watched]) if (held && link === 'online') void this.resync(held.room.id);
  }

  /** After a passing failure, a ping finds the same gap and tries again. */
  private async resync(roomId: string): Promise<void> {
    if (this.resyncing.has(roomId)) return;
    this.resyncing.add(roomId);
    try {
      const { room } = await this.fetchRoom(roomId);
      this.takeRoom(room);
      this.fetchChat(roomId);
    } catch (error) {
      if (isPassing(error)) this.connection.pingSoon();
      else this.forget(roomId);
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
