// The CPU that a request costs the server and its stores together.
import { setTimeout as delay } from 'node:timers/promises';
import { member } from '../../e2e/support/people.js';
import { threadNanoseconds } from '../../e2e/support/proc.js';
import { percentile } from '../harness/numbers.js';
import { gatherCrowd, longBattle, times, USUAL_PLIES } from './crowd.js';
import { A_CLASS, BATTLES_A_REPLAY, ESTABLISHED, idOf, LOWEST_POINTS, POINTS_SPAN } from './past.js';

const [BATCHES, ROUNDS_A_BATCH] = [15, 10];
const PAGE = { limit: 20 };
const TOGETHER = 50;
const [SETTLING_MS, IDLE_MS] = [2000, 10_000];
const XIANGQI = { game: 'xiangqi' };

function cpuMicroseconds({ server, mysql }) {
  const parts = [...server.nodes, server.redis, mysql].filter(Boolean);
  return parts.reduce((sum, { program }) => sum + threadNanoseconds(program.pid) / 1000, 0);
}

async function quickJoin(user) {
  const { room } = await user.call('room.quick', XIANGQI);
  await user.call('room.leave', { room_id: room.id });
}

async function match(users) {
  for (const user of users) await user.call('match.join', { game: 'gomoku' });
  const [{ room_id: roomId }] = await Promise.all(users.map((user) => user.event('match.found')));
  for (const user of users) await user.call('room.leave', { room_id: roomId });
}

/** Each is a name, one round of it, and how many requests of that name a round has. */
function requestsOf({ user, admin, others, past }) {
  let asked = 0;
  const anyBelow = (count) => (++asked * 7919) % count;
  const anyUser = () => ({ user_id: idOf(anyBelow(past.users)) });
  const anyPlace = () => ({ cursor: `${ESTABLISHED + LOWEST_POINTS + 50 + anyBelow(POINTS_SPAN - 50)}.~` });
  const anyReplay = () => ({ battle_id: idOf(anyBelow(past.battles / BATTLES_A_REPLAY) * BATTLES_A_REPLAY) });
  const together = (job) => () => Promise.all(others.map(job));
  return [
    ['`lobby.tables`', () => user.call('lobby.tables', PAGE)],
    ['`lobby.online`', () => user.call('lobby.online', PAGE)],
    [`\`watch.list\`, at ply ${USUAL_PLIES}`, () => user.call('watch.list', PAGE)],
    [`The same, ${TOGETHER} at once`, together((other) => other.call('watch.list', PAGE)), TOGETHER],
    ['`replay.list`', () => user.call('replay.list', { ...PAGE, ...anyUser() })],
    ['`replay.get`', () => user.call('replay.get', anyReplay())],
    ['`user.get`, with rank', () => user.call('user.get', anyUser())],
    ['`leaderboard.get`, any page', () => user.call('leaderboard.get', { ...XIANGQI, ...PAGE, ...anyPlace() })],
    ...['admin.sanctions', 'admin.reports', 'admin.audit'].map((list) => [`\`${list}\``, () => admin.call(list, PAGE)]),
    ['`club.find`', () => user.call('club.find', { name: 'club1' })],
    ...['club.members', 'club.battles'].map((list) => [`\`${list}\` of a class`, () => admin.call(list, A_CLASS)]),
    ...['club.ranking', 'club.progress'].map((list) => [
      `\`${list}\` of a class`,
      () => admin.call(list, { ...A_CLASS, ...XIANGQI }),
    ]),
    ['`room.quick`, and leaving', () => quickJoin(user)],
    [`The same, ${TOGETHER} at once`, together(quickJoin), TOGETHER],
    ['`match.join` by two, and leaving', () => match(others.slice(0, 2))],
  ];
}

/**
 * Starts the server and fills it with people. Resolves to the `site` and the `requests` to measure there. They go to
 * the first node, so that in a cluster the listed rooms are another's, which costs the most.
 */
export async function populate({ site, past }) {
  const { server } = site;
  const [node] = server.nodes;
  await server.start();
  await gatherCrowd(server, past.online);
  await times(PAGE.limit, (index) => longBattle(server, index));
  const others = await times(TOGETHER, () => node.guest());
  const [user, admin] = [await member(node), await node.resume(past.admin)];
  return { site, requests: requestsOf({ user, admin, others, past }) };
}

/** In µs, less what the site would have used in that time without requests. */
async function cpuOf(site, idlingASecond, job) {
  const [before, startedAt] = [cpuMicroseconds(site), performance.now()];
  await job();
  return cpuMicroseconds(site) - before - (idlingASecond * (performance.now() - startedAt)) / 1000;
}

/**
 * Resolves to `requests`, each a name with its `costs` in µs at each site, and to the µs a second of `idling`.
 * The sites take turns, so that whatever else the machine does falls on all alike.
 */
export async function measureCosts(populated) {
  await delay(SETTLING_MS);
  const idle = async ({ site }) => ((await cpuOf(site, 0, () => delay(IDLE_MS))) * 1000) / IDLE_MS;
  const idling = await Promise.all(populated.map(idle));
  const requests = [];
  for (const [index, [name, , count = 1]] of populated[0].requests.entries()) {
    const rounds = Math.ceil(ROUNDS_A_BATCH / count);
    for (const { site } of populated) await site.warm();
    const samples = populated.map(() => []);
    for (let batch = 0; batch < BATCHES; batch++) {
      for (const [at, { site, requests: own }] of populated.entries()) {
        const [, runRound] = own[index];
        const cpu = await cpuOf(site, idling[at], async () => {
          for (let round = 0; round < rounds; round++) await runRound();
        });
        samples[at].push(cpu / rounds / count);
      }
    }
    requests.push({ name, costs: samples.map((own) => percentile(own, 50)) });
  }
  return { requests, idling };
}

/** Those who want one kind of table take turns, so this is a ceiling for the whole site. */
export async function quickJoinsASecond(server, count) {
  const users = await times(count, () => server.guest());
  const startedAt = performance.now();
  await Promise.all(users.map((user) => user.call('room.quick', { game: 'gomoku' })));
  return (count * 1000) / (performance.now() - startedAt);
}
