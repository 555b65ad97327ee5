import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { battleOn, insist, onCluster, persist, untilArchived, watcherOn } from './support/cluster.js';
import { assertHas, outcomes } from './support/expect.js';
import { MATE } from './support/games.js';
import {
  assertTokenEnded,
  BANNED,
  from,
  HOUR_MS,
  LOGGED_OUT,
  logIn,
  makeAdmin,
  member,
  PASSWORD,
  statsOf,
  who,
} from './support/people.js';
import { until } from './support/processes.js';
import { relayTo } from './support/relay.js';
import { CLUSTER } from './support/server.js';
import { Redis } from './support/stores.js';
import { withServer } from './support/suite.js';
import { createRoom } from './support/table.js';

const THREE = { nodes: 3 };
const ROUNDS = 10;

const guestsOn = (nodes) => Promise.all(nodes.map((node) => node.guest()));
const atOnce = (clients, type, fields) => Promise.all(clients.map((client) => client.request(type, fields)));

function untilActivity(viewer, client, activity) {
  return until(`a user to be ${activity ?? 'offline'}`, async () => {
    const entries = (await insist(viewer, 'lobby.online')).users.filter((user) => user.id === client.user.id);
    return entries.length <= 1 && entries[0]?.activity === activity;
  });
}

async function assertMatched(players) {
  const found = await Promise.all(players.map((player) => player.event('match.found')));
  assert.equal(found[0].room_id, found[1].room_id);
  await Promise.all(players.map((player) => player.room({ status: 'BATTLE' })));
}

describe('races between nodes', { concurrency: 4 }, () => {
  onCluster('a user gets one seat, and a seat one user', THREE, async (_, ...nodes) => {
    for (let round = 0; round < ROUNDS; round++) {
      const [hosts, user] = [await guestsOn(nodes), await nodes[0].guest()];
      const ids = await Promise.all(hosts.map(async (host) => (await createRoom(host)).id));
      const tabs = await Promise.all(nodes.map((node) => node.resume(user)));
      const joins = tabs.map((tab, index) => tab.request('room.join', { room_id: ids[(index + round) % 3] }));
      const replies = await Promise.all([...joins, tabs[round % 3].request('room.create', { game: 'gomoku' })]);
      assert.deepEqual(outcomes(replies), ['conflict', 'conflict', 'conflict', 'ok']);

      const free = { room_id: ids.find((id) => !replies.some(({ room }) => room?.id === id)) };
      const rush = await atOnce(await guestsOn(nodes), 'room.join', free);
      assert.deepEqual(outcomes(rush), ['ok', 'room_full', 'room_full']);
    }
  });

  onCluster('two quick joins at once meet', {}, async (_, ...nodes) => {
    for (let round = 0; round < ROUNDS; round++) {
      const [first, second] = await atOnce(await guestsOn(nodes), 'room.quick', { game: 'xiangqi' });
      assert.equal(first.room.id, second.room.id);
    }
  });

  onCluster('one name is registered once', THREE, async (_, ...nodes) => {
    for (const name of ['Lan_', 'Mei_']) {
      const spellings = [name, name.toUpperCase(), name.toLowerCase()];
      const clients = await Promise.all(nodes.map((node) => node.connect()));
      const forms = spellings.map((account) => ({ account, password: PASSWORD }));
      const replies = await Promise.all(clients.map((client, index) => client.request('auth.register', forms[index])));
      assert.deepEqual(outcomes(replies), ['conflict', 'conflict', 'ok']);
    }
  });

  onCluster('wrong passwords count together', { settings: { 'limits.enabled': true } }, async (_, ...nodes) => {
    const owner = await member(nodes[0]);
    const guessers = await Promise.all(Array.from({ length: 16 }, (_, index) => nodes[index % 2].connect(from(9))));
    const replies = await atOnce(guessers, 'auth.login', { account: owner.account, password: 'a wrong guess' });
    assert.deepEqual(outcomes(replies), [...Array(6).fill('rate_limited'), ...Array(10).fill('unauthenticated')]);
    await logIn(nodes[1], owner);
  });

  onCluster('a battle settles once, though its node dies and all others find it', THREE, async (server, a, b, c) => {
    const users = [await member(b), await member(c)];
    const table = await battleOn(a, [b, c], { rated: true }, users);
    await table.play(...MATE);
    await a.kill();
    await untilArchived(table, MATE);
    await a.start();
    await until('the backlog', async () => Number(await server.redis.command('HLEN', 'qiguan:backlog')) === 0);
    const { ratings } = await table.replay();
    assertHas(await statsOf(table.red), { wins: 1, losses: 0, rating: 1500 + ratings[0].change });
    assertHas(await statsOf(table.black), { wins: 0, losses: 1, rating: 1500 + ratings[1].change });
    assert.ok((await table.red.settle('battle.rated')).length <= 1);
  });
});

