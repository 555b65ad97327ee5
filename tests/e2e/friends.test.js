import assert from 'node:assert/strict';
import { queryDatabase } from './support/contents.js';
import { assertHas } from './support/expect.js';
import { member, members, PASSWORD, register, who } from './support/people.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { createRoom, guests, pages, startBattle } from './support/table.js';

const follow = (client, other, following = true) => client.call('friend.follow', { ...who(other), following });
const friendsOf = async (client) => (await client.call('friend.list')).users;

async function named(server, name) {
  const client = await member(server);
  return Object.assign(client, { user: (await client.call('user.rename', { name })).user });
}

onBothStores('friends', ({ shared, alone }) => {
  shared('a player is found by the start of their nickname, and not by the name they log in with', async (server) => {
    const [lan, lanlan, seeker] = [await named(server, '王Lan'), await named(server, '王lan兰'), await server.guest()];
    const found = async (name) => (await seeker.call('user.search', { name })).users;
    assertHas(await found(' 王ＬＡ '), [{ ...lan.user, activity: 'idle' }, lanlan.user]);
    assert.ok((await found(lan.account)).every(({ id }) => id !== lan.user.id));
    for (const name of ['王%', '王_']) assert.deepEqual(await found(name), []);
    await seeker.refused('bad_request', 'user.search', { name: '　' });
  });

  shared('the list says who is playing and where, with those online first', async (server) => {
    const [me, away, player, secretive] = await Promise.all(['Me', 'A', 'B', 'C'].map((name) => named(server, name)));
    for (const other of [away, player, secretive, player]) await follow(me, other);
    await follow(player, me);
    const table = await startBattle(server, {}, [player, await server.guest()]);
    await startBattle(server, { private: true }, [secretive, await server.guest()]);
    await away.close();
    await until('the server to notice', async () => (await friendsOf(me))[2].name === 'A');
    assertHas(await friendsOf(me), [
      { id: player.user.id, activity: 'playing', room_id: table.id, follows_you: true },
      { id: secretive.user.id, activity: 'playing', room_id: null, follows_you: false },
      { id: away.user.id, activity: 'offline', room_id: null },
    ]);
    assertHas(await me.call('friend.get', who(player)), { user: table.at, following: true, follows_you: true });

    await follow(me, away, false);
    await secretive.call('user.block', { ...who(me), blocked: true });
    assertHas(await friendsOf(me), [{ id: player.user.id }]);
    assertHas(await me.refused('forbidden', 'friend.follow', { ...who(secretive), following: true }), { detail: 'blocked' });
    await player.call('room.leave', table.at);
    await player.call('account.delete', { password: PASSWORD });
    const rows = `SELECT COUNT(*) FROM follows WHERE '${player.user.id}' IN (user_id, followed_id);`;
    assert.equal(Number(await queryDatabase(server, rows)), 0);
  });

  shared('one follows only other accounts, and 200 at most', async (server) => {
    const [[me, last, extra], guest] = [await members(server, 3), await server.guest()];
    for (const other of [me, guest]) await me.refused('forbidden', 'friend.follow', { ...who(other), following: true });
    await me.refused('not_found', 'friend.follow', { user_id: 'nobody', following: true });
    const rows = Array.from({ length: 199 }, (_, number) => `('${me.user.id}', 'other${number}')`);
    await queryDatabase(server, `INSERT INTO follows (user_id, followed_id) VALUES ${rows};`);
    await follow(me, last);
    const refusal = await me.refused('forbidden', 'friend.follow', { ...who(extra), following: true });
    assert.equal(refusal.detail, 'follow_limit');
  });

  shared('each user chooses who may invite them, and a guest keeps the choice on registering', async (server) => {
    const [me, guest] = await guests(server, 2);
    const [stranger, friend] = await members(server, 2);
    assertHas(await me.call('invite.setting'), { from: 'anyone' });
    await me.call('invite.setting', { from: 'nobody' });
    assertHas(await (await register(me)).call('invite.setting'), { from: 'nobody' });
    await me.refused('bad_request', 'invite.setting', { from: 'friends' });
    await follow(me, friend);
    await follow(stranger, me);
    const askers = [guest, stranger, friend];
    const rooms = await Promise.all(askers.map((asker) => createRoom(asker, { private: true })));
    for (const [from, shutOut] of Object.entries({ anyone: 0, accounts: 1, followed: 2, nobody: 3 })) {
      await me.call('invite.setting', { from });
      for (const [index, asker] of askers.entries()) {
        const { error } = await asker.request('invite.send', { room_id: rooms[index].id, ...who(me) });
        assert.equal(error?.detail, index < shutOut ? 'no_invites' : undefined);
        assertHas(await asker.call('friend.get', who(me)), { takes_invites: index >= shutOut });
      }
    }
  });

  shared('open invites are listed with their terms for both users, until they lapse', async (server) => {
    const [me, ...hosts] = await members(server, 4);
    const terms = { game: 'gomoku', rule: 'renju', clock: { total_ms: 300_000 }, rated: true };
    const sent = [];
    for (const host of hosts) {
      const { id } = await createRoom(host, { ...terms, seat: 1, private: true });
      const { invite_id } = await host.call('invite.send', { room_id: id, ...who(me) });
      sent.push({ ...terms, invite_id, room_id: id, from: host.user, to: me.user, seat: 0, standard_start: true });
    }
    assertHas(await me.event('invite.received', { invite_id: sent[0].invite_id }), sent[0]);
    const tab = await server.resume(me);
    assertHas(await tab.call('invite.list'), { received: [...sent].reverse(), sent: [] });
    assertHas(await hosts[0].call('invite.list'), { received: [], sent: [sent[0]] });

    await me.call('invite.answer', { invite_id: sent[0].invite_id, accept: false });
    await hosts[1].call('room.leave', { room_id: sent[1].room_id });
    assertHas((await tab.call('invite.list')).received, [sent[2]]);
    assertHas(await hosts[0].call('invite.list'), { sent: [] });
    await tab.call('invite.answer', { invite_id: sent[2].invite_id, accept: true });
    assertHas(await tab.call('invite.list'), { received: [] });
  });

  alone('the queue is listed, and an invite leaves its list in time', { 'rooms.invite_ms': 200 }, async (server) => {
    const [lan, guest, visitor] = [await member(server), ...(await guests(server, 2))];
    const terms = { game: 'gomoku', rule: 'renju', clock: { total_ms: 300_000 }, rated: false };
    await lan.call('match.join', terms);
    await guest.call('match.join', { game: 'xiangqi' });
    const queue = async () => (await pages(visitor, 'lobby.queue', { limit: 1 })).flatMap((page) => page.seekers);
    await until('both to be listed', async () => (await queue()).length === 2);
    const entryOf = async ({ user }) => (await queue()).find((seeker) => seeker.user.id === user.id);
    assertHas(await entryOf(lan), { ...terms, rating: 1500 });
    assertHas(await entryOf(guest), { game: 'xiangqi', rating: null });
    await visitor.call('match.join', terms);
    await lan.event('match.found');
    await until('the pair to leave the list', async () => (await queue()).length === 1);

    await guest.call('invite.send', { room_id: (await createRoom(guest)).id, ...who(lan) });
    await until('the invite to lapse', async () => (await lan.call('invite.list')).received.length === 0);
  });
});
