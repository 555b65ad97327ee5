import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { addPupils, foundClub, joinClub, these } from './support/clubs.js';
import { HOUR_MS, member, newAccount, newEmail, PASSWORD, register, who } from './support/people.js';
import { LADDER, reviewedBlunder, setWithLadder } from './support/puzzles.js';
import { qqPerson, startQq } from './support/qq.js';
import { ROLES, Scene } from './support/scene.js';
import { EMBEDDED, REDIS_MYSQL, startServer } from './support/server.js';
import { startSmtp } from './support/smtp.js';
import { createRoom } from './support/table.js';
import { createTournament, SWISS } from './support/tournaments.js';

const [mailbox, qq] = await Promise.all([startSmtp(), startQq()]);

// What each role gets. `rest` is for the roles not named, but a stranger is `unauthenticated` unless named.
const ANYONE = { stranger: 'ok', rest: 'ok' };
const USERS = { rest: 'ok' };
const ACCOUNTS = { guest: 'forbidden', rest: 'ok' };
const UNSEATED = { player: 'conflict', host: 'conflict', rest: 'ok' };
const SEATED = { player: 'ok', host: 'ok', rest: 'forbidden' };
const MEMBERS = { ...SEATED, watcher: 'ok' };
const KEEPERS = { ...SEATED, admin: 'ok' };
const LEADER = { host: 'ok', rest: 'forbidden' };
const ADMINS = { admin: 'ok', rest: 'forbidden' };
const CLUB_OWNER = { host: 'ok', rest: 'forbidden' };
const CLUB_MANAGERS = { ...CLUB_OWNER, player: 'ok' };
const CLUB_MEMBERS = { ...CLUB_MANAGERS, watcher: 'ok' };
const ARBITERS = { host: 'ok', rest: 'forbidden' };
const FAIR = { player: 'forbidden', host: 'forbidden', rest: 'ok' };

const GAME = { game: 'xiangqi' };
const inRoom = (fields) => (scene) => ({ ...scene.at, ...fields });
const atExtra = (fields) => (scene) => ({ ...scene.at, ...who(scene.cast.extra), ...fields });
const ofExtra = (fields) => (scene) => ({ ...who(scene.cast.extra), ...fields });
const lastBattle = ({ table }) => ({ battle_id: table.battleId });
const anEmail = () => ({ email: newEmail() });

async function mailedCode(client, type, email = newEmail()) {
  const { ok } = await client.request(type, { email });
  return { email, code: ok ? await mailbox.code(email) : '000000' };
}

async function resetForm({ server }) {
  const owner = await server.connect();
  const proof = await mailedCode(owner, 'auth.email_code');
  await register(owner, proof);
  return { ...(await mailedCode(owner, 'auth.forgot', proof.email)), password: PASSWORD };
}

async function inviteToAdmin({ server, cast }) {
  const inviter = await server.guest();
  const { id } = await createRoom(inviter, { private: true });
  const invite = await inviter.call('invite.send', { room_id: id, ...who(cast.admin) });
  return { invite_id: invite.invite_id, accept: true };
}

async function aReport({ cast }) {
  return { report_id: (await cast.host.call('report.send', { ...who(cast.extra), reason: 'Spam' })).report_id };
}

async function anApiToken(_, asker) {
  return { token_id: (await asker.request('token.create', { name: 'A script', scopes: [] })).api_token?.id ?? 'none' };
}

const aRecordText = () => `[Red "${newAccount()}"]\n1. h2e2 *\n`;

/** A public game of the host's. */
async function aRecord({ cast }) {
  const { record_ids: ids } = await cast.host.call('library.paste', { text: aRecordText() });
  return { record_id: ids[0] };
}

