// Makes a server issue the statements of accounts, play, ratings, replays, moderation, packing and purging.
import { QUICK_COMPUTER } from '../../e2e/support/bots.js';
import { addPupils, foundClub, joinClub, these } from '../../e2e/support/clubs.js';
import { queryDatabase, QUICK_PACKING } from '../../e2e/support/contents.js';
import { OPENING } from '../../e2e/support/games.js';
import { logIn, member, members, newEmail, PASSWORD, who } from '../../e2e/support/people.js';
import { until } from '../../e2e/support/processes.js';
import { homeworkFor, reviewedBlunder, solve, tryMoves } from '../../e2e/support/puzzles.js';
import { qqPerson, startQq } from '../../e2e/support/qq.js';
import { ratedWin } from '../../e2e/support/ratings.js';
import { startSmtp } from '../../e2e/support/smtp.js';
import { pages, startBattle } from '../../e2e/support/table.js';
import { createTournament } from '../../e2e/support/tournaments.js';
import { BATTLES_A_REPLAY, cursorAtBattle, ESTABLISHED, FAR_FUTURE, idOf, LOWEST_POINTS, POINTS_SPAN, VETERAN } from './past.js';

const depths = (length) => [0.1, 0.5, 0.9].map((share) => Math.floor(share * length));

/** The first page, and those at the cursors: a poor plan may show only far into a list. */
async function leafThrough(client, type, fields, ...cursors) {
  for (const cursor of [undefined, ...cursors]) await client.call(type, { ...fields, cursor });
}

async function useAccounts(server, mailbox, qq) {
  const guest = await server.guest('Visitor');
  await guest.call('auth.qq_finish', await qq.visit(guest, qqPerson('Penguin')));
  await guest.call('auth.logout');

  const [user, email] = [await member(server), newEmail()];
  await user.call('email.bind', { email });
  await user.call('email.confirm', { code: await mailbox.code(email) });
  await user.call('user.rename', { name: 'Renamed' });
  for (const blocked of [true, false]) await user.call('user.block', { user_id: idOf(3), blocked });
  await user.call('account.get');
  await user.call('account.password', { old_password: PASSWORD, password: PASSWORD });
  const stranger = await server.connect();
  await stranger.call('auth.forgot', { email });
  await stranger.call('auth.reset', { email, code: await mailbox.code(email), password: PASSWORD });
  await logIn(server, { account: email });
  const table = await startBattle(server);
  await table.red.call('battle.resign', table.at);
  await table.red.call('auth.login', { account: email, password: PASSWORD });
}

async function play(server) {
  const [red, black] = await members(server, 2);
  await red.call('match.join', { game: 'xiangqi' });
  const { room } = await red.call('room.quick', { game: 'xiangqi' });
  await red.call('room.leave', { room_id: room.id });
  const table = await startBattle(server, { rated: true }, [red, black]);
  await table.play(...OPENING);
  // Another battle's result is saved along with these moves, so that the undo has one to delete.
  const other = await startBattle(server, { rated: true }, await members(server, 2));
  await other.play(...OPENING);
  await other.resign(other.red);
  await other.red.event('battle.rated');
  await table.undo();
  const watcher = await table.watcher();
  await watcher.call('chat.send', { ...table.at, text: 'Hello' });
  await watcher.call('report.send', { ...table.at, ...who(red), reason: 'Rude' });
  for (const list of ['lobby.tables', 'lobby.online', 'watch.list']) await watcher.call(list);
  await table.resign(black);
  await black.event('battle.rated');
  await black.call('room.leave', table.at);
  await black.call('account.delete', { password: PASSWORD });
}

async function teach(server) {
  const [coach, guest] = [await member(server), await server.guest()];
  const at = { study_id: (await coach.call('study.create', { game: 'xiangqi' })).study.id };
  await coach.call('study.line', { ...at, parent: 0, moves: OPENING });
  const { node_id } = await coach.call('study.move', { ...at, parent: 0, move: 'b2e2' });
  await coach.call('study.comment', { ...at, node_id, text: 'The other cannon' });
  for (const type of ['study.promote', 'study.cut']) await coach.call(type, { ...at, node_id });
  await coach.call('study.rename', { ...at, title: 'Lesson' });
  await coach.call('study.grant', { ...at, ...who(guest), role: 'mover' });
  await guest.call('study.join', at);
  await guest.call('study.say', { ...at, text: 'Hello' });
  await guest.call('study.create', { game: 'gomoku' });
  await guest.call('auth.login', { account: coach.account, password: PASSWORD });
  await coach.call('study.list');
  await coach.call('account.delete', { password: PASSWORD });
}

