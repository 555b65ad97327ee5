// CPU a move, CPU a watcher's event and memory a connection, beside the baselines.
import { setTimeout as delay } from 'node:timers/promises';
import { QIGUAN, SOCKET_IO, withContenders, WS } from '../harness/contenders.js';
import { NAPPING } from '../harness/generator.js';
import { figure, mapValues } from '../harness/numbers.js';
import { printTable, times } from '../harness/report.js';
import { cpuByTurns, residentBytes } from '../harness/usage.js';

const CONTENDERS = [SOCKET_IO, WS, QIGUAN];
const PLIES_A_TURN = 3;
const FIRST_CONNECTIONS = 100;

export const sizes = {
  full: { turns: 17, warmPlies: 16, battles: 500, perSecond: 3000, watchers: 5000, connections: 10_000, restMs: 400 },
  small: { turns: 2, warmPlies: 2, battles: 20, perSecond: 1000, watchers: 50, connections: 300, restMs: 20 },
};

const pliesOf = ({ warmPlies, turns }) => warmPlies + (turns + 1) * PLIES_A_TURN;

function cpuOfMoves(size) {
  // A move's cost depends on how many a server finds when it wakes, so all get the same bursts, one each 10 ms.
  const pace = { perSecond: size.perSecond, burst: size.perSecond / 100 };
  return withContenders(CONTENDERS, async (...contenders) => {
    const loads = contenders.map(({ load }) => load({ ...NAPPING, plies: pliesOf(size) }));
    for (const load of loads) {
      await load.open(size.battles);
      await load.play(size.warmPlies * size.battles, pace);
    }
    const moves = PLIES_A_TURN * size.battles;
    const costs = await cpuByTurns(contenders, size.turns, (index) => loads[index].play(moves, pace));
    return costs.map((cost) => mapValues(cost, (us) => us / moves));
  });
}

/** Each move waits until all have the one before, as in a real battle, so no server can merge two into one write. */
async function gatherAudience({ load }, size) {
  const [players, watchers] = [1, 2].map(() => load({ ...NAPPING, plies: pliesOf(size) }));
  await watchers.watch(await players.open(1), size.watchers);
  let played = 0;
  const play = async (plies) => {
    for (const end = played + plies; played < end; ) {
      await players.play(1);
      await watchers.untilWatched(++played);
    }
  };
  await play(size.warmPlies);
  return play;
}

function cpuOfEvents(size) {
  return withContenders(CONTENDERS, async (...contenders) => {
    const plays = [];
    for (const contender of contenders) plays.push(await gatherAudience(contender, size));
    const costs = await cpuByTurns(contenders, size.turns, (index) => plays[index](PLIES_A_TURN));
    return costs.map(({ server }) => server / PLIES_A_TURN / (size.watchers + 2));
  });
}

async function bytesOfConnection({ load, pids, collectGarbage }, size) {
  const guests = load(NAPPING);
  const bytesAfter = async (count) => {
    await guests.addGuests(count);
    for (let round = 0; round < 3; round++) {
      collectGarbage?.();
      await delay(size.restMs);
    }
    return residentBytes(pids.server);
  };
  const added = size.connections - FIRST_CONNECTIONS;
  const before = await bytesAfter(FIRST_CONNECTIONS);
  return ((await bytesAfter(added)) - before) / added;
}

export async function run(size) {
  const moves = await cpuOfMoves(size);
  const events = await cpuOfEvents(size);
  const bytes = [];
  for (const contender of CONTENDERS) bytes.push(await withContenders([contender], (one) => bytesOfConnection(one, size)));

  const ofMove = (part) => moves.map((cost) => cost[part]);
  const row = (head, values) => [head, ...values, times(values[0] / values.at(-1))];
  printTable(
    ['', ...CONTENDERS.map(({ name }) => name), 'Less than socket.io'],
    [
      row(`Server CPU a move, ${figure(size.battles)} battles, µs`, ofMove('server')),
      ['Redis CPU a move, µs', ...ofMove('redis'), ''],
      ['MySQL CPU a move, µs', ...ofMove('mysql').map((us) => us || 'none'), ''],
      row(`Server CPU an event, ${figure(size.watchers)} watchers, µs`, events),
      row(`Memory an idle connection of ${figure(size.connections)}, kB`, bytes.map((count) => count / 1000)),
    ],
  );
}