/** The host leads it, the player is an editor, and the watcher a mover. Those three have joined. */
const inStudy = (fields) => async ({ cast: { host, player, watcher } }) => {
  const at = { study_id: (await host.call('study.create', GAME)).study.id };
  await Promise.all([
    host.call('study.move', { ...at, parent: 0, move: 'h2e2' }),
    host.call('study.grant', { ...at, ...who(player), role: 'editor' }),
    host.call('study.grant', { ...at, ...who(watcher), role: 'mover' }),
    ...[host, player, watcher].map((client) => client.call('study.join', at)),
  ]);
  return { ...at, ...fields };
};

/** The first chunk of an upload that the asker has begun, if they may. */
async function aChunk(_, asker) {
  const bytes = Buffer.from(aRecordText());
  const reply = await asker.request('library.upload', { size: bytes.length });
  return { upload_id: reply.upload_id ?? 'none', offset: 0, data: bytes.toString('base64') };
}

async function aWholeUpload(scene, asker) {
  const chunk = await aChunk(scene, asker);
  await asker.request('library.chunk', chunk);
  return { upload_id: chunk.upload_id };
}

/** The host's turn against a bot. */
async function aBotBattle({ at, cast }) {
  await cast.host.call('bot.add', { ...at, level: 1 });
  await cast.host.call('room.ready', { ...at, ready: true });
  await cast.host.room({ id: at.room_id, status: 'BATTLE' });
  return at;
}

/** A new club of the host's, in which the player is a manager, and the watcher and `extra` are members. */
async function aClub({ server, cast }) {
  for (const { id } of (await cast.host.call('club.list')).clubs) await closeClub(cast.host, { club_id: id });
  const club = await foundClub(server, {}, cast.host);
  for (const client of [cast.player, cast.watcher, cast.extra]) await joinClub(club, client);
  await cast.host.call('club.appoint', { ...club.at, ...who(cast.player), role: 'manager' });
  return club;
}

/** Or its members would soon be in too many. */
async function closeClub(owner, at) {
  const pupils = (await owner.call('club.members', at)).members.filter(({ role }) => role === 'pupil');
  if (pupils.length > 0) await owner.call('club.release_pupils', these({ at }, ...pupils));
  await owner.call('club.close', at);
}

const inClub = (fields) => async (scene) => ({ ...(await aClub(scene)).at, ...fields });
const extraInClub = (fields) => async (scene) => ({ ...(await aClub(scene)).at, ...who(scene.cast.extra), ...fields });

async function anApplicant(scene) {
  const { at } = await aClub(scene);
  for (const type of ['club.leave', 'club.join']) await scene.cast.extra.call(type, at);
  return { ...at, ...who(scene.cast.extra), accept: true };
}

const aPupil = (fields) => async (scene) => {
  const club = await aClub(scene);
  return { ...these(club, ...(await addPupils(club, ['学员']))), ...fields };
};

const A_PUZZLE = { puzzle_id: 'gomoku-1' };
const SET_OWNER = { host: 'ok', guest: 'forbidden', rest: 'not_found' };
const aSet = (fields) => async (scene) => ({ set_id: (await setWithLadder(scene.cast.host)).set_id, ...fields });
const aMadePuzzle = async ({ cast }) => ({ puzzle_id: (await setWithLadder(cast.host)).puzzle.id });

async function someHomework(scene) {
  const at = { ...(await aClub(scene)).at, ...(await aSet()(scene)) };
  await scene.cast.host.call('homework.give', at);
  return at;
}

/** Or the creators would soon have too many. */
async function cancelTournamentsOf(client) {
  const { tournaments = [] } = await client.request('tournament.list', { user_id: client.user?.id, limit: 3 });
  for (const { id } of tournaments) await client.request('tournament.cancel', { tournament_id: id });
}

/** A new tournament of the host's. `prepare` gets it, and may give further fields. */
const inTournament = (prepare, settings) => async (scene) => {
  await cancelTournamentsOf(scene.cast.host);
  scene.entrants ??= [await member(scene.server), await member(scene.server)];
  const tournament = await createTournament(scene.server, scene.entrants, { arbiter: scene.cast.host, ...settings });
  return { ...tournament.at, ...(await prepare?.(tournament, scene)) };
};

