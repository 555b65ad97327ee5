// One battle with a crowd of watchers who come, go and chat, and what that does to its players and to other rooms.
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { Program } from '../../e2e/support/processes.js';
import { QIGUAN, withContenders } from '../harness/contenders.js';
import { NAPPING } from '../harness/generator.js';
import { percentile, percentiles } from '../harness/numbers.js';
import { LATENCY_HEADS, latencyCells, printTable, times } from '../harness/report.js';
import { withCores } from '../harness/usage.js';

export const sizes = {
  full: {
    watchers: 15_000,
    crowd: { leaversPerSecond: 50, chatsPerSecond: 2 },
    watchedPerSecond: 4,
    otherBattles: 500,
    otherPerSecond: 1000,
    quietSeconds: 10,
    seconds: 25,
  },
  small: {
    watchers: 100,
    crowd: { leaversPerSecond: 20, chatsPerSecond: 10 },
    watchedPerSecond: 20,
    otherBattles: 10,
    otherPerSecond: 100,
    quietSeconds: 0.5,
    seconds: 1,
  },
};

/** The crowd's frames take a whole core. This shows what the machine does to any server when one is taken. */
async function besideBusyCore(work) {
  const spinner = new Program('sh', ['-c', 'while :; do :; done']);
  try {
    return await work();
  } finally {
    await spinner.stop();
  }
}

export function run(size) {
  return withContenders([QIGUAN], async ({ load, pids }) => {
    const [stars, others, crowd] = [load(), load(), load(NAPPING)];
    crowd.giveWay();
    const room = await stars.open(1);
    await others.open(size.otherBattles);
    await others.play(4 * size.otherBattles);
    const playQuietly = () => others.playFor(size.quietSeconds, size.otherPerSecond);
    const quiet = await playQuietly();
    const control = await besideBusyCore(playQuietly);

    await crowd.watch(room, size.watchers);
    await delay(100 * size.quietSeconds);
    await crowd.stir(size.seconds, size.crowd);
    const { watched, beside, cores } = await withCores(pids, async () => {
      const both = [stars.playFor(size.seconds, size.watchedPerSecond), others.playFor(size.seconds, size.otherPerSecond)];
      const [first, second] = await Promise.all(both);
      return { watched: first, beside: second };
    });
    const seen = await crowd.untilWatched(watched.heardAfterUs.length);
    assert.ok(seen.replaced > 0 && seen.chatsHeard > seen.chatsSent, 'The watchers came, went and chatted');

    const row = (name, { heardAfterUs }) => [
      name,
      ...latencyCells(heardAfterUs),
      times(percentile(heardAfterUs, 99) / percentile(quiet.heardAfterUs, 99)),
    ];
    printTable(
      ['', ...LATENCY_HEADS, 'p99 against quiet'],
      [
        row('A quiet server', quiet),
        row('The same, beside a busy core', control),
        row('The watched players', watched),
        row('Other rooms', beside),
      ],
    );
    const spreadsMs = percentiles(seen.spreadsUs, [50, 100]).map((us) => us / 1000);
    printTable(
      ['Watchers', 'Replaced', 'Moves heard', 'Chat heard', 'First to last watcher, p50 ms', 'Slowest ms', 'Server cores'],
      [[size.watchers, seen.replaced, seen.movesHeard, seen.chatsHeard, ...spreadsMs, cores.server]],
    );
  });
}
