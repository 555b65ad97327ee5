// A small site with something of everything that is stored, and the proof that a copy of it is whole.
// assertWhole must go on understanding the facts of every data set in tests/compat.
import assert from 'node:assert/strict';
import { playBot, QUICK_COMPUTER, reviewOf } from './bots.js';
import { foundClub, joinClub, pupilsOf } from './clubs.js';
import { holdUpArchive, queryDatabase, QUICK_PACKING, untilPacked } from './contents.js';
import { assertBetween, assertHas } from './expect.js';
import { FIVE, MATE, OPENING, SWAPPED_FIVE } from './games.js';
import { from, HOUR_MS, logIn, member, members, newAdmin, PASSWORD, statsOf, who } from './people.js';
import { until } from './processes.js';
import { homeworkFor, solve, tryMoves } from './puzzles.js';
import { qqPerson, startQq } from './qq.js';
import { startSmtp } from './smtp.js';
import { withServer } from './suite.js';
import { createRoom, startBattle } from './table.js';
import { createTournament } from './tournaments.js';

const CLOCK = { total_ms: HOUR_MS, increment_ms: 2000 };
const RECORD =
  '[Event "春季赛"]\n[Red "<b>O\'Neil</b> 🐘"]\n\n1. 炮二平五 {中炮} 马8进7 (1... 炮8平5) 2. 马二进三 1-0\n';

/** Of a reply, by request. The battle in the backlog will change ranks in xiangqi. */
const PASSING_FIELDS = { 'user.get': ['rank'], 'friend.list': ['activity', 'room_id'], 'admin.fair_play': ['neighbours'] };

function without(keys, value) {
  return JSON.parse(JSON.stringify(value, (key, part) => (keys.includes(key) ? undefined : part)));
}

async function endedBattle(server, terms, players, moves) {
  const table = await startBattle(server, { clock: CLOCK, rated: true, ...terms }, players);
  await table.play(...moves);
  return table;
}

/** Gives questions whose answers must last, each with its asker. */
async function addHistory(server, ann, bo) {
  const questions = [];
  for (const [game, moves] of Object.entries({ xiangqi: MATE, gomoku: FIVE })) {
    const table = await endedBattle(server, { game, private: game === 'gomoku' }, [ann, bo], moves);
    await ann.event('battle.rated', { battle_id: table.battleId });
    questions.push([bo, 'replay.get', { battle_id: table.battleId }]);
  }
  const swap2 = { game: 'gomoku', opening: 'swap2', rated: false };
  const swapped = await endedBattle(server, swap2, [ann, bo], SWAPPED_FIVE);
  questions.push([bo, 'replay.get', { battle_id: swapped.battleId }]);
  const [[, , first]] = questions;
  const { record_ids: recordIds } = await ann.call('library.paste', { text: RECORD, private: true });
  const record = { record_id: recordIds[0] };
  await ann.call('library.save', first);
  // A private battle, published without the other player's name.
  const { record_id: publishedId } = await bo.call('library.save', { ...questions[1][2], private: false });
  await ann.call('library.rename', { ...record, title: '春季赛 决赛' });
  for (const subject of [first, record]) await reviewOf(ann, subject);
  return [
    ...questions,
    [ann, 'replay.list'],
    [ann, 'user.get', who(bo)],
    [ann, 'leaderboard.get', { game: 'gomoku' }],
    [ann, 'library.get', record],
    [ann, 'library.get', { record_id: publishedId }],
    [ann, 'library.search', { mine: true }],
    [ann, 'review.get', first],
    [ann, 'review.get', record],
  ];
}

async function addStudy(ann, bo) {
  const at = { study_id: (await ann.call('study.create', { game: 'xiangqi' })).study.id };
  await ann.call('study.rename', { ...at, title: '中炮入门' });
  await ann.call('study.line', { ...at, parent: 0, moves: OPENING });
  await ann.call('study.grant', { ...at, ...who(bo), role: 'editor' });
  const { node_id } = await bo.call('study.move', { ...at, parent: 1, move: 'h7e7' });
  await bo.call('study.comment', { ...at, node_id, text: '顺炮 🐘' });
  await bo.call('study.draw', { ...at, node_id, shapes: ['e7', 'h0g2'] });
  await bo.call('study.promote', { ...at, node_id });
  return [
    [bo, 'study.join', at],
    [ann, 'study.list'],
  ];
}

