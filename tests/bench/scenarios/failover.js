// A crowd over several nodes, some of it in battles whose players are on different nodes. One node is killed.
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { metricsOf } from '../../e2e/support/metrics.js';
import { until } from '../../e2e/support/processes.js';
import { onNodes, withContenders } from '../harness/contenders.js';
import { nowUs } from '../harness/generator.js';
import { sum } from '../harness/numbers.js';
import { LATENCY_HEADS, latencyCells, printTable } from '../harness/report.js';
import { residentBytes, withCores } from '../harness/usage.js';

const MIB = 2 ** 20;
const RUNNING = 'rooms{status="BATTLE"}';

/** `share` is the connections of one generator; with the nodes', it must fit in a process's descriptors. */
export const sizes = {
  full: { nodes: 8, connections: 100_000, battles: 10_000, share: 16_000, perSecond: 2000, seconds: 15 },
  small: { nodes: 3, connections: 300, battles: 30, share: 200, perSecond: 100, seconds: 1 },
};

async function total(nodes, series) {
  return sum((await Promise.all(nodes.map(metricsOf))).map((metrics) => metrics[series]));
}

async function gather(load, size) {
  const split = (count, most) => {
    const parts = Math.ceil(count / most);
    return Array.from({ length: parts }, (_, part) => Math.floor((count + part) / parts));
  };
  const start = (counts, options, fill) =>
    Promise.all(
      counts.map(async (count) => {
        const generator = load({ faultsExpected: true, ...options });
        await fill(generator, count);
        return generator;
      }),
    );
  const idle = split(size.connections - 2 * size.battles, size.share);
  const idlers = await start(idle, { napUs: 5000 }, (some, count) => some.addGuests(count));
  const players = await start(split(size.battles, size.share / 2), { plies: 40 }, (some, count) => some.open(count));
  return { players, everyone: [...players, ...idlers] };
}

export function run(size) {
  return withContenders([onNodes(size.nodes)], async ({ load, pids, server }) => {
    const [victim, ...survivors] = server.nodes;
    const emptyBytes = residentBytes(pids.server);
    const beganAt = nowUs();
    const { players, everyone } = await gather(load, size);
    const secondsToGather = (nowUs() - beganAt) / 1e6;
    const play = async () => {
      const played = await Promise.all(players.map((some) => some.playFor(size.seconds, size.perSecond / players.length)));
      return { timesUs: played.flatMap(({ heardAfterUs }) => heardAfterUs) };
    };
    const returns = () => Promise.all(everyone.map((generator) => generator.untilReturned()));

    const before = await withCores({ ...pids, generators: everyone.map(({ pid }) => pid) }, play);
    assert.equal(await total(server.nodes, 'connections'), size.connections);
    assert.equal(sum((await returns()).map(({ dropped }) => dropped)), 0, 'Nobody is dropped before the kill');
    const bytes = residentBytes(pids.server);
    printTable(
      ['Connections', 'Battles', 'Gathered in, s', 'Nodes', 'Their MiB', 'kB a connection', 'Redis MiB', 'MySQL MiB'],
      [
        [size.connections, size.battles, secondsToGather, size.nodes, bytes / MIB].concat(
          (bytes - emptyBytes) / size.connections / 1000,
          [pids.redis, pids.mysql].map((store) => residentBytes(store) / MIB),
        ),
      ],
    );
    printTable(
      ['Moves a second', 'Cores: nodes', 'Redis', 'MySQL', 'Generators'],
      [[size.perSecond, ...Object.values(before.cores).map((cores) => cores.toFixed(2))]],
    );

    const orphans = await total([victim], RUNNING);
    const kill = async () => {
      await delay(100 * size.seconds);
      const killedAt = nowUs();
      await victim.kill();
      const allRun = async () => (await total(survivors, RUNNING)) === size.battles;
      await until('the battles to be adopted', allRun, { everyMs: 100 });
      return { killedAt, adoptedAt: nowUs() };
    };
    const [during, { killedAt, adoptedAt }] = await Promise.all([play(), kill()]);
    const returned = await returns();
    const after = await play();
    assert.equal(await total(survivors, 'connections'), size.connections);

    const secondsTo = (time) => (time - killedAt) / 1e6;
    printTable(
      ['Battles orphaned', 'All run again after, s', 'Connections dropped', 'All resumed after, s', 'Requests resent'],
      [
        [
          orphans,
          secondsTo(adoptedAt),
          sum(returned.map(({ dropped }) => dropped)),
          secondsTo(Math.max(...returned.map(({ lastBackAtUs }) => lastBackAtUs))),
          sum(returned.map(({ resent }) => resent)),
        ],
      ],
    );
    const phases = Object.entries({ Before: before, 'Across the kill': during, After: after });
    printTable(['', ...LATENCY_HEADS], phases.map(([name, { timesUs }]) => [name, ...latencyCells(timesUs)]));
  });
}
