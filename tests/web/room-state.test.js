import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from './load.js';

const { roomAt, withChat, withEvent, withRoom } = await load('protocol/room-state');

const [ANN, BO, CY] = ['ann', 'bo', 'cy'].map((id) => ({ id, name: id }));
const seat = (user, graceMs = null) => ({ user, ready: false, online: graceMs === null, grace_left_ms: graceMs });
const VIEW = { fen: 'start', turn: 0, check: false, clocks_ms: [60_000, 50_000], move_left_ms: 30_000, legal: [] };
const BATTLE = {
  ...VIEW,
  id: 'b1',
  players: [ANN, BO],
  moves: [],
  notation: [],
  undos_left: [3, 3],
  offer: null,
  result: '*',
  reason: 'none',
};
const ROOM = {
  id: 'r',
  seq: 5,
  status: 'BATTLE',
  countdown_left_ms: null,
  seats: [seat(ANN), seat(BO)],
  battle: BATTLE,
};
const MOVED = { ...VIEW, type: 'battle.moved', seq: 6, ply: 0, move: 'h8', notation: 'h8', turn: 1 };

const held = (change) => withRoom(null, { ...ROOM, ...change }, 0);

test('only the clock of the seat in turn runs, and it stops at nothing', () => {
  assert.deepEqual(roomAt(held(), 4000).battle.clocks_ms, [56_000, 50_000]);
  assert.equal(roomAt(held(), 4000).battle.move_left_ms, 26_000);
  assert.deepEqual(roomAt(held(), 99_000).battle.clocks_ms, [0, 50_000]);
});

test('an offer does not set the clock back, and the end stops it', () => {
  const offered = withEvent(held(), { type: 'battle.offered', seq: 6, offer_id: 'o', kind: 'draw', seat: 1 }, 4000);
  assert.equal(roomAt(offered, 5000).battle.clocks_ms[0], 55_000);
  const ended = withEvent(offered, { type: 'battle.ended', seq: 7, result: '1/2-1/2', reason: 'agreement' }, 6000);
  assert.equal(roomAt(ended, 20_000).battle.clocks_ms[0], 54_000);
});

test("in a battle, grace runs only on the absent player's turn", () => {
  const away = held({ seats: [seat(ANN), seat(BO, 9000)] });
  assert.equal(roomAt(away, 4000).seats[1].grace_left_ms, 9000);
  assert.equal(roomAt(withEvent(away, MOVED, 4000), 5000).seats[1].grace_left_ms, 8000);
});

test('an old event or room is ignored, an unknown event is counted, and a gap is reported', () => {
  const state = held();
  assert.equal(withEvent(state, { ...MOVED, seq: 5 }, 0), state);
  assert.equal(withRoom(state, { ...ROOM, seq: 4 }, 0), state);
  assert.equal(withEvent(state, { type: 'battle.novelty', seq: 6 }, 0).room.seq, 6);
  assert.equal(withEvent(state, { ...MOVED, seq: 7 }, 0), 'gap');
});

test('marks that a new view leaves out are cleared', () => {
  const marked = held({ battle: { ...BATTLE, forbidden: ['i8'] } });
  assert.equal(withEvent(marked, MOVED, 0).room.battle.forbidden, undefined);
});

test('a pending move lasts until its ply is played or its battle is gone', () => {
  const pending = { battleId: 'b1', ply: 0, move: 'h8' };
  const state = { ...held(), pending };
  assert.equal(withRoom(state, { ...ROOM, seq: 9 }, 0).pending, pending);
  assert.equal(withEvent(state, MOVED, 0).pending, null);
  assert.equal(withRoom(state, { ...ROOM, seq: 9, battle: { ...BATTLE, id: 'b2' } }, 0).pending, null);
});

test('a finished battle is kept until someone new sits down; one whose end was missed is not', () => {
  const over = held({ status: 'BATTLE_OVER', battle: { ...BATTLE, result: '1-0', reason: 'resignation' } });
  const next = (state, seats) => withRoom(state, { ...ROOM, seq: 9, status: 'MULTIPLE_WAIT', seats, battle: null }, 0);
  assert.equal(next(over, [seat(BO), seat(ANN)]).room.battle.id, 'b1');
  assert.equal(next(over, [seat(ANN), seat(CY)]).room.battle, null);
  assert.equal(next(held(), [seat(BO), seat(ANN)]).room.battle, null);
});

test('the history of the chat joins the lines already heard, in order and without repeats', () => {
  const line = (at, text) => ({ at, text, user: ANN });
  const heard = withEvent(held(), { type: 'chat.message', ...line(20, 'second') }, 0);
  const { chat } = withChat(heard, [line(10, 'first'), line(20, 'second')]);
  assert.deepEqual(
    chat.map(({ text }) => text),
    ['first', 'second'],
  );
});

test('after the server lost data, its room is trusted though it holds fewer moves', () => {
  const state = { ...withEvent(held(), MOVED, 0), pending: { battleId: 'b1', ply: 1, move: 'h9' } };
  const { room, pending } = withRoom(state, { ...ROOM, seq: 1000 }, 0);
  assert.deepEqual([room.battle.moves, pending], [[], null]);
});

test("one's own covered capture outlasts a room that lacks it, but not the undoing of its move", () => {
  const raid = { ...MOVED, move: 'h2h9', revealed: 'P' };
  const moved = withEvent(held({ battle: { ...BATTLE, revealed: [] } }), raid, 0);
  const told = withEvent(moved, { type: 'battle.captured', ply: 0, captured: 'r' }, 0);
  assert.deepEqual([told.room.seq, told.room.battle.revealed, told.room.battle.captured], [6, ['P'], ['r']]);
  const shown = (change) => withRoom(told, { ...ROOM, seq: 9, battle: { ...moved.room.battle, ...change } }, 0);
  assert.deepEqual(shown({}).room.battle.captured, ['r']);
  assert.deepEqual(shown({ moves: ['b2b9'] }).room.battle.captured, []);
  assert.equal(shown({ id: 'b2' }).room.battle.captured, undefined);
});
