// How long battles pause when their node goes. All are run by that node, and each sends a move right after the signal.
// Usage: node tests/soak/pauses.js [--battles N] [--rounds N]
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Client } from '../e2e/support/client.js';
import { battleOn, insist, LEASE_MS } from '../e2e/support/cluster.js';
import { CLUSTER } from '../e2e/support/server.js';
import { withServer } from '../e2e/support/suite.js';
import { spread } from './spread.js';

const options = { battles: { type: 'string', default: '200' }, rounds: { type: 'string', default: '5' } };
const { battles, rounds } = parseArgs({ options }).values;
const CASES = [
  { signal: undefined, name: 'no fault' },
  { signal: 'SIGTERM' },
  { signal: 'SIGTERM', onIt: true },
  { signal: 'SIGKILL' },
  { signal: 'SIGKILL', onIt: true },
  { signal: 'SIGSTOP' },
];

/** Resolves to each battle's time from the signal to the acknowledgement, and what its clock lost in that time. */
async function measure(server, { signal, onIt }) {
  const [victim, ...others] = server.nodes;
  const tables = [];
  while (tables.length < Number(battles)) {
    const nodes = [onIt ? victim : others[tables.length % 2], others[(tables.length + 1) % 2]];
    tables.push(await battleOn(victim, nodes, { clock: { total_ms: 600_000 } }));
  }
  // At any point between two renewals of the lease.
  await delay(Math.random() * LEASE_MS);
  const clockOf = async (table) => ({ leftMs: (await table.get()).battle.clocks_ms[0], at: performance.now() });
  const clocks = [];
  for (const table of tables) clocks.push(await clockOf(table));

  const began = performance.now();
  victim.killed = Boolean(signal);
  if (signal) victim.program.signal(signal);
  const moves = tables.map(async (table, index) => {
    if (onIt) table.players[0] = await table.red.closed().then(() => others[index % 2].resume(table.red));
    await insist(table.red, 'battle.move', table.next('h2e2'));
    const pause = performance.now() - began;
    const { clocks_ms: left } = await table.red.event('battle.moved');
    return { pause, charged: clocks[index].leftMs - left[0] - (began - clocks[index].at) };
  });
  return Promise.all(moves);
}

Client.checksSchema = false;
const [pauses, charges] = [{}, {}];
for (const one of CASES) {
  const results = [];
  for (let round = 0; round < Number(rounds); round++) {
    await withServer({ store: CLUSTER, nodes: 3 }, async (server) => results.push(...(await measure(server, one))));
  }
  const name = one.name ?? `${one.signal}${one.onIt ? ', the mover reconnects' : ''}`;
  pauses[name] = spread(results.map(({ pause }) => pause));
  charges[name] = spread(results.map(({ charged }) => charged));
}
console.log(`From the signal to the acknowledgement, in ms, with a lease of ${LEASE_MS} ms`);
console.table(pauses);
console.log("Charged to the mover's clock since the signal, in ms");
console.table(charges);
