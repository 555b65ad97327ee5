import { Refusal, type RefusalFields } from './refusal';
import type { Fields, Reply, RequestType, RoomEvent } from './types';

const PING_EVERY_MS = 5_000;
const SILENCE_LIMIT_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5_000;

export interface ConnectionListener {
  /** Readies a new socket, as by logging in. If that fails, the socket is dropped and another is tried later. */
  opened(): Promise<void>;
  lost(): void;
  event(event: RoomEvent): void;
  pinged(seqs: Record<string, number>): void;
}

interface Waiter {
  resolve(reply: unknown): void;
  reject(refusal: Refusal): void;
}

type Frame = { id: number; ok: true } | { id: number; ok: false; error: RefusalFields } | RoomEvent;
type Timer = ReturnType<typeof setTimeout> | undefined;

/** Keeps one WebSocket open, pairs replies with requests, and replaces a socket that closes or falls silent. */
export class Connection {
  private socket: WebSocket | null = null;
  private open = false;
  private readonly waiters = new Map<number, Waiter>();
  private lastId = 0;
  private failures = 0;
  private retryTimer: Timer;
  private pingTimer: Timer;
  private silenceTimer: Timer;

  constructor(
    private readonly openSocket: () => WebSocket,
    private readonly listener: ConnectionListener,
  ) {}

  /** Connects at once if there is no socket, and otherwise checks that the one there is still works. */
  wake(): void {
    if (this.open) this.ping();
    else if (!this.socket) this.connect();
  }

  request<T extends RequestType>(type: T, fields: Fields<T>): Promise<Reply<T>> {
    const socket = this.socket;
    if (!socket || !this.open) return Promise.reject(new Refusal({ code: 'offline' }));
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.waiters.set(id, { resolve, reject });
      socket.send(JSON.stringify({ id, type, ...fields }));
    });
  }

  private connect(): void {
    clearTimeout(this.retryTimer);
    const socket = this.openSocket();
    this.socket = socket;
    socket.onopen = () => void this.greet(socket);
    socket.onmessage = ({ data }: MessageEvent<string>) => this.receive(JSON.parse(data) as Frame);
    socket.onclose = socket.onerror = () => this.drop(socket);
    this.expectFrame(socket);
  }

  private async greet(socket: WebSocket): Promise<void> {
    this.open = true;
    this.pingTimer = setInterval(() => this.ping(), PING_EVERY_MS);
    try {
      await this.listener.opened();
      this.failures = 0;
    } catch {
      this.drop(socket);
    }
  }

  private receive(frame: Frame): void {
    this.stopExpecting();
    if (!('ok' in frame)) {
      this.listener.event(frame);
      return;
    }
    const waiter = this.waiters.get(frame.id);
    this.waiters.delete(frame.id);
    if (frame.ok) waiter?.resolve(frame);
    else waiter?.reject(new Refusal(frame.error));
  }

  private ping(): void {
    if (this.socket) this.expectFrame(this.socket);
    this.request('ping', {}).then(
      ({ seqs }) => this.listener.pinged(seqs),
      () => undefined, // A refusal shows life as well, and a lost socket is already being replaced.
    );
  }

  private expectFrame(socket: WebSocket): void {
    this.silenceTimer ??= setTimeout(() => this.drop(socket), SILENCE_LIMIT_MS);
  }

  private stopExpecting(): void {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = undefined;
  }

  private drop(socket: WebSocket): void {
    if (socket !== this.socket) return;
    this.socket = null;
    this.open = false;
    socket.onopen = socket.onmessage = null;
    socket.close();
    clearInterval(this.pingTimer);
    this.stopExpecting();

    this.listener.lost();
    for (const waiter of this.waiters.values()) waiter.reject(new Refusal({ code: 'offline' }));
    this.waiters.clear();

    // The jitter keeps a restarted server from meeting all its clients at the same moment.
    const ceilingMs = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++);
    this.retryTimer = setTimeout(() => this.connect(), ceilingMs * (0.5 + Math.random() / 2));
  }
}
