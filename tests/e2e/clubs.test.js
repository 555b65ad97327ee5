import assert from 'node:assert/strict';
import { it } from 'node:test';
import { playBot, QUICK_COMPUTER } from './support/bots.js';
import { addPupils, foundClub, joinClub, pupilsOf, these } from './support/clubs.js';
import { assertHas } from './support/expect.js';
import { MATE } from './support/games.js';
import * as people from './support/people.js';
import { until } from './support/processes.js';
import { onBothStores, withServer } from './support/suite.js';
import { createRoom, pages, seatTwo, startBattle } from './support/table.js';

const { assertTokenEnded, deedsOf, HOUR_MS, logIn, makeAdmin, member, members, newAdmin, PASSWORD, register, who } =
  people;
const XIANGQI = { game: 'xiangqi' };

async function assertRefused(client, code, detail, type, fields) {
  assert.equal((await client.refused(code, type, fields)).detail, detail);
}

async function rolesIn(client, at) {
  const replies = await pages(client, 'club.members', { ...at, limit: 2 });
  return replies.flatMap((reply) => reply.members.map(({ user, role }) => [user.id, role]));
}

async function heardUntilEnd(client) {
  const texts = [];
  for (;;) {
    const { text } = await client.event('chat.message');
    if (text === 'end') return texts;
    texts.push(text);
  }
}