async function addPuzzles(server) {
  const [[coach, pupil], game] = [await members(server, 2), { game: 'xiangqi' }];
  await solve(pupil, (await pupil.call('puzzle.next', game)).puzzle);
  await solve(pupil, (await pupil.call('puzzle.progress', game)).stages[0].puzzles[0]);
  const { at, puzzle } = await homeworkFor(coach, pupil);
  await tryMoves(pupil, puzzle, 'a2a3');
  return [
    [pupil, 'puzzle.progress', game],
    [pupil, 'puzzle_set.get', { set_id: at.set_id }],
    [coach, 'homework.report', at],
  ];
}

async function addModeration(server, ann, rude) {
  const [admin, banned] = [await newAdmin(server), await member(server, from(9))];
  await ann.call('user.block', { ...who(rude), blocked: true });
  await ann.call('report.send', { ...who(rude), reason: '骂人' });
  await admin.call('admin.mute', { ...who(rude), duration_ms: 24 * HOUR_MS, reason: 'Rude' });
  await admin.call('admin.ban', { ...who(banned), duration_ms: 24 * HOUR_MS, address: true, reason: '刷分' });
  const stopped = await startBattle(server);
  await stopped.play(...OPENING);
  await admin.call('admin.abort', stopped.at);
  for (const player of stopped.players) await player.call('room.leave', stopped.at);
  await admin.call('admin.overview');
  await admin.call('admin.guests', { chat: false, watch: true });
  const lists = ['account.get', 'admin.sanctions', 'admin.reports', 'admin.audit'].map((type) => [admin, type]);
  return { bannedToken: banned.token, questions: [...lists, [stopped.red, 'replay.list']] };
}

async function addBotAccount(server) {
  const owner = await member(server);
  await owner.call('account.declare_bot');
  const program = await server.resume(await owner.call('token.create', { name: '引擎', scopes: ['play'] }));
  return [
    [owner, 'token.list'],
    [program, 'user.get', who(owner)],
  ];
}

/** Ann has won a rated battle of each game against Bo. */
async function addFriends(server, ann, bo) {
  const admin = await newAdmin(server);
  await ann.call('friend.follow', { ...who(bo), following: true });
  await ann.call('invite.setting', { from: 'followed' });
  await admin.call('admin.refund', who(ann));
  return [
    [ann, 'friend.list'],
    [ann, 'invite.setting'],
    [bo, 'user.results', { ...who(ann), game: 'xiangqi' }],
    [admin, 'admin.fair_play', { ...who(ann), game: 'gomoku' }],
  ];
}

async function addEmail(smtp, ann) {
  const email = 'ann@example.com';
  await ann.call('email.bind', { email });
  await ann.call('email.confirm', { code: await smtp.code(email) });
  await ann.call('auth.forgot', { email });
  return { email, code: await smtp.code(email) };
}

/** No password stands behind a login by QQ, so its new address has to wait. */
async function addWaitingEmail(server, smtp, qq) {
  const [user, email] = [await server.guest(), 'penguin@example.com'];
  await user.call('auth.qq_finish', await qq.visit(user, qqPerson('企鹅')));
  await user.call('email.bind', { email });
  await user.call('email.confirm', { code: await smtp.code(email) });
  assert.ok((await user.call('account.get')).email_waits_until > Date.now());
  return [user, 'account.get'];
}

async function addClub(server, ann, bo, applicant) {
  const club = await foundClub(server, { listed: true }, ann);
  const { at } = club;
  await ann.call('club.edit', { ...at, notice: '周六九点上课' });
  await joinClub(club, bo);
  await applicant.call('club.join', at);
  const [pupil] = await pupilsOf(server, club, ['买买提·艾力江·阿卜杜热合曼']);
  const asked = ['club.get', 'club.members', 'club.applicants'].map((type) => [ann, type, at]);
  return [...asked, [bo, 'club.find', { name: '三年级' }], [pupil, 'club.list'], [pupil, 'account.get']];
}

