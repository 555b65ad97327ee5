// How long people's moves take while the search pool is idle, and while it is full. See docs/operators/computer.md.
// Usage: node tests/bench/computer_bench.js [SECONDS_A_PHASE [SEARCH_THREADS]]
import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { playBot } from '../e2e/support/bots.js';
import { Client } from '../e2e/support/client.js';
import { EMBEDDED, REDIS_MYSQL } from '../e2e/support/server.js';
import { withServer } from '../e2e/support/suite.js';
import { guests, startBattle } from '../e2e/support/table.js';

Client.checksSchema = false;

const [seconds = 10, threads = 0] = process.argv.slice(2).map(Number);
const ROUNDS = 3;
const BATTLES = 20;
const MOVE_EVERY_MS = 100;
const BOT_BATTLES = 4;
const ANALYSTS = 40;
const TICKS_A_SECOND = 100;

const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/** The CPU time of the server's threads that run below the priority of its loop. */
function searchSeconds(pid) {
  const statOf = (thread) => readFileSync(`/proc/${pid}/task/${thread}/stat`, 'utf8').split(') ')[1].split(' ');
  const [USER, SYSTEM, NICE] = [11, 12, 16];
  const stats = readdirSync(`/proc/${pid}/task`).map((thread) => statOf(thread).map(Number));
  const low = stats.filter((stat) => stat[NICE] > Number(statOf(pid)[NICE]));
  return low.reduce((sum, stat) => sum + stat[USER] + stat[SYSTEM], 0) / TICKS_A_SECOND;
}

/** Random moves, each timed from its sending to its acknowledgement. */
async function playAsPeople(table, phase) {
  let { legal } = (await table.get()).battle;
  while (!phase.over) {
    await delay(2 * MOVE_EVERY_MS * Math.random());
    const { mover, ply } = table;
    const sentAt = performance.now();
    await mover.call('battle.move', table.next(anyOf(legal)));
    phase.times.push(performance.now() - sentAt);
    ({ legal } = await mover.event('battle.moved', { ply }));
    table.ply++;
    if (legal.length > 0) continue;
    await Promise.all(table.players.map((player) => player.settle()));
    ({ legal } = (await table.start()).battle);
  }
}

async function playAgainstBots(person, phase) {
  while (!phase.over) {
    const table = await playBot(person, { level: 8 });
    for (let count = 0; count < 5 && !phase.over; count++) {
      if ((await table.exchange()).reason !== 'none') break;
    }
    await person.call('room.leave', table.at);
  }
}

async function askForAnalysis(asker, phase) {
  while (!phase.over) {
    const reply = await asker.request('position.analyse', { game: 'xiangqi', effort: 3 });
    if (reply.ok) continue;
    phase.refusals++;
    await delay(1000);
  }
}

async function measure(server) {
  const tables = await Promise.all(Array.from({ length: BATTLES }, () => startBattle(server)));
  const [players, askers] = [await guests(server, BOT_BATTLES), await guests(server, ANALYSTS)];
  const totals = Object.fromEntries(['idle', 'full'].map((pool) => [pool, { times: [], refusals: 0, cpu: 0 }]));
  // The phases take turns, so that a drift of the machine falls on both.
  for (let round = 0; round < ROUNDS; round++) {
    for (const [pool, phase] of Object.entries(totals)) {
      phase.over = false;
      const work = tables.map((table) => playAsPeople(table, phase));
      if (pool === 'full') {
        work.push(...players.map((person) => playAgainstBots(person, phase)));
        work.push(...askers.map((asker) => askForAnalysis(asker, phase)));
      }
      phase.cpu -= searchSeconds(server.program.pid);
      await delay(seconds * 1000);
      phase.cpu += searchSeconds(server.program.pid);
      phase.over = true;
      await Promise.all(work);
    }
  }
  return totals;
}

console.log(`${availableParallelism()} cores\n`);
console.log('| Stores | Pool | Cores searching | Refusals | Moves | Median ms | 99% ms | Slowest ms |');
console.log('| --- | --- | --- | --- | --- | --- | --- | --- |');
for (const store of [EMBEDDED, REDIS_MYSQL]) {
  await withServer({ store, settings: { 'computer.threads': threads } }, async (server) => {
    for (const [pool, { times, refusals, cpu }] of Object.entries(await measure(server))) {
      times.sort((a, b) => a - b);
      const ranks = [0.5, 0.99, 1].map((share) => times[Math.ceil(share * times.length) - 1].toFixed(2));
      const cells = [store, pool, (cpu / seconds / ROUNDS).toFixed(2), refusals, times.length, ...ranks];
      console.log(`| ${cells.join(' | ')} |`);
    }
  });
}
