import { Refusal } from './refusal';
import type { Fields, Ok, RefusalReply, Reply, RequestType, ServerEvent } from './types';

/** How long a socket may be quiet before it is pinged, by what a dead one would cost the user. */
export const QUIET_MS = { battle: 9_000, room: 30_000, nothing: 120_000 };
export type Stake = keyof typeof QUIET_MS;

/** Or that long after a request. */
const QUIET_AFTER_REQUEST_MS = 2_000;
const CHECK_EVERY_MS = 1_000;
const TIME_JUMP_MS = 5_000;
const SILENCE_LIMIT_MS = 10_000;
/** For when a dead socket is likely, or would cost the user time on their clock. */
const SHORT_SILENCE_LIMIT_MS = 5_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5_000;

/** What is needed of a WebSocket. A browser's, Node's and that of the `ws` package all have it. */
export interface Socket {
  send(text: string): void;
  close(): void;
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
}

export interface ConnectionListener {
  /** Readies a new socket, as by logging in. If that fails, the socket is dropped and another is tried later. */
  opened(): Promise<void>;
  lost(): void;
  stake(): Stake;
  /** The device has slept, or its clock was set. */
  timeJumped(): void;
  event(event: ServerEvent): void;
  pinged(seqs: Record<string, number>): void;
}

interface Waiter {
  resolve(reply: unknown): void;
  reject(refusal: Refusal): void;
}

type Frame = ((Ok | RefusalReply) & { id: number }) | ServerEvent;
type Timer = ReturnType<typeof setTimeout> | undefined;

/** Keeps one WebSocket open, pairs replies with requests, and replaces a socket that closes or falls silent. */
export class Connection {
  private socket: Socket | null = null;
  private open = false;
  private readonly waiters = new Map<number, Waiter>();
  private lastId = 0;
  private failures = 0;
  private checkedAt = 0;
  private heardAt = 0;
  /** When the first request since then was sent. */
  private askedAt = Infinity;
  private pingDueAt = Infinity;
  private silenceLimitMs = Infinity;
  private retryTimer: Timer;
  private checkTimer: Timer;
  private silenceTimer: Timer;

  constructor(
    private readonly openSocket: () => Socket,
    private readonly listener: ConnectionListener,
  ) {}

  /** Connects at once if there is no socket, and otherwise checks that the one there is still works. */
  wake(): void {
    // An attempt that began while the network was away may hang for long.
    if (!this.open && this.failures > 0) this.drop();
    if (!this.socket) this.connect();
    else if (this.open) this.ping();
    this.expectReplySoon();
  }

  expectReplySoon(): void {
    if (this.open) this.expectFrame(SHORT_SILENCE_LIMIT_MS);
  }

  /** For the `seqs` of its reply, and so even if other frames show that the socket works. */
  pingSoon(): void {
    this.pingDueAt = Math.min(this.pingDueAt, Date.now() + LONGEST_RETRY_MS);
  }

  /** Until the next `wake`. */
  close(): void {
    this.drop();
    clearTimeout(this.retryTimer);
  }

  request<T extends RequestType>(type: T, fields: Fields<T>): Promise<Reply<T>> {
    const socket = this.socket;
    if (!socket || !this.open) return Promise.reject(new Refusal({ code: 'offline' }));
    const id = ++this.lastId;
    this.askedAt = Math.min(this.askedAt, Date.now());
    return new Promise((resolve, reject) => {
      this.waiters.set(id, { resolve, reject });
      socket.send(JSON.stringify({ id, type, ...fields }));
    });
  }

  private connect(): void {
    clearTimeout(this.retryTimer);
    const socket = this.openSocket();
    this.socket = socket;
    const isCurrent = () => socket === this.socket;
    socket.addEventListener('open', () => {
      if (isCurrent()) void this.greet(socket);
    });
    socket.addEventListener('message', ({ data }) => {
      if (isCurrent()) this.receive(JSON.parse(String(data)) as Frame);
    });
    for (const ending of ['close', 'error'] as const) {
      socket.addEventListener(ending, () => {
        if (isCurrent()) this.drop();
      });
    }
    this.expectFrame(SILENCE_LIMIT_MS);
  }

  private async greet(socket: Socket): Promise<void> {
    this.open = true;
    this.checkedAt = this.heardAt = Date.now();
    this.checkTimer = setInterval(() => this.check(), CHECK_EVERY_MS);
    try {
      await this.listener.opened();
      this.failures = 0;
    } catch {
      if (socket === this.socket) this.drop();
    }
  }

  private check(): void {
    const now = Date.now();
    const jumpMs = now - this.checkedAt - CHECK_EVERY_MS;
    this.checkedAt = now;
    if (Math.abs(jumpMs) > TIME_JUMP_MS) this.listener.timeJumped();
    if (this.silenceLimitMs < Infinity) return; // A frame is due already.
    const stake = this.listener.stake();
    const quietTooLong = Math.abs(now - this.heardAt) >= QUIET_MS[stake];
    if (quietTooLong && stake === 'battle') this.expectReplySoon();
    if (quietTooLong || now - this.askedAt >= QUIET_AFTER_REQUEST_MS || now >= this.pingDueAt) this.ping();
  }

  private receive(frame: Frame): void {
    this.heardAt = Date.now();
    this.askedAt = Infinity;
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
    this.pingDueAt = Infinity;
    this.expectFrame(SILENCE_LIMIT_MS);
    this.request('ping', {}).then(
      ({ seqs }) => this.listener.pinged(seqs),
      () => undefined, // A refusal shows life as well, and a lost socket is already being replaced.
    );
  }

  private expectFrame(withinMs: number): void {
    if (withinMs >= this.silenceLimitMs) return;
    clearTimeout(this.silenceTimer);
    this.silenceLimitMs = withinMs;
    this.silenceTimer = setTimeout(() => this.drop(), withinMs);
  }

  private stopExpecting(): void {
    clearTimeout(this.silenceTimer);
    this.silenceLimitMs = Infinity;
  }

  private drop(): void {
    const { socket } = this;
    if (!socket) return;
    this.socket = null;
    this.open = false;
    socket.close();
    clearInterval(this.checkTimer);
    this.stopExpecting();

    this.listener.lost();
    for (const waiter of this.waiters.values()) waiter.reject(new Refusal({ code: 'offline' }));
    this.waiters.clear();

    // The jitter keeps a restarted server from meeting all its clients at the same moment.
    const ceilingMs = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++);
    this.retryTimer = setTimeout(() => this.connect(), ceilingMs * (0.5 + Math.random() / 2));
  }
}
