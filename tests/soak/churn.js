// Light, steady use of two nodes. Memory must stay flat, and rooms, timers and Redis's keys return to idle counts.
// Usage: node tests/soak/churn.js [--minutes N]
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { QUICK_COMPUTER } from '../e2e/support/bots.js';
import { metricsOf } from '../e2e/support/metrics.js';
import { members } from '../e2e/support/people.js';
import { until } from '../e2e/support/processes.js';
import { CLUSTER } from '../e2e/support/server.js';
import { withServer } from '../e2e/support/suite.js';
import { VISITS } from './visits.js';

const minutes = Number(parseArgs({ options: { minutes: { type: 'string', default: '60' } } }).values.minutes);
const SETTINGS = { ...QUICK_COMPUTER, 'rooms.grace_ms': 5000, 'rooms.empty_ms': 2000 };
const PAUSE_MS = 2000;
const SAMPLES = 60;
const MIB = 1 << 20;
/** Between the second quarter of the run and the last; the first is the warm-up. */
const MOST_GROWTH = 0.03;

const KEYS_SCRIPT = `
  local sizers = {hash = 'HLEN', set = 'SCARD', zset = 'ZCARD', list = 'LLEN', string = 'EXISTS'}
  local keys = {}
  for _, key in ipairs(redis.call('KEYS', '*')) do
    keys[key] = {redis.call('PTTL', key), redis.call(sizers[redis.call('TYPE', key).ok], key)}
  end
  return cjson.encode(keys)`;

/** `lasting`: the size of each key without an expiry. `expiring`: by prefix, their number and longest life. */
async function keysOf(redis) {
  const [lasting, expiring] = [{}, {}];
  for (const [key, [leftMs, size]] of Object.entries(JSON.parse(await redis.command('EVAL', KEYS_SCRIPT, '0')))) {
    if (leftMs === -1) lasting[key] = size;
    else {
      const group = (expiring[key.split(':').slice(0, -1).slice(0, 3).join(':')] ??= { keys: 0, longestSeconds: 0 });
      group.keys++;
      group.longestSeconds = Math.max(group.longestSeconds, Math.round(leftMs / 1000));
    }
  }
  return { lasting, expiring };
}

async function gaugesOf(node) {
  const metrics = await metricsOf(node);
  const rooms = Object.keys(metrics).reduce((sum, name) => sum + (name.startsWith('rooms{') ? metrics[name] : 0), 0);
  const { timers, connections, archive_backlog: backlog, resident_memory_bytes: memory } = metrics;
  return { counts: { rooms, timers, connections, backlog }, memory };
}

async function countsOf(server) {
  const nodes = await Promise.all(server.nodes.map(async (node) => (await gaugesOf(node)).counts));
  const channels = (await server.redis.command('PUBSUB', 'CHANNELS')).trim().split('\n').length;
  return { nodes, channels, keys: (await keysOf(server.redis)).lasting };
}

/** A chore that is under way holds a timer more or fewer, so these are the counts that were seen most often. */
async function idleCountsOf(server) {
  const seen = [];
  while (seen.length < 9) seen.push(await delay(300).then(() => countsOf(server)));
  const often = (counts) => seen.filter((other) => isDeepStrictEqual(counts, other)).length;
  return seen.reduce((best, counts) => (often(counts) > often(best) ? counts : best));
}

/** Hands out connections as the server does, on nodes taken by chance, and drops them all at the end. */
async function visit(server, body, accounts) {
  const clients = [];
  const hall = {};
  for (const way of ['connect', 'guest', 'resume']) {
    hall[way] = async (...args) => {
      const client = await server.nodes[Math.floor(Math.random() * server.nodes.length)][way](...args);
      clients.push(client);
      return client;
    };
  }
  try {
    await body(hall, accounts);
  } finally {
    for (const client of clients) client.drop();
    server.clients = server.clients.filter((client) => !clients.includes(client));
  }
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

await withServer({ store: CLUSTER, settings: SETTINGS }, async (server) => {
  const idle = await idleCountsOf(server);
  console.log('idle before', JSON.stringify(idle));
  const accounts = await members(server, 2);
  for (const client of accounts) client.drop();

  const [visits, memories, failures] = [{}, [], []];
  const lanes = Object.entries(VISITS).map(async ([name, body]) => {
    for (visits[name] = 0; memories.length < SAMPLES; visits[name]++) {
      await visit(server, body, accounts).catch((error) => {
        failures.push(`${name}: ${error.message}`);
        console.log(failures.at(-1));
      });
      await delay(PAUSE_MS * (name === 'logins' ? 5 : 1) * (0.5 + Math.random()));
    }
  });
  const startedAt = performance.now();
  while (memories.length < SAMPLES) {
    await delay(Math.max(0, startedAt + ((memories.length + 1) * minutes * 60_000) / SAMPLES - performance.now()));
    const gauges = await Promise.all(server.nodes.map(gaugesOf));
    memories.push(gauges.map(({ memory }) => memory));
    const nodes = gauges.map(({ counts, memory }) => `${(memory / MIB).toFixed(1)} MiB ${JSON.stringify(counts)}`);
    console.log(`${memories.length}/${SAMPLES}`, ...nodes, `${(await server.redis.command('DBSIZE')).trim()} keys`);
  }
  await Promise.all(lanes);

  await until('idleness', async () => isDeepStrictEqual(await countsOf(server), idle), { everyMs: 500 }).catch(() =>
    failures.push('The counts did not return to the idle ones'),
  );
  console.log('idle after', JSON.stringify(await idleCountsOf(server)));
  console.log('visits', visits);
  console.table((await keysOf(server.redis)).expiring);
  for (const [index, node] of server.nodes.entries()) {
    const series = memories.map((all) => all[index]);
    const quarter = (at) => median(series.slice((at * SAMPLES) / 4, ((at + 1) * SAMPLES) / 4));
    const mibs = [0, 1, 2, 3].map((at) => (quarter(at) / MIB).toFixed(1));
    console.log(`node ${index}: ${(await metricsOf(node)).requests_total} requests; median MiB by quarter:`, ...mibs);
    if (quarter(3) > quarter(1) * (1 + MOST_GROWTH)) failures.push(`The memory of node ${index} grew`);
  }
  console.log(failures.length ? `FAILED\n${[...new Set(failures)].join('\n')}` : 'passed');
  process.exitCode = failures.length ? 1 : 0;
});