function declareMembership({ shared }) {
  shared('people join by the link or by approval, and only members see inside', async (server) => {
    const club = await foundClub(server, { name: 'Riverside 棋社' });
    const { owner, at } = club;
    const [invited, approved, declined] = await members(server, 3);
    await owner.call('club.edit', { ...at, notice: '周六九点\n<b>上课</b>' });

    const { club: outside } = await invited.call('club.get', at);
    const seenByAll = { id: at.club_id, name: 'Riverside 棋社', members: 1, listed: false, applied: false };
    assert.deepEqual(outside, { ...seenByAll, role: null });
    await joinClub(club, await joinClub(club, invited));
    const { club: inside } = await invited.call('club.get', at);
    assert.deepEqual(inside, { ...seenByAll, members: 2, role: 'member', notice: '周六九点\n<b>上课</b>' });

    await owner.call('club.edit', { ...at, new_key: true });
    await assertRefused(approved, 'expired', 'bad_key', 'club.join', { ...at, key: club.key });
    for (const client of [approved, approved, declined])
      assertHas(await client.call('club.join', at), { club: { applied: true } });
    await assertRefused(approved, 'forbidden', 'members_only', 'club.members', at);
    assertHas(await approved.call('club.list'), { clubs: [], applied: [{ id: at.club_id }] });
    assertHas(await owner.call('club.applicants', at), { users: [approved.user, declined.user] });
    await approved.settle('club.changed');
    await owner.call('club.answer', { ...at, ...who(approved), accept: true });
    await approved.event('club.changed', at);
    await owner.call('club.answer', { ...at, ...who(declined), accept: false });
    await assertRefused(owner, 'not_found', 'not_applicant', 'club.answer', { ...at, ...who(declined), accept: true });
    assertHas(await approved.call('club.list'), { clubs: [{ id: at.club_id, role: 'member' }], applied: [] });
    assertHas(await owner.call('club.get', at), { club: { members: 3, applications: 0 } });

    await invited.call('club.leave', at);
    await owner.call('club.remove', { ...at, ...who(approved) });
    assert.deepEqual(await rolesIn(owner, at), [[owner.user.id, 'owner']]);
    await owner.call('club.close', at);
    await owner.refused('not_found', 'club.get', at);
  });

  shared('the owner appoints managers, and a club outlives its owner', async (server) => {
    const club = await foundClub(server);
    const { owner, at } = club;
    const [plain, first, second] = await members(server, 3);
    for (const client of [plain, first, second]) await joinClub(club, client);
    for (const client of [first, second]) await owner.call('club.appoint', { ...at, ...who(client), role: 'manager' });
    await assertRefused(first, 'forbidden', 'owner_only', 'club.appoint', { ...at, ...who(plain), role: 'manager' });
    await assertRefused(first, 'forbidden', 'owner_only', 'club.remove', { ...at, ...who(second) });
    await assertRefused(first, 'forbidden', 'is_owner', 'club.remove', { ...at, ...who(owner) });
    await assertRefused(plain, 'forbidden', 'managers_only', 'club.edit', { ...at, notice: 'Mine' });
    await assertRefused(owner, 'forbidden', 'is_owner', 'club.leave', at);

    await owner.call('club.appoint', { ...at, ...who(second), role: 'owner' });
    await second.call('club.remove', { ...at, ...who(owner) });
    const [card] = await addPupils({ owner: first, at }, ['孙继']);
    await second.call('account.delete', { password: PASSWORD });
    const expected = [
      [first.user.id, 'owner'],
      [plain.user.id, 'member'],
      [card.user.id, 'pupil'],
    ];
    assert.deepEqual(await rolesIn(plain, at), expected);

    await assertRefused(first, 'conflict', 'has_pupils', 'club.close', at);
    await assertRefused(first, 'conflict', 'has_pupils', 'account.delete', { password: PASSWORD });
    await first.call('club.delete_pupils', these(club, card));
    await (await server.connect()).refused('unauthenticated', 'auth.login', card);
    await first.call('account.delete', { password: PASSWORD });
    assertHas(await plain.call('club.get', at), { club: { role: 'owner', members: 1 } });
    await plain.call('account.delete', { password: PASSWORD });
    await owner.refused('not_found', 'club.get', at);
  });

  shared('a listed club is found by name, and its texts are moderated', async (server) => {
    const { owner, at } = await foundClub(server, { name: 'Findable 棋社', listed: true });
    await foundClub(server, { name: 'Findable but unlisted' }, owner);
    const [guest, admin] = [await server.guest(), await newAdmin(server)];
    assertHas(await guest.call('club.find', { name: 'ＦＩＮＤ' }), { clubs: [{ id: at.club_id, members: 1 }] });
    await assertRefused(owner, 'bad_request', 'name_not_allowed', 'club.edit', { ...at, name: '傻逼棋社' });
    await owner.refused('bad_request', 'club.edit', { ...at, notice: '棋'.repeat(2001) });
    assertHas(await owner.call('club.edit', { ...at, notice: '你是傻逼' }), { club: { notice: '你是**' } });
    await admin.call('admin.mute', { ...who(owner), duration_ms: HOUR_MS });
    await owner.refused('muted', 'club.edit', { ...at, notice: 'Still here' });
    await admin.call('club.edit', { ...at, notice: '', listed: false });
    assertHas((await deedsOf(admin)).at(-1), { action: 'club.edit', target: at.club_id });
    assertHas(await guest.call('club.find', { name: 'Findable' }), { clubs: [] });
  });

  shared("the ranking, the live battles and the table of progress are the club's own", async (server) => {
    const club = await foundClub(server);
    const { owner, at } = club;
    const [winner, loser, solo] = await pupilsOf(server, club, ['赵一', '钱二', '孙三']);
    const unseen = await startBattle(server, { private: true }, [owner, solo]);
    await startBattle(server);
    const table = await startBattle(server, { rated: true }, [winner, loser]);
    const live = async () => (await solo.call('club.battles', at)).rooms.map(({ id }) => id);
    await until('the battle is listed', async () => (await live()).length > 0);
    assert.deepEqual(await live(), [table.at.room_id]);

    await unseen.resign(solo);
    await solo.call('room.leave', unseen.at);
    const practice = await playBot(solo);
    await practice.exchange('h2e2');
    await solo.call('room.leave', practice.at);
    await table.play('a0a1', 'a9a8', 'a1a0', 'a8a9', ...MATE);
    const { ratings } = await winner.event('battle.rated');
    assert.deepEqual(await live(), []);

    const entries = (await pages(loser, 'club.ranking', { ...at, ...XIANGQI, limit: 3 })).flatMap(
      (page) => page.entries,
    );
    assert.equal(entries.length, 4);
    assertHas(entries.slice(0, 3), [
      { user: winner.user, rank: 1, rating: ratings[0].rating },
      { user: loser.user, rank: 2 },
      { rank: null },
    ]);
    const progress = async (game) => (await owner.call('club.progress', { ...at, game, days: 7 })).rows;
    await until('the practice is archived', async () => (await progress('xiangqi'))[2].bot_battles === 1);
    const changed = ({ rating, change }) => ({ rating, rating_change: change });
    assertHas(await progress('xiangqi'), [
      { pupil_name: '赵一', account: '赵一', kept: true, wins: 1, losses: 0, ...changed(ratings[0]) },
      { pupil_name: '钱二', wins: 0, losses: 1, ...changed(ratings[1]) },
      { pupil_name: '孙三', wins: 0, rating: null, best_bot_level: 0 },
    ]);
    await (await newAdmin(server)).call('admin.ban', { ...who(winner), duration_ms: HOUR_MS });
    assertHas((await loser.call('club.ranking', { ...at, ...XIANGQI })).entries[0], { user: loser.user, rank: 1 });
    assertHas((await progress('gomoku'))[0], { wins: 0, rating: null, last_played_at: 0 });
  });
}