describe('one hall on several nodes', { concurrency: 4 }, () => {
  onCluster('matchmaking goes on whichever node dies', THREE, async (_, ...nodes) => {
    // Oldest first, and each comes back as the youngest: the leader is among them.
    for (const victim of nodes) {
      const [lost, waiting, late] = await guestsOn([victim, ...nodes.filter((node) => node !== victim)]);
      await waiting.call('match.join', { game: 'xiangqi' });
      await lost.call('match.join', { game: 'gomoku' });
      await victim.kill();
      await insist(late, 'match.join', { game: 'xiangqi' });
      await assertMatched([waiting, late]);
      await untilActivity(late, lost, undefined);
      await victim.start();
    }
    const pair = await guestsOn(nodes.slice(1));
    await atOnce(pair, 'match.join', { game: 'gomoku' });
    await assertMatched(pair);
  });

  onCluster("an invite reaches every tab, works once, and outlives its sender's node", THREE, async (_, a, b, c) => {
    const [host, friend] = await guestsOn([a, b]);
    const [tabs, hostTab] = [[friend, await c.resume(friend)], await c.resume(host)];
    const { id } = await createRoom(host);
    const { invite_id: inviteId } = await host.call('invite.send', { room_id: id, ...who(friend) });
    for (const tab of tabs) await tab.event('invite.received', { invite_id: inviteId });
    await a.kill();
    assertHas(await insist(tabs[0], 'invite.answer', { invite_id: inviteId, accept: true }), { room: { id } });
    await hostTab.event('invite.answered', { accepted: true });
    const again = await persist(tabs[1], 'invite.answer', { invite_id: inviteId, accept: false });
    assertHas(again, { error: { code: 'expired' } });
  });

  onCluster('a user is online once, until their last tab goes', THREE, async (_, a, b, c) => {
    const table = await battleOn(a, [b, a]);
    const [viewer, tab] = [table.black, await c.resume(table.red)];
    await untilActivity(viewer, tab, 'playing');
    const marker = await b.guest();
    await b.kill();
    await untilActivity(viewer, marker, undefined);
    await untilActivity(viewer, tab, 'playing');
    assertHas(await viewer.call('user.get', who(tab)), { online: true });
    assert.ok(viewer.events.every(({ room }) => room?.seats[0].online !== false));
    await tab.close();
    await viewer.room({ seats: [{ online: false }] });
    await untilActivity(viewer, tab, undefined);
    assertHas(await viewer.call('user.get', who(tab)), { online: false });
  });

  onCluster("watchers count once, and a dead node's go", THREE, async (_, a, b, c) => {
    const table = await battleOn(a, [a, b]);
    const [twice] = [await watcherOn(b, table), await watcherOn(c, table)];
    await (await c.resume(twice)).call('watch.join', table.at);
    const last = await watcherOn(a, table);
    for (const player of table.players) await player.event('room.watchers', { watchers: 3 });
    assert.equal((await table.black.call('watch.users', table.at)).users.length, 3);
    await c.kill();
    for (const player of table.players) await player.event('room.watchers', { watchers: 2 });
    const { users } = await table.black.call('watch.users', table.at);
    assert.deepEqual(users.map(({ id }) => id).sort(), [twice.user.id, last.user.id].sort());
    assert.ok(table.red.events.every(({ watchers }) => !(watchers > 3)));
  });

  onCluster('a result shows at once on a node that never held the room', {}, async (server, a, b) => {
    const [table, viewer] = [await battleOn(a, [a]), await b.guest()];
    await table.play(...MATE);
    assertHas((await viewer.call('replay.list', who(table.red))).battles, [{ battle_id: table.battleId }]);
    assertHas((await viewer.call('user.get', who(table.red))).stats.xiangqi, { wins: 1 });
  });

  onCluster('mutes, kicks, bans and logouts reach the other nodes', THREE, async (server, a, b, c) => {
    const table = await battleOn(a, [b]);
    const [admin, watcher] = [await makeAdmin(server, await member(a)), await watcherOn(c, table)];
    const speech = { ...table.at, text: 'hello' };
    await table.red.call('watch.mute', { ...table.at, ...who(watcher), muted: true });
    await watcher.event('watch.muted', { muted: true });
    assertHas(await watcher.refused('muted', 'chat.send', speech), { detail: 'room' });
    await table.red.call('watch.kick', { ...table.at, ...who(watcher) });
    await watcher.event('room.removed', { reason: 'kicked' });

    await admin.call('admin.mute', { ...who(table.red), duration_ms: HOUR_MS });
    await until('the mute', async () => (await table.red.request('chat.send', speech)).error?.detail === 'site');
    await admin.call('admin.ban', { ...who(watcher), duration_ms: HOUR_MS });
    assert.equal(await watcher.closed(), BANNED);

    const user = await member(a);
    const [sameToken, otherToken] = [await b.resume(user), await logIn(c, user)];
    await user.call('auth.logout');
    assert.equal(await sameToken.closed(), LOGGED_OUT);
    await assertTokenEnded(c, user);
    await (await logIn(b, user)).call('auth.logout', { everywhere: true });
    assert.equal(await otherToken.closed(), LOGGED_OUT);
  });

  onCluster('a ban and a logout that a frozen node missed hold once it wakes', {}, async (server, a, b) => {
    const [admin, troll, user] = [await makeAdmin(server, await member(a)), await b.guest(), await member(a)];
    const stolen = await b.resume(user);
    b.program.signal('SIGSTOP');
    // What was published in the meantime is then lost to it.
    await server.redis.command('CLIENT', 'KILL', 'TYPE', 'pubsub');
    await untilActivity(admin, troll, undefined);
    await insist(admin, 'admin.ban', { ...who(troll), duration_ms: HOUR_MS });
    await insist(user, 'auth.logout', { everywhere: true });
    b.program.signal('SIGCONT');
    assert.deepEqual([await troll.closed(), await stolen.closed()], [BANNED, LOGGED_OUT]);
  });
});

it('a request that ends its own login is answered, though another node changes the account meanwhile', async (t) => {
  const redis = await Redis.launch();
  t.after(() => redis.remove());
  const relay = await relayTo(t, redis.url);
  await withServer({ store: CLUSTER, redisUrl: relay.url }, async ({ nodes: [a, b] }) => {
    const [home, stranger] = [await member(a), await a.guest()];
    const phone = await logIn(b, home);
    const tabs = await Promise.all(Array.from({ length: 4 }, () => a.resume(home)));
    relay.delayMs = 100;
    // Each of these makes the phone's node read the account again.
    const block = (tab) => tab.call('user.block', { ...who(stranger), blocked: true });
    const changes = tabs.map(async (tab) => {
      for (;;) await block(tab);
    });
    const ended = Promise.allSettled(changes);
    for (let round = 0; round < 3; round++) await block(home);
    await phone.call('auth.logout', { everywhere: true });
    assert.equal(await home.closed(), LOGGED_OUT);
    await ended;
  });
});
