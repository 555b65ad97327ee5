import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { OPENING } from './support/games.js';
import { newAdmin, who } from './support/people.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { createRoom, guests, seatTwo, startBattle } from './support/table.js';

const times = (length, make) => Promise.all(Array.from({ length }, (_, index) => make(index)));
const wasLimited = (reply) => reply.error?.code === 'rate_limited';

/** Counts what a client receives from now on. The function checks that against a burst and a rate. */
function meter(client) {
  const start = performance.now();
  let bytes = 0;
  client.socket.on('message', (data) => (bytes += data.length));
  return async (burst, perSecond) => {
    await client.call('ping');
    const allowed = burst + (perSecond * (performance.now() - start)) / 1000;
    assert.ok(bytes < allowed, `${bytes} bytes came, where ${Math.round(allowed)} may`);
  };
}

async function inTurn(count, step) {
  for (let index = 0; index < count; index++) await step(index);
}

onBothStores(
  'floods in a room',
  ({ shared }) => {
    shared('whatever a player sends from four tabs, the opponent gets under 100 kB in 5 s', async (server) => {
      const table = await startBattle(server);
      await table.play(...OPENING);
      const [puppets, tabs] = [await times(6, () => table.watcher()), await times(4, () => server.resume(table.red))];
      const inviters = await guests(server, 4);
      const tables = await Promise.all(inviters.map((inviter) => createRoom(inviter)));
      const assertUnder = meter(table.black);
      const text = '\u0001'.repeat(499) + 'x';
      const requests = (index) => [
        ['watch.mute', { ...who(puppets[0]), muted: index % 2 === 0 }],
        ['watch.guests', { chat: true, watch: true }],
        ['watch.kick', who(inviters[0])],
        ['user.avatar', { avatar: `builtin:${index % 12}` }],
        ['battle.offer', { kind: 'draw' }],
        ['chat.send', { text }],
      ];
      const send = (client, [type, fields]) => client.request(type, { ...(type !== 'user.avatar' && table.at), ...fields });
      await Promise.all([
        ...tabs.map((tab) => inTurn(20, (index) => Promise.all(requests(index).map((request) => send(tab, request))))),
        ...puppets.map((puppet) => inTurn(12, () => send(puppet, ['chat.send', { text }]))),
        ...inviters.map((inviter, index) =>
          inTurn(12, () => inviter.request('invite.send', { room_id: tables[index].id, ...who(table.black) })),
        ),
      ]);
      await assertUnder(60_000, 8_000);

      await table.play('b2b6', 'h7h3');
      await table.black.call('watch.mute', { ...table.at, muted: true });
      await table.black.call('chat.send', { ...table.at, text: 'Still here' });
    });

    shared('a refused change changes nothing, works after a pause, and binds no admin', async (server) => {
      const [table, admin] = [await startBattle(server, { game: 'gomoku' }), await newAdmin(server)];
      const assertUnder = meter(table.black);
      const mute = (client, muted) => client.request('watch.mute', { ...table.at, muted });
      const replies = await times(100, (index) => mute(table.red, index % 2 === 0));
      assert.ok(replies.slice(0, 6).every((reply) => reply.ok) && replies.some(wasLimited));
      await assertUnder(26_000, 3_000);
      const muted = replies.findLastIndex((reply) => reply.ok) % 2 === 0;
      assertHas(await table.get(), { watchers_muted: muted });
      await until('the allowance', async () => (await mute(table.red, !muted)).ok, { everyMs: 200 });
      assert.ok((await times(30, (index) => mute(admin, index % 2 === 0))).every((reply) => reply.ok));
    });

    shared('one who keeps reconnecting or renaming is shown as they end up', async (server) => {
      const table = await startBattle(server);
      const assertUnder = meter(table.black);
      await inTurn(25, async (index) => {
        await table.red.call('user.avatar', { avatar: `builtin:${index % 12}` });
        await table.red.close();
        await table.resume(0);
      });
      await assertUnder(26_000, 3_000);
      const name = `Last ${table.id}`;
      await table.red.call('user.rename', { name });
      await table.red.close();
      await table.black.room({ seats: [{ online: false, user: { name } }] });
      assertHas((await table.resume(0)).seats, [{ online: true }, {}]);
    });

    shared('guests who take turns at a seat share its allowance, and may always leave', async (server) => {
      const table = await seatTwo(server);
      const visitors = await guests(server, 5);
      await table.black.call('room.leave', table.at);
      const assertUnder = meter(table.red);
      await inTurn(50, async (index) => {
        const visitor = visitors[index % visitors.length];
        if (wasLimited(await visitor.request('room.join', table.at))) return;
        await times(6, (turn) => visitor.request('room.ready', { ...table.at, ready: turn % 2 === 0 }));
        await visitor.call('room.leave', table.at);
      });
      await assertUnder(26_000, 3_000);
      await table.ready(table.red);
    });

    shared('watchers share a bounded chat, and the players are heard through it', async (server) => {
      const table = await startBattle(server);
      const [greedy, modest, listener, ...crowd] = await times(23, () => table.watcher());
      const say = (client, text) => client.request('chat.send', { ...table.at, text });
      const assertUnder = meter(listener);
      assert.ok((await times(10, () => say(greedy, '棋'.repeat(500)))).some(wasLimited));
      assert.ok((await say(modest, 'Good move')).ok);
      await Promise.all(crowd.map((watcher) => times(10, () => say(watcher, '棋'.repeat(100)))));
      await assertUnder(11_000, 1_500);
      for (const player of table.players) {
        assert.ok((await say(player, '棋'.repeat(500))).ok);
        await listener.event('chat.message', { user: player.user });
      }
    });
  },
  { 'limits.enabled': true },
);
