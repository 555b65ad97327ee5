// A whole site, whose people send what the browser client would. A fifth play, a fifth watch, a fifth look at the
// lobby, and the rest only have a page open.
import assert from 'node:assert/strict';
import { metricsOf } from '../../e2e/support/metrics.js';
import { load as loadClient } from '../../web/load.js';
import { onNodes, withContenders } from '../harness/contenders.js';
import { nowUs } from '../harness/generator.js';
import { sum } from '../harness/numbers.js';
import { LATENCY_HEADS, latencyCells, printTable, times } from '../harness/report.js';
import { residentBytes, withCores } from '../harness/usage.js';

const { QUIET_MS } = await loadClient('protocol/connection');

const MIB = 2 ** 20;
const PLIES = 80;
const WATCHERS_A_BATTLE = 20;

/**
 * On average a battle has a move every `moveMs`, each person leaves after `stayMs` and is replaced, and a visitor of the
 * lobby opens a table every `hostMs`. The full `seconds` are a whole round of the server's heartbeats.
 */
export const sizes = {
  full: { people: 100_000, nodes: 6, generators: 8, moveMs: 5000, stayMs: 1800e3, hostMs: 1800e3, warmUp: 15, seconds: 50 },
  small: { people: 200, nodes: 2, generators: 1, moveMs: 200, stayMs: 10_000, hostMs: 4000, warmUp: 0.5, seconds: 1.5 },
};

async function gather(load, { people, generators, moveMs, stayMs, hostMs }) {
  const share = people / generators;
  const fifth = share / 5;
  const generator = load({ plies: PLIES, napUs: 2000, likeBrowser: true });
  await generator.open(fifth / 2, { staggered: true, pingMs: QUIET_MS.battle });
  await generator.populate({
    watchers: fifth,
    watchersABattle: WATCHERS_A_BATTLE,
    visitors: fifth,
    idlers: 2 * fifth,
    roomPingMs: QUIET_MS.room,
    pingMs: QUIET_MS.nothing,
  });
  const stir = () => generator.stirSite({ arrivalMs: stayMs / share, tableMs: hostMs / fifth, waitMs: 2 * moveMs });
  return { generator, stir };
}

export function run(size) {
  return withContenders([onNodes(size.nodes)], async ({ load, pids, server }) => {
    const beganAt = nowUs();
    const parts = await Promise.all(Array.from({ length: size.generators }, () => gather(load, size)));
    const secondsToGather = (nowUs() - beganAt) / 1e6;
    const connections = sum((await Promise.all(server.nodes.map(metricsOf))).map((metrics) => metrics.connections));
    assert.equal(connections, size.people);

    const generators = parts.map(({ generator }) => generator);
    const onAll = (work) => Promise.all(generators.map(work));
    const perSecond = (size.people / 10) * (1000 / size.moveMs);
    const play = async (seconds) => {
      const played = await onAll((some) => some.playFor(seconds, perSecond / generators.length, { anyTable: true }));
      return { timesUs: played.flatMap(({ heardAfterUs }) => heardAfterUs) };
    };
    await Promise.all(parts.map(({ stir }) => stir()));
    await play(size.warmUp);
    await onAll((some) => some.takeTraffic());
    const measuredFrom = nowUs();
    const everything = { ...pids, generators: generators.map(({ pid }) => pid) };
    const { cores, timesUs } = await withCores(everything, () => play(size.seconds));
    const seconds = (nowUs() - measuredFrom) / 1e6;
    const traffic = await onAll((some) => some.takeTraffic());

    const total = (way, type, field) => sum(traffic.map((part) => part[way][type]?.[field] ?? 0));
    const bytesOf = (type) => total('heard', type, 'bytes') / total('heard', type, 'count');
    assert.ok(total('heard', 'battle.step', 'count') > 0, 'The watchers got lean moves');
    printTable(
      ['People', 'Nodes', 'Gathered in, s', 'Moves a second', 'Cores: nodes', 'Redis', 'MySQL', 'Generators'],
      [
        [size.people, size.nodes, secondsToGather, timesUs.length / seconds].concat(
          Object.values(cores).map((busy) => busy.toFixed(2)),
        ),
      ],
    );
    printTable(['MiB: nodes', 'Redis', 'MySQL'], [Object.values(pids).map((part) => residentBytes(part) / MIB)]);
    const [full, lean] = [bytesOf('battle.moved'), bytesOf('battle.step')];
    printTable(['Bytes a move to a watcher: full', 'Lean', 'Lean against full'], [[full, lean, times(lean / full)]]);
    printTable(LATENCY_HEADS, [latencyCells(timesUs)]);
    for (const [way, head] of Object.entries({ sent: 'Requests', heard: 'Events' })) {
      const types = [...new Set(traffic.flatMap((part) => Object.keys(part[way])))];
      const rows = types.map((type) => [type, total(way, type, 'count') / seconds, total(way, type, 'bytes') / seconds / 1000]);
      printTable([head, 'A second', 'kB a second'], rows.sort((one, other) => other[1] - one[1]));
    }
  });
}