/** In its second round, whose board is delayed and paused. */
async function addTournament(server) {
  const settings = { rounds: 2, clock: CLOCK, delay_ms: HOUR_MS, teams: ['一班', '二班'], description: '周六下午' };
  const swiss = await createTournament(server, 3, settings);
  await swiss.play((await swiss.start()).boards[0], MATE);
  await swiss.untilOver(1);
  const [board] = (await swiss.start()).boards;
  await swiss.play(board, ['i3i4', 'i6i5']);
  await swiss.call('pause', { round: 2, board: 1, paused: true });
  const asked = [['get'], ['players'], ['actions'], ['round', { round: 2 }], ['standings', { crosstable: true }]];
  return {
    questions: asked.map(([verb, fields]) => [swiss.arbiter, `tournament.${verb}`, { ...swiss.at, ...fields }]),
    tournament: { at: swiss.at, room_id: board.room_id, tokens: [swiss.arbiter, swiss.clientsAt(board)[0]].map(({ token }) => token) },
  };
}

async function addRooms(server) {
  const offered = await startBattle(server, { clock: CLOCK, rated: true }, await members(server, 2));
  await offered.play('b2e2');
  await offered.undo();
  await offered.play(...MATE.slice(0, 5));
  await offered.black.call('chat.send', { ...offered.at, text: '和棋吗？' });
  await offered.black.call('chat.send', { ...offered.at, text: 'A draw?' });
  await offered.offer(offered.black, 'draw');
  const logged = await startBattle(server, { game: 'gomoku', rule: 'renju', private: true, clock: CLOCK });
  await logged.play(...FIVE.slice(0, -1));
  const opening = await startBattle(server, { game: 'gomoku', opening: 'soosyrv8', private: true, clock: CLOCK });
  await opening.play('h8', 'h9', 'h10', 'swap', 'h7', 'declare:2', 'offer:i8');
  const againstBot = await playBot(await server.guest('Solo'), { clock: CLOCK });
  await againstBot.exchange(OPENING[0]);
  const covered = await startBattle(server, { game: 'jieqi', private: true, clock: CLOCK });
  await covered.play('a3a4', 'h7h0');
  const host = await server.guest('等人');
  const { id: waitingId } = await createRoom(host, { keep_sides: true, undo: false });

  const noted = async (players, room) => ({ tokens: players.map(({ token }) => token), room: await room });
  return {
    offered: await noted(offered.players, offered.get()),
    logged: await noted(logged.players, logged.get()),
    opening: await noted(opening.players, opening.get()),
    againstBot: await noted([againstBot.person], againstBot.get()),
    covered: await noted(covered.players, covered.get(covered.black)),
    waiting: await noted(
      [host],
      host.call('room.get', { room_id: waitingId }).then(({ room }) => room),
    ),
  };
}

async function untilArchived(server, { offered, logged, opening, againstBot, covered }) {
  for (const { battle } of [offered.room, logged.room, opening.room, againstBot.room, covered.room]) {
    const count = () => queryDatabase(server, `SELECT COUNT(*) FROM snapshots WHERE battle_id = '${battle.id}'`);
    await until('a running battle to be archived', async () => Number(await count()) === battle.moves.length);
  }
}

/** Restarts the server without packing, so that the later battles keep their rows. */
async function addPackedBattle(server) {
  const table = await startBattle(server, { clock: CLOCK });
  await table.play(...MATE);
  for (const player of table.players) await player.call('room.leave', table.at);
  await untilPacked(server);
  await server.kill('SIGTERM');
  server.settings['archive.pack_every_ms'] = undefined;
  await server.start();
  return [await server.resume(table.red), 'replay.get', { battle_id: table.battleId }];
}

