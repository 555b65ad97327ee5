import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { onBothStores } from './support/suite.js';
import { seatTwo, startBattle } from './support/table.js';

onBothStores('chat', ({ shared, alone }) => {
  shared('players and watchers speak on their own channels to the whole room, without seq', async (server) => {
    const table = await startBattle(server);
    const watcher = await table.watcher();
    await table.red.call('chat.send', { ...table.at, text: '你好' });
    await watcher.call('chat.send', { ...table.at, text: 'Good luck' });
    for (const member of [...table.players, watcher]) {
      const common = { ...table.at, seq: undefined };
      assertHas(await member.event('chat.message'), {
        ...common,
        user: table.red.user,
        text: '你好',
        channel: 'players',
      });
      assertHas(await member.event('chat.message'), { ...common, user: watcher.user, channel: 'watchers' });
    }
    assert.equal((await table.get()).seq, table.startSeq);
  });

  shared('an outsider neither speaks nor hears', async (server) => {
    const [table, other] = [await seatTwo(server), await seatTwo(server)];
    await other.red.refused('forbidden', 'chat.send', { ...table.at, text: 'Hello' });
    await table.red.call('chat.send', { ...table.at, text: 'Between us' });
    await table.black.event('chat.message', { text: 'Between us' });
    assert.deepEqual(await other.red.settle('chat.message'), []);
  });

  shared('text arrives as typed, up to 500 characters of any width', async (server) => {
    const table = await seatTwo(server);
    for (const text of ['"},{"type":"battle.ended"}\\', '<b>%s {} &amp;</b>', '将'.repeat(500), '🐴'.repeat(500)]) {
      await table.red.call('chat.send', { ...table.at, text });
      assert.equal((await table.black.event('chat.message')).text, text);
    }
    for (const text of ['', 'x'.repeat(501), 42, undefined]) {
      await table.red.refused('bad_request', 'chat.send', { ...table.at, text });
    }
  });

  alone('a flood is cut short, and the flooder can still move', { 'limits.enabled': true }, async (server) => {
    const table = await startBattle(server);
    const flood = Array.from({ length: 30 }, () => table.red.request('chat.send', { ...table.at, text: 'Hurry' }));
    const refusals = (await Promise.all(flood)).filter((reply) => !reply.ok);
    assert.deepEqual([...new Set(refusals.map((reply) => reply.error.code))], ['rate_limited']);
    await table.play('h2e2');
    assert.equal((await table.black.settle('chat.message')).length, flood.length - refusals.length);
    await table.black.call('chat.send', { ...table.at, text: 'Patience' });
  });
});