function declareAccounts({ shared, alone }) {
  shared('two classes each have a 张伟, and every name gets an account that works', async (server) => {
    const [one, other] = [await foundClub(server), await foundClub(server)];
    await register(await server.connect(), { account: '柳大华' });
    const [first] = await addPupils(one, ['张伟']);
    const names = ['张伟', '张伟', '柳大华', ' Li Lei ', '买买提·艾力', 'Zoë', '翔', '傻逼', ''];
    const { cards, refused } = await other.owner.call('club.add_pupils', { ...other.at, names });
    assert.deepEqual(refused, [
      { name: '傻逼', detail: 'name_not_allowed' },
      { name: '', detail: 'bad_name' },
    ]);
    const shown = [first, ...cards].map(({ user, account }) => `${user.name} ${account}`.replace(/\d+/g, '#'));
    assert.deepEqual(shown, [
      '张伟 张伟',
      '张伟 张伟#',
      '张伟# 张伟#',
      '柳大华# 柳大华#',
      'Li Lei lilei',
      '买买提·艾力 买买提艾力',
      'Zoë zo#',
      '翔 翔#',
    ]);
    for (const card of [first, ...cards]) assert.deepEqual((await logIn(server, card)).user, card.user);
    const namesake = await logIn(server, cards[0]);
    assertHas(await namesake.call('user.avatar', { avatar: 'builtin:3' }), { user: { name: '张伟' } });
    for (const list of [[], Array(201).fill('李四')])
      await one.owner.refused('bad_request', 'club.add_pupils', { ...one.at, names: list });
  });

  shared("a manager resets the passwords of the club's pupils, and of nobody else", async (server) => {
    const [club, rival] = [await foundClub(server), await foundClub(server)];
    const [card, promoted, released] = await addPupils(club, ['周重置', '吴提拔', '郑毕业']);
    const [pupil, plain] = [await logIn(server, card), await joinClub(club, await member(server))];
    const [visitor] = await pupilsOf(server, rival, ['冯外班'], { kept: false });
    await joinClub(club, visitor);
    await makeAdmin(server, promoted);
    await club.owner.call('club.release_pupils', these(club, released));

    for (const type of ['club.new_cards', 'club.delete_pupils']) {
      for (const other of [plain, visitor, released, rival.owner, club.owner]) {
        await assertRefused(club.owner, 'forbidden', 'not_pupil', type, these(club, card, other));
      }
      await assertRefused(club.owner, 'forbidden', 'is_admin', type, these(club, promoted));
      await assertRefused(rival.owner, 'forbidden', 'not_pupil', type, these(rival, card));
      await assertRefused(pupil, 'forbidden', 'managers_only', type, these(club, card));
    }
    for (const untouched of [card, released]) await logIn(server, untouched);
    await assertRefused(club.owner, 'forbidden', 'is_pupil', 'club.appoint', {
      ...club.at,
      ...who(visitor),
      role: 'manager',
    });
    await assertRefused(visitor, 'forbidden', 'is_pupil', 'club.create', { name: 'Mine' });

    const { cards } = await club.owner.call('club.new_cards', these(club, card));
    assert.equal(await pupil.closed(), people.LOGGED_OUT);
    await assertTokenEnded(server, pupil);
    await (await server.connect()).refused('unauthenticated', 'auth.login', card);
    assert.equal((await logIn(server, cards[0])).user.id, card.user.id);
  });

  shared('a kept pupil shares no table, invite or queue with a stranger', async (server) => {
    const club = await foundClub(server);
    const [pupil, classmate] = await pupilsOf(server, club, ['陈本班', '褚同学']);
    const [foreign] = await pupilsOf(server, await foundClub(server), ['卫别班']);
    const terms = { game: 'gomoku', clock: { total_ms: 777_000 } };
    const isKept = (client, type, fields) => assertRefused(client, 'forbidden', 'kept_to_club', type, fields);
    for (const stranger of [await server.guest(), foreign]) {
      for (const [host, other] of [
        [pupil, stranger],
        [stranger, pupil],
      ]) {
        const at = { room_id: (await host.call('room.quick', terms)).room.id };
        await isKept(host, 'invite.send', { ...at, ...who(other) });
        await isKept(other, 'room.join', at);
        const { room } = await other.call('room.quick', terms);
        assert.notEqual(room.id, at.room_id);
        await other.call('room.leave', { room_id: room.id });
        await host.call('room.leave', at);
      }
    }
    await isKept(pupil, 'club.join', (await foundClub(server)).at);
    await assertRefused(pupil, 'forbidden', 'managers_only', 'club.leave', club.at);

    // One who waits at a table, and one in the queue, have both waited longer than the classmate.
    await (await server.guest()).call('room.quick', terms);
    for (const client of [pupil, foreign, classmate]) await client.call('match.join', terms);
    const { room } = await pupil.event('match.found');
    assert.deepEqual(room.seats.map(({ user }) => user.id).sort(), [pupil.user.id, classmate.user.id].sort());
  });

  // One request hashes all 17 passwords, and on a shared server each would queue behind the other tests'.
  alone("a class's waiting tables don't keep strangers from finding each other", {}, async (server) => {
    const terms = { game: 'gomoku', clock: { total_ms: 555_000 } };
    for (const pupil of await pupilsOf(server, await foundClub(server), Array(17).fill('等人'))) {
      await createRoom(pupil, terms);
    }
    const { room } = await (await server.guest()).call('room.quick', terms);
    assertHas(await (await server.guest()).call('room.quick', terms), { room: { id: room.id } });
  });

  shared("a club's tournament is for its members, and a kept pupil enters no other", async (server) => {
    const [club, other] = [await foundClub(server), await foundClub(server)];
    await addPupils(other, ['秦同名']);
    const [pupil, classmate] = await pupilsOf(server, club, ['秦同名', '尤参赛']);
    const plain = await joinClub(club, await member(server));
    const form = { name: '班级赛', ...XIANGQI, system: 'round_robin' };
    const hold = async (fields) => ({
      tournament_id: (await club.owner.call('tournament.create', { ...form, ...fields })).tournament.id,
    });
    await assertRefused(plain, 'forbidden', 'managers_only', 'tournament.create', { ...form, ...club.at });
    const [own, open] = [await hold({ ...club.at, pupils: true }), await hold()];
    await assertRefused(pupil, 'forbidden', 'kept_to_club', 'tournament.join', open);
    await assertRefused(other.owner, 'forbidden', 'members_only', 'tournament.join', own);
    await assertRefused(other.owner, 'forbidden', 'members_only', 'tournament.list', club.at);
    await plain.call('tournament.join', own);
    assertHas(await classmate.call('tournament.list', club.at), {
      tournaments: [{ id: own.tournament_id, players: 3 }],
    });
    assertHas(await other.owner.call('tournament.list'), { tournaments: [{ id: open.tournament_id }] });

    const byList = await hold(club.at);
    assertHas(await club.owner.call('tournament.enter', { ...byList, text: '秦同名' }), { entered: 1, problems: [] });
    await pupil.call('tournament.withdraw', byList);
  });

  shared('chat passes between a kept pupil and members only, as the club is at that moment', async (server) => {
    const club = await foundClub(server);
    const [pupil] = await pupilsOf(server, club, ['蒋聊天']);
    const table = await seatTwo(server, {}, [pupil, club.owner]);
    const stranger = await member(server);
    await stranger.call('watch.join', table.at);
    const talk = async () => {
      await stranger.call('chat.send', { ...table.at, text: 'outside' });
      await pupil.call('chat.send', { ...table.at, text: 'inside' });
      await club.owner.event('chat.message', { text: 'inside' });
      await club.owner.call('chat.send', { ...table.at, text: 'end' });
      return Promise.all([pupil, stranger].map(heardUntilEnd));
    };
    const [apart, together] = [[['inside'], ['outside']], Array(2).fill(['outside', 'inside'])];

    assert.deepEqual(await talk(), apart);
    const history = async (client) => (await client.call('chat.history', table.at)).messages.map(({ text }) => text);
    await until('the chat is kept', async () => (await history(club.owner)).length === 3);
    assert.deepEqual(
      [await history(pupil), await history(stranger)],
      [
        ['inside', 'end'],
        ['outside', 'end'],
      ],
    );
    await joinClub(club, stranger);
    assert.deepEqual(await talk(), together);
    await club.owner.call('club.remove', { ...club.at, ...who(stranger) });
    assert.deepEqual(await talk(), apart);
    await club.owner.call('club.keep_pupils', { ...these(club, pupil), kept: false });
    assert.deepEqual(await talk(), together);
  });

  shared('a pupil who is kept again leaves other clubs, and is safe while offline', async (server) => {
    const [club, other] = [await foundClub(server), await foundClub(server)];
    const [pupil] = await pupilsOf(server, club, ['沈回班'], { kept: false });
    await joinClub(other, pupil);
    const { id } = await createRoom(pupil);
    await club.owner.call('club.keep_pupils', { ...these(club, pupil), kept: true });
    assertHas(await other.owner.call('club.get', other.at), { club: { members: 1 } });
    await pupil.close();
    await assertRefused(other.owner, 'forbidden', 'kept_to_club', 'room.join', { room_id: id });
    await club.owner.call('room.join', { room_id: id });
  });
}

onBothStores(
  'clubs',
  (declare) => {
    declareMembership(declare);
    declareAccounts(declare);
  },
  QUICK_COMPUTER,
);

it('where registration is closed, only an admin makes pupils', () =>
  withServer({}, async (server) => {
    const club = await foundClub(server);
    server.settings = { ...server.settings, 'accounts.registration': false };
    await server.restart();
    club.owner = await logIn(server, club.owner);
    await assertRefused(club.owner, 'forbidden', 'registration_closed', 'club.add_pupils', {
      ...club.at,
      names: ['韩梅'],
    });
    await makeAdmin(server, club.owner);
    assert.equal((await addPupils(club, ['韩梅'])).length, 1);
  }));
