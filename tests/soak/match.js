// One battle of random moves, undos and offers. It keeps an account of what the server acknowledged.
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';

const CLOCK = { total_ms: 3_600_000 };

export class Match {
  /** The moves that stand, as {move, sentAt, ackedAt, seenAt, nodes}, and those taken back, with `ply`. */
  moves = [];
  takenBack = [];
  offers = 0;
  /** {result, reason}, unless the last move ended the battle. */
  ending;

  /** `players` are by seat. */
  constructor(world, { players, watchers, terms, dice }) {
    Object.assign(this, { world, players, watchers, terms: { ...terms, clock: CLOCK }, dice });
  }

  async play() {
    await this.#start();
    const plies = this.dice.between(0.1, 1) * this.world.mostPlies;
    let view = await this.#turn();
    while (view.legal.length > 0 && !this.ending) {
      if (this.moves.length > plies || this.world.closing) await this.#end();
      else view = await this.#step(view);
    }
    await Promise.all([...this.players, ...this.watchers].map((one) => one.sees('the end', ({ over }) => over)));
    for (const watcher of this.watchers) await watcher.stopWatching();
    for (const player of this.players) await player.call('room.leave', this.at, ['forbidden', 'not_found']);
  }

  async #start() {
    const [host, other] = this.players;
    const created = await host.ask('room.create', { ...this.terms, seat: 0 });
    const { room } = created.ok ? created : await host.call('auth.resume', { token: host.token });
    assert.equal(room?.status, 'WAIT', `room.create got ${JSON.stringify(created.error)}`);
    this.at = { room_id: room.id };
    for (const player of this.players) player.follow(room.id);
    await other.call('room.join', this.at);
    for (const watcher of this.watchers) await watcher.watch(room.id);
    // Whoever goes offline is unready again.
    for (let tries = 0; !this.battleId; tries++) {
      assert.ok(tries < 100, 'The battle never began');
      this.startedAfter ??= performance.now();
      for (const player of this.players) await player.ask('room.ready', { ...this.at, ready: true });
      this.battleId = (await this.#get(host)).battle?.id;
      if (!this.battleId) await delay(100);
    }
  }

  #turn() {
    const ply = this.moves.length;
    return this.players[ply % 2].sees(`ply ${ply}`, (view) => view.ply === ply);
  }

  async #step({ legal, seq }) {
    const ply = this.moves.length;
    const [mover, other] = [this.players[ply % 2], this.players[(ply + 1) % 2]];
    const entry = { move: this.dice.pick(legal) };
    const nodes = this.players.map((player) => player.node);
    await this.#think();
    entry.sentAt = performance.now();
    await mover.call('battle.move', { ...this.at, ply, move: entry.move, after_seq: seq });
    entry.ackedAt = performance.now();
    this.moves.push(entry);
    const view = await this.#turn();
    Object.assign(entry, { seenAt: performance.now(), nodes: [...nodes, mover.node, other.node] });
    if (view.legal.length === 0) return view;

    if (this.dice.chance(0.05)) await this.#offer(mover, other, 'draw', false);
    else if (this.dice.chance(0.08)) await this.#offer(mover, other, 'undo', this.dice.chance(0.7));
    return this.#turn();
  }

  /** Resolves to whether it was made. It stays open for a while, and must still be there to be answered. */
  async #offer(asker, answerer, kind, accept) {
    const reply = await asker.ask('battle.offer', { ...this.at, kind, after_seq: asker.view.seq });
    const { offer } = (await this.#get(asker)).battle;
    if (reply.ok) assert.equal(offer?.id, reply.offer_id, 'An acknowledged offer is gone');
    else assert.match(reply.error.detail ?? reply.error.code, /offer_open|undo_limit/);
    if (offer?.kind !== kind || this.players[offer.seat] !== asker) return false;
    this.offers++;
    await this.#think();
    await answerer.call('battle.answer', { ...this.at, offer_id: offer.id, accept }, ['expired', 'wrong_state']);
    if (accept && kind === 'undo') this.takenBack.push({ ...this.moves.pop(), ply: this.moves.length });
    return true;
  }

  async #end() {
    const seat = this.dice.pick([0, 1]);
    if (this.dice.chance(0.3) && (await this.#offer(this.players[seat], this.players[1 - seat], 'draw', true))) {
      this.ending = { result: '1/2-1/2', reason: 'agreement' };
    } else {
      await this.players[seat].call('battle.resign', this.at, ['wrong_state']);
      this.ending = { result: seat === 0 ? '0-1' : '1-0', reason: 'resignation' };
    }
  }

  async #get(player) {
    return (await player.call('room.get', this.at)).room;
  }

  #think() {
    return delay(this.dice.between(0, 2 * this.world.thinkMs));
  }
}
