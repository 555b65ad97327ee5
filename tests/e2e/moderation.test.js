import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { deedsOf, member, newAdmin, who } from './support/people.js';
import { onBothStores } from './support/suite.js';
import { pages, startBattle } from './support/table.js';

const hello = (table) => ({ ...table.at, text: 'Hello' });

async function watch(table, client) {
  await client.call('watch.join', table.at);
  return client;
}

async function assertMuted(table, client, detail) {
  assert.equal((await client.refused('muted', 'chat.send', hello(table))).detail, detail);
}

onBothStores('order in a room', ({ shared, alone }) => {
  shared('the list of watchers names each user once, and who is muted', async (server) => {
    const table = await startBattle(server);
    const watchers = [await table.watcher(), await table.watcher(), await table.watcher()];
    await watch(table, await server.resume(watchers[0]));
    await table.black.call('watch.mute', { ...table.at, ...who(watchers[1]), muted: true });
    const users = (await pages(table.red, 'watch.users', { ...table.at, limit: 2 })).flatMap((page) => page.users);
    assert.deepEqual(
      users.map((user) => [user.id, user.muted]).sort(),
      watchers.map((watcher, index) => [watcher.user.id, index === 1]).sort(),
    );
  });

  shared('a mute follows the user to a new connection, but not to another room', async (server) => {
    const [table, other] = [await startBattle(server), await startBattle(server)];
    const [loud, quiet] = [await table.watcher(), await table.watcher()];
    await table.red.call('watch.mute', { ...table.at, ...who(loud), muted: true });
    assertHas(await loud.event('watch.muted'), { ...table.at, muted: true });
    await loud.close();
    const again = await watch(other, await server.resume(loud));
    await again.call('chat.send', hello(other));
    await assertMuted(table, await watch(table, again), 'room');
    await quiet.call('chat.send', hello(table));
    assertHas(await table.red.event('chat.message'), { user: quiet.user });

    await table.black.call('watch.mute', { ...table.at, ...who(loud), muted: false });
    await again.call('chat.send', hello(table));
  });

  shared('muting everyone holds for latecomers, and leaves players and admins their voice', async (server) => {
    const table = await startBattle(server);
    const early = await table.watcher();
    await table.red.call('watch.mute', { ...table.at, muted: true });
    await early.room({ watchers_muted: true });
    for (const watcher of [early, await table.watcher()]) await assertMuted(table, watcher, 'everyone');
    for (const client of [table.black, await watch(table, await newAdmin(server))]) {
      await client.call('chat.send', hello(table));
    }
    await table.red.call('watch.mute', { ...table.at, muted: false });
    await early.call('chat.send', hello(table));
  });

  shared('only an admin lifts an admin’s mute, also one that a player set first', async (server) => {
    const [table, admin] = [await startBattle(server), await newAdmin(server)];
    const loud = await table.watcher();
    for (const [target, detail] of [
      [who(loud), 'room'],
      [{}, 'everyone'],
    ]) {
      const mute = (muted) => ({ ...table.at, ...target, muted });
      await table.red.call('watch.mute', mute(true));
      await admin.call('watch.mute', mute(true));
      await table.red.call('watch.mute', mute(true));
      assertHas(await table.red.refused('forbidden', 'watch.mute', mute(false)), { detail: 'admin_mute' });
      await assertMuted(table, loud, detail);
      await admin.call('watch.mute', mute(false));
      await loud.call('chat.send', hello(table));
    }
  });

  alone('an admin’s mute is still an admin’s after a restart', {}, async (server) => {
    const [table, admin] = [await startBattle(server), await newAdmin(server)];
    await admin.call('watch.mute', { ...table.at, muted: true });
    await server.restart();
    await (await server.resume(table.red)).refused('forbidden', 'watch.mute', { ...table.at, muted: false });
  });

  shared('a kick removes every tab, and the user stays out', async (server) => {
    const table = await startBattle(server);
    const [pest, bystander] = [await table.watcher(), await table.watcher()];
    const tab = await watch(table, await server.resume(pest));
    await table.black.call('watch.kick', { ...table.at, ...who(pest) });
    for (const client of [pest, tab]) assertHas(await client.event('room.removed'), { ...table.at, reason: 'kicked' });
    const again = await server.resume(pest);
    for (const type of ['watch.join', 'room.join', 'room.get', 'chat.send', 'chat.history']) {
      await again.refused('forbidden', type, hello(table));
    }
    await table.play('h2e2');
    await bystander.event('battle.moved');
    assert.deepEqual(await tab.settle('battle.moved'), []);
  });

  shared('players can neither mute nor kick each other or an admin', async (server) => {
    const table = await startBattle(server);
    for (const target of [table.black, await watch(table, await newAdmin(server))]) {
      await table.red.refused('forbidden', 'watch.mute', { ...table.at, ...who(target), muted: true });
      await table.red.refused('forbidden', 'watch.kick', { ...table.at, ...who(target) });
    }
  });

  shared('an admin keeps order in any room, can mute a player for good, and is audited', async (server) => {
    const [table, admin] = [await startBattle(server), await newAdmin(server)];
    const pest = await table.watcher();
    await admin.call('watch.mute', { ...table.at, ...who(table.red), muted: true });
    for (const player of table.players) {
      await player.refused('forbidden', 'watch.mute', { ...table.at, ...who(table.red), muted: false });
    }
    await assertMuted(table, table.red, 'room');
    await admin.call('watch.kick', { ...table.at, ...who(pest) });
    await pest.event('room.removed');
    await admin.call('watch.guests', { ...table.at, chat: false, watch: true });
    const actions = ['watch.mute', 'watch.kick', 'watch.guests'];
    assertHas(
      await deedsOf(admin),
      actions.map((action) => ({ action, target: table.id })),
    );
  });

  shared('a room can keep guests from chatting or watching', async (server) => {
    const table = await startBattle(server);
    const [guest, regular] = [await table.watcher(), await watch(table, await member(server))];
    await table.red.call('watch.guests', { ...table.at, chat: false, watch: true });
    assert.equal((await guest.refused('forbidden', 'chat.send', hello(table))).detail, 'account_needed');
    for (const client of [regular, table.black]) await client.call('chat.send', hello(table));

    await table.red.call('watch.guests', { ...table.at, chat: true, watch: false });
    assertHas(await guest.event('room.removed'), { reason: 'no_guests' });
    await (await server.guest()).refused('forbidden', 'watch.join', table.at);
    await regular.room({ guests: { chat: true, watch: false } });
  });

  alone("a room's mutes, kicks and chat survive a restart", {}, async (server) => {
    const table = await startBattle(server);
    const [loud, pest] = [await table.watcher(), await table.watcher()];
    await loud.call('chat.send', hello(table));
    await table.red.call('watch.mute', { ...table.at, ...who(loud), muted: true });
    await table.red.call('watch.kick', { ...table.at, ...who(pest) });
    await server.restart();
    const again = await watch(table, await server.resume(loud));
    await assertMuted(table, again, 'room');
    assertHas((await again.call('chat.history', table.at)).messages, [{ user: loud.user, text: 'Hello' }]);
    await (await server.resume(pest)).refused('forbidden', 'watch.join', table.at);
  });
});
