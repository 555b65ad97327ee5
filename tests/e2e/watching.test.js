import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { onBothStores } from './support/suite.js';
import { pages, seatTwo, startBattle } from './support/table.js';

async function untilWatchers(table, watchers) {
  await table.red.event('room.watchers', { ...table.at, watchers });
  assert.equal((await table.get()).watchers, watchers);
}

onBothStores('watching', ({ shared, alone }) => {
  alone('the list holds the public battles that are running, page by page', {}, async (server) => {
    const running = await Promise.all(Array.from({ length: 5 }, () => startBattle(server)));
    await seatTwo(server);
    await startBattle(server, { private: true });
    const over = await startBattle(server);
    await over.resign(over.red);

    const replies = await pages(over.red, 'watch.list', { limit: 2 });
    assert.deepEqual(
      replies.map((reply) => reply.rooms.length),
      [2, 2, 1],
    );
    const listed = replies.flatMap((reply) => reply.rooms.map((room) => room.id));
    assert.deepEqual(listed.sort(), running.map((table) => table.id).sort());
  });

  alone('a battle that ends between two pages hides no other', {}, async (server) => {
    const tables = await Promise.all(Array.from({ length: 4 }, () => startBattle(server)));
    const reader = await server.guest();
    const first = await reader.call('watch.list', { limit: 2 });
    const ending = tables.find((table) => table.id === first.rooms[1].id);
    await ending.resign(ending.red);
    const second = await reader.call('watch.list', { cursor: first.cursor });
    const listed = [...first.rooms, ...second.rooms].map((room) => room.id);
    assert.deepEqual(listed.sort(), tables.map((table) => table.id).sort());
  });

  shared('a bad limit or cursor is refused', async (server) => {
    const reader = await server.guest();
    for (const paging of [{ limit: 0 }, { limit: -1 }, { limit: '5' }, { limit: 1e9 }, { cursor: {} }]) {
      await reader.refused('bad_request', 'watch.list', paging);
    }
  });

  shared('the count is of users, not tabs, and returns to zero', async (server) => {
    const table = await startBattle(server);
    const first = await table.watcher();
    await untilWatchers(table, 1);
    const tab = await server.resume(first);
    assert.equal((await tab.call('watch.join', table.at)).room.watchers, 1);
    const second = await table.watcher();
    await untilWatchers(table, 2);
    await first.call('watch.leave', table.at);
    assert.equal((await table.get()).watchers, 2);
    await second.close();
    await untilWatchers(table, 1);
    tab.drop();
    await untilWatchers(table, 0);
    assert.equal((await table.get()).seq, table.startSeq);
  });

  shared('a player in a second tab is no watcher', async (server) => {
    const table = await startBattle(server);
    const tab = await server.resume(table.red);
    await tab.request('watch.join', table.at);
    await table.play('h2e2');
    assert.equal((await table.get()).watchers, 0);
    await tab.event('battle.moved');
    assert.equal((await tab.settle('battle.moved')).length, 1);
  });

  shared('a watcher who takes a seat is no longer counted', async (server) => {
    const table = await seatTwo(server);
    const watcher = await table.watcher();
    await untilWatchers(table, 1);
    await table.black.call('room.leave', table.at);
    await watcher.call('room.join', table.at);
    await untilWatchers(table, 0);
  });

  shared('a connection watches one room, until it leaves', async (server) => {
    const [first, second] = [await startBattle(server), await startBattle(server)];
    const watcher = await first.watcher();
    await watcher.call('watch.join', second.at);
    assert.deepEqual((await watcher.call('ping')).seqs, { [second.id]: second.startSeq });
    assert.equal((await first.get()).watchers, 0);
    await first.play('h2e2');
    await second.play('b2e2');
    await watcher.call('watch.leave', second.at);
    await second.play('h9g7');
    assertHas(await watcher.settle('battle.moved'), [{ ...second.at, move: 'b2e2' }]);
  });

  shared('watching ends with the connection', async (server) => {
    const table = await startBattle(server);
    const watcher = await table.watcher();
    await watcher.close();
    const back = await server.resume(watcher);
    assert.equal(back.resumedRoom, null);
    assert.deepEqual((await back.call('ping')).seqs, {});
  });

  shared('watchers who arrive between moves miss none', async (server) => {
    const table = await startBattle(server, { game: 'gomoku' });
    const moves = [...'abcdefghijkl'].map((file) => `${file}8`);
    const watchers = await Promise.all(moves.map(() => server.guest()));
    const joins = [];
    for (const [index, move] of moves.entries()) {
      const playing = table.play(move);
      joins.push(watchers[index].call('watch.join', table.at));
      await playing;
    }
    for (const [index, { room }] of (await Promise.all(joins)).entries()) {
      await table.get(watchers[index]); // unlike a ping, this waits for news from the room's node
      const later = (await watchers[index].settle('battle.moved')).filter((event) => event.seq > room.seq);
      assert.deepEqual([...room.battle.moves, ...later.map((event) => event.move)], moves);
    }
  });

  shared('a watcher has no say in the battle', async (server) => {
    const table = await startBattle(server);
    const watcher = await table.watcher();
    await watcher.refused('forbidden', 'battle.move', table.next('h2e2'));
    await watcher.refused('forbidden', 'battle.resign', table.at);
    await watcher.refused('forbidden', 'battle.offer', { ...table.at, kind: 'draw' });
    await watcher.refused('forbidden', 'room.ready', { ...table.at, ready: false });
    await watcher.refused('forbidden', 'room.kick', { ...table.at, user_id: table.red.user.id });
    assert.equal((await table.get()).seq, table.startSeq);
  });
});
