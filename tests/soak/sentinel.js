// Kills a Redis primary that Sentinels watch, under running battles. Reports how long they paused, checks that each
// has every acknowledged move, and measures what waiting for the replica costs.
// Usage: node tests/soak/sentinel.js [--battles N] [--think-ms N] [--measure-ms N] [--down-after-ms N]
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { Client } from '../e2e/support/client.js';
import { battleOn, playThrough, roomOf } from '../e2e/support/cluster.js';
import { threadNanoseconds } from '../e2e/support/proc.js';
import { until } from '../e2e/support/processes.js';
import { sentinelUrl, siteOn, watchedRedis } from '../e2e/support/sentinels.js';
import { spread } from './spread.js';

const DEFAULTS = { battles: 200, 'think-ms': 200, 'measure-ms': 4000, 'down-after-ms': 2000 };
const options = Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, { type: 'string' }]));
const given = { ...DEFAULTS, ...parseArgs({ options }).values };
const [battles, thinkMs, measureMs, downAfterMs] = Object.keys(DEFAULTS).map((name) => Number(given[name]));
const GOAL_MS = 10_000;
const CASES = [
  { name: 'primary, replica lags', wait: 0, lags: true },
  { name: 'primary, with WAIT', wait: 1 },
  { name: 'primary and node, with WAIT', wait: 1, killsNode: true },
];

/** A game of gomoku that fills the board with no more than two in a row. */
const MOVES = (() => {
  const points = [[], []];
  for (let row = 0; row < 15; row++)
    for (let file = 0; file < 15; file++) points[((file >> 1) + row) % 2].push(`${'abcdefghijklmno'[file]}${row + 1}`);
  return points[1].slice(0, 110).flatMap((point, index) => [points[0][index], point]);
})();

/** Notes when each move was sent and acknowledged. */
async function playOn(table, hall) {
  table.times = [];
  while (!hall.closing && table.ply < MOVES.length) {
    await delay(Math.random() * 2 * thinkMs);
    const sentAt = performance.now();
    await playThrough(table, MOVES[table.ply]);
    table.times.push({ sentAt, ackedAt: performance.now() });
  }
}

async function measureCost(tables, processes) {
  const cpuOf = (list) => list.reduce((sum, { program }) => sum + threadNanoseconds(program.pid), 0);
  const before = Object.values(processes).map(cpuOf);
  const began = performance.now();
  await delay(measureMs);
  const moves = tables.flatMap(({ times }) => times.filter(({ sentAt }) => sentAt > began));
  const cpu = Object.entries(processes).map(([name, list], index) => [
    `CPU of ${name}`,
    Math.round((cpuOf(list) - before[index]) / moves.length / 1000),
  ]);
  const { count, median, '90%': slow } = spread(moves.map(({ sentAt, ackedAt }) => 1000 * (ackedAt - sentAt)));
  return { moves: count, 'reply, median': median, 'reply, 90%': slow, ...Object.fromEntries(cpu) };
}

async function runCase(t, { wait, lags, killsNode }) {
  const { primary, replica, sentinels } = await watchedRedis(t, { downAfterMs });
  const server = await siteOn(t, sentinelUrl(sentinels), { 'cluster.wait_replicas': wait });
  const { nodes } = server;
  const seat = (_, index) => {
    const owner = nodes[killsNode ? 0 : index % 2];
    return battleOn(owner, [killsNode ? nodes[1] : owner], { game: 'gomoku', clock: { total_ms: 600_000 } });
  };
  const tables = await Promise.all(Array.from({ length: battles }, seat));
  for (const client of server.clients) client.seqMayJump = true;
  const hall = { closing: false };
  const playing = Promise.all(tables.map((table) => playOn(table, hall)));
  await delay(500);
  const cost = killsNode ? undefined : await measureCost(tables, { nodes, primary: [primary], replica: [replica] });

  if (lags) {
    await replica.command('CONFIG', 'SET', 'masterauth', 'wrong');
    await primary.command('CLIENT', 'KILL', 'TYPE', 'replica');
    await delay(500);
  }
  const killedAt = performance.now();
  await Promise.all([primary.program.stop(), killsNode && nodes[0].kill()]);
  await until('the promotion', () => replica.program.stdout.includes('MASTER MODE'));
  const promotedAt = performance.now();
  const resumption = ({ times }) => times.find(({ ackedAt }) => ackedAt > promotedAt);
  await Promise.race([playing, until('all battles to go on', () => tables.every(resumption))]);
  hall.closing = true;
  await playing;

  const rooms = await Promise.all(tables.map((table) => roomOf(table)));
  const damaged = tables.filter(({ ply }, index) => !isDeepStrictEqual(rooms[index].battle.moves, MOVES.slice(0, ply)));
  const { count, median, most } = spread(tables.map((table) => resumption(table).ackedAt - killedAt));
  const moves = tables.reduce((sum, { ply }) => sum + ply, 0);
  const promoted = Math.round(promotedAt - killedAt);
  return { cost, recovery: { battles: count, moves, damaged: damaged.length, promoted, median, most } };
}

Client.checksSchema = false;
const [costs, recoveries] = [{}, {}];
for (const one of CASES) {
  const removals = [];
  const { cost, recovery } = await runCase({ after: (remove) => removals.unshift(remove) }, one);
  for (const remove of removals) await remove();
  if (cost) costs[`wait_replicas = ${one.wait}`] = cost;
  recoveries[one.name] = recovery;
}
console.log('A move, in µs');
console.table(costs);
console.log(`From the kill to the promotion and to each battle's next move, in ms, with down-after of ${downAfterMs}`);
console.table(recoveries);
const passed = Object.values(recoveries).every(({ damaged, most }) => damaged === 0 && most <= GOAL_MS);
console.log(passed ? 'passed' : 'FAILED');
process.exitCode = passed ? 0 : 1;