async function fill(server, smtp, qq, aboutPacked) {
  const [ann, bo, rude] = await members(server, 3);
  await ann.call('user.rename', { name: '安安' });
  const reset = await addEmail(smtp, ann);
  const questions = [...(await addHistory(server, ann, bo)), await addWaitingEmail(server, smtp, qq)];
  questions.push(...(await addStudy(ann, bo)));
  questions.push(...(await addPuzzles(server)));
  questions.push(...(await addFriends(server, ann, bo)));
  const { bannedToken, questions: moderated } = await addModeration(server, ann, rude);
  questions.push(...moderated, ...(await addClub(server, ann, bo, rude)));
  questions.push(...(await addBotAccount(server)));
  const { questions: aboutTournament, tournament } = await addTournament(server);
  questions.push(...aboutTournament);
  const [[, , shared]] = questions;
  const { code } = await ann.call('replay.share', shared);
  const rooms = await addRooms(server);
  const [talker, at] = [await server.resume({ token: rooms.offered.tokens[0] }), { room_id: rooms.offered.room.id }];
  await until('the chat to be kept', async () => (await talker.call('chat.history', at)).messages.length === 2);
  await untilArchived(server, rooms);
  questions.push(aboutPacked, [ann, 'account.get'], [talker, 'chat.history', at]);

  const answers = [];
  for (const [asker, type, fields] of questions) {
    const passing = ['online', ...(PASSING_FIELDS[type] ?? [])];
    const reply = { ...without(passing, await asker.call(type, fields)), id: undefined };
    answers.push({ token: asker.token, type, fields, reply });
  }
  return { madeAt: Date.now(), account: ann.account, reset, share: { code, ...shared }, rooms, answers, bannedToken, tournament };
}

/**
 * Calls `body(server, facts)` while the site runs, with one ended battle that only the live store's backlog has.
 * The facts are plain JSON.
 */
export async function withSampleSite(store, body) {
  const [smtp, qq] = [await startSmtp(), await startQq()];
  const settings = { ...QUICK_COMPUTER, ...QUICK_PACKING, ...smtp.settings, ...qq.settings, 'site.keep_days': 3650 };
  return withServer({ store, settings }, async (server) => {
    const aboutPacked = await addPackedBattle(server);
    const late = await members(server, 2);
    const facts = await fill(server, smtp, qq, aboutPacked);
    const letGo = await holdUpArchive(server);
    try {
      const { battleId } = await endedBattle(server, {}, late, MATE);
      const stop = async () => {
        await server.kill();
        await letGo();
      };
      const whole = without([], { ...facts, backlog: { token: late[0].token, battle_id: battleId } });
      await body(Object.assign(server, { crash: stop }), whole);
    } finally {
      await letGo();
    }
  });
}

async function assertRoomGoesOn(server, { tokens, room }) {
  const players = [];
  for (const token of tokens) players.push(await server.resume({ token }));
  const now = players.at(-1).resumedRoom;
  assertHas(now, without(['seq', 'clocks_ms', 'move_left_ms'], room));
  assert.ok(now.seq >= room.seq);
  if (!room.battle) return {};
  const { turn, clocks_ms: clocks, moves } = room.battle;
  assert.equal(now.battle.clocks_ms[1 - turn], clocks[1 - turn]);
  assertBetween(now.battle.clocks_ms[turn], clocks[turn] - 300_000, clocks[turn] + 3000);
  return { players, next: (move) => ({ room_id: room.id, ply: moves.length, move }) };
}

async function assertGomokuGoesOn(server, logged) {
  const { players, next } = await assertRoomGoesOn(server, logged);
  await players[0].call('battle.move', next(FIVE.at(-1)));
  await players[1].event('battle.ended', { reason: 'five_in_a_row' });
}

async function assertOpeningGoesOn(server, opening) {
  const { players, next } = await assertRoomGoesOn(server, opening);
  await players[1].call('battle.move', next('offer:i9'));
  await players[0].event('battle.moved', { swapped: true, turn: 0, prompt: { task: 'keep' } });
}

