// What processes cost, from /proc.
import { readdirSync, readFileSync } from 'node:fs';
import { nowUs } from './generator.js';
import { mapValues, percentile, sum } from './numbers.js';

const TICK_US = 10_000;

/** User and system time of all threads. */
function cpuUs(pid) {
  // Ticks are coarse but count threads that have ended; the scheduler's nanoseconds are of live ones.
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ').slice(11, 13);
  const nanoseconds = readdirSync(`/proc/${pid}/task`).map((thread) => {
    try {
      return parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'), 10);
    } catch {
      return 0; // it has just ended
    }
  });
  return Math.max(sum(nanoseconds) / 1000, (Number(user) + Number(system)) * TICK_US);
}

export function residentBytes(pids) {
  return sum(pids.map((pid) => 1024 * /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]));
}

/** For lists of pids by part. The function that it gives tells the µs of each part since, and `elapsed`. */
export function startMeter(parts) {
  const read = () => ({ ...mapValues(parts, (pids) => sum(pids.map(cpuUs))), elapsed: nowUs() });
  const before = read();
  return () => mapValues(read(), (now, part) => now - before[part]);
}

/** Resolves to the result of `work`, and the `cores` that each part kept busy meanwhile. */
export async function withCores(parts, work) {
  const meter = startMeter(parts);
  const result = await work();
  const used = meter();
  return { ...result, cores: mapValues(parts, (_, part) => used[part] / used.elapsed) };
}

/**
 * A shared machine's speed drifts, so contenders take short turns at `work(index)`. A turn is charged until that
 * contender's next, so that work put off counts too. Resolves to the µs a turn of each: the median for the server and
 * for `elapsed`, and the mean for the stores, whose work comes in lumps.
 */
export async function cpuByTurns(contenders, turns, work) {
  const meters = [];
  const costs = contenders.map(() => []);
  for (let turn = 0; turn <= turns; turn++) {
    for (const [index, { pids }] of contenders.entries()) {
      if (turn > 0) costs[index].push(meters[index]());
      meters[index] = startMeter(pids);
      await work(index);
    }
  }
  return costs.map((own) => {
    const of = (part) => own.map((cost) => cost[part]);
    const [server, elapsed] = [percentile(of('server'), 50), percentile(of('elapsed'), 50)];
    return { server, elapsed, redis: sum(of('redis')) / turns, mysql: sum(of('mysql')) / turns };
  });
}
