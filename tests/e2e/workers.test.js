import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas } from './support/expect.js';
import { metricsOf } from './support/metrics.js';
import { childrenOf, farEndOf, filesOf, parentOf } from './support/proc.js';
import { freePort, temporaryFolder, until } from './support/processes.js';
import { httpGet, qiguan, REDIS_MYSQL } from './support/server.js';
import { freshDatabase, Redis } from './support/stores.js';
import { withServer } from './support/suite.js';
import { guests, startBattle } from './support/table.js';

const TWO = ['--workers', '2'];

/** A worker may be going down under the request. */
const untilMetrics = (server, what, holds) => until(what, () => metricsOf(server).then(holds, () => false));

/** Resolves to the one line with which the server gave up. */
async function refusal(args) {
  const ended = await qiguan(['serve', ...TWO, ...args], { cwd: temporaryFolder() }).ended();
  assertHas(ended, { status: 1, stdout: '' });
  assert.match(ended.stderr, /^qiguan: .+\n$/);
  return ended.stderr;
}

describe('workers', { concurrency: 2 }, () => {
  const withTwo = (name, body) => it(name, () => withServer({ store: REDIS_MYSQL, args: TWO }, body));

  it('they need Redis and MySQL', async () => {
    assert.match(await refusal(['--listen', '127.0.0.1:0']), /--redis and --mysql/);
  });

  it('a store that is away at the start is named once', async () => {
    const port = await freePort();
    const stores = ['--redis', `redis://127.0.0.1:${port}`, '--mysql', await freshDatabase()];
    assert.match(await refusal(['--listen', '127.0.0.1:0', ...stores]), /Redis/);
  });

  it('they share a port that the system picks', async (t) => {
    const redis = await Redis.launch();
    const stores = ['--redis', redis.url, '--mysql', await freshDatabase()];
    const program = qiguan(['serve', ...TWO, '--listen', '127.0.0.1:0', ...stores]);
    t.after(() => Promise.all([program.stop(), redis.remove()]));
    const url = await program.until('it was ready', () => /ready at (\S+)\n/.exec(program.stdout)?.[1]);
    assert.match((await httpGet(`${url}metrics`)).body, /^qiguan_workers 2$/m);
  });

  withTwo('a second server does not slip in on their port', async (server) => {
    const stores = ['--redis', server.redis.url, '--mysql', server.mysqlUrl];
    assert.match(await refusal(['--listen', `127.0.0.1:${server.port}`, ...stores]), /can't listen/);
  });

  withTwo('each tells the sum of all, and one that dies is replaced', async (server) => {
    const crowd = await guests(server, 40);
    for (let count = 0; count < 10; count++) assertHas(await metricsOf(server), { connections: 40, workers: 2 });
    const [victim, survivor] = childrenOf(server.program);
    process.kill(victim, 'SIGKILL');
    await untilMetrics(server, 'a new worker', (now) => now.worker_restarts_total === 1 && now.workers === 2);
    const pings = await Promise.allSettled(crowd.map((client) => client.call('ping')));
    const left = pings.filter(({ value }) => value).length;
    assert.ok(left > 0 && left < 40, `One worker had ${left} of 40 connections`);
    assertHas(await metricsOf(server), { connections: left, requests_total: 40 + left });
    assert.ok(childrenOf(server.program).includes(survivor));
    assert.equal(server.program.stdout.match(/is ready/g).length, 1);
  });

  withTwo('one that cannot start again is tried less and less often, until it can', async (server) => {
    await server.redis.stop();
    process.kill(childrenOf(server.program)[0], 'SIGKILL');
    await server.program.until('the third try', () => /again in 400 ms: .*Redis/.test(server.program.stderr));
    await server.redis.start();
    await untilMetrics(server, 'both workers', (now) => now.workers === 2);
  });

  withTwo('SIGTERM reaches all of them, and their clients', async (server) => {
    const [crowd, workers] = [await guests(server, 20), childrenOf(server.program)];
    assertHas(await server.kill('SIGTERM'), { status: 0 });
    assert.deepEqual(workers.map(parentOf), [undefined, undefined]);
    for (const client of crowd) assert.equal(await client.closed(), 1012);
  });

  withTwo('they die with their supervisor', async (server) => {
    const workers = childrenOf(server.program);
    const ended = server.kill('SIGKILL');
    await until('the workers to end', () => workers.every((pid) => !parentOf(pid)));
    await ended;
  });

  withTwo('a battle spans workers, and outlives each of them', async (server) => {
    const workers = childrenOf(server.program);
    const crowd = await guests(server, 30);
    const players = workers.map((pid) => crowd.find((client) => filesOf(pid).includes(farEndOf(client))));
    const table = await startBattle(server, {}, players);
    const moves = ['h2e2', 'h9g7'];
    await table.play(...moves);

    for (const [seat, move] of ['h0g2', 'i9h9'].entries()) {
      process.kill(workers[seat], 'SIGKILL');
      await players[seat].closed();
      await untilMetrics(server, 'a new worker', (now) => now.worker_restarts_total > seat && now.workers === 2);
      await until('the players to be back', () => table.resumeBoth().catch(() => false));
      await until('the move to be taken', async () => (await table.mover.request('battle.move', table.next(move))).ok);
      table.ply = moves.push(move);
      await table.players[1 - seat].event('battle.moved', { move });
      assertHas((await table.get(table.players[seat])).battle, { moves });
    }
  });
});
