import assert from 'node:assert/strict';
import { assertBetween, assertHas } from './support/expect.js';
import { MATE } from './support/games.js';
import {
  adminCommand,
  assertTokenEnded,
  BANNED,
  deedsOf,
  from,
  HOUR_MS,
  LOGGED_OUT,
  logIn,
  makeAdmin,
  member,
  members,
  newAccount,
  newAdmin,
  PASSWORD,
  statsOf,
  who,
} from './support/people.js';
import { until } from './support/processes.js';
import { qiguan } from './support/server.js';
import { onBothStores } from './support/suite.js';
import { createRoom, pages, seatTwo, startBattle } from './support/table.js';

const forAnHour = (client) => ({ ...who(client), duration_ms: HOUR_MS });
const lifted = (client) => ({ ...who(client), duration_ms: 0 });

async function all(admin, type, field, fields) {
  return (await pages(admin, type, fields)).flatMap((page) => page[field]);
}

onBothStores('admins', ({ shared, alone }) => {
  shared('users are found by the start of an account name or nickname, each once', async (server) => {
    const admin = await newAdmin(server);
    const [lan, bo] = [await server.connect(), await server.connect()];
    await lan.call('auth.register', { account: 'Sought_Lan', password: PASSWORD });
    await bo.call('auth.register', { account: 'Sought_Bo', password: PASSWORD });
    await lan.call('user.rename', { name: '寻人🐘' });
    await bo.call('user.rename', { name: 'Sought after' });
    await server.guest('Sought guest');
    const found = async (name) => (await admin.call('admin.find_users', { name })).users.map((user) => user.account);
    assert.deepEqual(await found(' ｓＯＵＧＨＴ'), ['sought_bo', 'sought_lan']);
    assert.deepEqual(await found('寻人'), ['sought_lan']);
    for (const name of ['', ' ', '%', 'ought', 'Sought_Lan2']) assert.deepEqual(await found(name), [], name);
  });

  shared('the command line grants and revokes at once while the server runs', async (server) => {
    const [lan, witness] = [await member(server), await newAdmin(server)];
    await lan.refused('forbidden', 'admin.audit');
    await makeAdmin(server, { account: lan.account.toLowerCase() });
    assertHas(await lan.call('account.get'), { admin: true });
    await lan.call('admin.audit');
    assertHas(await adminCommand(server, 'revoke', lan.account), { status: 0 });
    await lan.refused('forbidden', 'admin.audit');
    const entries = (await all(witness, 'admin.audit', 'entries')).filter(({ target }) => target === lan.user.id);
    assertHas(entries, [
      { admin: null, action: 'admin.revoke' },
      { admin: null, action: 'admin.grant' },
    ]);

    const { status, stderr } = await adminCommand(server, 'grant', 'nobody_here');
    assert.equal(status, 1);
    assert.match(stderr, /nobody_here/);
  });

  shared('a site-wide mute holds in every room until it is lifted or runs out', async (server) => {
    const [admin, table] = [await newAdmin(server), await seatTwo(server)];
    const hello = { ...table.at, text: 'Hello' };
    await admin.call('admin.mute', { ...forAnHour(table.red), reason: "It's <spam>" });
    assert.equal((await table.red.refused('muted', 'chat.send', hello)).detail, 'site');
    const { muted_until: end } = await table.red.call('account.get');
    assertBetween(end - Date.now(), HOUR_MS - 60_000, HOUR_MS + 60_000);
    const listed = async () =>
      (await all(admin, 'admin.sanctions', 'users')).find(({ id }) => id === table.red.user.id);
    assertHas(await listed(), { muted_until: end });
    await admin.call('admin.mute', lifted(table.red));
    await table.red.call('chat.send', hello);
    assert.equal(await listed(), undefined);

    await admin.call('admin.mute', { ...who(table.red), duration_ms: 300 });
    await until('the mute to run out', async () => (await table.red.request('chat.send', hello)).ok);
    const deeds = await deedsOf(admin);
    assertHas(deeds, Array(3).fill({ action: 'admin.mute', target: table.red.user.id }));
    assert.match(deeds[0].note, /It's <spam>/);
  });

  shared('a ban closes the connections and bars the user, but not their neighbours', async (server) => {
    const [admin, pest] = [await newAdmin(server), await member(server, from(2))];
    await admin.call('admin.ban', forAnHour(pest));
    assert.equal(await pest.closed(), BANNED);
    const client = await server.connect();
    await client.refused('forbidden', 'auth.resume', { token: pest.token });
    await client.refused('forbidden', 'auth.login', { account: pest.account, password: PASSWORD });
    await server.guest(undefined, from(2));
    await admin.call('admin.ban', lifted(pest));
    await logIn(server, pest);
    assertHas(await deedsOf(admin), Array(2).fill({ action: 'admin.ban', target: pest.user.id, target_user: pest.user }));
  });

  shared('a ban of the address bars guests and new accounts there, and spares members', async (server) => {
    const [admin, regular] = [await newAdmin(server), await member(server, from(3))];
    const [pest, spare] = [await server.guest('Pest', from(3)), await server.guest('Spare', from(3))];
    await admin.call('admin.ban', { ...forAnHour(pest), address: true });
    for (const client of [pest, spare]) assert.equal(await client.closed(), BANNED);
    const client = await server.connect({ ...from(3), headers: { 'X-Forwarded-For': '127.0.0.9' } });
    await client.refused('forbidden', 'auth.guest');
    await client.refused('forbidden', 'auth.resume', { token: spare.token });
    await client.refused('forbidden', 'auth.register', { account: newAccount(), password: PASSWORD });
    await logIn(server, regular, from(3));
    await admin.call('admin.ban', lifted(pest));
    await client.call('auth.guest');
  });

  const proxied = { 'server.trusted_proxies': '127.0.0.1' };
  alone("behind a trusted proxy, a ban covers the client's address alone", proxied, async (server) => {
    const via = (addresses) => ({ headers: { 'X-Forwarded-For': addresses } });
    const [admin, pest] = [await newAdmin(server), await server.guest('Pest', via('127.0.0.5'))];
    await admin.call('admin.ban', { ...forAnHour(pest), address: true });
    await (await server.connect(via('127.0.0.6, 127.0.0.5'))).refused('forbidden', 'auth.guest');
    await server.guest('Neighbour', via('127.0.0.6'));
  });

  shared('admins are safe from each other, and a refusal is not audited', async (server) => {
    const [admin, peer] = [await newAdmin(server), await newAdmin(server)];
    for (const type of ['admin.mute', 'admin.ban']) {
      await admin.refused('forbidden', type, forAnHour(peer));
      await admin.refused('not_found', type, { user_id: 'nobody', duration_ms: HOUR_MS });
      await admin.refused('bad_request', type, { ...who(peer), duration_ms: -1 });
    }
    await admin.refused('forbidden', 'admin.password', { account: peer.account, password: 'taken over' });
    assert.deepEqual(await deedsOf(admin), []);
  });

  shared('an aborted battle counts for nothing', async (server) => {
    const [admin, table] = [
      await newAdmin(server),
      await startBattle(server, { rated: true }, await members(server, 2)),
    ];
    await table.play('h2e2', 'h9g7');
    await admin.call('admin.abort', { ...table.at, reason: 'Cheating' });
    assertHas(await table.red.event('battle.ended'), { result: '*', reason: 'aborted' });
    await admin.refused('wrong_state', 'admin.abort', table.at);
    assertHas(await statsOf(table.red), { rating: 1500, wins: 0, losses: 0, draws: 0 });
    assertHas(await deedsOf(admin), [{ action: 'admin.abort', target: table.battleId, note: 'Cheating' }]);
  });

  shared('an announcement reaches everyone as typed', async (server) => {
    const [admin, guest, text] = [await newAdmin(server), await server.guest(), '今晚 <b>"8点"</b>\n比赛 🐴'];
    await admin.call('admin.announce', { text });
    for (const client of [admin, guest]) assertHas(await client.event('site.announcement'), { text });
    assertHas(await deedsOf(admin), [{ action: 'admin.announce', note: text, target_user: null }]);
  });

  shared('a report keeps its chat after the room is gone, until an admin resolves it and after', async (server) => {
    const [admin, table] = [await newAdmin(server), await seatTwo(server)];
    const [text, reason] = ['You play like a "<fish>"\n🐟', "Rude'); --"];
    await table.black.call('chat.send', { ...table.at, text });
    await until('the chat to be kept', async () => (await table.red.call('chat.history', table.at)).messages.length > 0);
    await table.red.refused('not_found', 'report.send', { user_id: 'nobody', reason });
    const { report_id: id } = await table.red.call('report.send', { ...table.at, ...who(table.black), reason });
    for (const player of table.players) await player.call('room.leave', table.at);

    const find = async (resolved) =>
      (await all(admin, 'admin.reports', 'reports', { resolved })).find((r) => r.id === id);
    const report = {
      reporter: table.red.user,
      user: table.black.user,
      reason,
      chat: [{ user: table.black.user, text }],
    };
    assertHas([await find(false), await find(true)], [report, undefined]);
    await admin.call('admin.resolve', { report_id: id, note: 'Warned' });
    assertHas([await find(false), await find(true)], [undefined, { ...report, note: 'Warned' }]);
    await admin.refused('not_found', 'admin.resolve', { report_id: 'nothing' });
    assertHas(await deedsOf(admin), [{ action: 'admin.resolve', target: id }]);
  });

  shared('an admin opens a table for two named players, even if one is away', async (server) => {
    const [admin, [red, black, busy]] = [await newAdmin(server), await members(server, 3)];
    const terms = { game: 'gomoku', rule: 'renju', rated: true, private: true };
    const open = (...players) => ({ ...terms, accounts: players.map((player) => player.account) });
    await createRoom(busy);
    await admin.refused('conflict', 'admin.open_table', open(red, busy));
    await admin.refused('not_found', 'admin.open_table', open(red, { account: 'nobody_here' }));
    await admin.refused('bad_request', 'admin.open_table', open(red, red));
    await black.close();

    const { room } = await admin.call('admin.open_table', open(red, black));
    assertHas(room, { ...terms, seats: [{ user: red.user }, { user: black.user }] });
    assertHas(await red.event('table.opened'), { room_id: room.id });
    const arrived = await logIn(server, black);
    for (const player of [red, arrived]) await player.call('room.ready', { room_id: room.id, ready: true });
    const { battle } = await red.room({ status: 'BATTLE' });
    await red.call('battle.resign', { room_id: room.id });
    await admin.call('replay.get', { battle_id: battle.id });
    await busy.refused('not_found', 'replay.get', { battle_id: battle.id });
    const deeds = await deedsOf(admin);
    assertHas(deeds, [{ action: 'admin.open_table' }]);
    assert.ok(!JSON.stringify(deeds).includes(room.id));
  });

  shared('an admin sets a forgotten password, which ends the old logins', async (server) => {
    const [admin, lan] = [await newAdmin(server), await member(server)];
    const login = { account: lan.account, password: 'second one' };
    await admin.call('admin.password', login);
    assert.equal(await lan.closed(), LOGGED_OUT);
    await assertTokenEnded(server, lan);
    await logIn(server, login);
    const deeds = await deedsOf(admin);
    assertHas(deeds, [{ action: 'admin.password', target: lan.user.id }]);
    assert.ok(!JSON.stringify(deeds).includes(login.password));
  });

  alone('results and moves are exported by date, with names as plain text', {}, async (server) => {
    const admin = await newAdmin(server);
    const ends = [];
    for (const name of ['Early', '=1+1', 'Lan, "the Horse"', 'Late']) {
      const table = await startBattle(server, {}, [await server.guest(name), await server.guest('对手')]);
      await table.play(...MATE);
      ends.push((await table.replay()).ended_at);
    }
    const span = { game: 'xiangqi', from: ends[1], to: ends[3], limit: 1 };
    const exported = async (fields) => (await all(admin, 'admin.export', 'text', { ...span, ...fields })).join('');

    const rows = (await exported({ format: 'csv' })).trim().split(/\r?\n/);
    assert.equal(rows.length, 3);
    assert.match(rows[1], /,"'=1\+1","对手",1,0,checkmate,7$/);
    assert.match(rows[2], /,"Lan, ""the Horse""",/);
    const input = await exported({ format: 'pgn' });
    const converted = await qiguan(['convert', '-', '--to', 'json'], { input }).ended();
    assertHas(JSON.parse(converted.stdout).games, [{ moves: MATE }, { moves: MATE }]);
    assert.equal(await exported({ game: 'gomoku', format: 'sgf' }), '');
    await admin.refused('bad_request', 'admin.export', { ...span, format: 'json' });
    assertHas((await deedsOf(admin))[0], { action: 'admin.export' });
  });

  alone('rules for guests, sanctions, blocks, reports and the audit log survive a restart', {}, async (server) => {
    let admin = await newAdmin(server);
    const lan = await member(server);
    const [watcher, pest] = [await (await startBattle(server)).watcher(), await server.guest('Pest', from(2))];
    await lan.call('user.block', { ...who(pest), blocked: true });
    await lan.call('report.send', { ...who(pest), reason: 'Spam' });
    await admin.call('admin.mute', forAnHour(lan));
    await admin.call('admin.ban', { ...forAnHour(pest), address: true });
    await admin.call('admin.guests', { chat: false, watch: false });
    assertHas(await watcher.event('room.removed'), { reason: 'no_guests' });
    await server.kill();
    await server.redis?.wipe();
    await server.start();

    admin = await logIn(server, admin);
    assertHas(await admin.call('site.get'), { guests: { chat: false, watch: false } });
    assertHas(await deedsOf(admin), [{ action: 'admin.mute' }, { action: 'admin.ban' }, { action: 'admin.guests' }]);
    assertHas((await admin.call('admin.reports')).reports, [{ reason: 'Spam' }]);
    await (await server.connect(from(2))).refused('forbidden', 'auth.guest');
    const table = await seatTwo(server, {}, [await server.resume(lan), await server.guest()]);
    assertHas(await table.red.call('account.get'), { blocked: [{ id: pest.user.id }] });
    await table.red.refused('muted', 'chat.send', { ...table.at, text: 'Hello' });
    await table.black.refused('forbidden', 'chat.send', { ...table.at, text: 'Hello' });
    await (await server.guest()).refused('forbidden', 'watch.join', table.at);
  });
});
