// Usage: node tests/bench/reconnect.js [CLIENTS] [embedded|redis+mysql] [WORKERS]
// Restarts a server, which has its default limits, under a crowd of guests, who then all come back at once.
import assert from 'node:assert/strict';
import { Client } from '../e2e/support/client.js';
import { comeBack, gather } from '../e2e/support/crowd.js';
import { metricsOf } from '../e2e/support/metrics.js';
import { startServer } from '../e2e/support/server.js';

Client.checksSchema = false;

const [clients = '10000', store, workers = '1'] = process.argv.slice(2);
const size = Number(clients);
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;

const server = await startServer({ store, args: ['--workers', workers], settings: { 'limits.enabled': true } });
const crowd = await gather(server, size);

const signalledAt = performance.now();
await server.kill('SIGTERM');
const stoppedAfter = performance.now() - signalledAt;
const codes = await Promise.all(crowd.map((client) => client.closed()));
console.log(`Stopped in ${seconds(stoppedAfter)}; ${codes.filter((code) => code === 1012).length} of ${size} got 1012`);

await server.start();
const empty = await metricsOf(server);
const startedAt = performance.now();
const returned = await comeBack(server, crowd);
const full = await metricsOf(server);
assert.ok(returned.every((client, index) => client.user.id === crowd[index].user.id));
assert.equal(full.connections, size);

const waits = returned.map((client) => client.backAt - startedAt).sort((a, b) => a - b);
console.log(`All are back: half after ${seconds(waits[size >> 1])}, the last after ${seconds(waits.at(-1))}`);
console.log(`Needed more than one try: ${returned.filter((client) => client.tries > 1).length}`);
console.log(`Resident memory: ${empty.resident_memory_bytes >> 20} MiB, then ${full.resident_memory_bytes >> 20} MiB`);

await server.stop();
for (const client of returned) client.drop();
