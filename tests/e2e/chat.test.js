import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { members, who } from './support/people.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { seatTwo, startBattle } from './support/table.js';

/** A line is sent on before it is stored, so another node's history may lack it for a moment. */
function untilKept(reader, { at }, text) {
  return until('the chat to be kept', async () => (await reader.call('chat.history', at)).messages.at(-1)?.text === text);
}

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

  shared('a latecomer reads the last 50 lines, oldest first', async (server) => {
    const table = await startBattle(server);
    const lines = Array.from({ length: 53 }, (_, index) => ({ text: `Line ${index}` }));
    await Promise.all(lines.map((line) => table.red.call('chat.send', { ...table.at, ...line })));
    await untilKept(table.red, table, lines.at(-1).text);
    const { messages } = await (await table.watcher()).call('chat.history', table.at);
    assertHas(messages, lines.slice(3));
    assertHas(messages[0], { user: table.red.user, channel: 'players', phrase: null });
  });

  shared('a quick phrase arrives with its id and its text', async (server) => {
    const table = await seatTwo(server);
    const [phrase] = (await table.red.call('chat.phrases')).phrases;
    await table.red.call('chat.send', { ...table.at, phrase: phrase.id });
    assertHas(await table.black.event('chat.message'), { phrase: phrase.id, text: phrase.zh });
    await table.red.refused('bad_request', 'chat.send', { ...table.at, phrase: 'no such phrase' });
  });

  shared('a rated player reaches the watchers by no way until the battle ends', async (server) => {
    const table = await startBattle(server, { rated: true }, await members(server, 2));
    const [watcher, tab] = [await table.watcher(), await server.resume(table.red)];
    await tab.call('watch.join', table.at);
    await watcher.call('chat.send', { ...table.at, text: 'Move the cannon' });
    await untilKept(watcher, table, 'Move the cannon');
    await table.black.call('chat.send', { ...table.at, text: 'Your move' });
    await untilKept(watcher, table, 'Your move');
    for (const client of [table.red, tab]) {
      assertHas(await client.event('chat.message'), { text: 'Your move' });
      assertHas((await client.call('chat.history', table.at)).messages, [{ text: 'Your move' }]);
    }
    await table.resign(table.red);
    assertHas((await tab.call('chat.history', table.at)).messages, [{ channel: 'watchers' }, { channel: 'players' }]);
  });

  shared('a blocked user is heard by all but the blocker', async (server) => {
    const table = await seatTwo(server);
    const pest = await table.watcher();
    await table.red.call('user.block', { ...who(pest), blocked: true });
    await pest.call('chat.send', { ...table.at, text: 'Boo' });
    await untilKept(table.black, table, 'Boo');
    await table.black.call('chat.send', { ...table.at, text: 'Hush' });
    await untilKept(table.black, table, 'Hush');
    assertHas(await table.black.event('chat.message'), { text: 'Boo' });
    assertHas(await table.red.event('chat.message'), { text: 'Hush' });
    assertHas((await table.red.call('chat.history', table.at)).messages, [{ text: 'Hush' }]);
  });

  shared('names and chat come back as typed, wherever they show', async (server) => {
    const names = ['O\'Neil "Q" \\ %s {}', '<img src=x onerror=a()>', "'); DROP TABLE users;--", '👨‍👩‍👧 𠮷 Ｌａｎ é'];
    for (const name of names) {
      const [player, other] = await members(server, 2);
      await player.call('user.rename', { name });
      const table = await startBattle(server, {}, [player, other]);
      const [user, text] = [{ name }, ` ${name}\nsecond line\r\n\t&lt;third&gt; `];
      await player.call('chat.send', { ...table.at, text });
      assertHas(await other.event('chat.message'), { user, text });
      await untilKept(player, table, text);
      assertHas((await other.call('chat.history', table.at)).messages, [{ user, text }]);
      assertHas((await table.get()).seats, [{ user }, {}]);
      await table.resign(player);
      assertHas((await table.replay()).players, [user, {}]);
      assertHas(await other.call('user.get', who(player)), { user });
      const { code } = await other.call('replay.share', { battle_id: table.battleId });
      assert.doesNotMatch((await server.get(`/s/${code}`)).body, /<img src=x/);
    }
    const guest = await server.guest('<img src=x onerror=alert(1)>\ntwo lines');
    assert.equal((await server.resume(guest)).user.name, '<img src=x onerror=alert(1)>\ntwo lines');
    await guest.refused('bad_request', 'user.rename', { name: 'nul\0byte' });
  });

  alone('a flood is cut short, and the flooder can still move', { 'limits.enabled': true }, async (server) => {
    const table = await startBattle(server);
    const flood = Array.from({ length: 30 }, () => table.red.request('chat.send', { ...table.at, text: 'Hurry' }));
    const refusals = (await Promise.all(flood)).filter((reply) => !reply.ok);
    assert.deepEqual([...new Set(refusals.map((reply) => reply.error.code))], ['rate_limited']);
    await table.play('h2e2');
    await table.black.event('battle.moved'); // It follows the chat, which a ping on another node may overtake.
    assert.equal((await table.black.settle('chat.message')).length, flood.length - refusals.length);
    await table.black.call('chat.send', { ...table.at, text: 'Patience' });
  });
});
