// Rounds and boards. tournament-entries, -hall and -failures have the rest.
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { assertBetween, assertHas, outcomes } from './support/expect.js';
import { MATE, OPENING } from './support/games.js';
import { member, newAdmin, statsOf, who } from './support/people.js';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { createRoom, pages, startBattle } from './support/table.js';
import { createTournament } from './support/tournaments.js';

const resultsOf = ({ boards }) => boards.map(({ result, forfeit }) => (forfeit ? `${result} by forfeit` : result));

onBothStores('tournaments', ({ shared, alone }) => {
  shared('a Swiss runs from its entries to its places', async (server) => {
    const swiss = await createTournament(server, 5, { rounds: 2, rated: true });
    const [ann, bo, , , last] = swiss.players;
    const waiting = await createRoom(bo);
    assertHas(await swiss.get(), { status: 'open', round: 0, rounds: 2, players: 5 });

    const first = await swiss.start();
    assert.deepEqual(swiss.pairsOf(first), [
      [0, 2],
      [3, 1],
    ]);
    assertHas(first, { number: 1, byes: [last.user], bye_points: [2] });
    await bo.event('room.removed', { room_id: waiting.id, reason: 'tournament' });
    const { room } = await bo.event('table.opened', { room_id: first.boards[1].room_id });
    assertHas(room, { origin: 'tournament', tournament: { id: swiss.id, round: 1, board: 2 }, undo: false });
    assertHas(await swiss.refused('wrong_state', 'start_round'), { detail: 'round_running' });

    await swiss.play(first.boards[0], MATE);
    await swiss.resign(first.boards[1], 0);
    await ann.event('battle.rated', { battle_id: first.boards[0].battle_id });
    const { me } = await last.event('tournament.status', ({ tournament }) => tournament.round && !tournament.playing);
    assertHas(me, { points: 2, bye: 2, board: null });

    // The players still sit at their boards, and a double tap starts one round.
    const again = await server.resume(swiss.arbiter);
    const taps = await Promise.all(
      [swiss.arbiter, again].map((tab) => tab.request('tournament.start_round', swiss.at)),
    );
    assert.deepEqual(outcomes(taps), ['ok', 'wrong_state']);
    const second = await swiss.round(2);
    for (const board of second.boards) await swiss.resign(board, swiss.clientsAt(board)[0] === ann ? 1 : 0);
    await swiss.untilOver(2);

    assertHas(await swiss.get(), { status: 'finished', cancelled: false, round: 2 });
    const replies = await pages(last, 'tournament.standings', { ...swiss.at, limit: 2, crosstable: true });
    const standings = replies.flatMap((reply) => reply.standings);
    assert.equal(standings.length, 5);
    assertHas(standings[0], { rank: 1, user: ann.user, points: 4, tiebreaks: { wins: 2 } });
    assertHas(standings[0].rounds[0], { kind: 'played', opponent: 3, seat: 0, board: 1, points: 2 });
    const { tournaments } = await last.call('tournament.list', who(ann));
    assertHas(tournaments, [{ id: swiss.id, place: 1 }]);
    assertHas(await swiss.refused('wrong_state', 'start_round'), { detail: 'tournament_over' });

    await swiss.call('result', { round: 1, board: 1, result: '0-1' });
    const corrected = (await swiss.call('standings')).standings.find(({ user }) => user.id === ann.user.id);
    assert.equal(corrected.points, 2);
    assertHas((await last.call('tournament.list', who(ann))).tournaments, [{ place: corrected.rank }]);
    assertHas((await swiss.actions()).at(-1), { action: 'result', by: swiss.arbiter.user, note: '1-0 → 0-1' });
  });

  alone('a board has no undo, kick, rematch or newcomer', { 'rooms.countdown_ms': 5000 }, async (server) => {
    const swiss = await createTournament(server, 2);
    const [[red, black], stranger] = [swiss.players, await member(server)];
    const [board] = (await swiss.start()).boards;
    const at = { room_id: board.room_id };
    await red.refused('forbidden', 'room.leave', at);
    await red.refused('forbidden', 'room.ready', { ...at, ready: false });
    await red.room({ status: 'MATCH_SUCCESS' });
    await swiss.play(board, OPENING.slice(0, 1));
    await red.refused('forbidden', 'battle.offer', { ...at, kind: 'undo' });
    await stranger.call('watch.join', at);
    await red.refused('forbidden', 'watch.kick', { ...at, ...who(stranger) });

    await swiss.resign(board, 1);
    await red.refused('forbidden', 'room.kick', { ...at, ...who(black) });
    await red.refused('forbidden', 'room.ready', { ...at, ready: true });
    await black.call('room.leave', at);
    await stranger.refused('forbidden', 'room.join', at);
    assert.deepEqual((await stranger.call('lobby.tables')).rooms, []);
  });

  shared('no-shows forfeit, change no rating, and drop out after two', async (server) => {
    const swiss = await createTournament(server, 6, { no_show_ms: 5000, rated: true });
    const { players } = swiss;
    // The boards are 0–3, 4–1 and 2–5.
    for (const absent of players.slice(2)) {
      await absent.close();
      await until('them to be offline', async () => !(await swiss.arbiter.call('user.get', who(absent))).online);
    }
    const first = await swiss.start();
    const isRunning = async () => (await players[0].call('room.get', { room_id: first.boards[0].room_id })).room.battle;
    await until('the battle', isRunning);
    await players[0].call('battle.move', { room_id: first.boards[0].room_id, ply: 0, move: 'h2e2' });
    assert.deepEqual(resultsOf(await swiss.untilOver(1)), ['1-0 by forfeit', '0-1 by forfeit', '0-0 by forfeit']);
    await players[1].event('battle.ended', { result: '0-1', reason: 'forfeit' });
    assertHas(await statsOf(players[0]), { rating: 1500, wins: 0 });

    const second = await swiss.start();
    await swiss.call('result', { round: 2, board: 1, result: '1/2-1/2' });
    assert.deepEqual(swiss.pairsOf(second)[0].sort(), [0, 1]);
    await swiss.untilOver(2);
    const withdrawn = async () => (await swiss.call('players')).players.map((entry) => entry.withdrawn);
    assert.deepEqual(await withdrawn(), [null, null, 'forfeits', 'forfeits', 'forfeits', 'forfeits']);
    assertHas(await swiss.refused('wrong_state', 'start_round'), { detail: 'no_pairing' });
    await swiss.refused('forbidden', 'join', {}, await server.resume(players[2]));
    await swiss.call('join', who(players[2]));
    assert.equal((await withdrawn())[2], null);
    assertHas((await swiss.call('finish')).tournament, { status: 'finished', rounds: 2 });
  });

  shared('a board waits for a player who is in another battle, until their time is up', async (server) => {
    const swiss = await createTournament(server, 4, { no_show_ms: 5000 });
    const [quick, slow] = swiss.players;
    const casual = await startBattle(server, {}, [quick, await server.guest()]);
    await startBattle(server, {}, [slow, await server.guest()]);
    const { boards } = await swiss.start();
    assertHas(await casual.get(), { status: 'BATTLE' });
    await casual.resign(quick);
    await swiss.resign(boards[0], 1);
    const round = await swiss.untilOver(1);
    assert.deepEqual(resultsOf(round), ['1-0', '1-0 by forfeit']);
    assertHas(round.boards[1], { room_id: null, battle_id: null });
  });

  shared('an arbiter pauses a board, adds time and ends its battle', async (server) => {
    const swiss = await createTournament(server, 2, { clock: { total_ms: 60_000, move_ms: 30_000 }, rated: true });
    const [red] = swiss.players;
    const [board] = (await swiss.start()).boards;
    const [at, where] = [{ room_id: board.room_id }, { round: 1, board: 1 }];
    const battle = async () => (await red.call('room.get', at)).room.battle;
    await swiss.play(board, OPENING.slice(0, 2));

    await swiss.call('pause', { ...where, paused: true });
    const paused = await battle();
    assertHas(await red.refused('wrong_state', 'battle.move', { ...at, ply: 2, move: OPENING[2] }), {
      detail: 'paused',
    });
    await delay(50);
    await swiss.call('add_time', { ...where, seat: 0, ms: 20_000 });
    const [own, other] = paused.clocks_ms;
    assertHas(await battle(), {
      paused: true,
      clocks_ms: [own + 20_000, other],
      move_left_ms: paused.move_left_ms + 20_000,
    });
    await swiss.call('pause', { ...where, paused: false });
    await swiss.play(board, OPENING.slice(2, 4), 2);
    assertBetween((await battle()).move_left_ms, 1, 30_000);

    await swiss.call('result', { ...where, result: '0-1' });
    await red.event('battle.ended', { result: '0-1', reason: 'adjudication' });
    await red.call('replay.list');
    assertHas(await statsOf(red), { rating: 1500 });
    await swiss.refused('wrong_state', 'pause', { ...where, paused: true });
    await swiss.refused('not_found', 'result', { round: 1, board: 2, result: '1-0' });
    await swiss.refused('bad_request', 'result', { ...where, result: '*' });
    const record = (await swiss.actions()).map(({ action }) => action);
    assert.deepEqual(record.slice(3), ['start_round', 'pause', 'add_time', 'resume', 'result']);
  });

  shared('a round robin starts and goes on by itself', async (server) => {
    const settings = { system: 'round_robin', cycles: 2, break_ms: 1, game: 'gomoku', rule: 'renju' };
    const event = await createTournament(server, 1, { ...settings, starts_at: 1 });
    await until('the start to fail', async () => (await event.get()).stalled === 'too_few_players');
    event.players.push(await member(server));
    await event.call('join', {}, event.players[1]);
    await event.call('update', { starts_at: Date.now() + 200 });
    for (const number of [1, 2]) {
      await event.players[0].event('tournament.status', ({ tournament }) => tournament.round === number);
      const round = await event.round(number);
      assert.deepEqual(event.pairsOf(round), [number === 1 ? [0, 1] : [1, 0]]);
      await event.resign(round.boards[0], 1);
    }
    await event.players[1].event('tournament.status', ({ tournament }) => tournament.status === 'finished');
    assertHas((await event.call('standings')).standings, [
      { rank: 1, points: 2 },
      { rank: 1, points: 2 },
    ]);
    assertHas((await event.actions()).at(-1), { action: 'start_round', round: 2, by: null });
  });

  shared('a league plays its line-ups, and a team that is short loses the board', async (server) => {
    const teams = ['东', '东', '东', '西', '西', '南'];
    const league = await createTournament(server, 6, { system: 'team_league', team_size: 2, teams });
    const [captain, , reserve] = league.players;
    const lineup = { team: '东', user_ids: [reserve.user.id, captain.user.id] };
    await league.refused('forbidden', 'lineup', lineup, reserve);
    await league.refused('bad_request', 'lineup', { ...lineup, team: '西' });
    await league.call('lineup', lineup, captain);
    assertHas(await league.refused('bad_request', 'join', {}), { detail: 'team_needed' });

    const played = {};
    for (let number = 1; number <= 3; number++) {
      const round = await league.start();
      played[round.matches[0].teams.slice().sort().join('')] = league.pairsOf(round).map((pair) => pair.slice().sort());
      await league.rule(round, '1/2-1/2');
    }
    assert.deepEqual(played, {
      南西: [
        [3, 5],
        [-1, 4],
      ],
      东西: [
        [2, 3],
        [0, 4],
      ],
      东南: [
        [2, 5],
        [-1, 0],
      ],
    });
    assert.deepEqual((await league.call('standings', { crosstable: true })).teams, [
      { rank: 1, team: '东', match_points: 3, board_points: 5 },
      { rank: 1, team: '西', match_points: 3, board_points: 5 },
      { rank: 3, team: '南', match_points: 0, board_points: 2 },
    ]);
    assertHas((await captain.call('tournament.list', who(league.players[5]))).tournaments, [{ place: 3 }]);
  });

  shared('an aborted battle waits for the arbiter, and cancelling aborts the others', async (server) => {
    const swiss = await createTournament(server, 4);
    const [admin, { boards }] = [await newAdmin(server), await swiss.start()];
    const [red] = await swiss.seated(boards[0]);
    await admin.call('admin.abort', { room_id: boards[0].room_id });
    await red.event('tournament.status', ({ me }) => me.board?.aborted);
    assertHas(await swiss.get(), { playing: 2 });

    const [other] = await swiss.seated(boards[1]);
    assertHas((await swiss.call('cancel', {}, admin)).tournament, { status: 'finished', cancelled: true });
    await other.event('battle.ended', { reason: 'aborted' });
    await swiss.refused('wrong_state', 'result', { round: 1, board: 1, result: '1-0' });
    assert.deepEqual((await admin.call('tournament.list', who(red))).tournaments, []);
    assert.deepEqual((await red.call('tournament.mine')).tournaments, []);
  });
});
