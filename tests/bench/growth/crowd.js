// People who are online, and what they do.
import { startBattle } from '../../e2e/support/table.js';

const AT_ONCE = 50;
/** Xiangqi, with an hour each. */
const TERMS = { clock: { total_ms: 3_600_000 } };
export const USUAL_PLIES = 80;

/** Resolves to the results of `job(0)` to `job(count - 1)`. */
export async function times(count, job) {
  const results = [];
  let next = 0;
  const worker = async () => {
    for (let index = next++; index < count; index = next++) results[index] = await job(index);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  return results;
}

async function newBattle(server, nodes) {
  return startBattle(server, TERMS, [await nodes[0].guest(), await nodes.at(-1).guest()]);
}

/** A battle of USUAL_PLIES arbitrary moves, unless they end it sooner. Its players are on the last node. */
export async function longBattle(server, index) {
  const table = await newBattle(server, server.nodes.slice(-1));
  let { legal } = (await table.get()).battle;
  while (table.ply < USUAL_PLIES && legal.length > 0) {
    ({ legal } = await table.play(legal[(index + 31 * table.ply ** 2) % legal.length]));
  }
  return table;
}

/**
 * Of ten, four play, two wait at tables on the last node, one seeks a match on terms that nobody shares, one watches
 * and two idle.
 */
export async function gatherCrowd(server, size) {
  await times(size / 10, async (group) => {
    for (const nodes of [server.nodes, [...server.nodes].reverse()]) {
      const table = await newBattle(server, nodes);
      if (nodes === server.nodes) await table.watcher();
      await (await server.nodes.at(-1).guest()).call('room.create', { game: 'xiangqi' });
      await server.nodes[0].guest();
    }
    await (await server.guest()).call('match.join', { game: 'xiangqi', clock: { total_ms: 60_000 + group } });
  });
}