const inRound = (fields) =>
  inTournament(async (tournament) => {
    await tournament.seated((await tournament.start()).boards[0]);
    return fields;
  });

async function aDraft(tournament) {
  await tournament.call('draft');
  return { swap: tournament.players.map(({ user }) => user.id) };
}

async function allEntered(tournament, { cast }) {
  for (const role of ['watcher', 'player', 'host', 'admin']) await tournament.call('join', who(cast[role]));
}

async function aTeam(tournament, { cast }) {
  await tournament.call('join', { ...who(cast.player), team: 'C' });
  return { team: 'C', user_ids: [cast.player.user.id] };
}

const aBystander = async ({ server }) => ({ ...who(await server.guest()), duration_ms: HOUR_MS });
const twoAccounts = ({ cast }) => ({ ...GAME, accounts: [cast.extra.account, cast.watcher.account] });

/** By request: the outcomes, the stage (see Scene), and its fields or a function of the scene and the asker. */
const REQUESTS = {
  ping: [ANYONE, 'table'],
  'site.get': [ANYONE, 'table'],
  'site.releases': [ANYONE, 'table'],
  'site.claim': [{ rest: 'forbidden' }, 'table', { code: 'a guess' }],
  'token.create': [ACCOUNTS, 'table', { name: 'A script', scopes: [] }],
  'token.list': [ACCOUNTS, 'table'],
  'token.revoke': [ACCOUNTS, 'table', anApiToken],
  'account.export': [USERS, 'table'],
  'account.declare_bot': [ACCOUNTS, 'table'],
  'admin.overview': [ADMINS, 'table'],
  'admin.activity': [ADMINS, 'table'],
  'auth.guest': [ANYONE, 'table'],
  'auth.resume': [ANYONE, 'table', async ({ server }) => ({ token: (await server.guest()).token })],
  'auth.register': [ANYONE, 'table', () => ({ account: newAccount(), password: PASSWORD })],
  'auth.login': [
    ANYONE,
    'table',
    async ({ server }) => ({ account: (await member(server)).account, password: PASSWORD }),
  ],
  'auth.email_code': [ANYONE, 'table', anEmail],
  'auth.forgot': [ANYONE, 'table', anEmail],
  'auth.reset': [ANYONE, 'table', resetForm],
  'auth.qq_start': [ANYONE, 'table'],
  'auth.qq_finish': [ANYONE, 'table', (_, asker) => qq.visit(asker, qqPerson('QQ'))],
  'auth.logout': [USERS, 'table'],
  'email.bind': [ACCOUNTS, 'table', anEmail],
  'email.confirm': [ACCOUNTS, 'table', (_, asker) => mailedCode(asker, 'email.bind')],
  'account.get': [USERS, 'table'],
  'account.password': [ACCOUNTS, 'table', { old_password: PASSWORD, password: PASSWORD }],
  'account.delete': [UNSEATED, 'table', { password: PASSWORD }],
  'user.get': [USERS, 'table', atExtra()],
  'user.results': [USERS, 'table', ofExtra(GAME)],
  'user.search': [USERS, 'table', { name: 'Member' }],
  'friend.follow': [ACCOUNTS, 'table', async ({ server }) => ({ ...who(await member(server)), following: true })],
  'friend.list': [ACCOUNTS, 'table'],
  'friend.get': [USERS, 'table', ofExtra()],
  'user.rename': [USERS, 'table', () => ({ name: newAccount() })],
  'user.avatar': [USERS, 'table', { avatar: 'builtin:1' }],
  'user.block': [USERS, 'table', async (scene) => ({ ...(await aBystander(scene)), blocked: true })],
  'leaderboard.get': [USERS, 'table', GAME],
  'room.create': [UNSEATED, 'table', GAME],
  'room.quick': [UNSEATED, 'table', GAME],
  'room.join': [{ player: 'conflict', rest: 'ok' }, 'waiting', inRoom()],
  'room.get': [USERS, 'table', inRoom()],
  'room.switch': [SEATED, 'table', inRoom()],
  'room.ready': [SEATED, 'table', inRoom({ ready: true })],
  'room.leave': [SEATED, 'table', inRoom()],
  'room.kick': [{ host: 'ok', rest: 'forbidden' }, 'table', ({ at, cast }) => ({ ...at, ...who(cast.player) })],
  'lobby.tables': [USERS, 'table'],
  'lobby.online': [USERS, 'table'],
  'lobby.queue': [USERS, 'table'],
  'lobby.follow': [USERS, 'table', { feed: 'rooms' }],
  'lobby.unfollow': [USERS, 'table', { feed: 'rooms' }],
  'match.join': [UNSEATED, 'table', GAME],
  'match.leave': [USERS, 'table'],
  'invite.send': [{ host: 'ok', rest: 'forbidden' }, 'waiting', atExtra()],
  'invite.list': [USERS, 'table'],
  'invite.setting': [USERS, 'table', { from: 'anyone' }],
  'invite.answer': [{ admin: 'ok', rest: 'not_found' }, 'table', inviteToAdmin],
  'battle.move': [{ ...SEATED, player: 'not_your_turn' }, 'battle', inRoom({ ply: 0, move: 'h2e2' })],
  'battle.resign': [SEATED, 'battle', inRoom()],
  'battle.offer': [SEATED, 'battle', inRoom({ kind: 'draw' })],
  'battle.answer': [
    { player: 'ok', rest: 'forbidden' },
    'battle',
    async ({ table }) => ({ ...(await table.offer(table.red, 'draw')), accept: true }),
  ],
  'watch.list': [USERS, 'battle'],
  'watch.join': [USERS, 'battle', inRoom()],
  'watch.link': [USERS, 'table', inRoom()],
  'watch.leave': [USERS, 'battle', inRoom()],
  'watch.users': [USERS, 'battle', inRoom()],
  'watch.mute': [KEEPERS, 'battle', atExtra({ muted: true })],
  'watch.kick': [KEEPERS, 'battle', atExtra()],
  'watch.guests': [KEEPERS, 'battle', inRoom({ chat: false, watch: false })],
  'chat.send': [MEMBERS, 'battle', inRoom({ text: 'Hello' })],
  'chat.history': [MEMBERS, 'battle', inRoom()],
  'chat.phrases': [USERS, 'table'],
  'report.send': [USERS, 'table', atExtra({ reason: 'Spam' })],
  'replay.get': [{ ...KEEPERS, rest: 'not_found' }, 'ended', lastBattle],
  'replay.share': [{ ...KEEPERS, rest: 'not_found' }, 'ended', lastBattle],
  'replay.export': [{ ...KEEPERS, rest: 'not_found' }, 'ended', lastBattle],
  'replay.list': [USERS, 'ended', ({ cast }) => who(cast.host)],
  'position.get': [USERS, 'table', GAME],
  'position.analyse': [FAIR, 'battle', { ...GAME, effort: 1 }],
  'bot.add': [{ host: 'ok', rest: 'forbidden' }, 'waiting', inRoom({ level: 1 })],
  'bot.play': [UNSEATED, 'table', { ...GAME, level: 1 }],
  'bot.duel': [FAIR, 'battle', { ...GAME, level: 1 }],
  'bot.hint': [{ host: 'ok', rest: 'forbidden' }, 'waiting', aBotBattle],
  'review.start': [{ ...KEEPERS, rest: 'not_found' }, 'ended', lastBattle],
  'review.get': [{ ...KEEPERS, rest: 'not_found' }, 'ended', lastBattle],
  'library.paste': [ACCOUNTS, 'table', () => ({ text: aRecordText() })],
  'library.upload': [ACCOUNTS, 'table', { size: 10 }],
  'library.chunk': [ACCOUNTS, 'table', aChunk],
  'library.import': [ACCOUNTS, 'table', aWholeUpload],
  'library.save': [{ ...SEATED, rest: 'not_found' }, 'ended', lastBattle],
  'library.set_private': [
    { host: 'ok', rest: 'forbidden' },
    'table',
    async (scene) => ({ ...(await aRecord(scene)), private: true }),
  ],
  'library.rename': [
    { host: 'ok', rest: 'forbidden' },
    'table',
    async (scene) => ({ ...(await aRecord(scene)), title: 'Renamed' }),
  ],
  'library.delete': [{ host: 'ok', admin: 'ok', rest: 'forbidden' }, 'table', aRecord],
  'library.get': [USERS, 'table', aRecord],
  'library.export': [USERS, 'table', aRecord],
  'library.search': [USERS, 'table'],
  'library.moves': [USERS, 'table', GAME],
  'club.create': [ACCOUNTS, 'table', { name: 'Riverside' }],
  'club.get': [USERS, 'table', inClub()],
  'club.list': [USERS, 'table'],
  'club.find': [USERS, 'table', { name: 'River' }],
  'club.edit': [{ ...CLUB_MANAGERS, admin: 'ok' }, 'table', inClub({ notice: 'Hello' })],
  'club.close': [CLUB_OWNER, 'table', inClub()],
  'club.join': [ACCOUNTS, 'table', inClub()],
  'club.leave': [{ ...CLUB_MEMBERS, host: 'forbidden' }, 'table', inClub()],
  'club.applicants': [CLUB_MANAGERS, 'table', inClub()],
  'club.answer': [CLUB_MANAGERS, 'table', anApplicant],
  'club.appoint': [CLUB_OWNER, 'table', extraInClub({ role: 'manager' })],
  'club.remove': [CLUB_MANAGERS, 'table', extraInClub()],
  'club.members': [CLUB_MEMBERS, 'table', inClub()],
  'club.ranking': [CLUB_MEMBERS, 'table', inClub(GAME)],
  'club.battles': [CLUB_MEMBERS, 'table', inClub()],
  'club.progress': [CLUB_MANAGERS, 'table', inClub(GAME)],
  'club.add_pupils': [CLUB_MANAGERS, 'table', inClub({ names: ['学员'] })],
  'club.new_cards': [CLUB_MANAGERS, 'table', aPupil()],
  'club.keep_pupils': [CLUB_MANAGERS, 'table', aPupil({ kept: false })],
  'club.release_pupils': [CLUB_MANAGERS, 'table', aPupil()],
  'club.delete_pupils': [CLUB_MANAGERS, 'table', aPupil()],
  'study.create': [USERS, 'table', GAME],
  'study.list': [USERS, 'table'],
  'study.join': [USERS, 'table', inStudy()],
  'study.leave': [USERS, 'table', inStudy()],
  'study.ping': [USERS, 'table', inStudy()],
  'study.followers': [USERS, 'table', inStudy()],
  'study.export': [USERS, 'table', inStudy()],
  'study.save': [USERS, 'table', inStudy()],
  'study.say': [MEMBERS, 'table', inStudy({ text: 'Hello' })],
  'study.chat': [MEMBERS, 'table', inStudy()],
  'study.move': [MEMBERS, 'table', inStudy({ parent: 0, move: 'b2e2' })],
  'study.line': [MEMBERS, 'table', inStudy({ parent: 0, moves: ['b2e2'] })],
  'study.draw': [MEMBERS, 'table', inStudy({ node_id: 1, shapes: ['e2'] })],
  'study.comment': [SEATED, 'table', inStudy({ node_id: 1, text: 'Good' })],
  'study.promote': [SEATED, 'table', inStudy({ node_id: 1 })],
  'study.cut': [SEATED, 'table', inStudy({ node_id: 1 })],
  'study.show': [LEADER, 'table', inStudy({ node_id: 0 })],
  'study.rename': [LEADER, 'table', inStudy({ title: 'Lesson' })],
  'study.grant': [LEADER, 'table', (scene) => inStudy({ ...who(scene.cast.extra), role: 'mover' })(scene)],
  'study.delete': [LEADER, 'table', inStudy()],
  'puzzle.next': [USERS, 'table', GAME],
  'puzzle.daily': [USERS, 'table', GAME],
  'puzzle.progress': [USERS, 'table', GAME],
  'puzzle.get': [{ host: 'ok', rest: 'not_found' }, 'table', aMadePuzzle],
  'puzzle.try': [USERS, 'table', { ...A_PUZZLE, moves: ['o15'] }],
  'puzzle.hint': [USERS, 'table', A_PUZZLE],
  'puzzle.retry': [FAIR, 'battle', async (scene) => (scene.reviewed ??= await reviewedBlunder(scene.server)).blunder],
  'puzzle_set.create': [ACCOUNTS, 'table', { name: 'Mates' }],
  'puzzle_set.list': [USERS, 'table'],
  'puzzle_set.get': [{ host: 'ok', rest: 'not_found' }, 'table', aSet()],
  'puzzle_set.rename': [SET_OWNER, 'table', aSet({ name: 'Renamed' })],
  'puzzle_set.delete': [SET_OWNER, 'table', aSet()],
  'puzzle_set.add': [SET_OWNER, 'table', aSet(LADDER)],
  'puzzle_set.remove': [SET_OWNER, 'table', aMadePuzzle],
  'puzzle_set.read': [ACCOUNTS, 'table', aWholeUpload],
  'homework.give': [SET_OWNER, 'table', someHomework],
  'homework.withdraw': [CLUB_MANAGERS, 'table', someHomework],
  'homework.report': [CLUB_MANAGERS, 'table', someHomework],
  'homework.list': [USERS, 'table'],
  'tournament.create': [ACCOUNTS, 'table', SWISS],
  'tournament.list': [USERS, 'table'],
  'tournament.mine': [USERS, 'table'],
  'tournament.get': [USERS, 'table', inTournament()],
  'tournament.players': [USERS, 'table', inTournament()],
  'tournament.round': [USERS, 'table', inRound({ round: 1 })],
  'tournament.standings': [USERS, 'table', inTournament()],
  'tournament.actions': [USERS, 'table', inTournament()],
  'tournament.follow': [USERS, 'table', inTournament()],
  'tournament.unfollow': [USERS, 'table', inTournament()],
  'tournament.join': [ACCOUNTS, 'table', inTournament()],
  'tournament.withdraw': [ACCOUNTS, 'table', inTournament(allEntered)],
  'tournament.lineup': [
    { ...ARBITERS, player: 'ok' },
    'table',
    inTournament(aTeam, { system: 'team_league', teams: ['A', 'B'] }),
  ],
  'tournament.update': [ARBITERS, 'table', inTournament(() => ({ rounds: 5 }))],
  'tournament.copy': [ARBITERS, 'table', inTournament()],
  'tournament.arbiter': [ARBITERS, 'table', inTournament((_, { cast }) => who(cast.extra))],
  'tournament.enter': [ARBITERS, 'table', inTournament((_, { cast }) => ({ text: cast.extra.account }))],
  'tournament.bye': [ARBITERS, 'table', inTournament(({ players }) => who(players[0]))],
  'tournament.draft': [ARBITERS, 'table', inTournament()],
  'tournament.amend': [ARBITERS, 'table', inTournament(aDraft)],
  'tournament.start_round': [ARBITERS, 'table', inTournament()],
  'tournament.result': [ARBITERS, 'table', inRound({ round: 1, board: 1, result: '1-0' })],
  'tournament.pause': [ARBITERS, 'table', inRound({ round: 1, board: 1, paused: true })],
  'tournament.add_time': [ARBITERS, 'table', inRound({ round: 1, board: 1, seat: 0, ms: 1000 })],
  'tournament.finish': [ARBITERS, 'table', inRound()],
  'tournament.cancel': [{ ...ARBITERS, admin: 'ok' }, 'table', inTournament()],
  'admin.library': [ADMINS, 'table'],
  'admin.clear_library': [ADMINS, 'table', async ({ server }) => who(await server.guest())],
  'admin.mute': [ADMINS, 'table', aBystander],
  'admin.ban': [ADMINS, 'table', aBystander],
  'admin.fair_play': [ADMINS, 'table', ofExtra(GAME)],
  'admin.refund': [ADMINS, 'table', ofExtra()],
  'admin.sanctions': [ADMINS, 'table'],
  'admin.find_users': [ADMINS, 'table', { name: 'Member' }],
  'admin.guests': [ADMINS, 'table', { chat: true, watch: true }],
  'admin.abort': [ADMINS, 'battle', inRoom()],
  'admin.announce': [ADMINS, 'table', { text: 'Hello' }],
  'admin.reports': [ADMINS, 'table'],
  'admin.resolve': [ADMINS, 'table', aReport],
  'admin.open_table': [ADMINS, 'table', twoAccounts],
  'admin.tables': [ADMINS, 'table'],
  'admin.close_table': [ADMINS, 'table', inRoom()],
  'admin.export': [ADMINS, 'table', { ...GAME, from: 0, to: 1, format: 'csv' }],
  'admin.password': [
    ADMINS,
    'table',
    async ({ server }) => ({ account: (await member(server)).account, password: 'second' }),
  ],
  'admin.audit': [ADMINS, 'table'],
};

