import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { assertHas, outcomes } from './support/expect.js';
import { member, who } from './support/people.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { createRoom, guests } from './support/table.js';

/** Resolves to the fields that accept the invite. */
async function invite(host, at, invited) {
  return { invite_id: (await host.call('invite.send', { ...at, ...who(invited) })).invite_id, accept: true };
}

async function scene(server) {
  const [host, friend, other] = await guests(server, 3);
  const at = { room_id: (await createRoom(host, { private: true })).id };
  return { host, friend, other, at, yes: await invite(host, at, friend) };
}

onBothStores('invites', ({ shared, alone }) => {
  shared('an invite reaches every tab of one user, and accepting it takes the seat', async (server) => {
    const { host, friend, other, at } = await scene(server);
    const tab = await server.resume(friend);
    const yes = await invite(host, at, friend);
    for (const client of [friend, tab]) {
      const received = await client.event('invite.received', { invite_id: yes.invite_id });
      assertHas(received, { ...at, from: host.user, game: 'xiangqi', seq: undefined });
    }
    await other.refused('not_found', 'invite.answer', yes);
    const { room } = await tab.call('invite.answer', yes);
    assertHas(room, { id: at.room_id, seats: [{ user: host.user }, { user: friend.user }] });
    assertHas(await host.event('invite.answered'), { invite_id: yes.invite_id, user: friend.user, accepted: true });
    assert.deepEqual(await other.settle('invite.received'), []);
  });

  shared('declining tells the sender and closes the invite', async (server) => {
    const { host, friend, yes } = await scene(server);
    assertHas(await friend.call('invite.answer', { ...yes, accept: false }), { room: undefined });
    assertHas(await host.event('invite.answered'), { accepted: false });
    await friend.refused('expired', 'invite.answer', yes);
  });

  shared('an invite expires once the room has been full, or is gone', async (server) => {
    const { host, friend, other, at, yes } = await scene(server);
    await other.call('room.join', at);
    await friend.refused('expired', 'invite.answer', yes);
    await other.call('room.leave', at);
    await friend.refused('expired', 'invite.answer', yes);
    const again = await invite(host, at, friend);
    await host.call('room.leave', at);
    await friend.refused('expired', 'invite.answer', again);
  });

  shared('a user who sits elsewhere can accept only after leaving', async (server) => {
    const { friend, yes } = await scene(server);
    const own = await createRoom(friend, { private: true });
    await friend.refused('conflict', 'invite.answer', yes);
    await friend.call('room.leave', { room_id: own.id });
    await friend.call('invite.answer', yes);
  });

  shared('only those who are online and could take the seat are invited', async (server) => {
    const { host, friend, other, at } = await scene(server);
    await host.refused('conflict', 'invite.send', { ...at, ...who(host) });
    const rater = await member(server);
    const rated = await createRoom(rater, { rated: true });
    await rater.refused('forbidden', 'invite.send', { room_id: rated.id, ...who(friend) });
    await other.close();
    await until('the server to notice', async () => !(await host.call('user.get', who(other))).online);
    await host.refused('not_found', 'invite.send', { ...at, ...who(other) });
  });

  shared('a block stops invites both ways until it is lifted', async (server) => {
    const { host, other, at } = await scene(server);
    for (const [blocker, blocked] of [
      [host, other],
      [other, host],
    ]) {
      await blocker.call('user.block', { ...who(blocked), blocked: true });
      assertHas(await blocker.call('account.get'), { blocked: [blocked.user] });
      assert.equal((await host.refused('forbidden', 'invite.send', { ...at, ...who(other) })).detail, 'blocked');
      await blocker.call('user.block', { ...who(blocked), blocked: false });
      // By this reply, the blocker's node has also told the others.
      assertHas(await blocker.call('account.get'), { blocked: [] });
    }
    await other.call('invite.answer', await invite(host, at, other));
    assert.equal((await other.settle('invite.received')).length, 1);
  });

  shared('of many who accept at once, one gets the seat', async (server) => {
    const { host, at } = await scene(server);
    const crowd = await guests(server, 6);
    const answers = await Promise.all(crowd.map((client) => invite(host, at, client)));
    const replies = await Promise.all(crowd.map((client, index) => client.request('invite.answer', answers[index])));
    assert.deepEqual(outcomes(replies), [...Array(5).fill('expired'), 'ok']);
  });

  shared('one who accepts several at once gets one seat', async (server) => {
    const [friend, ...hosts] = await guests(server, 5);
    const prepare = async (host) => {
      const yes = await invite(host, { room_id: (await createRoom(host, { private: true })).id }, friend);
      return { tab: await server.resume(friend), yes };
    };
    const tries = await Promise.all(hosts.map(prepare));
    const replies = await Promise.all(tries.map(({ tab, yes }) => tab.request('invite.answer', yes)));
    assert.deepEqual(outcomes(replies), ['conflict', 'conflict', 'conflict', 'ok']);
  });

  alone('an invite survives a restart, but not its time', {}, async (server) => {
    const earlier = await scene(server);
    server.settings['rooms.invite_ms'] = 1000;
    await server.restart();
    const { friend, yes } = await scene(server);
    await server.resume(earlier.host);
    await (await server.resume(earlier.friend)).call('invite.answer', earlier.yes);
    // No event tells of the end, and asking earlier would take the seat.
    await delay((await friend.event('invite.received')).expires_in_ms + 50);
    await friend.refused('expired', 'invite.answer', yes);
  });
});