async function lookBack(server, past) {
  const [reader, battle] = [await member(server), { battle_id: idOf(past.battles - BATTLES_A_REPLAY) }];
  await reader.call('user.get', { user_id: VETERAN });
  const places = depths(POINTS_SPAN).map((n) => `${ESTABLISHED + LOWEST_POINTS + n}.~`);
  await leafThrough(reader, 'leaderboard.get', { game: 'xiangqi' }, ...places);
  await leafThrough(reader, 'replay.list', { user_id: VETERAN }, ...depths(past.battles).map(cursorAtBattle));
  await reader.call('replay.get', battle);
  await server.get(`/api/shared/${(await reader.call('replay.share', battle)).code}`);
}

async function runClub(server) {
  const club = await foundClub(server, { listed: true });
  const [{ owner, at }, [invited, approved]] = [club, await members(server, 2)];
  await joinClub(club, invited);
  await approved.call('club.join', at);
  await owner.call('club.answer', { ...at, ...who(approved), accept: true });
  await owner.call('club.appoint', { ...at, ...who(approved), role: 'manager' });
  await owner.call('club.edit', { ...at, notice: 'Hello' });
  await owner.call('club.find', { name: '三' });
  await owner.call('club.list');
  const pupils = [...(await addPupils(club, ['张伟'])), ...(await addPupils(await foundClub(server), ['张伟']))];
  for (const type of ['members', 'ranking', 'progress', 'battles']) {
    await owner.call(`club.${type}`, { ...at, ...(/ranking|progress/.test(type) && { game: 'xiangqi' }) });
  }
  await owner.call('tournament.create', { ...at, name: 'Class', game: 'xiangqi', system: 'round_robin', pupils: true });
  await owner.call('tournament.list', at);
  await owner.call('club.keep_pupils', { ...these(club, pupils[0]), kept: true });
  for (const type of ['club.new_cards', 'club.delete_pupils']) await owner.call(type, these(club, pupils[0]));
  await owner.call('club.close', at);
}

async function solvePuzzles(server) {
  const [[coach, pupil], guest, game] = [await members(server, 2), await server.guest(), { game: 'gomoku' }];
  await solve(guest, (await guest.call('puzzle.next', game)).puzzle);
  await guest.call('auth.login', { account: pupil.account, password: PASSWORD });
  for (const type of ['puzzle.daily', 'puzzle.progress']) await pupil.call(type, game);
  const { loser, blunder } = await reviewedBlunder(server);
  await loser.call('puzzle.retry', blunder);
  const { at, puzzle } = await homeworkFor(coach, pupil);
  await tryMoves(pupil, puzzle, 'a2a3');
  await pupil.call('homework.list');
  await pupil.call('puzzle_set.get', { set_id: at.set_id });
  for (const type of ['homework.report', 'homework.withdraw']) await coach.call(type, at);
  await coach.call('puzzle_set.remove', { puzzle_id: puzzle.id });
  await coach.call('puzzle_set.delete', { set_id: at.set_id });
}

async function meetPeople(server, past) {
  const [[user, other], admin] = [await members(server, 2), await server.resume(past.admin)];
  await user.call('user.search', { name: 'Player' });
  for (const following of [true, false, true]) await user.call('friend.follow', { user_id: VETERAN, following });
  await user.call('friend.list');
  await user.call('invite.setting', { from: 'followed' });
  await other.call('friend.get', who(user));
  await user.call('user.results', { user_id: VETERAN, game: 'xiangqi' });
  await admin.call('admin.fair_play', { user_id: VETERAN, game: 'xiangqi' });
  await admin.call('admin.refund', { user_id: idOf(1) });
  await ratedWin(server, user, other);
}

