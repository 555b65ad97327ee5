import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { createRoom, guests, startBattle } from './support/table.js';

const ROOMS = { feed: 'rooms' };
const idOf = (entry) => entry.user?.id ?? entry.id;
const changesTo = (client) => client.events.filter(({ type }) => type === 'lobby.changed');

/** Gives a function that waits until a list, as the client has pieced it together, fits. */
async function follow(client, feed) {
  const earlier = changesTo(client).length;
  const reply = await client.call('lobby.follow', { feed });
  const listed = (name) => {
    let held = [];
    for (const { ids, changed } of [reply, ...changesTo(client).slice(earlier)].flatMap((lists) => lists[name] ?? [])) {
      const known = new Map([...held, ...changed].map((entry) => [idOf(entry), entry]));
      held = ids.map((id) => known.get(id) ?? assert.fail(`${name} names ${id}, which never came`));
    }
    return held;
  };
  return async (name, fits) => {
    await until(`the list of ${name}`, () => fits(listed(name)));
    if (client.violation) throw client.violation;
    return listed(name);
  };
}

const holding =
  (...ids) =>
  (entries) =>
    entries.map(idOf).join() === ids.join();

onBothStores('the pushed lobby', ({ alone }) => {
  alone('followers see tables, the queue and battles change, and are sent only what did', {}, async (server) => {
    const [first, second, host, hidden, seeker] = await guests(server, 5);
    const battle = await startBattle(server);
    const followers = [await follow(first, 'rooms'), await follow(second, 'rooms')];
    const allSee = (name, fits) => Promise.all(followers.map((sees) => sees(name, fits)));
    await allSee('battles', holding(battle.id));

    await createRoom(hidden, { private: true });
    const { id } = await createRoom(host, { game: 'gomoku' });
    await seeker.call('match.join', { game: 'xiangqi', clock: { total_ms: 123_000 } });
    const [tables] = await allSee('tables', holding(id));
    assertHas((await first.call('lobby.tables')).rooms, tables);
    const [queue] = await allSee('queue', holding(seeker.user.id));
    assert.deepEqual(queue, (await first.call('lobby.queue')).seekers);
    assert.ok(changesTo(first).every(({ battles }) => battles === undefined), 'A running clock is no change');

    const newer = await startBattle(server);
    await allSee('battles', holding(newer.id, battle.id));
    const { fen } = await battle.play('h2e2');
    await allSee('battles', (rooms) => rooms[1].battle.fen === fen);
    assert.deepEqual(changesTo(first).at(-1).battles.changed.map(idOf), [battle.id]);
    await battle.watcher();
    await allSee('battles', (rooms) => rooms[1].watchers === 1);

    await battle.resign(battle.red);
    await host.call('room.leave', { room_id: id });
    await seeker.call('match.leave');
    await Promise.all([allSee('battles', holding(newer.id)), allSee('tables', holding()), allSee('queue', holding())]);
  });

  alone('a feed holds the first page, and ends with unfollowing or the login', {}, async (server) => {
    const hosts = await guests(server, 7);
    for (const host of hosts) await createRoom(host);
    const [stays, leaves, logsOut] = [await server.guest(), await server.guest(), await server.guest()];
    const { tables } = await leaves.call('lobby.follow', ROOMS);
    const rest = await leaves.call('lobby.tables', { cursor: tables.cursor });
    assert.deepEqual([tables.ids.length, tables.changed.length, rest.rooms.length], [6, 6, 1]);
    await logsOut.call('lobby.follow', ROOMS);
    const sees = await follow(stays, 'rooms');

    await leaves.call('lobby.unfollow', ROOMS);
    await logsOut.call('auth.guest');
    await hosts[0].close();
    await sees('tables', (rooms) => rooms.some(({ id }) => id === rest.rooms[0].id));
    for (const client of [leaves, logsOut]) assert.deepEqual(await client.settle('lobby.changed'), []);
    for (const feed of [undefined, 'tables', 7]) await leaves.refused('bad_request', 'lobby.follow', { feed });
  });

  alone('people come, act and go', {}, async (server) => {
    const follower = await server.guest();
    const sees = await follow(follower, 'people');
    const other = await server.guest();
    const { id } = await createRoom(other);
    const online = await sees('online', (users) => users.some(({ room_id }) => room_id === id));
    assert.deepEqual(online, (await follower.call('lobby.online')).users);
    await other.close();
    await sees('online', holding(follower.user.id));
  });
});
