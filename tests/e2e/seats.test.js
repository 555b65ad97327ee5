import assert from 'node:assert/strict';
import { assertHas, outcomes } from './support/expect.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { createRoom, guests, seatTwo, startBattle } from './support/table.js';

onBothStores('seats', ({ shared, alone }) => {
  shared('the creator is the host, in the seat and on the terms asked for', async (server) => {
    const host = await server.guest();
    const terms = { rule: 'wxf', clock: { total_ms: 300_000, increment_ms: 2000 } };
    const room = await createRoom(host, { ...terms, seat: 1 });
    assert.equal(typeof room.id, 'string');
    assertHas(room, { ...terms, status: 'WAIT', host_id: host.user.id, rated: false, private: false, watchers: 0 });
    assertHas(room, { seats: [null, { user: host.user, ready: false, online: true, grace_left_ms: null }] });
  });

  shared('without a wish, the seat is drawn', async (server) => {
    const host = await server.guest();
    const drawn = new Set();
    for (let round = 0; round < 40 && drawn.size < 2; round++) {
      const room = await createRoom(host, { seat: undefined });
      drawn.add(room.seats.findIndex(Boolean));
      await host.call('room.leave', { room_id: room.id });
    }
    assert.equal(drawn.size, 2);
  });

  shared('bad terms are refused and take no seat', async (server) => {
    const host = await server.guest();
    const clocks = [{}, 60_000, { total_ms: 999 }, { total_ms: 1500.5 }, { total_ms: '60000' }, { total_ms: 1e18 }];
    const bad = [{ game: 'chess' }, { rule: 'renju' }, { seat: 2 }, { seat: '0' }, { private: 1 }, { fen: 'x' }];
    bad.push(...clocks.map((clock) => ({ clock })), { clock: { total_ms: 60_000, move_ms: -1 } });
    bad.push({ fen: '9/9/9/9/9/9/9/9/9/4K4 w - - 0 1' });
    for (const terms of bad) await host.refused('bad_request', 'room.create', { game: 'xiangqi', ...terms });
    await host.refused('forbidden', 'room.create', { game: 'xiangqi', rated: true });
    await createRoom(host);
  });

  shared("a third user finds the room full; joining one's own changes nothing", async (server) => {
    const table = await seatTwo(server);
    const before = await table.get();
    await (await server.guest()).refused('room_full', 'room.join', table.at);
    assertHas((await table.black.call('room.join', table.at)).room, { seq: before.seq, seats: before.seats });
  });

  shared('a user holds one seat, whatever the connection', async (server) => {
    const [user, other] = await guests(server, 2);
    await createRoom(user);
    const elsewhere = { room_id: (await createRoom(other)).id };
    for (const client of [user, await server.resume(user)]) {
      await client.refused('conflict', 'room.create', { game: 'gomoku' });
      await client.refused('conflict', 'room.join', elsewhere);
      await client.refused('conflict', 'room.quick', { game: 'xiangqi' });
    }
  });

  shared('of many who race for a seat, one gets it and the others stay free', async (server) => {
    const [host, ...racers] = await guests(server, 9);
    const at = { room_id: (await createRoom(host)).id };
    const replies = await Promise.all(racers.map((racer) => racer.request('room.join', at)));
    assert.deepEqual(outcomes(replies), ['ok', ...Array(7).fill('room_full')]);
    const winner = racers[replies.findIndex((reply) => reply.ok)];
    assert.equal((await host.call('room.get', at)).room.seats[1].user.id, winner.user.id);
    for (const loser of racers.filter((racer) => racer !== winner)) await createRoom(loser);
  });

  shared('a user who asks for several seats at once gets one', async (server) => {
    const [user, ...hosts] = await guests(server, 5);
    const rooms = await Promise.all(hosts.map(async (host) => ({ room_id: (await createRoom(host)).id })));
    const tabs = await Promise.all(rooms.map(() => server.resume(user)));
    const joins = tabs.map((tab, index) => tab.request('room.join', rooms[index]));
    const replies = await Promise.all([...joins, user.request('room.create', { game: 'xiangqi' })]);
    assert.deepEqual(outcomes(replies), [...Array(4).fill('conflict'), 'ok']);
    const seen = await Promise.all(rooms.map((at) => hosts[0].call('room.get', at)));
    assert.equal(seen.filter(({ room }) => room.seats[1]).length, replies.at(-1).ok ? 0 : 1);
  });

  shared('when the host leaves, the other player is host', async (server) => {
    const table = await seatTwo(server);
    await table.red.call('room.leave', table.at);
    assertHas(await table.black.room({ status: 'WAIT' }), { host_id: table.black.user.id, seats: [null, {}] });
    assert.deepEqual((await table.red.call('ping')).seqs, {});
  });

  shared('leaving a battle resigns it', async (server) => {
    const table = await startBattle(server);
    await table.play('h2e2', 'h9g7');
    await table.red.call('room.leave', table.at);
    assertHas(await table.black.event('battle.ended'), { result: '0-1', reason: 'resignation' });
    await table.black.room({ status: 'BATTLE_OVER' });
    await table.black.room({ status: 'WAIT' });
  });

  shared('after a battle, asking for another seat gives up the old one', async (server) => {
    const table = await startBattle(server);
    await table.resign(table.red);
    await createRoom(table.red);
    assertHas(await table.get(table.black), { status: 'WAIT', seats: [null, { user: table.black.user }] });
  });

  shared('after a battle, a refused request for another seat keeps the old one', async (server) => {
    const [table, full] = [await startBattle(server), await seatTwo(server)];
    await table.resign(table.red);
    await table.red.refused('room_full', 'room.join', full.at);
    await table.red.refused('not_found', 'room.join', { room_id: '1' });
    assertHas(await table.get(), { status: 'BATTLE_OVER', seats: [{ user: table.red.user }, {}] });
  });

  shared('a rematch that races with a new room leaves the user one seat', async (server) => {
    const table = await startBattle(server);
    await table.resign(table.red);
    const tab = await server.resume(table.red);
    const [created] = await Promise.all([
      tab.request('room.create', { game: 'xiangqi' }),
      table.red.request('room.ready', { ...table.at, ready: true }),
    ]);
    const stayed = (await table.get(table.black)).seats.some((seat) => seat?.user.id === tab.user.id);
    assert.equal(stayed, !created.ok);
  });

  shared('only the host kicks, and not in a battle', async (server) => {
    const table = await seatTwo(server);
    await table.black.refused('forbidden', 'room.kick', { ...table.at, user_id: table.red.user.id });
    await table.start();
    await table.red.refused('wrong_state', 'room.kick', { ...table.at, user_id: table.black.user.id });
  });

  shared('a kicked user is told in every tab, and cannot come back in another', async (server) => {
    const table = await seatTwo(server);
    const tab = await server.resume(table.black);
    await table.red.call('room.kick', { ...table.at, user_id: table.black.user.id });
    for (const client of [table.black, tab]) {
      assertHas(await client.event('room.removed'), { ...table.at, reason: 'kicked' });
    }
    assert.equal(await table.resume(1), null);
    await table.black.refused('forbidden', 'room.join', table.at);
    await table.black.refused('forbidden', 'watch.join', table.at);
    await table.black.refused('forbidden', 'chat.send', { ...table.at, text: 'Back again' });
    assertHas(await table.get(), { status: 'WAIT', seats: [{}, null] });
  });

  alone('a kick wears off', { 'rooms.kick_ms': 500 }, async (server) => {
    const table = await seatTwo(server);
    const began = performance.now();
    await table.red.call('room.kick', { ...table.at, user_id: table.black.user.id });
    await until('the way back in', async () => (await table.black.request('room.join', table.at)).ok);
    assert.ok(performance.now() - began >= 490);
  });

  shared('whoever loses a race for a new seat keeps their old one', async (server) => {
    const table = await startBattle(server);
    await table.red.call('battle.resign', table.at);
    const { id } = await createRoom(await server.guest());
    const players = [table.red, table.black];
    const replies = await Promise.all(players.map((player) => player.request('room.join', { room_id: id })));
    const loser = players[replies.findIndex((reply) => reply.error?.code === 'room_full')];
    assert.equal((await server.resume(loser)).resumedRoom?.id, table.id);
  });
});
