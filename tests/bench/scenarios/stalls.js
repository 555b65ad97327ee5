// Whether slow work holds up the event loop: moves on a schedule, during each kind of it.
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { metricsOf } from '../../e2e/support/metrics.js';
import { ON_SQLITE, QIGUAN, withContenders } from '../harness/contenders.js';
import { NAPPING } from '../harness/generator.js';
import { figure } from '../harness/numbers.js';
import { LATENCY_HEADS, latencyCells, printTable } from '../harness/report.js';

const PASSWORD = 'under load';
const GAME_PLIES = 80;

export const sizes = {
  full: { battles: 500, perSecond: 1000, seconds: 5, logins: 50, guests: 5000, games: 4000 },
  small: { battles: 10, perSecond: 100, seconds: 0.5, logins: 4, guests: 50, games: 20 },
};

async function register(server, account) {
  const client = await server.connect();
  await client.call('auth.register', { account, password: PASSWORD });
  return client;
}

async function upload(client, games) {
  const pgnOf = (moves) => `[Game "Chinese Chess"]\n[Format "ICCS"]\n\n${moves.join(' ')} *\n\n`;
  const bytes = Buffer.from(games.map(pgnOf).join(''));
  const { upload_id: id, chunk_bytes: step } = await client.call('library.upload', { size: bytes.length });
  for (let offset = 0; offset < bytes.length; offset += step) {
    await client.call('library.chunk', { upload_id: id, offset, data: bytes.toString('base64', offset, offset + step) });
  }
  const report = await client.call('library.import', { upload_id: id });
  assert.equal(report.imported, games.length, JSON.stringify(report.failures));
  return report.record_ids;
}

/** By name. Each works until `phase.over` or its own end, and resolves to what it got done. */
async function troublesFor({ server, mysql, load }, size) {
  const crowd = load({ ...NAPPING, plies: GAME_PLIES });
  crowd.giveWay();
  const games = await crowd.games(size.games);
  const owner = await register(server, 'owner');
  await register(server, 'caller'); // an account of its own, as new logins end the oldest
  const callers = await Promise.all(Array.from({ length: size.logins }, () => server.connect()));
  let records;

  return {
    Nothing: async () => '',
    async 'Password logins'(phase) {
      let count = 0;
      const keepLoggingIn = async (client) => {
        for (; !phase.over; count++) await client.call('auth.login', { account: 'caller', password: PASSWORD });
      };
      await Promise.all(callers.map(keepLoggingIn));
      return `${figure(count)}, ${callers.length} at a time`;
    },
    'New guests': async () => `${figure((await crowd.addGuests(size.guests)).guests)}, 100 at a time`,
    async 'An import'() {
      records = await upload(owner, games);
      return `${figure(games.length)} games`;
    },
    ...(mysql && {
      async 'A slow database'(phase) {
        while (!phase.over) {
          mysql.program.signal('SIGSTOP');
          await delay(400 * size.seconds);
          mysql.program.signal('SIGCONT');
          await delay(20 * size.seconds);
        }
        return 'stopped 95% of the time';
      },
    }),
    // The last, as it goes on after its phase.
    async 'Two reviews'() {
      for (const id of records.slice(0, 2)) await owner.call('review.start', { record_id: id });
      await delay(1000 * size.seconds);
      const { review } = await owner.call('review.get', { record_id: records[0] });
      return `${review.done} positions of the first`;
    },
  };
}

/** The bound of the histogram's bucket that holds the longest lag between two readings. */
function longestLagMs(before, after) {
  const gain = (series) => after[series] - before[series];
  const holdsAll = (series) => series.startsWith('loop_lag_seconds_bucket') && gain(series) === gain('loop_lag_seconds_count');
  return 1000 * Number(/"(.*)"/.exec(Object.keys(after).find(holdsAll))[1].replace('Inf', 'Infinity'));
}

async function measure(contender, size) {
  const players = contender.load();
  await players.open(size.battles);
  await players.play(4 * size.battles);
  const rows = [];
  for (const [name, trouble] of Object.entries(await troublesFor(contender, size))) {
    await delay(200 * size.seconds);
    const phase = { over: false };
    const before = await metricsOf(contender.server);
    const playing = players.playFor(size.seconds, size.perSecond).finally(() => (phase.over = true));
    const [{ heardAfterUs }, done] = await Promise.all([playing, trouble(phase)]);
    rows.push([name, done, ...latencyCells(heardAfterUs), longestLagMs(before, await metricsOf(contender.server))]);
  }
  printTable([contender.name, 'Done', ...LATENCY_HEADS, 'Loop lag under, ms'], rows);
}

export async function run(size) {
  for (const contender of [QIGUAN, ON_SQLITE]) await withContenders([contender], (one) => measure(one, size));
}
