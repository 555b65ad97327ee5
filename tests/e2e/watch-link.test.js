// The link to a private room that only watches.
import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { members, who } from './support/people.js';
import { onBothStores } from './support/suite.js';
import { createRoom, seatTwo, startBattle } from './support/table.js';

async function linkTo({ red, at }) {
  return { room_id: (await red.call('watch.link', at)).watch_id };
}

onBothStores('a watch link', ({ shared }) => {
  shared("shows the whole battle, and never the room's id", async (server) => {
    const table = await startBattle(server, { private: true, rated: true }, await members(server, 2));
    const link = await linkTo(table);
    const watcher = await server.guest();
    const otherTabs = [await server.resume(watcher), await server.resume(watcher)];
    const replies = [await watcher.call('room.get', link), await watcher.call('watch.join', link)];
    assertHas(replies[1].room, { id: link.room_id, status: 'BATTLE' });

    await table.play('h2e2', 'h7e7');
    await table.offer(table.red, 'draw');
    await watcher.call('chat.send', { ...link, text: 'Hello' });
    await watcher.event('chat.message', { ...link, text: 'Hello' });
    await table.red.call('chat.send', { ...table.at, text: `/room/${table.id}` });
    await table.red.call('watch.mute', { ...table.at, ...who(watcher), muted: true });
    for (const type of ['room.get', 'chat.history', 'watch.users', 'watch.link']) {
      replies.push(await watcher.call(type, link));
    }
    replies.push(await watcher.call('ping'));
    await table.resign(table.black);
    await watcher.event('battle.rated', link);
    await table.red.call('watch.kick', { ...table.at, ...who(watcher) });
    await watcher.event('room.removed', link);
    replies.push(await watcher.refused('forbidden', 'watch.join', link));

    await Promise.all(otherTabs.map((tab) => tab.call('ping')));
    const received = JSON.stringify([replies, [watcher, ...otherTabs].map(({ events }) => events)]);
    assert.match(received, /battle\.moved.*battle\.offered.*watch\.muted/);
    assert.ok(!received.includes(table.id));
  });

  shared('gives no seat, though an invite still does', async (server) => {
    const table = await seatTwo(server, { private: true });
    const [link, watcher] = [await linkTo(table), await server.guest()];
    await table.black.call('room.leave', table.at);
    await watcher.call('watch.join', link);
    await watcher.refused('forbidden', 'room.join', link);
    await watcher.call('watch.leave', link);

    const { invite_id } = await table.red.call('invite.send', { ...table.at, ...who(watcher) });
    assertHas((await watcher.call('invite.answer', { invite_id, accept: true })).room, { id: table.id });
    assertHas((await watcher.call('room.get', link)).room, { id: table.id });
  });

  shared("is a public room's own id, and can't be made up", async (server) => {
    const host = await server.guest();
    const { id } = await createRoom(host);
    assert.equal((await host.call('watch.link', { room_id: id })).watch_id, id);
    await host.refused('not_found', 'watch.join', { room_id: 'w-aaaaaaaaaaaaaa' });
  });
});
