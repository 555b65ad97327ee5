import assert from 'node:assert/strict';
import { assertHas, outcomes } from './support/expect.js';
import { MATE } from './support/games.js';
import {
  assertTokenEnded,
  from,
  LOGGED_OUT,
  logIn,
  member,
  members,
  newAccount,
  PASSWORD,
  register,
  statsOf,
  who,
} from './support/people.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { createRoom, startBattle } from './support/table.js';

const fullWidth = (text) => text.replace(/./g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));

onBothStores('accounts', ({ shared, alone }) => {
  shared('one registers, and logs in elsewhere in any letter case to find their seat', async (server) => {
    const lan = await member(server);
    assertHas(lan.user, { name: lan.account, guest: false });
    assertHas(await lan.call('account.get'), { account: lan.account.toLowerCase(), email: null, admin: false });
    const room = await createRoom(lan);
    const again = await logIn(server, { account: lan.account.toUpperCase() });
    assertHas(again, { user: lan.user, resumedRoom: { id: room.id } });
    assert.notEqual(again.token, lan.token);
  });

  shared('a wrong password and an unknown account get the same refusal', async (server) => {
    const [{ account }, client] = [await member(server), await server.connect()];
    assert.deepEqual(
      await client.refused('unauthenticated', 'auth.login', { account, password: PASSWORD.toUpperCase() }),
      await client.refused('unauthenticated', 'auth.login', { account: "x' OR '1'='1", password: PASSWORD }),
    );
    await client.refused('unauthenticated', 'account.get');
  });

  shared('account names and passwords keep to their lengths', async (server) => {
    const client = await server.connect();
    for (const account of ['ab', 'a'.repeat(33), 'two words', '棋', '棋'.repeat(33), '棋手！', 'a@b.cn', 42, undefined]) {
      await client.refused('bad_request', 'auth.register', { account, password: PASSWORD });
    }
    for (const password of ['12345', 'x'.repeat(129), 123456, undefined]) {
      await client.refused('bad_request', 'auth.register', { account: newAccount(), password });
    }
    for (const login of [
      { account: 'a_1', password: '123456' },
      { account: '张伟', password: '123456' },
      { account: '𠮷'.repeat(32), password: '123456' },
      { account: 'z'.repeat(32), password: '🐴'.repeat(128) },
    ]) {
      await register(await server.connect(), login);
      await logIn(server, login);
    }
  });

  shared('of several who want one account name at once, one gets it', async (server) => {
    const name = newAccount();
    const race = [name, name, name.toLowerCase(), name.toUpperCase()].map(async (account) =>
      (await server.connect()).request('auth.register', { account, password: PASSWORD }),
    );
    assert.deepEqual(outcomes(await Promise.all(race)), ['conflict', 'conflict', 'conflict', 'ok']);
  });

  shared("nobody takes an account's name or nickname, in any case or width", async (server) => {
    const [owner, other] = await members(server, 2);
    const guest = await server.guest();
    await owner.call('user.rename', { name: 'Riverside' });
    for (const name of ['RIVERSIDE', fullWidth('riverside'), 'River\u200Bside', fullWidth(owner.account)]) {
      await (await server.connect()).refused('conflict', 'auth.guest', { name });
      for (const client of [guest, other]) await client.refused('conflict', 'user.rename', { name });
    }
    await guest.refused('conflict', 'auth.register', { account: 'riverside', password: PASSWORD });
    await owner.call('user.rename', { name: 'Hillside' });
    await other.call('user.rename', { name: 'Riverside' });
  });

  shared('a guest who registers keeps their id, battles and wins', async (server) => {
    const table = await startBattle(server);
    await table.play(...MATE);
    const { id } = table.red.user;
    const again = await logIn(server, await register(table.red));
    assertHas(again.user, { id, guest: false });
    assertHas((await again.call('replay.list')).battles, [{ battle_id: table.battleId }]);
    assertHas(await statsOf(again), { wins: 1 });
  });

  shared('a guest who registers at the table shows there as registered', async (server) => {
    const table = await startBattle(server);
    await register(table.red);
    await table.black.room({ seats: [{ user: { name: table.red.account, guest: false } }] });
    await table.play('h2e2');
  });

  shared('an avatar is one of the built-in set', async (server) => {
    const lan = await member(server);
    await lan.call('user.avatar', { avatar: 'builtin:11' });
    for (const avatar of ['builtin:12', 'builtin:', 'https://example.com/a.png', 3]) {
      await lan.refused('bad_request', 'user.avatar', { avatar });
    }
    assertHas(await (await server.guest()).call('user.get', who(lan)), { user: { avatar: 'builtin:11' } });
  });

  shared('logging out ends this token and its other tabs, or with `everywhere` all', async (server) => {
    const home = await member(server);
    const [tab, phone, work] = [await server.resume(home), await logIn(server, home), await logIn(server, home)];
    await home.call('auth.logout');
    assert.equal(await tab.closed(), LOGGED_OUT);
    await home.refused('unauthenticated', 'account.get');
    await assertTokenEnded(server, home);

    await phone.call('auth.logout', { everywhere: true });
    assert.equal(await work.closed(), LOGGED_OUT);
    for (const client of [phone, work]) await assertTokenEnded(server, client);
  });

  shared('a new password needs the old one, and ends the other logins', async (server) => {
    const home = await member(server);
    const phone = await logIn(server, home);
    await home.refused('unauthenticated', 'account.password', { old_password: 'mistaken', password: 'second one' });
    await phone.call('account.get');
    await home.call('account.password', { old_password: PASSWORD, password: 'second one' });
    assert.equal(await phone.closed(), LOGGED_OUT);
    await assertTokenEnded(server, phone);
    await server.resume(home);
    await home.refused('unauthenticated', 'auth.login', { account: home.account, password: PASSWORD });
    await logIn(server, { account: home.account, password: 'second one' });
  });

  shared("a deleted account frees its name and leaves the opponent's replay", async (server) => {
    const table = await startBattle(server, {}, await members(server, 2));
    const { red, black } = table;
    await red.refused('conflict', 'account.delete', { password: PASSWORD });
    await table.play(...MATE);
    await red.call('room.leave', table.at);
    await red.refused('unauthenticated', 'account.delete', { password: 'mistaken' });
    await red.call('account.delete', { password: PASSWORD });

    await assertTokenEnded(server, red);
    const remains = await black.call('user.get', who(red));
    assertHas(remains, { online: false, stats: { xiangqi: { wins: 0 } } });
    const replay = await table.replay(black);
    assert.equal(replay.snapshots.length, MATE.length);
    assert.ok(!JSON.stringify([remains, replay]).includes(`"${red.account}"`));
    const heir = await register(await server.connect(), { account: red.account });
    assertHas(await statsOf(heir), { wins: 0 });
  });

  alone('closed registration lets guests in and no new account', { 'accounts.registration': false }, async (server) => {
    const guest = await server.guest();
    assertHas(await guest.call('site.get'), { registration: false });
    const error = await guest.refused('forbidden', 'auth.register', { account: newAccount(), password: PASSWORD });
    assert.equal(error.detail, 'registration_closed');
  });

  const brief = { 'accounts.token_ms': 5000, 'accounts.purge_every_ms': 1000 };
  alone('tokens expire, and idle guests who never played are purged', brief, async (server) => {
    const table = await startBattle(server);
    await table.play(...MATE);
    const lan = await member(server);
    for (const client of [...table.players, lan]) await client.close();
    const idle = await server.guest();
    await idle.close();
    const lookUp = async (client) => (await server.guest()).request('user.get', who(client));
    await until('the purge', async () => (await lookUp(idle)).error?.code === 'not_found', { everyMs: 250 });
    for (const client of [idle, lan]) await assertTokenEnded(server, client);
    for (const client of [...table.players, lan]) assert.ok((await lookUp(client)).ok);
  });

  alone('guessing is slowed, and never locks the owner out', { 'limits.enabled': true }, async (server) => {
    const owner = await member(server);
    const guess = async (address, password) =>
      (await server.connect(from(address))).request('auth.login', { account: owner.account, password });
    const guesses = async (address, length) =>
      outcomes(await Promise.all(Array.from({ length }, (_, index) => guess(address, `guess ${index}`))));
    const allowed = (wrong, limited) => [
      ...Array(limited).fill('rate_limited'),
      ...Array(wrong).fill('unauthenticated'),
    ];

    assert.deepEqual(await guesses(2, 12), allowed(10, 2));
    assert.deepEqual(outcomes([await guess(2, PASSWORD)]), ['rate_limited']);
    for (const address of [3, 4, 5, 6]) await guesses(address, 10);
    assert.deepEqual(await guesses(7, 4), allowed(2, 2));
    for (let login = 0; login < 3; login++) await logIn(server, owner);
  });
});
