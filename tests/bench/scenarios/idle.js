// What people cost who only have the page open, and what it costs to let them in.
import { setTimeout as delay } from 'node:timers/promises';
import { QIGUAN, withContenders } from '../harness/contenders.js';
import { NAPPING } from '../harness/generator.js';
import { printTable } from '../harness/report.js';
import { startMeter } from '../harness/usage.js';

/** The browser client sends `ping` every 5 s. */
export const sizes = {
  full: { connections: 15_000, pingMs: 5000 },
  small: { connections: 100, pingMs: 200 },
};

export function run({ connections, pingMs }) {
  return withContenders([QIGUAN], async ({ load, pids }) => {
    const row = (name, { server, redis, mysql }, units) => [name, ...[server, redis, mysql].map((us) => us / units)];
    const entering = startMeter(pids);
    await load(NAPPING).addGuests(connections, { pingMs });
    const logins = row('Connecting as a new guest', entering(), connections);
    await delay(pingMs / 2);
    const resting = startMeter(pids);
    await delay(2 * pingMs);
    const used = resting();
    printTable(
      ['CPU µs', 'Server', 'Redis', 'MySQL'],
      [logins, row('A second of an open page', used, (connections * used.elapsed) / 1e6)],
    );
  });
}
