import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { STALEMATE } from './support/games.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { createRoom, guests, seatTwo, startBattle } from './support/table.js';

async function quick(client, game = 'xiangqi') {
  return (await client.call('room.quick', { game })).room;
}

onBothStores('quick join', ({ alone }) => {
  alone('fills a waiting room before it opens one', {}, async (server) => {
    const [first, second, third] = await guests(server, 3);
    const room = await quick(first);
    assertHas(room, { status: 'WAIT', host_id: first.user.id, rule: 'wxf-refuse', private: false });
    assertHas(await quick(second), { id: room.id, status: 'MULTIPLE_WAIT' });
    assertHas(await quick(third), { status: 'WAIT', host_id: third.user.id });
  });

  alone('finds a room that waits again', {}, async (server) => {
    const table = await seatTwo(server);
    await table.red.call('room.leave', table.at);
    assert.equal((await quick(await server.guest())).id, table.id);
  });

  alone('passes over private, unusual and deserted rooms, and those that kicked the user', {}, async (server) => {
    for (const terms of [{ private: true }, { rule: 'wxf' }, { fen: STALEMATE.fen }, { game: 'gomoku' }]) {
      await createRoom(await server.guest(), terms);
    }
    const { red: host, black: seeker, at } = await seatTwo(server);
    await host.call('room.kick', { ...at, user_id: seeker.user.id });
    const deserter = await server.guest();
    const deserted = { room_id: (await createRoom(deserter)).id };
    deserter.drop();
    await until('the host to be gone', async () => !(await host.call('room.get', deserted)).room.seats[0].online);

    assertHas(await quick(seeker), { status: 'WAIT', host_id: seeker.user.id });
  });

  alone('pairs off a crowd that asks at once', {}, async (server) => {
    const crowd = await guests(server, 30);
    const rooms = await Promise.all(crowd.map((client) => quick(client)));
    const ids = [...new Set(rooms.map((room) => room.id))];
    assert.equal(ids.length, 15);
    const seats = await Promise.all(
      ids.map(async (id) => (await crowd[0].call('room.get', { room_id: id })).room.seats),
    );
    const seated = seats.flat().map((seat) => seat.user.id);
    assert.deepEqual(seated.sort(), crowd.map((client) => client.user.id).sort());
  });

  alone('switching gives up the seat for one in another room of that game', {}, async (server) => {
    const table = await seatTwo(server, { game: 'gomoku' });
    const { room } = await table.black.call('room.switch', table.at);
    assertHas(room, { game: 'gomoku', status: 'WAIT', host_id: table.black.user.id });
    assertHas(await table.get(), { status: 'WAIT', seats: [{}, null] });
    assertHas((await table.red.call('room.switch', table.at)).room, { id: room.id, status: 'MULTIPLE_WAIT' });
  });

  alone('switching needs a seat, and no running battle', {}, async (server) => {
    const table = await startBattle(server);
    await (await server.guest()).refused('forbidden', 'room.switch', table.at);
    await table.red.refused('wrong_state', 'room.switch', table.at);
    await table.play('h2e2');
  });
});
