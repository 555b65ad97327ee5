// What admins do to rooms, and how it is recorded.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertHas } from './support/expect.js';
import { deedsOf, members, newAdmin, who } from './support/people.js';
import { REDIS_MYSQL } from './support/server.js';
import { sql } from './support/stores.js';
import { onBothStores, withServer } from './support/suite.js';
import { createRoom, pages, seatTwo, startBattle } from './support/table.js';

onBothStores('admins in rooms', ({ shared, alone }) => {
  alone('an admin’s abort says so, in the room and in the replay, also after a restart', {}, async (server) => {
    const [admin, table, other] = [await newAdmin(server), await startBattle(server), await startBattle(server)];
    const aborted = { result: '*', reason: 'aborted', detail: 'admin' };
    await table.play('h2e2', 'h9g7');
    await admin.call('admin.abort', table.at);
    for (const player of table.players) assertHas(await player.event('battle.ended'), aborted);
    assertHas(await table.replay(), aborted);
    assertHas(await deedsOf(admin), [{ users: [table.red.user, table.black.user] }]);
    await other.red.call('battle.resign', other.at);
    assert.equal((await other.red.event('battle.ended')).detail, undefined);

    await server.restart();
    const red = await server.resume(table.red);
    assertHas(red.resumedRoom.battle, aborted);
    assertHas((await red.call('replay.list')).battles, [aborted]);
  });

  shared('an admin sees the tables that have not started, and closes one', async (server) => {
    const [admin, pair] = [await newAdmin(server), await members(server, 2)];
    const [waiting, secret] = [await createRoom(await server.guest()), await createRoom(await server.guest(), { private: true })];
    const [full, running] = [await seatTwo(server), await startBattle(server)];
    const accounts = pair.map((player) => player.account);
    const { room: arranged } = await admin.call('admin.open_table', { game: 'xiangqi', private: true, accounts });
    const ids = [waiting.id, secret.id, full.at.room_id, running.at.room_id, arranged.id];
    const listed = async () => {
      const rooms = (await pages(admin, 'admin.tables')).flatMap((page) => page.rooms);
      return ids.map((id) => rooms.some((room) => room.id === id));
    };
    assert.deepEqual(await listed(), [true, false, true, false, true]);

    await admin.refused('wrong_state', 'admin.close_table', running.at);
    await admin.call('admin.close_table', { room_id: arranged.id, reason: 'Wrong pair' });
    for (const player of pair) {
      assertHas(await player.event('room.removed'), { room_id: arranged.id, reason: 'admin' });
      await createRoom(player);
    }
    await admin.refused('not_found', 'admin.close_table', { room_id: arranged.id });
    assert.deepEqual(await listed(), [true, false, true, false, false]);
    const users = pair.map((player) => player.user);
    assertHas(await deedsOf(admin), [
      { action: 'admin.open_table', target: 'a private room', users },
      { action: 'admin.close_table', target: 'a private room', users, note: 'Wrong pair' },
    ]);
  });
});

it('what the audit log can’t take is not done', () =>
  withServer({ store: REDIS_MYSQL }, async (server) => {
    const [admin, table, pair] = [await newAdmin(server), await startBattle(server), await members(server, 2)];
    const watcher = await table.watcher();
    await sql(server.mysqlUrl, 'RENAME TABLE audit_log TO audit_log_away');
    await admin.refused('unavailable', 'admin.abort', table.at);
    await admin.refused('unavailable', 'watch.mute', { ...table.at, ...who(watcher), muted: true });
    await admin.refused('unavailable', 'admin.open_table', { game: 'xiangqi', accounts: pair.map((one) => one.account) });
    await table.play('h2e2');
    await watcher.call('chat.send', { ...table.at, text: 'Hello' });
    await createRoom(pair[0]);
  }));
