// Usage: node tests/bench/growth/main.js [--quick] [--store embedded|cluster] [--only plans|costs|bytes]...
// Compares a site with one of ten times the size, and fails if a plan or a cost grows with it.
// --quick divides the sizes by ten. A cluster is two nodes on Redis and MySQL.
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { Client } from '../../e2e/support/client.js';
import { CLUSTER, EMBEDDED } from '../../e2e/support/server.js';
import { figure } from '../harness/numbers.js';
import { printTable, times } from '../harness/report.js';
import { measureBytes } from './bytes.js';
import { measureCosts, populate, quickJoinsASecond } from './costs.js';
import { addPast } from './past.js';
import { judgeStatements } from './plans.js';
import { openSite } from './site.js';
import { tour } from './tour.js';

const PARTS = ['plans', 'costs', 'bytes'];
/** A cost in proportion to size would give 10. */
const HIGHEST_RATIO = 2;

const { values: options } = parseArgs({
  options: {
    quick: { type: 'boolean' },
    store: { type: 'string', multiple: true, default: [EMBEDDED, CLUSTER] },
    only: { type: 'string', multiple: true, default: PARTS },
  },
});
for (const part of options.only) assert.ok(PARTS.includes(part), `--only takes one of ${PARTS.join(', ')}`);
const scale = options.quick ? 0.1 : 1;
const sizeOf = (factor) => ({ users: 10_000 * factor, battles: 100_000 * factor, online: 1000 * factor });

function printSection(title, heads, rows) {
  console.log(`### ${title}\n`);
  printTable(heads, rows);
}

function fail(cause) {
  console.error(`FAILED: ${cause}`);
  process.exitCode = 1;
}

function announce(step) {
  console.error(`[${Math.round(process.uptime())} s] ${step}`);
}

async function siteWithPast(store, size) {
  announce(`Loading ${figure(size.battles)} battles (${store})`);
  const site = await openSite(store);
  return { site, past: await addPast(site, size) };
}

async function reportPlans(store, { site, past }) {
  const verdicts = await judgeStatements(site, () => tour(site.server, past));
  const shorten = (shape) => shape.replace(/(?<=^SELECT) .{40,}? FROM /, ' … FROM ');
  printSection(
    `${verdicts.length} statements with ${figure(past.battles)} battles (${store})`,
    ['Verdict', 'Most work', 'Statement', 'Plan'],
    verdicts.map(({ fault, work, shape, plan }) => [fault ?? 'ok', work, shorten(shape), plan]),
  );
  for (const { fault, shape } of verdicts) if (fault) fail(`${fault}: ${shape}`);
}

async function reportCosts(store, large) {
  const small = await siteWithPast(store, sizeOf(scale));
  announce('Gathering people');
  const sites = [await populate(small), await populate(large)];
  announce('Measuring');
  const { requests, idling } = await measureCosts(sites);
  await small.site.remove();
  const row = ({ name, costs: [less, more] }) => [name, less, more, times(more / less)];
  const heading = ({ past }) => ['online', 'users', 'battles'].map((key) => `${figure(past[key])} ${key}`).join(', ');
  printSection(
    `CPU of server and stores, in µs (${store})`,
    ['Request', heading(small), heading(large), 'Ratio'],
    [...requests, { name: 'A second without requests', costs: idling }].map(row),
  );
  const rush = 1000 * scale;
  const rate = await quickJoinsASecond(large.site.server, rush);
  console.log(`${figure(rush)} quick joins at once: ${figure(rate)} a second\n`);
  for (const { name, costs } of requests) if (costs[1] > costs[0] * HIGHEST_RATIO) fail(`${name} grows with the site`);
}

async function reportBytes(store) {
  const [site, count] = [await openSite(store), 500 * scale];
  const { plies, running, archived, packed, packedASecond } = await measureBytes(site, count);
  await site.remove();
  printSection(
    `Bytes a battle, of ${count} with ${figure(plies)} plies (${store})`,
    ['Live store, at its last move', 'Database, at its end', 'Database, packed', 'Battles packed a second'],
    [[running, archived, packed, packedASecond]],
  );
}

Client.checksSchema = false;
const wants = (part) => options.only.includes(part);
for (const store of options.store) {
  if (wants('plans') || wants('costs')) {
    const large = await siteWithPast(store, sizeOf(10 * scale));
    if (wants('plans')) await reportPlans(store, large);
    if (wants('costs')) await reportCosts(store, large);
    await large.site.remove();
  }
  if (wants('bytes')) await reportBytes(store);
}
