// What the followers of a study cost the server, beside as many watchers of a battle with the same moves.
import { startBattle } from '../../e2e/support/table.js';
import { ON_SQLITE, onNodes, withContenders } from '../harness/contenders.js';
import { printTable, times } from '../harness/report.js';
import { cpuByTurns } from '../harness/usage.js';

export const sizes = {
  full: { audience: 200, turns: 20, movesATurn: 5 },
  small: { audience: 5, turns: 2, movesATurn: 2 },
};

const GAME = { game: 'xiangqi' };

/** Moves that neither check nor bring a position back, so the battle goes on. */
async function longLine(client, length) {
  const [moves, seen] = [[], new Set()];
  let { legal } = await client.call('position.get', GAME);
  for (let tries = 0; moves.length < length; tries++) {
    const move = legal[(7 * tries) % legal.length];
    const next = await client.call('position.get', { ...GAME, moves: [...moves, move] });
    const [rows] = next.fen.split(' ');
    if (next.reason !== 'none' || next.check || seen.has(rows)) continue;
    seen.add(rows);
    moves.push(move);
    legal = next.legal;
  }
  return moves;
}

async function gather(server, count, type, fields) {
  const audience = [];
  while (audience.length < count) audience.push(await server.guest());
  await Promise.all(audience.map((client) => client.call(type, fields)));
  return audience;
}

/** Each of these two gives the function that plays a move, and waits until all have heard it. */
async function watchedBattle(server, count) {
  const table = await startBattle(server);
  const watchers = await gather(server, count, 'watch.join', table.at);
  return (move) => Promise.all([table.play(move), ...watchers.map((client) => client.event('battle.moved'))]);
}

async function followedStudy(server, count) {
  const leader = await server.guest();
  const at = { study_id: (await leader.call('study.create', GAME)).study.id };
  const followers = await gather(server, count, 'study.join', at);
  let parent = 0;
  return async (move) => {
    parent = (await leader.call('study.move', { ...at, parent, move })).node_id;
    await Promise.all(followers.map((client) => client.event('study.changed')));
  };
}

function compare(contender, { audience, turns, movesATurn }) {
  return withContenders([contender, contender], async (...sites) => {
    const line = await longLine(await sites[0].server.guest(), (turns + 1) * movesATurn);
    const plays = [await watchedBattle(sites[0].server, audience), await followedStudy(sites[1].server, audience)];
    const left = [[...line], [...line]];
    const costs = await cpuByTurns(sites, turns, async (index) => {
      for (const move of left[index].splice(0, movesATurn)) await plays[index](move);
    });
    const total = ({ server, redis, mysql }) => server + redis + mysql;
    return costs.map((cost, index) => [
      contender.name,
      `${audience} ${['watchers', 'followers'][index]}`,
      cost.server / movesATurn,
      (cost.redis + cost.mysql) / movesATurn,
      times(total(cost) / total(costs[0])),
    ]);
  });
}

export async function run(size) {
  const rows = [...(await compare(ON_SQLITE, size)), ...(await compare(onNodes(2), size))];
  printTable(['', 'Audience', 'Server µs a move', 'Stores µs a move', 'Against watchers'], rows);
}
