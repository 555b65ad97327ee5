// Setting a tournament up: its settings, arbiters, entries and drafts.
import assert from 'node:assert/strict';
import { assertHas } from './support/expect.js';
import { MATE } from './support/games.js';
import { HOUR_MS, member, members, newAdmin, PASSWORD, who } from './support/people.js';
import { onBothStores } from './support/suite.js';
import { pages, startBattle } from './support/table.js';
import { createTournament, SWISS } from './support/tournaments.js';

const idsOf = (entries) => entries.map(({ user }) => user.id);

onBothStores('setting up a tournament', ({ shared, alone }) => {
  shared('bad settings are refused with their cause, and the format is fixed by round 1', async (server) => {
    const swiss = await createTournament(server, 2, { tiebreaks: ['sonneborn_berger', 'wins'] });
    for (const [fields, cause] of [
      [{ rounds: undefined }, /rounds/],
      [{ system: 'knockout' }, /swiss, round_robin/],
      [{ tiebreaks: ['wins', 'wins'] }, /each once/],
      [{ no_show_ms: 999 }, /no_show_ms/],
      [{ name: ' ' }, /name/],
    ]) {
      assert.match(
        (await swiss.arbiter.refused('bad_request', 'tournament.create', { ...SWISS, ...fields })).message,
        cause,
      );
    }
    assertHas(await swiss.refused('bad_request', 'update', { system: 'team_league' }), { detail: 'team_needed' });
    const changed = { name: '改名', game: 'gomoku', rule: 'renju', clock: { total_ms: 60_000 } };
    assertHas((await swiss.call('update', changed)).tournament, { ...changed, rounds: 3 });

    await swiss.rule(await swiss.start(), '1/2-1/2');
    await swiss.refused('wrong_state', 'update', { game: 'xiangqi' });
    assert.deepEqual((await swiss.call('standings')).standings[0].tiebreaks, { sonneborn_berger: 0.5, wins: 0 });
    assertHas((await swiss.call('update', { rounds: 1 })).tournament, { status: 'finished' });

    await (await newAdmin(server)).call('admin.mute', { ...who(swiss.arbiter), duration_ms: HOUR_MS });
    await swiss.arbiter.call('ping');
    const muted = await server.resume(swiss.arbiter);
    await muted.refused('muted', 'tournament.create', SWISS);
  });

  shared('a pasted list enters whom it can, and names the other lines', async (server) => {
    const swiss = await createTournament(server, 0);
    const [numbered, tabbed, quoted, spaced, nicknamed, unwilling] = await members(server, 6);
    const nickname = `Li Lei ${nicknamed.account}`;
    await nicknamed.call('user.rename', { name: nickname });
    await unwilling.call('user.block', { ...who(swiss.arbiter), blocked: true });
    const lines = [
      '\uFEFF报名表',
      `1、${numbered.account.toUpperCase()}`,
      `2\t${tabbed.account}\t一班\t13800000000`,
      '',
      `"${quoted.account}"，二班`,
      `  ${spaced.account}\u3000一班 `,
      nickname,
      unwilling.account,
      numbered.account,
      `${numbered.account},${'长'.repeat(21)}`,
    ];
    const { entered, problems } = await swiss.call('enter', { text: lines.join('\r\n') });
    assert.equal(entered, 5);
    const said = problems.map(({ line, problem }) => `${line} ${problem}`);
    assert.deepEqual(said, ['1 unknown_user', '8 blocked', '9 duplicate', '10 bad_team']);
    const { players } = await swiss.call('players');
    assert.deepEqual(idsOf(players), idsOf([numbered, tabbed, quoted, spaced, nicknamed]));
    assert.deepEqual(
      players.map(({ team }) => team),
      [null, '一班', '二班', '一班', null],
    );
    await tabbed.event('tournament.status', { me: { team: '一班' } });
    assertHas((await tabbed.call('tournament.mine')).tournaments, [{ tournament: { id: swiss.id }, me: { seed: 2 } }]);
    assertHas(await swiss.refused('bad_request', 'enter', { text: 'x\n'.repeat(1001) }), { detail: 'too_long' });
  });

  shared('seeds follow ratings; a draft can be amended, and a late entry discards it', async (server) => {
    const clients = await members(server, 4);
    const rated = await startBattle(server, { rated: true }, [clients[3], clients[0]]);
    await rated.play(...MATE);
    await clients[3].event('battle.rated');
    const swiss = await createTournament(server, clients);
    assert.deepEqual(idsOf((await swiss.call('players')).players), idsOf([3, 1, 2, 0].map((at) => clients[at])));

    const { round: draft, version } = await swiss.call('draft');
    assert.deepEqual(swiss.pairsOf(draft), [
      [3, 2],
      [0, 1],
    ]);
    await swiss.refused('not_found', 'round', { round: 1 }, clients[0]);
    const swap = idsOf([clients[2], clients[1]]);
    await swiss.call('amend', { swap, version });
    await swiss.refused('conflict', 'amend', { swap, version });
    const first = await swiss.start();
    assert.deepEqual(swiss.pairsOf(first), [
      [3, 1],
      [0, 2],
    ]);
    await swiss.rule(first);

    await swiss.call('draft');
    const late = await member(server);
    await swiss.call('update', { late_entry: false });
    assertHas(await swiss.refused('wrong_state', 'join', {}, late), { detail: 'entries_closed' });
    swiss.players.push(late);
    await swiss.call('join', who(late));
    assertHas(await swiss.get(), { has_draft: false, players: 5 });
    await swiss.call('bye', { ...who(clients[3]), points: 1 });
    await swiss.call('withdraw', {}, clients[2]);
    await swiss.call('withdraw', who(clients[1]));
    const second = await swiss.start();
    assert.deepEqual(swiss.pairsOf(second)[0].sort(), [0, 4]);
    assertHas(second, { boards: [{ board: 1 }], byes: [clients[3].user], bye_points: [1] });
    await swiss.call('join', {}, clients[2]);
    await swiss.refused('forbidden', 'join', {}, clients[1]);
  });

  shared("an arbiter's own board is unrated, and no player of a rated one is named", async (server) => {
    const clients = await members(server, 4);
    const swiss = await createTournament(server, clients, { arbiter: clients[0], rated: true });
    const { boards } = await swiss.start();
    for (const board of boards) {
      const seated = await swiss.seated(board);
      const { room } = await seated[0].call('room.get', { room_id: board.room_id });
      assert.equal(room.rated, !seated.includes(swiss.arbiter));
    }
    const [deputy] = swiss.clientsAt(boards[1]);
    assertHas(await swiss.refused('wrong_state', 'arbiter', who(deputy)), { detail: 'plays_rated' });
    await swiss.rule({ number: 1, boards });
    await swiss.call('arbiter', who(deputy));
  });

  shared('an arbiter enters nobody against their will', async (server) => {
    const swiss = await createTournament(server, 1);
    const [[leaver], shy] = [swiss.players, await member(server)];
    const listed = async (client) => (await swiss.call('enter', { text: client.account })).problems;
    await shy.call('invite.setting', { from: 'followed' });
    assertHas(await swiss.refused('forbidden', 'join', who(shy)), { detail: 'no_invites' });
    assertHas(await listed(shy), [{ problem: 'blocked' }]);
    await shy.call('friend.follow', { ...who(swiss.arbiter), following: true });
    await swiss.call('join', who(shy));

    await swiss.call('withdraw', {}, leaver);
    await swiss.call('join', who(leaver));
    await swiss.call('withdraw', {}, leaver);
    assertHas(await swiss.refused('forbidden', 'join', who(leaver)), { detail: 'withdrew_twice' });
    assertHas(await listed(leaver), [{ problem: 'blocked' }]);
    await swiss.call('join', {}, leaver);
    assertHas(await swiss.get(), { players: 2 });
  });

  shared('in a round robin, one who withdraws forfeits the games left', async (server) => {
    const event = await createTournament(server, 4, { system: 'round_robin' });
    await event.rule(await event.start());
    await event.refused('wrong_state', 'join', who(await member(server)));
    await event.call('withdraw', {}, event.players[0]);
    const round = await event.start();
    const board = round.boards.find((one) => event.clientsAt(one).includes(event.players[0]));
    const result = event.clientsAt(board)[0] === event.players[0] ? '0-1' : '1-0';
    assertHas(board, { result, forfeit: true, room_id: null });
    assertHas(await event.get(), { rounds: 3, playing: 1 });
  });

  shared('arbiters name others, copy a tournament, and take it with them when they go', async (server) => {
    const swiss = await createTournament(server, 2, { teams: ['甲', '乙'], delay_ms: 5000 });
    const [deputy, [stays, goes]] = [await member(server), swiss.players];
    await swiss.call('arbiter', { name: deputy.account });
    await swiss.refused('forbidden', 'arbiter', { ...who(swiss.arbiter), remove: true }, deputy);
    await swiss.refused('not_found', 'arbiter', { name: 'nobody at all' });
    await swiss.rule((await swiss.call('start_round', {}, deputy)).round);
    await goes.call('account.delete', { password: PASSWORD });
    assertHas((await swiss.call('players')).players[1], {
      user: { id: goes.user.id, deleted: true },
      withdrawn: 'self',
    });

    const { tournament: copy } = await swiss.call('copy', { name: '下周', players: true }, deputy);
    assertHas(copy, { name: '下周', status: 'open', delay_ms: 5000, arbiters: [deputy.user, swiss.arbiter.user] });
    const { players } = await stays.call('tournament.players', { tournament_id: copy.id });
    assertHas(players, [{ user: stays.user, team: '甲' }]);

    await swiss.call('arbiter', { ...who(deputy), remove: true });
    await swiss.refused('forbidden', 'finish', {}, deputy);
    await swiss.arbiter.call('account.delete', { password: PASSWORD });
    assertHas((await swiss.call('get', {}, stays)).tournament, { cancelled: true, arbiters: [] });
    const { tournament: kept } = await stays.call('tournament.get', { tournament_id: copy.id });
    assertHas(kept, { status: 'open', arbiters: [deputy.user] });
  });

  alone('the lobby lists what is on, then what is coming, and nothing private', {}, async (server) => {
    const [arbiter, ...players] = await members(server, 4);
    const create = (count, settings) => createTournament(server, players.slice(0, count), { arbiter, ...settings });
    const [small, large, running, over, secret] = [
      await create(1),
      await create(3),
      await create(2),
      await create(2, { rounds: 1 }),
      await create(1, { private: true }),
    ];
    await over.rule(await over.start());
    await running.start();
    const guest = await server.guest();
    const listed = async (client, fields) =>
      (await pages(client, 'tournament.list', { ...fields, limit: 2 })).flatMap((page) =>
        page.tournaments.map(({ id }) => id),
      );
    assert.deepEqual(await listed(guest), [running.id, large.id, small.id]);
    assert.deepEqual(await listed(guest, { finished: true }), [over.id]);
    assert.ok(!(await listed(guest, who(players[0]))).includes(secret.id));
    assert.ok((await listed(players[0], who(players[0]))).includes(secret.id));
    assert.equal((await listed(arbiter, who(arbiter))).length, 5);

    for (let count = 4; count < 20; count++) await create(0);
    assertHas(await arbiter.refused('conflict', 'tournament.create', SWISS), { detail: 'too_many_tournaments' });
  });
});
