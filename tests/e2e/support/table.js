// Two guests in a room. `red` has seat 0 and is the host; `black` has seat 1.
import { until } from './processes.js';

class Table {
  /** The number of moves that stand. */
  ply = 0;
  /** By ply, the seat in turn, where the server has said: under an opening rule seats need not alternate. */
  #turns = [];

  constructor(server, roomId, players) {
    Object.assign(this, { server, id: roomId, at: { room_id: roomId }, players });
  }

  get red() {
    return this.players[0];
  }

  get black() {
    return this.players[1];
  }

  /** The player in turn. */
  get mover() {
    return this.#moverAt(this.ply);
  }

  #moverAt(ply) {
    return this.players[this.#turns[ply] ?? ply % 2];
  }

  ready(player, ready = true) {
    return player.call('room.ready', { ...this.at, ready });
  }

  /** Readies both and resolves to the room as the battle starts. In a rematch, `red` and `black` swap. */
  async start() {
    for (const player of this.players) await this.ready(player);
    const fresh = (room) => room.id === this.id && room.status === 'BATTLE' && room.battle.id !== this.battleId;
    const [room] = await Promise.all(this.players.map((player) => player.room(fresh)));
    this.players = room.seats.map((seat) => this.players.find((player) => player.user.id === seat.user.id));
    Object.assign(this, { battleId: room.battle.id, ply: 0, startSeq: room.seq, opening: room.opening });
    return room;
  }

  /** The fields of a `battle.move` at the next ply. */
  next(move) {
    return { ...this.at, ply: this.ply, move };
  }

  /** Resolves to the last move's `battle.moved`. */
  async play(...moves) {
    let moved;
    for (const move of moves) {
      const { mover, ply } = this;
      const seen = mover.seq(this.id);
      await mover.call('battle.move', this.next(move));
      moved = await mover.event('battle.moved', { ply, seq: (seq) => seq > seen });
      this.ply++;
      if (this.opening) this.#turns[this.ply] = moved.turn;
    }
    return moved;
  }

  async get(client = this.red) {
    return (await client.call('room.get', this.at)).room;
  }

  /** Resolves to the fields that name the offer in a `battle.answer`. */
  async offer(player, kind) {
    return { ...this.at, offer_id: (await player.call('battle.offer', { ...this.at, kind })).offer_id };
  }

  /** Takes the last move back by consent, and resolves to the `battle.undone`. */
  async undo() {
    const asker = this.#moverAt(this.ply - 1);
    const answerer = this.players.find((player) => player !== asker);
    await answerer.call('battle.answer', { ...(await this.offer(asker, 'undo')), accept: true });
    this.ply--;
    await answerer.event('battle.undone');
    return asker.event('battle.undone');
  }

  resign(player) {
    return player.call('battle.resign', this.at);
  }

  /** Lets the clock in turn run until the server shows `ms` less for the move than it does now. */
  async think(ms) {
    const left = async () => (await this.get(this.mover)).battle.move_left_ms;
    const goal = (await left()) - ms;
    await until(`${ms} ms on the clock`, async () => (await left()) <= goal);
  }

  async watcher() {
    const watcher = await this.server.guest();
    await watcher.call('watch.join', this.at);
    return watcher;
  }

  /** Gives a seat's user a new connection, and resolves to the room that it is handed. */
  async resume(seat) {
    this.players[seat] = await this.server.resume(this.players[seat]);
    return this.players[seat].resumedRoom;
  }

  async resumeBoth() {
    await this.resume(0);
    return this.resume(1);
  }

  async replay(client = this.red) {
    return (await client.call('replay.get', { battle_id: this.battleId })).replay;
  }
}

export async function createRoom(host, terms) {
  return (await host.call('room.create', { game: 'xiangqi', seat: 0, ...terms })).room;
}

/** `terms` are fields of `room.create`; `players`, two clients to use in place of new guests. */
export async function seatTwo(server, terms, players) {
  const [red, black] = players ?? [await server.guest('Red'), await server.guest('Black')];
  const { id } = await createRoom(red, terms);
  await black.call('room.join', { room_id: id });
  return new Table(server, id, [red, black]);
}

export async function startBattle(server, terms, players) {
  const table = await seatTwo(server, terms, players);
  await table.start();
  return table;
}

export function guests(server, count) {
  return Promise.all(Array.from({ length: count }, () => server.guest()));
}

/** Every page of a paged request. */
export async function pages(client, type, fields) {
  const replies = [await client.call(type, fields)];
  while (replies.at(-1).cursor !== null) {
    if (replies.length > 50) throw new Error(`The pages of ${type} do not end`);
    replies.push(await client.call(type, { ...fields, cursor: replies.at(-1).cursor }));
  }
  return replies;
}