async function assertRoomsGoOn(server, { offered, logged, opening, againstBot, covered, waiting }) {
  const [red] = (await assertRoomGoesOn(server, offered)).players;
  const { rooms: listed } = await red.call('watch.list');
  assert.deepEqual(listed.map(({ id }) => id).sort(), [offered.room.id, againstBot.room.id].sort());
  await red.refused('conflict', 'room.create', { game: 'xiangqi' });
  await red.call('battle.answer', { room_id: offered.room.id, offer_id: offered.room.battle.offer.id, accept: true });
  await red.event('battle.rated', { battle_id: offered.room.battle.id });
  const { replay } = await red.call('replay.get', { battle_id: offered.room.battle.id });
  assertHas(replay, { reason: 'agreement', snapshots: offered.room.battle.moves.map((move) => ({ move })) });

  await assertGomokuGoesOn(server, logged);
  if (opening) await assertOpeningGoesOn(server, opening);

  const solo = await assertRoomGoesOn(server, againstBot);
  await solo.players[0].call('battle.move', solo.next(againstBot.room.battle.legal[0]));
  await solo.players[0].event('battle.moved', { ply: 3 });

  // Its room is as Black saw it, with a secret capture. Sets from before jieqi lack it.
  if (covered) await assertRoomGoesOn(server, covered);

  await assertRoomGoesOn(server, waiting);
  const newcomer = await server.guest();
  assert.ok(Number((await createRoom(newcomer)).id) > Number(waiting.room.id));
}

async function assertTournamentGoesOn(server, { at, room_id: roomId, tokens }) {
  const [arbiter, red] = [await server.resume({ token: tokens[0] }), await server.resume({ token: tokens[1] })];
  assertHas(red.resumedRoom, { id: roomId, tournament: { round: 2, delayed: true }, battle: { paused: true } });
  await arbiter.call('tournament.pause', { ...at, round: 2, board: 1, paused: false });
  await red.call('battle.move', { room_id: roomId, ply: 2, move: 'a3a4' });
  await red.call('battle.resign', { room_id: roomId });
  await red.event('tournament.status', { tournament: { status: 'finished' }, me: { board: { result: '0-1' } } });
}

async function assertAnswers(server, answers) {
  for (const { token, type, fields, reply } of answers) {
    assertHas({ [type]: await (await server.resume({ token })).call(type, fields) }, { [type]: reply });
  }
}

/** For a copy of the database without the live store. */
export async function assertLastingPartsWhole(server, { rooms: { logged, opening }, answers }) {
  await assertAnswers(
    server,
    answers.filter(({ type }) => type !== 'chat.history'),
  );
  const untilBack = ({ tokens: [token] }) =>
    until('a running battle to come back', async () => (await server.resume({ token })).resumedRoom, { everyMs: 200 });
  await untilBack(logged);
  await assertGomokuGoesOn(server, logged);
  if (!opening) return;
  await untilBack(opening);
  await assertOpeningGoesOn(server, opening);
}

/** It plays the site on, so it can be used once on each copy. The server's clock must be minutes after `madeAt`. */
export async function assertWhole(server, { account, reset, share, rooms, answers, backlog, bannedToken, tournament }) {
  const winner = await server.resume(backlog);
  await until('the backlog to be settled', async () => (await statsOf(winner)).wins > 0);
  assertHas(await statsOf(winner), { wins: 1, rank: 1 });
  assertHas((await winner.call('replay.get', { battle_id: backlog.battle_id })).replay, {
    reason: 'checkmate',
    snapshots: MATE.map((move) => ({ move })),
  });

  await assertAnswers(server, answers);
  assertHas(JSON.parse((await server.get(`/api/shared/${share.code}`)).body).replay, { battle_id: share.battle_id });
  await (await server.connect(from(9))).refused('forbidden', 'auth.guest');
  const stranger = await server.connect();
  if (bannedToken) assertHas(await stranger.refused('forbidden', 'auth.resume', { token: bannedToken }), { reason: '刷分' });
  assertHas(await stranger.call('site.get'), { guests: { chat: false, watch: true } });
  await stranger.refused('conflict', 'auth.register', { account, password: PASSWORD });
  const ann = await logIn(server, { account });
  assertHas(await ann.call('library.paste', { text: 'e3e4 e6e5 a3a4' }), { imported: 1 });
  await stranger.call('auth.reset', { ...reset, password: 'another password' });
  await assertRoomsGoOn(server, rooms);
  if (tournament) await assertTournamentGoesOn(server, tournament);
}
