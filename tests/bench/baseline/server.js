// The yardstick: a xiangqi server built the usual way, on Node with socket.io and Redis, or the same over plain `ws`.
// It speaks just enough of the protocol for the load generator, and does the same work a move: check it, store it in
// Redis, name it, list the replies to it, answer, tell the room. It has no database.
// Usage: node --expose-gc server.js --port PORT --redis URL [--framing ws]
import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import Redis from 'ioredis';
import { legalMoves, MOVES, notation, placement, START, startBoard } from './rules.js';
import { overSocketIo, overWs } from './transports.js';

const { values: flags } = parseArgs({
  options: { port: { type: 'string' }, redis: { type: 'string' }, framing: { type: 'string', default: 'socket.io' } },
});

const redis = new Redis(flags.redis, { enableAutoPipelining: true });
const rooms = new Map();
const MOVES_BY_NAME = new Map(MOVES.map((name, code) => [name, code]));
let lastId = 100000;

const refusal = (code) => ({ ok: false, error: { code, message: code } });
const view = ({ id, seq, status, seats, watchers, battle: b }) => ({
  id, seq, status, game: 'xiangqi', rule: 'wxf-refuse', host_id: seats[0].peer.user.id, watchers,
  seats: seats.map((s) => s && { user: s.peer.user, ready: s.ready, online: true }),
  battle: b && {
    id: b.id, start_fen: START, fen: b.fen, moves: b.moves, turn: b.moves.length % 2,
    clocks_ms: b.clocks, legal: b.legal, offer: null, result: '*', reason: 'none',
  },
});

function enter(room, status) {
  room.status = status;
  net.tell(room, { type: 'room.changed', room_id: room.id, seq: ++room.seq, status, room: view(room) });
}

function startClock(battle) {
  clearTimeout(battle.flag);
  battle.since = Date.now();
  battle.flag = setTimeout(() => (battle.legal = []), battle.clocks[battle.moves.length % 2]);
}

const handlers = {
  async 'auth.guest'(peer, { name }) {
    const id = String(++lastId), token = randomBytes(24).toString('hex');
    peer.user = { id, name: name ?? `Guest ${id}`, avatar: '', guest: true };
    await redis.set(`baseline:token:${token}`, JSON.stringify(peer.user), 'EX', 600);
    return { ok: true, user: peer.user, token };
  },
  'room.create'(peer, { clock }) {
    const seats = [{ peer, ready: false }, null];
    const room = { id: String(++lastId), seq: 0, status: 'WAIT', seats, watchers: 0, battle: null, clock };
    rooms.set(room.id, room);
    net.join(room, peer);
    return { ok: true, room: view(room) };
  },
  'room.join'(peer, _, room) {
    if (room.seats[1]) return refusal('room_full');
    room.seats[1] = { peer, ready: false };
    enter(room, 'MULTIPLE_WAIT');
    net.join(room, peer);
    return { ok: true, room: view(room) };
  },
  'room.ready'(peer, { ready }, room) {
    room.seats.find((s) => s?.peer === peer).ready = ready;
    if (!room.seats.every((s) => s?.ready)) return enter(room, room.status), { ok: true };
    enter(room, 'MATCH_SUCCESS');
    const board = startBoard(), total = room.clock?.total_ms ?? 600000;
    room.battle = {
      id: String(++lastId), board, fen: START, moves: [], quiet: 0, seen: new Map(),
      legal: legalMoves(board, 1), clocks: [total, total], since: 0, flag: null,
    };
    startClock(room.battle);
    enter(room, 'BATTLE');
    return { ok: true };
  },
  'watch.join'(peer, _, room) {
    room.watchers++;
    net.join(room, peer);
    return { ok: true, room: view(room) };
  },
  async 'battle.move'(peer, { ply, move }, room) {
    const { battle } = room, turn = ply % 2;
    if (!battle) return refusal('wrong_state');
    if (ply !== battle.moves.length) return refusal('stale_ply');
    if (room.seats[turn].peer !== peer) return refusal('not_your_turn');
    if (!battle.legal.includes(move)) return refusal('illegal_move');

    const { board } = battle, code = MOVES_BY_NAME.get(move), to = code % 90, from = (code - to) / 90;
    const name = notation(board[from], from, to);
    battle.quiet = board[to] ? 0 : battle.quiet + 1;
    board[to] = board[from], board[from] = 0;
    battle.moves.push(move);
    const position = `${placement(board)} ${turn ? 'w' : 'b'}`;
    battle.seen.set(position, (battle.seen.get(position) ?? 0) + 1);
    battle.fen = `${position} - - ${battle.quiet} ${1 + ((ply + 1) >> 1)}`;
    battle.legal = legalMoves(board, turn ? 1 : -1);
    battle.clocks[turn] -= Date.now() - battle.since;
    startClock(battle);

    const event = {
      type: 'battle.moved', room_id: room.id, seq: ++room.seq, ply, move, notation: name,
      fen: battle.fen, clocks_ms: battle.clocks,
    };
    await redis.rpush(`baseline:moves:${battle.id}`, JSON.stringify(event));
    const next = room.seats[1 - turn].peer;
    net.tell(room, event, next);
    next.send({ ...event, legal: battle.legal });
    return { ok: true };
  },
};

function handle(peer, type, request) {
  if (!Object.hasOwn(handlers, type)) return refusal('bad_request');
  if (!peer.user && type !== 'auth.guest') return refusal('unauthenticated');
  const room = rooms.get(request.room_id);
  if (!room && type !== 'auth.guest' && type !== 'room.create') return refusal('not_found');
  return handlers[type](peer, request, room);
}

const http = createServer();
const net = await (flags.framing === 'ws' ? overWs : overSocketIo)(http, handle);
process.on('SIGUSR2', () => globalThis.gc?.()); // so that garbage is not counted as memory held
http.listen({ host: '127.0.0.1', port: Number(flags.port), backlog: 4096 }, () => console.log('ready'));
