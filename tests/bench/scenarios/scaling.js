// CPU a move with ten times the battles, and late in a long game.
import { setTimeout as delay } from 'node:timers/promises';
import { QIGUAN, withContenders } from '../harness/contenders.js';
import { NAPPING } from '../harness/generator.js';
import { printTable, times } from '../harness/report.js';
import { cpuByTurns, withCores } from '../harness/usage.js';

const PLIES_A_TURN = 2;
const WARM_PLIES = 2;

/** The rest is one round of the players' heartbeats. */
export const sizes = {
  full: { battles: 500, lastPly: 300, turns: 9, perSecond: 3000, restMs: 5000 },
  small: { battles: 10, lastPly: 40, turns: 2, perSecond: 500, restMs: 100 },
};

export function run({ battles, lastPly, turns, perSecond, restMs }) {
  const moves = battles * PLIES_A_TURN;
  const cases = [
    { count: battles, firstPly: WARM_PLIES },
    { count: 10 * battles, firstPly: WARM_PLIES },
    { count: battles, firstPly: lastPly - (turns + 1) * PLIES_A_TURN },
  ];
  return withContenders(cases.map(() => QIGUAN), async (...contenders) => {
    const loads = contenders.map(({ load }) => load({ ...NAPPING, plies: lastPly }));
    for (const [index, { count, firstPly }] of cases.entries()) {
      await loads[index].open(count);
      await loads[index].play(count * firstPly);
    }
    await delay(restMs / 2);
    const rests = await Promise.all(contenders.map(({ pids }) => withCores(pids, () => delay(restMs))));
    const pace = { perSecond, burst: perSecond / 100 };
    const costs = await cpuByTurns(contenders, turns, (index) => loads[index].play(moves, pace));

    // Heartbeats go on during the others' turns, so they are taken out, and put back for the time of a move.
    const net = costs.map(({ server, elapsed }, index) => (server - rests[index].cores.server * elapsed) / moves);
    const gross = net.map((us, index) => us + (1e6 * rests[index].cores.server) / perSecond);
    printTable(
      ['Battles', 'Plies', 'Server µs a move', 'Against the first', 'Without heartbeats', 'Against the first', 'Redis µs', 'MySQL µs'],
      cases.map(({ count, firstPly }, index) => [
        count,
        `${firstPly} to ${firstPly + ((turns + 1) * moves) / count}`,
        ...[gross, net].flatMap((us) => [us[index], times(us[index] / us[0])]),
        costs[index].redis / moves,
        costs[index].mysql / moves,
      ]),
    );
  });
}