const MANUAL = new URL('../../docs/apps/', import.meta.url);
const CHANGES_LOGIN = /^auth\.(guest|resume|register|login|qq_finish|logout)$|^account\.(delete|declare_bot)$/;

/** The first column of each table of requests. */
function requestsIn(page) {
  const text = readFileSync(new URL(page, MANUAL), 'utf8');
  const rows = (text.match(/^\| Request \|.*\n(\|.*\n)+/gm) ?? []).flatMap((table) => table.split('\n'));
  return rows.flatMap((row) => row.split('|')[1]?.match(/(?<=`)[a-z_.]+(?=`)/g) ?? []);
}

it('the table has every request of the manual', () => {
  const pages = readdirSync(MANUAL);
  assert.deepEqual(Object.keys(REQUESTS).sort(), pages.flatMap(requestsIn).sort());
});

async function outcomeOf(scene, role, type) {
  const [, stage, fields] = REQUESTS[type];
  await scene.set(stage);
  const asker = scene.cast[role];
  const reply = await asker.request(type, typeof fields === 'function' ? await fields(scene, asker) : fields);
  if (reply.ok && CHANGES_LOGIN.test(type)) await scene.dismiss(role);
  await scene.clear();
  return reply.error?.code ?? 'ok';
}

describe('who may do what', { concurrency: 2 }, () => {
  for (const store of [EMBEDDED, REDIS_MYSQL]) {
    describe(store, { concurrency: 1 }, () => {
      let scene;
      before(async () => {
        const settings = { ...mailbox.settings, ...qq.settings, 'computer.review_ms': 1 };
        scene = new Scene(await startServer({ store, settings }));
      });
      after(() => scene?.server.stop());

      for (const [type, [named]] of Object.entries(REQUESTS)) {
        it(type, async () => {
          const [actual, expected] = [{}, {}];
          for (const role of ROLES) {
            expected[role] = { stranger: 'unauthenticated', ...named }[role] ?? named.rest;
            actual[role] = await outcomeOf(scene, role, type);
          }
          assert.deepEqual(actual, expected);
        });
      }
    });
  }
});
