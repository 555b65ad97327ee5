// CPU a move when whole rated battles are played: a new room, the moves, a resignation, the archive and the ratings.
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { QIGUAN, withContenders } from '../harness/contenders.js';
import { NAPPING } from '../harness/generator.js';
import { printTable } from '../harness/report.js';
import { startMeter } from '../harness/usage.js';

export const sizes = {
  full: { battles: 500, plies: 80, perSecond: 3000 },
  small: { battles: 8, plies: 6, perSecond: 500 },
};

export function run({ battles, plies, perSecond }) {
  return withContenders([QIGUAN], async ({ load, pids }) => {
    const players = load({ ...NAPPING, plies });
    await players.open(battles, { rated: true, staggered: true });
    const moves = battles * plies;
    // This gets every table past its short first battle, and leaves them at all stages of the next.
    const before = await players.play(moves + battles);
    await delay(1000);

    const meter = startMeter(pids);
    const after = await players.play(moves, { perSecond, burst: perSecond / 100 });
    await delay(1000); // for the archive's last batch
    const { server, redis, mysql } = meter();

    const finished = after.battlesFinished - before.battlesFinished;
    assert.equal(finished, battles, 'Each table finishes one battle');
    printTable(
      ['Battles settled', 'Plies each', 'Server µs a move', 'Redis µs', 'MySQL µs', 'Both stores µs'],
      [[finished, plies, ...[server, redis, mysql, redis + mysql].map((us) => us / moves)]],
    );
  });
}