async function runTournament(server) {
  const swiss = await createTournament(server, 3, { rounds: 2, private: true });
  const { arbiter, players } = swiss;
  await swiss.call('draft');
  await swiss.call('enter', { text: arbiter.account });
  await swiss.call('withdraw');
  const [board] = (await swiss.start()).boards;
  await swiss.resign(board, 0);
  await swiss.untilOver(1);
  await arbiter.call('replay.get', { battle_id: board.battle_id });
  await swiss.actions();
  await server.get(`/api/tournaments/${swiss.id}/games`);
  for (const fields of [{}, who(arbiter), who(players[0])]) await arbiter.call('tournament.list', fields);
  await players[0].call('tournament.mine');
  await arbiter.call('account.delete', { password: PASSWORD });
}

async function moderate(server, past) {
  const [admin, offender] = [await server.resume(past.admin), await member(server)];
  await leafThrough(admin, 'admin.sanctions', {}, ...depths(past.users).map((n) => `${FAR_FUTURE + n}.`));
  await leafThrough(admin, 'admin.reports', {}, ...depths(past.users / 4).map(idOf));
  await leafThrough(admin, 'admin.audit', {}, ...depths(past.users / 4).map((n) => `${n}.`));
  // Nobody has played gomoku, so a search for it could read every battle.
  for (const game of ['xiangqi', 'gomoku']) {
    const all = { game, from: 0, to: Date.now(), format: 'csv' };
    await leafThrough(admin, 'admin.export', all, ...depths(past.battles).map(cursorAtBattle));
  }
  await admin.call('admin.overview');
  for (const search of [{}, who(offender), { address: '127.0.0.1' }]) await admin.call('admin.activity', search);
  const { api_token: token } = await admin.call('token.create', { name: 'Tour', scopes: [] });
  await admin.call('token.revoke', { token_id: token.id });
  await pages(offender, 'account.export');
  await admin.call('admin.find_users', { name: 'Ren' });
  await admin.call('admin.resolve', { report_id: idOf(0) });
  await admin.call('admin.guests', { chat: true, watch: true });
  await admin.call('admin.password', { account: offender.account, password: PASSWORD });
  await admin.call('admin.mute', { ...who(offender), duration_ms: 1000 });
  for (const ms of [1000, 0]) await admin.call('admin.ban', { ...who(offender), duration_ms: ms, address: true });
  await until('the idle guests were purged', async () => {
    return !(await admin.request('user.get', { user_id: past.lastIdleGuest })).ok;
  });
}

/** The past's oldest battles include the guests'. Each job is seen to begin, as a long past would take it minutes. */
async function keepArchiveSmall(server, past) {
  for (const left of [`snapshots WHERE battle_id = '${idOf(0)}'`, `history WHERE user_id = '${idOf(past.users)}'`]) {
    const isGone = async () => Number(await queryDatabase(server, `SELECT COUNT(*) FROM ${left}`)) === 0;
    await until(`no row in ${left}`, isGone, { everyMs: 100 });
  }
  const reader = await server.guest();
  await reader.call('replay.get', { battle_id: idOf(0) });
  await reader.call('user.results', { user_id: VETERAN, game: 'xiangqi' });
}

/** Starts the server and stops it again. */
export async function tour(server, past) {
  const [mailbox, qq, { settings }] = [await startSmtp(), await startQq(), server];
  const upkeep = { 'accounts.purge_every_ms': 1000, 'site.keep_days': 1 };
  server.settings = { ...settings, ...QUICK_COMPUTER, ...mailbox.settings, ...qq.settings, ...upkeep };
  await server.start();
  await useAccounts(server, mailbox, qq);
  await play(server);
  await teach(server);
  await lookBack(server, past);
  await runClub(server);
  await solvePuzzles(server);
  await runTournament(server);
  await moderate(server, past);
  await server.kill('SIGTERM');
  const archive = { ...QUICK_PACKING, 'archive.keep_guest_days': 1, 'archive.keep_bot_days': 1 };
  server.settings = { ...settings, ...upkeep, ...archive, 'limits.enabled': true }; // limits for the guards of ratings
  await server.start();
  await meetPeople(server, past);
  await keepArchiveSmall(server, past);
  await server.kill('SIGTERM');
  server.settings = settings;
}
