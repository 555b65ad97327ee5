// A user who keeps to "Bad connections" in docs/apps/protocol.md, and notes all that they are told.
import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { Client } from '../e2e/support/client.js';
import { PATIENCE_MS, until } from '../e2e/support/processes.js';

const RETRY = { everyMs: 50 };

export class Person {
  /** The room that they follow, and its latest {seq, ply, legal, over}. */
  roomId;
  view;
  /** Where they are connected. */
  node;
  #client;
  #connecting;
  #watches = false;
  #gone = false;
  #changes = new EventEmitter();

  /** `world` has `nodesUp()`, `told(roomId, message)`, `gaps` and `problems`. */
  constructor(world, { user, token }, dice) {
    Object.assign(this, { world, user, token, dice });
  }

  /** Resends until there is an answer other than `unavailable`. If `resent`, an earlier try may have taken effect. */
  ask(type, fields) {
    let tries = 0;
    const answer = async () => {
      const client = await this.connection();
      tries++;
      const reply = await this.#request(client, type, fields);
      return reply && { ...reply, resent: tries > 1 };
    };
    return until(`an answer to ${type}`, answer, RETRY);
  }

  /** `repeats` are the codes that a request gets when it has taken effect before. */
  async call(type, fields, repeats = []) {
    const reply = await this.ask(type, fields);
    const story = `${type} ${JSON.stringify(fields)} got ${JSON.stringify(reply.error)}`;
    assert.ok(reply.ok || (reply.resent && repeats.includes(reply.error.code)), story);
    return reply;
  }

  follow(roomId) {
    Object.assign(this, { roomId, view: undefined });
  }

  async watch(roomId) {
    this.follow(roomId);
    await this.call('watch.join', { room_id: roomId });
    this.#watches = true;
  }

  async stopWatching() {
    this.#watches = false;
    await this.ask('watch.leave', { room_id: this.roomId });
  }

  /** Waits for a view without asking for it. */
  async sees(what, fits) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (!(this.view && fits(this.view))) {
      await once(this.#changes, 'change', { signal }).catch(() => assert.fail(`Somebody was never told of ${what}`));
    }
    return this.view;
  }

  /** Gives the connection up for another. */
  reconnect() {
    this.#client?.drop();
  }

  go() {
    this.#gone = true;
    this.reconnect();
  }

  connection() {
    return (this.#connecting ??= until('a login', () => this.#logIn(), RETRY));
  }

  async #logIn() {
    const node = this.dice.pick(this.world.nodesUp());
    const client = node && !this.#gone && (await Client.connect(node.url).catch(() => undefined));
    if (!client) return this.#gone;
    const line = { node, program: node.program, logFrom: node.program.stderr.length };
    this.node = node;
    this.#client = client;
    client.seqMayJump = true; // Gaps are judged by the checker.
    client.socket.on('message', () => client.events.splice(0).forEach((event) => this.#hear(event, line)));
    const steps = [['auth.resume', { token: this.token }]];
    if (this.#watches) steps.push(['watch.join', { room_id: this.roomId }]);
    for (const [type, fields] of steps) {
      const reply = await this.#request(client, type, fields);
      if (!reply) return client.drop();
      assert.ok(reply.ok || type === 'watch.join', `${type} got ${JSON.stringify(reply.error)}`);
    }
    if (client.socket.readyState !== client.socket.OPEN) return undefined;
    line.entered = true;
    client.socket.on('close', () => {
      this.#connecting = undefined;
      if (client.violation) this.world.problems.push(client.violation.message);
      if (!this.#gone) this.connection().catch((error) => this.world.problems.push(error.message));
    });
    return client;
  }

  /** Undefined if the outcome is unknown. */
  async #request(client, type, fields) {
    const reply = await client.request(type, fields).catch((error) => {
      if (!error.message.startsWith('Closed')) throw error;
    });
    if (reply?.room) this.#show({ room_id: reply.room.id, seq: reply.room.seq, room: reply.room });
    return reply?.error?.code === 'unavailable' ? undefined : reply;
  }

  #hear(event, line) {
    const { room_id: roomId, seq } = event;
    if (!roomId) return;
    const isGap = line.entered && roomId === this.roomId && seq > this.view?.seq + 1;
    if (isGap) {
      this.world.gaps.push({ roomId, from: this.view.seq, to: seq, line, at: performance.now() });
      this.ask('room.get', { room_id: roomId }).catch((error) => this.world.problems.push(error.message));
    }
    this.#show(event);
  }

  #show(message) {
    const { type, room_id: roomId, seq, room } = message;
    const battle = room?.battle;
    if (roomId === this.roomId && seq > (this.view?.seq ?? -1)) {
      const view = (this.view = { ...this.view, seq });
      if (battle) Object.assign(view, { ply: battle.moves.length, legal: battle.legal });
      if (type === 'battle.moved') Object.assign(view, { ply: message.ply + 1, legal: message.legal });
      if (type === 'battle.undone') Object.assign(view, { ply: message.ply, legal: message.legal });
      if (type === 'battle.ended' || (battle && battle.reason !== 'none')) view.over = true;
      this.#changes.emit('change');
    }
    this.world.told(roomId, message);
  }
}
