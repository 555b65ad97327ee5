import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { onBothStores } from './support/suite.js';
import { createRoom, startBattle } from './support/table.js';

onBothStores('login', ({ shared }) => {
  shared('ping needs no login, and everything else does', async (server) => {
    const client = await server.connect();
    const pong = await client.call('ping');
    assert.equal(pong.protocol, 1);
    assert.deepEqual(pong.seqs, {});
    assert.match(pong.version, /^\d+\.\d+/);
    await client.refused('unauthenticated', 'room.create', { game: 'xiangqi' });
    await client.refused('unauthenticated', 'watch.list');
  });

  shared('guests are distinct users, and get a name if they bring none', async (server) => {
    const [first, second, nameless] = [await server.guest('小明'), await server.guest('小明'), await server.guest()];
    assertHas(first.user, { name: '小明', guest: true });
    assert.equal(typeof first.user.id, 'string');
    assert.ok('avatar' in first.user);
    assert.notEqual(first.user.id, second.user.id);
    assert.notEqual(first.token, second.token);
    assert.match(nameless.user.name, /\S/);
  });

  shared('a name stays text, even one of digits, quotes or emoji', async (server) => {
    for (const name of ['007', '1e5', `O'Neil "\\`, '<b>&', '棋🐴']) {
      const guest = await server.guest(name);
      assert.equal(guest.user.name, name);
      assert.deepEqual((await server.resume(guest)).user, guest.user);
    }
  });

  shared('a name that is no text or too long is refused', async (server) => {
    const client = await server.connect();
    for (const name of [7, ['a'], 'x'.repeat(1000)]) await client.refused('bad_request', 'auth.guest', { name });
  });

  shared('a new name lasts', async (server) => {
    const guest = await server.guest('Before');
    await guest.call('user.rename', { name: 'After' });
    assert.equal((await server.resume(guest)).user.name, 'After');
    assert.equal((await createRoom(guest)).seats[0].user.name, 'After');
  });

  shared('resuming hands over the room where the user sits, else null', async (server) => {
    const guest = await server.guest();
    assert.equal((await server.resume(guest)).resumedRoom, null);
    const { id } = await createRoom(guest);
    assertHas((await server.resume(guest)).resumedRoom, { id, status: 'WAIT' });
    await guest.call('room.leave', { room_id: id });
    assert.equal((await server.resume(guest)).resumedRoom, null);
  });

  shared('requests sent right behind a login wait for it', async (server) => {
    const client = await server.connect();
    const [, { room }] = await Promise.all([
      client.call('auth.guest'),
      client.call('room.create', { game: 'xiangqi' }),
    ]);
    assert.equal(room.host_id, client.user.id);
  });

  shared('a failed resume throws nobody out', async (server) => {
    const table = await startBattle(server);
    const stranger = await server.connect();
    await stranger.refused('unauthenticated', 'auth.resume', { token: `${table.red.token.slice(0, -4)}AAAA` });
    await stranger.refused('unauthenticated', 'auth.resume', { token: table.red.user.id });
    await stranger.refused('unauthenticated', 'battle.move', table.next('h2e2'));
    await stranger.close();
    await table.play('h2e2');
    assertHas((await table.get()).seats, [{ online: true }, { online: true }]);
  });

  shared("every connection of a seated user gets the room's events and may move", async (server) => {
    const table = await startBattle(server);
    const tab = await server.resume(table.red);
    await tab.call('battle.move', table.next('h2e2'));
    const moved = await table.red.event('battle.moved');
    assert.equal((await tab.event('battle.moved')).seq, moved.seq);
    assert.deepEqual((await tab.call('ping')).seqs, { [table.id]: moved.seq });
  });

  shared('a connection follows a seat that its user takes in another', async (server) => {
    const guest = await server.guest();
    const tab = await server.resume(guest);
    const { id } = await createRoom(guest);
    await (await server.guest()).call('room.join', { room_id: id });
    await tab.room({ id, status: 'MULTIPLE_WAIT' });
  });
});
