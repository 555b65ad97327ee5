// What people cost who only have the page open, and what it costs to let them in.
import { setTimeout as delay } from 'node:timers/promises';
import { load as loadClient } from '../../web/load.js';
import { QIGUAN, withContenders } from '../harness/contenders.js';
import { NAPPING } from '../harness/generator.js';
import { printTable } from '../harness/report.js';
import { startMeter } from '../harness/usage.js';

const { QUIET_MS } = await loadClient('protocol/connection');

/** The full `restMs` is a whole round of the server's heartbeats. */
export const sizes = {
  full: { connections: 15_000, pingMs: QUIET_MS.nothing, restMs: 50_000 },
  small: { connections: 100, pingMs: 200, restMs: 400 },
};

export function run({ connections, pingMs, restMs }) {
  return withContenders([QIGUAN], async ({ load, pids }) => {
    const row = (name, { server, redis, mysql }, units) => [name, ...[server, redis, mysql].map((us) => us / units)];
    const entering = startMeter(pids);
    await load(NAPPING).addGuests(connections, { pingMs });
    const logins = row('Connecting as a new guest', entering(), connections);
    await delay(restMs / 20);
    const resting = startMeter(pids);
    await delay(restMs);
    const used = resting();
    printTable(
      ['CPU µs', 'Server', 'Redis', 'MySQL'],
      [logins, row('A second of an open page', used, (connections * used.elapsed) / 1e6)],
    );
  });
}
