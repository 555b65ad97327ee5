// Battles on three nodes under random faults. Checks all that clients were told, and reports how long battles paused.
// Usage: node tests/soak/chaos.js [--seed N] [--battles N] [--faults N] [--lease-ms N] [--think-ms N] [--stores]
// A seed repeats the faults and the players' dice, but not the timing.
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { Client } from '../e2e/support/client.js';
import { chargesOf, check } from './checker.js';
import { spread } from './spread.js';
import { storm } from './storm.js';

const DEFAULTS = { seed: randomInt(1e9), battles: 200, faults: 100, 'lease-ms': 3000, 'think-ms': 1000 };
const flags = Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, { type: 'string' }]));
const given = { ...DEFAULTS, ...parseArgs({ options: { ...flags, stores: { type: 'boolean' } } }).values };
const [seed, battles, faults, leaseMs, thinkMs] = Object.keys(DEFAULTS).map((name) => Number(given[name]));

/**
 * For each kind of fault, the worst of each fault: `pause` from sending a move until the opponent has it, and
 * `overcharge` beyond the time between the sending of the move before and its own. Players on the node itself must
 * also reconnect, or wait for it to wake, so their moves are listed apart.
 */
function printPauses({ matches, faults, archive }) {
  const rows = { pause: {}, overcharge: {} };
  for (const match of matches) {
    const replay = archive.replays.get(match.battleId);
    const charges = replay ? chargesOf(replay) : [];
    for (const [ply, { sentAt, seenAt, nodes }] of match.moves.entries()) {
      const fault = faults.findLast(({ at }) => at <= seenAt);
      if (!fault || ply === 0) continue;
      const onIt = fault.node && nodes.includes(fault.node);
      const row = fault.overlaps ? 'two at once' : `${fault.kind}${onIt ? ', players on it' : ''}`;
      const values = { pause: seenAt - sentAt, overcharge: charges[ply] - (sentAt - match.moves[ply - 1].sentAt) };
      for (const [name, value] of Object.entries(values)) {
        const worst = (rows[name][row] ??= new Map());
        worst.set(fault, Math.max(worst.get(fault) ?? 0, value));
      }
    }
  }
  for (const [name, byKind] of Object.entries(rows)) {
    console.log(`The longest ${name} of any move, over the faults, in ms`);
    const kinds = Object.keys(byKind).sort();
    console.table(Object.fromEntries(kinds.map((kind) => [kind, spread([...byKind[kind].values()])])));
  }
}

Client.checksSchema = false;
console.log(`seed ${seed}: ${battles} battles at a time, ${faults} faults, a lease of ${leaseMs} ms`);
const evidence = await storm({ seed, battles, faults, leaseMs, thinkMs, mostPlies: 100, stores: given.stores });
const total = (count) => evidence.matches.reduce((sum, match) => sum + count(match), 0);
console.log({
  battles: evidence.matches.length,
  rated: total((match) => Number(match.terms.rated)),
  moves: total((match) => match.moves.length),
  undos: total((match) => match.takenBack.length),
  offers: total((match) => match.offers),
  messages: evidence.messages,
  gaps: evidence.gaps.length,
});
printPauses(evidence);
console.log('All moves, in ms', spread(evidence.matches.flatMap(({ moves }) => moves.map((m) => m.seenAt - m.sentAt))));
const problems = [...evidence.problems, ...check(evidence)];
console.log(problems.length ? `${problems.slice(0, 40).join('\n')}\nFAILED in ${problems.length} places` : 'passed');
process.exitCode = problems.length ? 1 : 0;
