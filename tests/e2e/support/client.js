// A client of docs/apps/protocol.md that checks the order of everything it receives, and holds it to api/.
import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import WebSocket from 'ws';
import { PATIENCE_MS } from './processes.js';
import { checkEvent, checkReply } from './schema.js';

// While one of these is under way, a room's events may come before the reply that sets their starting point.
const ENTERING = new Set([
  'auth.resume',
  'auth.login',
  'invite.answer',
  'room.join',
  'room.quick',
  'room.switch',
  'watch.join',
]);

function matches(value, pattern) {
  if (typeof pattern === 'function') return pattern(value);
  if (pattern === null || typeof pattern !== 'object') return value === pattern;
  return Object.entries(pattern).every(([key, part]) => matches(value?.[key], part));
}

export class Client {
  /** Benchmarks turn this off, as they would time it. */
  static checksSchema = true;
  /** Every event so far, in order of arrival. */
  events = [];
  /** The first breach of the protocol; it also fails every wait. */
  violation;
  /** Set where the live store loses data, after which `seq` may jump upward. */
  seqMayJump = false;
  /** Raised for one who waits behind a crowd. */
  patienceMs = PATIENCE_MS;
  #unread = [];
  #changes = new EventEmitter().setMaxListeners(0);
  #pending = new Map();
  #nextId = 1;
  #heldSeqs = new Map();
  #eventSeqs = new Map();
  #closeCode;
  /** What a test has sent of a message in fragments. */
  #fragments = '';

  /** The options are those of `ws`. */
  static async connect(httpUrl, options) {
    const client = new Client(new WebSocket(`${httpUrl.replace('http', 'ws')}/ws`, options));
    await once(client.socket, 'open', { signal: AbortSignal.timeout(PATIENCE_MS) });
    return client;
  }

  constructor(socket) {
    this.socket = socket;
    socket.on('error', () => {}); // A close always follows.
    const send = socket.send.bind(socket);
    socket.send = (data, options, ...rest) => {
      this.#fragments = options?.fin === false ? this.#fragments + data : '';
      send(data, options, ...rest);
    };
    socket.on('close', (code) => {
      this.#closeCode = code;
      this.#changes.emit('change');
    });
    socket.on('message', (data) => {
      try {
        this.#receive(JSON.parse(data));
      } catch (error) {
        this.violation ??= error;
      }
      this.#changes.emit('change');
    });
  }

  /** Resolves to the reply, be it a refusal or not. */
  request(type, fields) {
    const id = this.#nextId++;
    return this.requestText(id, JSON.stringify({ id, type, ...fields }), type);
  }

  /** Sends any text, and resolves to the reply with that id. */
  requestText(id, text, type = 'a frame') {
    const request = { type, text: this.#fragments + text };
    this.#pending.set(id, request);
    this.socket.send(text, () => {});
    return this.#wait(`the reply to ${type}`, () => request.reply);
  }

  /** Resolves to the reply, which must be ok. */
  async call(type, fields) {
    const reply = await this.request(type, fields);
    assert.equal(reply.ok, true, `${type} ${JSON.stringify(fields)} was refused: ${JSON.stringify(reply.error)}`);
    if (type.startsWith('auth.') && reply.user) {
      Object.assign(this, { user: reply.user, token: reply.token ?? fields.token, resumedRoom: reply.room });
    }
    return reply;
  }

  /** Resolves to the error, which must have that code. */
  async refused(code, type, fields) {
    const reply = await this.request(type, fields);
    const story = `${type} ${JSON.stringify(fields)} should be ${code}, but got ${JSON.stringify(reply)}`;
    assert.equal(reply.error?.code, code, story.slice(0, 1000));
    return reply.error;
  }

  /**
   * Takes the next event of a type that fits, be it past or to come, and passes over earlier ones of that type.
   * The pattern is a predicate or some of the fields.
   */
  event(type, pattern = {}) {
    return this.#wait(`${type} ${JSON.stringify(pattern) ?? pattern}`, () => {
      const index = this.#unread.findIndex((event) => event.type === type && matches(event, pattern));
      const found = this.#unread[index];
      this.#unread = this.#unread.filter((event, at) => at > index || event.type !== type);
      return found;
    });
  }

  /** Takes a `room.changed` whose room fits the pattern, and gives that room. */
  async room(pattern) {
    return (await this.event('room.changed', { room: pattern })).room;
  }

  /** After a round trip, all events of a type. Later waits see only what comes after. */
  async settle(type) {
    await this.call('ping');
    this.#unread = [];
    return this.events.filter((event) => event.type === type);
  }

  seq(roomId) {
    return this.#heldSeqs.get(roomId);
  }

  /** Resolves to the close code. */
  closed() {
    return this.#wait('the connection to close', () => this.#closeCode);
  }

  close() {
    this.socket.close();
    return this.closed();
  }

  /** Cuts the connection without a closing handshake. */
  drop() {
    this.socket.terminate();
  }

  #receive(message) {
    if (!('ok' in message)) {
      assert.equal(typeof message.type, 'string', 'A message is neither reply nor event');
      if (Client.checksSchema) checkEvent(message);
      if ('seq' in message) this.#count(message);
      this.events.push(message);
      this.#unread.push(message);
      return;
    }
    const request = this.#pending.get(message.id);
    assert.ok(request, `A reply to no request: ${JSON.stringify(message)}`);
    this.#pending.delete(message.id);
    request.reply = message;
    if (Client.checksSchema) checkReply(message, request.text);
    if (message.room) {
      const { id, seq } = message.room;
      assert.ok(seq >= (this.seq(id) ?? 0), `${request.type} handed over seq ${seq} after ${this.seq(id)}`);
      this.#heldSeqs.set(id, seq);
    }
  }

  #count({ type, room_id: roomId, seq }) {
    const previous = this.#eventSeqs.get(roomId) ?? -1;
    assert.ok(seq > previous, `${type} has seq ${seq} after an event with ${previous}`);
    this.#eventSeqs.set(roomId, seq);
    const held = this.seq(roomId) ?? seq - 1;
    if (seq <= held) return;
    const entering = [...this.#pending.values()].some((request) => ENTERING.has(request.type));
    assert.ok(seq === held + 1 || entering || this.seqMayJump, `${type} has seq ${seq} after ${held}`);
    this.#heldSeqs.set(roomId, seq);
  }

  async #wait(what, find) {
    let late = false;
    const timer = setTimeout(() => {
      late = true;
      this.#changes.emit('change');
    }, this.patienceMs);
    try {
      for (;;) {
        if (this.violation) throw this.violation;
        const found = find();
        if (found !== undefined) return found;
        if (late || this.#closeCode !== undefined) break;
        await once(this.#changes, 'change');
      }
    } finally {
      clearTimeout(timer);
    }
    const recent = this.events.slice(-8).map((event) => [event.type, event.status ?? event.reason].join(' '));
    const cause = late ? 'Timed out' : `Closed with ${this.#closeCode}`;
    throw new Error(`${cause} while waiting for ${what}. Last events: ${recent.join(', ')}`);
  }
}
