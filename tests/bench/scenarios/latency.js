// Moves a second at saturation, and the time from a move to the opponent's event at half of that.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { ON_SQLITE, onNodes, QIGUAN, SOCKET_IO, withContenders, WS } from '../harness/contenders.js';
import { figure, percentile } from '../harness/numbers.js';
import { latencyPlot } from '../harness/plot.js';
import { LATENCY_HEADS, latencyCells, printTable } from '../harness/report.js';
import { withCores } from '../harness/usage.js';

const WARM_PLIES = 10;
/** So that no battle reaches its end, which the baselines know nothing of. */
const MOST_PLIES_A_PHASE = 95;

export const sizes = {
  full: { battles: 2000, saturatedSeconds: 4, seconds: 8, restMs: 1500 },
  small: { battles: 50, saturatedSeconds: 0.3, seconds: 0.5, restMs: 100 },
};

const rateOf = ({ heardAfterUs, beganAtUs, endedAtUs }) => (1e6 * heardAfterUs.length) / (endedAtUs - beganAtUs);

async function measure({ name, load, pids }, size, commonRate) {
  const players = load();
  const play = async (moves, perSecond) => {
    await delay(size.restMs);
    const count = Math.min(Math.round(moves), MOST_PLIES_A_PHASE * size.battles);
    const parts = { ...pids, generator: [players.pid] };
    return { perSecond, ...(await withCores(parts, () => players.play(count, { perSecond }))) };
  };
  await players.open(size.battles);
  const warm = await players.play(WARM_PLIES * size.battles);
  const saturated = await play(rateOf(warm) * size.saturatedSeconds);
  const halfRate = Math.round(rateOf(saturated) / 2);
  const half = await play(halfRate * size.seconds, halfRate);
  const common = commonRate ? await play(commonRate * size.seconds, commonRate) : half;
  return { name, saturated, half, common };
}

function printLatencies(results, phase) {
  printTable(
    ['Server', 'Moves a second', ...LATENCY_HEADS, "Generator's own p99 ms"],
    results.map(({ name, [phase]: { perSecond, heardAfterUs, noticedAfterUs } }) => [
      name,
      perSecond,
      ...latencyCells(heardAfterUs),
      percentile(noticedAfterUs, 99) / 1000,
    ]),
  );
}

export async function run(size, { out }) {
  const results = [];
  for (const contender of [SOCKET_IO, WS, ON_SQLITE, QIGUAN, onNodes(2)]) {
    results.push(await withContenders([contender], (one) => measure(one, size, results[0]?.half.perSecond)));
  }
  printTable(
    ['Server', 'Moves a second at saturation', 'Cores: server', 'Redis', 'MySQL', 'Generator'],
    results.map(({ name, saturated }) => [
      name,
      rateOf(saturated),
      ...Object.values(saturated.cores).map((cores) => cores.toFixed(2)),
    ]),
  );
  printLatencies(results, 'half');
  printLatencies(results, 'common');

  const title = `From a move to the opponent's event, at ${figure(results[0].half.perSecond)} moves a second`;
  const series = results.map(({ name, common }) => ({ name, timesUs: common.heardAfterUs }));
  writeFileSync(join(out, 'latency.svg'), latencyPlot(title, series));
}
