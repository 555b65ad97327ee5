import assert from 'node:assert/strict';
import { from, member, who } from './support/people.js';
import { onBothStores } from './support/suite.js';
import { seatTwo, startBattle } from './support/table.js';

async function watching(table, client) {
  await client.call('watch.join', table.at);
  return client;
}

onBothStores(
  'newcomers in a room',
  ({ shared, alone }) => {
    shared('a mute holds for new guests at its address, and for nobody else there', async (server) => {
      const table = await startBattle(server);
      const hello = { ...table.at, text: 'Hello' };
      const classmate = await watching(table, await server.guest(undefined, from(7)));
      const pest = await watching(table, await server.guest(undefined, from(7)));
      const muted = who(pest);
      await classmate.refused('forbidden', 'watch.mute', { ...table.at, ...muted, muted: true });
      await table.red.call('watch.mute', { ...table.at, ...muted, muted: true });

      await pest.call('auth.guest');
      const elsewhere = await server.guest(undefined, from(7));
      for (const guest of [pest, elsewhere]) await (await watching(table, guest)).refused('muted', 'chat.send', hello);
      await classmate.call('chat.send', hello);
      for (const other of [await member(server, from(7)), await server.guest(undefined, from(8))])
        await (await watching(table, other)).call('chat.send', hello);

      await table.red.call('watch.mute', { ...table.at, ...muted, muted: false });
      await pest.call('chat.send', hello);
      assert.doesNotMatch(JSON.stringify([table.red.events, await table.get()]), /127\.0\.0\.7/);
    });

    alone('so does a kick, from the gallery or from a seat, and through a restart', {}, async (server) => {
      const table = await seatTwo(server, {}, [await server.guest(), await server.guest(undefined, from(7))]);
      const pest = await watching(table, await member(server, from(8)));
      await table.red.call('room.kick', { ...table.at, ...who(table.black) });
      await table.red.call('watch.kick', { ...table.at, ...who(pest) });
      await server.restart();
      await table.resume(0);
      for (const address of [from(7), from(8)]) {
        const guest = await server.guest(undefined, address);
        for (const type of ['watch.join', 'room.join', 'room.get'])
          assert.equal((await guest.refused('forbidden', type, table.at)).detail, 'kicked');
        const { room } = await guest.call('room.quick', { game: 'xiangqi' });
        assert.notEqual(room.id, table.id);
        await guest.call('room.leave', { room_id: room.id });
      }
      await watching(table, await server.guest(undefined, from(9)));
      await (await member(server, from(7))).call('room.join', table.at);
    });

    shared('the chat of those who sat there before is not theirs to read', async (server) => {
      const table = await seatTwo(server);
      const [watcher, newcomer] = [await table.watcher(), await server.guest()];
      const read = async (client) => (await client.call('chat.history', table.at)).messages.map(({ text }) => text);
      // A line is stored after its reply, so only the speaker's node is sure to have it at once.
      const say = async (client, text) => {
        await client.call('chat.send', { ...table.at, text });
        assert.equal((await read(client)).at(-1), text);
      };
      await say(table.red, 'Your number?');
      await say(table.black, '555 0100');
      await say(watcher, 'Noted');
      await table.black.call('room.leave', table.at);
      await say(table.red, 'Anyone?');

      assert.deepEqual(await read(await watching(table, newcomer)), ['Noted', 'Anyone?']);
      await newcomer.call('room.join', table.at);
      await say(newcomer, 'Me');
      assert.deepEqual(await read(newcomer), ['Anyone?', 'Me']);
      assert.deepEqual(await read(table.red), ['Your number?', '555 0100', 'Noted', 'Anyone?', 'Me']);
    });
  },
  { 'limits.enabled': true },
);
