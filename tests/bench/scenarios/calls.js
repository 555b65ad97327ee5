// Heap allocations and system calls a move, on all threads. Unlike times, they hardly depend on the machine.
import { qiguanWith, withContenders } from '../harness/contenders.js';
import { withCounters } from '../harness/counters.js';
import { NAPPING } from '../harness/generator.js';
import { printTable } from '../harness/report.js';

export const sizes = {
  full: { battles: 500, warmPlies: 4, plies: 20, perSecond: 3000 },
  small: { battles: 20, warmPlies: 2, plies: 10, perSecond: 1000 },
};

const HEADS = {
  allocations: 'Allocations',
  bytes: 'Bytes allocated',
  reads: 'Reads',
  emptyReads: 'Reads that find nothing',
  sends: 'Sends',
  waits: 'Waits',
  others: 'Other calls',
};

export function run({ battles, warmPlies, plies, perSecond }) {
  const pace = { perSecond, burst: perSecond / 100 }; // as in `compare`
  return withCounters(({ env, during }) =>
    withContenders([qiguanWith(env)], async ({ load }) => {
      const players = load({ ...NAPPING, plies: warmPlies + plies + 1 });
      await players.open(battles);
      await players.play(warmPlies * battles, pace);
      const moves = plies * battles;
      const counts = await during(() => players.play(moves, pace));
      printTable(['', ...Object.values(HEADS)], [['A move', ...Object.keys(HEADS).map((name) => counts[name] / moves)]]);
    }),
  );
}
