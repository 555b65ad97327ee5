// What the audience of a tournament is sent, and its files.
import assert from 'node:assert/strict';
import { foundClub, pupilsOf } from './support/clubs.js';
import { assertHas } from './support/expect.js';
import { FIVE, MATE, OPENING, START_FEN } from './support/games.js';
import { member, who } from './support/people.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { createTournament } from './support/tournaments.js';

async function follower(server, tournament, fields) {
  const guest = await server.guest();
  return Object.assign(guest, { followed: await tournament.call('follow', fields, guest) });
}

onBothStores('the hall', ({ shared }) => {
  shared('a follower gets the boards that they chose, and every result', async (server) => {
    const swiss = await createTournament(server, 4, { private: true });
    const [all, top] = [await follower(server, swiss), await follower(server, swiss, { boards: [1] })];
    const { boards } = await swiss.start();
    await all.event('tournament.board', { board: 2, round: 1, ply: 0, fen: START_FEN, result: '*' });
    await swiss.play(boards[1], OPENING.slice(0, 3));
    await swiss.play(boards[0], MATE);
    await all.event('tournament.board', { board: 2, ply: 3, turn: 1, last_move: OPENING[2] });
    for (const client of [all, top]) {
      await client.event('tournament.board', { board: 1, ply: MATE.length, result: '1-0' });
      await client.event('tournament.changed', ({ results }) => results.join() === '1-0,*');
    }
    assert.ok((await top.settle('tournament.board')).every(({ board }) => board === 1));

    assertHas(await swiss.call('follow', { boards: [2, 9] }, top), {
      boards: [{ board: 2, ply: 3 }],
      results: ['1-0', '*'],
    });
    await swiss.call('unfollow', {}, all);
    const before = (await all.settle('tournament.board')).length;
    await swiss.play(boards[1], [OPENING[3]], 3);
    await top.event('tournament.board', { board: 2, ply: 4 });
    assert.equal((await all.settle('tournament.board')).length, before);

    // Its link lets the audience into the rooms and replays of a private tournament.
    await top.call('watch.join', { room_id: boards[1].room_id });
    await top.call('replay.get', { battle_id: boards[0].battle_id });
    await swiss.refused('bad_request', 'follow', { boards: [0] }, top);
  });

  shared('followers hear of corrections, and of forfeits that had no room', async (server) => {
    const event = await createTournament(server, 4, { system: 'round_robin' });
    const fan = await follower(server, event);
    const first = await event.start();
    await event.play(first.boards[0], MATE);
    await fan.event('tournament.board', { board: 1, result: '1-0' });
    await event.call('result', { round: 1, board: 1, result: '0-1' });
    await fan.event('tournament.board', { round: 1, board: 1, ply: MATE.length, result: '0-1' });
    assertHas(await event.call('follow', { boards: [1] }), { boards: [{ result: '0-1' }], results: ['0-1', '*'] });

    await event.rule(await event.round(1));
    await event.call('withdraw', {}, event.players[0]);
    const { board, result } = (await event.start()).boards.find(({ forfeit }) => forfeit);
    // The forfeit and the other board's start come in either order.
    const firstView = (number) =>
      until(`board ${number}`, () =>
        fan.events.find((view) => view.type === 'tournament.board' && view.round === 2 && view.board === number),
      );
    assertHas(await firstView(board), { ply: 0, fen: START_FEN, result });
    assertHas(await firstView(3 - board), { result: '*' });

    await event.call('result', { round: 1, board: 1, result: '1/2-1/2' });
    await fan.event('tournament.board', { round: 1, board: 1, ply: MATE.length, result: '1/2-1/2' });
    const { boards, results } = await event.call('follow');
    assertHas(boards, [0, 1].map((index) => ({ round: 2, result: results[index] })));
  });

  shared("only the hall leads to the rooms of a club's tournament", async (server) => {
    const club = await foundClub(server);
    const pupils = await pupilsOf(server, club, ['韩小梅', '李小雷']);
    await pupils[0].call('invite.setting', { from: 'nobody' });
    const swiss = await createTournament(server, pupils, { arbiter: club.owner, ...club.at });
    const [board] = (await swiss.start()).boards;
    await swiss.seated(board);
    const guest = await server.guest();
    assert.ok((await guest.call('watch.list')).rooms.every(({ id }) => id !== board.room_id));
    const { round } = await swiss.call('round', { round: 1 }, guest);
    assertHas((await guest.call('watch.join', { room_id: round.boards[0].room_id })).room, { private: true });
  });

  shared('under a delay only arbiters see a board live', async (server) => {
    const [held, brief] = [
      await createTournament(server, 2, { delay_ms: 3_600_000 }),
      await createTournament(server, 2, { delay_ms: 700 }),
    ];
    const [waiting, patient] = [await follower(server, held), await follower(server, brief)];
    const [[board], [briefBoard]] = [(await held.start()).boards, (await brief.start()).boards];
    await held.play(board, OPENING);
    await brief.seated(briefBoard);
    const sentAt = performance.now();
    await brief.play(briefBoard, OPENING.slice(0, 1));
    await patient.event('tournament.board', { ply: 1 });
    assert.ok(performance.now() - sentAt >= 690);

    const at = { room_id: board.room_id };
    for (const type of ['watch.join', 'room.get', 'watch.link', 'watch.users']) {
      assertHas(await waiting.refused('forbidden', type, at), { detail: 'delayed' });
    }
    await waiting.refused('forbidden', 'room.join', at);
    for (const type of ['replay.get', 'replay.export', 'replay.share', 'review.start']) {
      await waiting.refused('not_found', type, { battle_id: board.battle_id });
    }
    assert.ok((await waiting.call('watch.list')).rooms.every(({ id }) => id !== board.room_id));
    const club = await foundClub(server, {}, held.players[0]);
    assert.deepEqual((await club.owner.call('club.battles', club.at)).rooms, []);
    assert.deepEqual((await held.call('follow', {}, waiting)).boards, []);
    assert.deepEqual(await waiting.settle('tournament.board'), []);
    assert.equal((await server.get(`/api/tournaments/${held.id}/games`)).body, '');

    const deputy = await member(server);
    await held.call('arbiter', who(deputy));
    assertHas((await deputy.call('watch.join', at)).room, {
      tournament: { delayed: true },
      battle: { moves: OPENING },
    });
  });

  shared('results download as CSV, and games with their round and board', async (server) => {
    const swiss = await createTournament(server, 3, {
      name: '"春"季赛',
      teams: ['=1+1', '007'],
      tiebreaks: ['wins'],
      team_size: 1,
    });
    const [red, black, resting] = swiss.players.map(({ user }) => user.name);
    const download = (path) => server.get(`/api/tournaments/${swiss.id}/${path}`);
    await swiss.play((await swiss.start()).boards[0], MATE);
    await swiss.untilOver(1);

    const { standings } = JSON.parse((await server.get(`/api/v1/tournament.standings?tournament_id=${swiss.id}`)).body);
    assertHas(standings[0], { rank: 1, points: 2 });
    assertHas(JSON.parse((await server.get(`/api/v1/tournament.get?tournament_id=${swiss.id}`)).body), { me: null });

    const response = await fetch(`${server.url}/api/tournaments/${swiss.id}/standings`);
    assert.match(response.headers.get('content-disposition'), /^attachment; filename="[\w-]+\.csv"$/);
    assert.deepEqual(
      Buffer.from(await response.arrayBuffer())
        .toString()
        .split('\r\n'),
      [
        '\uFEFF名次,姓名,队伍,编号,积分,胜局,第1轮对手,第1轮先后,第1轮得分',
        `1,"${red}","'=1+1",1,2,1,2,先手,2`,
        `1,"${resting}","",3,2,1,轮空,,2`,
        `3,"${black}","007\t",2,0,0,1,后手,0`,
        '',
        '名次,队伍,名次和',
        `1,"'=1+1",1`,
        '2,"007\t",3',
        '',
      ],
    );
    assert.deepEqual((await download('pairings?lang=en')).body.split('\r\n').slice(1), [
      `1,1,"${red}","'=1+1","${black}","007\t",2,0,`,
      `1,,"${resting}","",,,2,,Bye`,
      '',
    ]);

    await swiss.call('result', { round: 1, board: 1, result: '1/2-1/2' });
    const { body } = await download('games?round=1');
    for (const tag of ['[Event "\\"春\\"季赛"]', '[Round "1"]', '[Board "1"]', '[Result "1/2-1/2"]', '炮二平五']) {
      assert.ok(body.includes(tag), `${tag} is not in ${body}`);
    }
    for (const path of ['games?round=2', 'prizes', '']) assert.equal((await download(path)).status, 404, path);
  });

  shared("a gomoku tournament's games download as SGF", async (server) => {
    const swiss = await createTournament(server, 2, { game: 'gomoku' });
    await swiss.play((await swiss.start()).boards[0], FIVE);
    const games = async () => (await server.get(`/api/tournaments/${swiss.id}/games`)).body;
    assert.match(await until('the game to be archived', games), /EV\[周末赛\].*;B\[hh\]/s);
    assert.equal((await server.get(`/api/tournaments/${swiss.id}/games?format=dhtmlxq`)).status, 400);
  });
});
