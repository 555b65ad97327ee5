// Gives a site a long past: one battle is really played, and SQL makes all the other rows.
import { OPENING } from '../../e2e/support/games.js';
import { makeAdmin, members } from '../../e2e/support/people.js';
import { startBattle } from '../../e2e/support/table.js';

const ID_PADDING = '0000000000';
const FIRST_ID = 1_000_000_000;
const BEGINNING = Date.UTC(2020, 0, 1);
export const FAR_FUTURE = Date.UTC(2100, 0, 1);
/** Only one battle in so many has snapshots, or loading would take an hour. */
export const BATTLES_A_REPLAY = 20;
/** The last so many users are guests who never played, and are due to be purged. */
const IDLE_GUESTS = 120;
/** The first so many of those have each played the computer after all. */
const SOLO_GUESTS = 40;
const CLASS_SIZE = 40;
export const [LOWEST_POINTS, POINTS_SPAN] = [600, 1800];
/** What an established rating adds to a leaderboard's sort key. */
export const ESTABLISHED = 100_000;

/** Of the nth user or battle. It is as long as a real one, and sorts before them. */
export const idOf = (n) => ID_PADDING + (FIRST_ID + n);
/** Has played a quarter of all battles. */
export const VETERAN = idOf(0);
/** A club of ordinary players, which the admin manages. */
export const A_CLASS = { club_id: idOf(CLASS_SIZE) };
/** Of a list of battles, at the nth. */
export const cursorAtBattle = (n) => `${BEGINNING + 1000 * n}.${idOf(n)}`;
const id = (n) => `'${ID_PADDING}' || (${FIRST_ID} + ${n})`;

/** For each table: how many rows, their columns in terms of the row's number `n`, and rows to copy the rest from. */
function recipes({ users, battles }, modelBattle) {
  const user = id('n');
  const idle = `n >= ${users}`;
  const some = users / 4;
  const endedAt = (n) => `${BEGINNING} + 1000 * ${n}`;
  const until = (when) => `CASE WHEN ${when} THEN ${FAR_FUTURE} + n ELSE 0 END`;
  const points = `${LOWEST_POINTS} + n * 7 % ${POINTS_SPAN}`;
  const seats = [`CASE WHEN n % 4 = 0 THEN 0 ELSE n % ${users} END`, `(n + 1) % ${users}`];
  const everyone = users + IDLE_GUESTS;
  return [
    ['users', everyone, { id: user, name: "'Player' || n", avatar: "'builtin:0'", guest: idle, created_at: BEGINNING }],
    ['accounts', everyone, {
      user_id: user, account: "'player' || n", email: "'player' || n || '@example.com'", qq_open_id: user,
      muted_until: until('n % 8 = 1'), banned_until: until('n % 8 = 2'), sanctioned_until: until('n % 8 IN (1, 2)'),
      purge_at: `CASE WHEN ${idle} THEN n ELSE 0 END`,
    }],
    ['names', users, { folded: "'player' || n", user_id: user }],
    ['tokens', everyone, { user_id: user, hash: user, expires_at: `CASE WHEN ${idle} THEN n ELSE ${FAR_FUTURE} END` }],
    ['blocks', users, { user_id: user, blocked_id: id(seats[1]) }],
    ['stats', users, {
      user_id: user, game: "'xiangqi'", points, rating: `(${points}) * 1000000`, deviation: 60e6, volatility: 6e4,
      rated_at: BEGINNING, wins: 10, losses: 10, draws: 0, side_balance: 0,
    }],
    ['stats_guards', users, { user_id: user, game: "'xiangqi'", established: 1, days: 9, provisional_wins: 0 }],
    ['rankings', users, { user_id: user, game: "'xiangqi'", sort_key: `${ESTABLISHED} + ${points}`, barred_until: 0 }],
    ['follows', users, { user_id: user, followed_id: id(seats[1]) }],
    ['invite_settings', users, { user_id: user, invites_from: "'accounts'" }],
    ['user_addresses', users, { user_id: user, address: "'127.0.0.1'", seen_on: `${BEGINNING} + n` }],
    ['rating_refunds', some, { battle_id: id('n') }],
    ['battles', battles, {
      id: id('n'), host_id: id(seats[0]), player0_id: id(seats[0]), player1_id: id(seats[1]),
      started_at: endedAt('n'), ended_at: endedAt('n'),
    }, `id = '${modelBattle}'`],
    ['snapshots', battles / BATTLES_A_REPLAY, {
      battle_id: id(`n * ${BATTLES_A_REPLAY}`),
    }, `battle_id = '${modelBattle}'`],
    ...seats.map((seat) => ['history', battles, { user_id: id(seat), ended_at: endedAt('n'), battle_id: id('n') }]),
    ['battles', SOLO_GUESTS, {
      id: id(`${battles} + n`), host_id: id(`${users} + n`), player0_id: id(`${users} + n`), player1_id: "'bot-1-x'",
      rated: 0, started_at: endedAt('n'), ended_at: endedAt('n'),
    }, `id = '${modelBattle}'`],
    ['history', SOLO_GUESTS, { user_id: id(`${users} + n`), ended_at: endedAt('n'), battle_id: id(`${battles} + n`) }],
    ['packed_snapshots', some, { battle_id: `'-' || n`, packed: "''" }], // of no battle, as only their number matters
    ['rating_changes', battles, { battle_id: id('n'), points0: 1510, change0: 10, points1: 1490, change1: -10 }],
    ['clubs', some, {
      id: id('n'), name: "'Club' || n", listed_as: "'club' || n", notice: "''", invite_key: id('n'), members: 0,
      created_at: BEGINNING,
    }],
    ['club_members', users, {
      club_id: id(`n - n % ${CLASS_SIZE}`), user_id: user, role: "'member'", pupil_name: "''", kept: 0, joined_at: 'n',
    }],
    ['club_applications', some, { club_id: id('n'), user_id: id(`n + ${CLASS_SIZE}`), applied_at: BEGINNING }],
    ['shares', some, { battle_id: id('n'), code: id('n') }],
    ['mail_codes', some, { subject: user, email: user, code_hash: user, guesses: 0, expires_at: FAR_FUTURE }],
    ['address_bans', some, { address: "'192.0.2.1'", user_id: user, banned_until: BEGINNING }],
    ['reports', some, {
      id: id('n'), reporter_id: user, user_id: id(seats[1]), reason: "'Rude'", chat: "'[]'", created_at: BEGINNING,
      resolved: 'n % 2', note: "''",
    }],
    ['audit_log', some, { admin_id: id(0), action: "'admin.mute'", target: user, note: "''", created_at: BEGINNING }],
  ];
}

