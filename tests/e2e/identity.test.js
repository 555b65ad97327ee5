// What becomes of names and battles when users log in, register, are sanctioned or leave.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertBetween, assertHas, outcomes } from './support/expect.js';
import { MATE } from './support/games.js';
import {
  deedsOf,
  from,
  HOUR_MS,
  logIn,
  member,
  members,
  newAccount,
  newAdmin,
  PASSWORD,
  register,
  statsOf,
  who,
} from './support/people.js';
import { onBothStores, withServer } from './support/suite.js';
import { createRoom, startBattle } from './support/table.js';

const battleIdsOf = async (client) => (await client.call('replay.list')).battles.map((battle) => battle.battle_id);

onBothStores('identity', ({ shared, alone }) => {
  shared('a guest who logs in brings their battles, but not those against the account', async (server) => {
    const [owner, guest, rival] = [await member(server), await server.guest(), await server.guest()];
    const won = await startBattle(server, { private: true }, [guest, rival]);
    await won.play(...MATE);
    const againstOwner = await startBattle(server, {}, [owner, guest]);
    await againstOwner.play(...MATE);
    const lost = await startBattle(server, {}, [rival, guest]);
    await lost.play(...MATE);
    const formerGuest = guest.user;

    await guest.refused('unauthenticated', 'auth.login', { account: owner.account, password: 'mistaken' });
    assert.deepEqual(await battleIdsOf(owner), [againstOwner.battleId]);
    await guest.call('auth.login', { account: owner.account, password: PASSWORD });
    assert.deepEqual(await battleIdsOf(owner), [lost.battleId, againstOwner.battleId, won.battleId]);
    assertHas(await won.replay(owner), { players: [owner.user, rival.user] });
    assertHas(await lost.replay(rival), { players: [rival.user, owner.user] });
    assertHas(await againstOwner.replay(owner), { players: [owner.user, formerGuest] });
    assertHas(await statsOf(owner), { wins: 2, losses: 1, rating: 1500, rank: null });
  });

  shared('a member who logs in as another keeps their own battles', async (server) => {
    const [lan, bo, other] = await members(server, 3);
    await (await startBattle(server, {}, [lan, bo])).play(...MATE);
    await lan.call('auth.login', { account: other.account, password: PASSWORD });
    assert.deepEqual(await battleIdsOf(other), []);
  });

  shared('one registers with a nickname, which is then theirs', async (server) => {
    const [guest, namesake] = [await server.guest('老张'), await server.guest('老张')];
    assertHas((await register(guest, { name: '老张' })).user, { name: '老张', guest: false });
    await namesake.refused('conflict', 'auth.register', { account: newAccount(), password: PASSWORD, name: '老张' });
  });

  shared('a muted user can neither rename nor invite, nor get a name by registering', async (server) => {
    const [admin, pest, target] = [await newAdmin(server), await server.guest('Muted pest'), await server.guest()];
    const invite = { room_id: (await createRoom(pest)).id, ...who(target) };
    await admin.call('admin.mute', { ...who(pest), duration_ms: HOUR_MS });
    await pest.refused('muted', 'user.rename', { name: 'Read my message' });
    await pest.refused('muted', 'invite.send', invite);
    assert.equal((await register(pest, { name: 'Read my message' })).user.name, 'Muted pest');
    await admin.call('admin.mute', { ...who(pest), duration_ms: 0 });
    await pest.call('user.rename', { name: 'Reformed' });
  });

  shared('a ban tells its end and reason, and that of an address only its end', async (server) => {
    const [admin, pest] = [await newAdmin(server), await member(server, from(4))];
    await admin.call('admin.ban', { ...who(pest), duration_ms: HOUR_MS, reason: '刷屏', address: true });
    const client = await server.connect(from(4));
    const error = await client.refused('forbidden', 'auth.resume', { token: pest.token });
    assertHas(error, { detail: 'banned', reason: '刷屏' });
    assertBetween(error.until - Date.now(), HOUR_MS - 120_000, HOUR_MS + 60_000);
    assert.deepEqual(await client.refused('forbidden', 'auth.login', { account: pest.account, password: PASSWORD }), error);
    assertHas(await client.refused('forbidden', 'auth.guest'), { until: error.until, reason: null });
  });

  shared('a deleted player is marked as such, and nobody can pose as one', async (server) => {
    const table = await startBattle(server);
    await table.play(...MATE);
    await table.red.call('account.delete');
    const { players } = await table.replay(table.black);
    assert.deepEqual(players.map((player) => player.deleted), [true, undefined]);
    for (const name of ['已注销', '已 注销', '已註銷', 'Deleted user', 'ＤＥＬＥＴＥＤ_ＵＳＥＲ']) {
      await table.black.refused('bad_request', 'user.rename', { name });
      await (await server.connect()).refused('bad_request', 'auth.guest', { name });
    }
  });

  alone('reports and the log keep the names of the deleted; the last admin stays', {}, async (server) => {
    const [first, pest, victim] = [await newAdmin(server), await server.guest('Pest'), await server.guest('Lan')];
    assert.equal((await first.refused('forbidden', 'account.delete', { password: PASSWORD })).detail, 'last_admin');
    const second = await newAdmin(server);
    const { report_id } = await victim.call('report.send', { ...who(pest), reason: 'Rude' });
    await first.call('admin.resolve', { report_id });
    await first.call('admin.mute', { ...who(pest), duration_ms: HOUR_MS });
    for (const client of [pest, victim, first]) await client.call('account.delete', { password: PASSWORD });

    const gone = ({ user }) => ({ id: user.id, name: user.name, deleted: true });
    assertHas((await second.call('admin.reports', { resolved: true })).reports, [
      { user: gone(pest), reporter: gone(victim) },
    ]);
    assertHas((await second.call('admin.audit', { limit: 2 })).entries, [
      { admin: gone(first), target_user: gone(pest), users: [] },
      { admin: gone(first), target_user: null, users: [gone(pest)] },
    ]);
    await second.refused('forbidden', 'account.delete', { password: PASSWORD });
    assert.deepEqual(await deedsOf(second), []);
  });
});

it('a crowd of right logins from one address is queued, and holds up no other address', () =>
  withServer({ settings: { 'limits.enabled': true } }, async (server) => {
    const [pupil, stranger] = await members(server, 2);
    // More than an address may have wrong.
    const crowd = await Promise.all(Array.from({ length: 220 }, () => server.connect(from(2))));
    for (const client of crowd) client.patienceMs *= 10;
    let answered = 0;
    const form = { account: pupil.account, password: PASSWORD };
    const replies = crowd.map((client) => client.request('auth.login', form).finally(() => answered++));
    await logIn(server, stranger, from(3));
    assert.ok(answered < crowd.length / 2, `The stranger waited for ${answered} logins`);
    assert.deepEqual(new Set(outcomes(await Promise.all(replies))), new Set(['ok']));
    await logIn(server, pupil, from(2));
  }));