async function countTo(site, count) {
  const statements = ['CREATE TABLE numbers (n INTEGER PRIMARY KEY)', 'INSERT INTO numbers VALUES (0)'];
  for (let held = 1; held < count; held *= 2) statements.push(`INSERT INTO numbers SELECT n + ${held} FROM numbers`);
  await site.query(statements.join(';'));
}

async function addRows(site, [table, count, values, models]) {
  const columns = models ? await site.columnsOf(table) : Object.keys(values);
  const selected = columns.map((column) => values[column] ?? `model.${column}`);
  const source = models ? `numbers CROSS JOIN (SELECT * FROM ${table} WHERE ${models}) model` : 'numbers';
  await site.query(`INSERT INTO ${table} (${columns}) SELECT ${selected} FROM ${source} WHERE n < ${count}`);
}

/** Leaves the server stopped. Resolves to the size, the `admin` to resume, and the id of the `lastIdleGuest`. */
export async function addPast(site, size) {
  const { server } = site;
  const table = await startBattle(server, { rated: true }, await members(server, 2));
  await table.play(...OPENING);
  await table.resign(table.black);
  await table.red.event('battle.rated');
  const admin = await makeAdmin(server, table.red);
  await server.kill('SIGTERM');

  await countTo(site, Math.max(size.battles, size.users + IDLE_GUESTS));
  for (const recipe of recipes(size, table.battleId)) await addRows(site, recipe);
  await site.query(`DROP TABLE numbers; DELETE FROM point_counts;
    INSERT INTO point_counts (game, points, users) SELECT game, points, COUNT(*) FROM stats GROUP BY game, points;
    DELETE FROM ranking_counts; INSERT INTO ranking_counts (game, sort_key, users)
      SELECT game, sort_key, COUNT(*) FROM rankings GROUP BY game, sort_key`);
  await site.query(`INSERT INTO club_members (club_id, user_id, role, pupil_name, kept, joined_at)
    VALUES ('${A_CLASS.club_id}', '${admin.user.id}', 'owner', '', 0, 0)`);
  await site.analyse();
  return { ...size, admin, lastIdleGuest: idOf(size.users + IDLE_GUESTS - 1) };
}
