import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { battleOn, playThrough, untilArchived, watcherOn } from './support/cluster.js';
import { assertHas } from './support/expect.js';
import { MATE, OPENING } from './support/games.js';
import { member, who } from './support/people.js';
import { EMBEDDED, qiguan } from './support/server.js';
import { freshDatabase, Redis } from './support/stores.js';
import { withServer } from './support/suite.js';

const COMMANDS = `
  info ping time select script|load evalsha publish subscribe unsubscribe pubsub|numsub del exists pexpire
  get set incrby hget hmget hgetall hset hsetnx hdel hlen hscan sadd srem smembers smove scard srandmember sunionstore
  spop sismember zadd zrem zcard zrangebylex rpush ltrim lrange`;
const RIGHTS = ['~qiguan:*', '&qiguan:*', ...COMMANDS.trim().split(/\s+/).map((command) => `+${command}`)];

async function redisWithUser(t, rights) {
  const redis = await Redis.launch();
  t.after(() => redis.remove());
  await redis.command('ACL', 'SETUSER', 'hall', 'on', '>s3cret', 'resetchannels', ...rights);
  return redis;
}

async function flagsFor(redis, database) {
  return ['--redis', `redis://hall:s3cret@127.0.0.1:${redis.port}/${database}`, '--mysql', await freshDatabase()];
}

/** Two nodes with those flags in place of the stores that a cluster of the tests would bring. */
function withSite(args, body) {
  return withServer({ store: EMBEDDED, args, settings: { 'limits.enabled': true } }, async (server) => {
    await (await server.addNode()).start();
    await body(Object.assign(server, { mysqlUrl: args.at(-1) }), ...server.nodes);
  });
}

describe('Redis users and databases', { concurrency: 4 }, () => {
  it('a user with the least rights is refused nothing', async (t) => {
    const redis = await redisWithUser(t, RIGHTS);
    await withSite(await flagsFor(redis, 2), async (server, a, b) => {
      const table = await battleOn(a, [b], { rated: true }, [await member(a), await member(b)]);
      const watcher = await watcherOn(b, table);
      await table.play(...MATE.slice(0, 2));
      await watcher.call('chat.send', { ...table.at, text: 'hello' });
      await watcher.call('chat.history', table.at);
      await watcher.call('watch.list');
      await watcher.refused('unauthenticated', 'auth.login', { account: 'nobody', password: 'a wrong guess' });
      await a.kill();
      await playThrough(table, ...MATE.slice(2, 4));
      await a.start();
      await b.kill('SIGTERM');
      await table.resumeBoth();
      await playThrough(table, ...MATE.slice(4));
      await untilArchived(table, MATE);
    });
    assert.equal((await redis.command('ACL', 'LOG')).trim(), '');
  });

  const lacks = { channels: ['&qiguan:*', /channel/], keys: ['~qiguan:*', /key/], PUBLISH: ['+publish', /publish/i] };
  for (const [name, [missing, cause]] of Object.entries(lacks)) {
    it(`a user without ${name} stops the start, with the cause`, async (t) => {
      const redis = await redisWithUser(t, RIGHTS.filter((right) => right !== missing));
      const program = qiguan(['serve', '--listen', '127.0.0.1:0', ...(await flagsFor(redis, 0))]);
      t.after(() => program.stop());
      await program.until('a verdict', () => program.stdout.includes('is ready') || program.stderr).catch(() => {});
      assert.doesNotMatch(program.stdout, /is ready/);
      const { status, stderr } = await program.ended();
      assert.equal(status, 1);
      assert.match(stderr, cause);
      assert.doesNotMatch(stderr, /s3cret/);
    });
  }

  it('two sites on two databases of one Redis stay apart', async (t) => {
    const redis = await redisWithUser(t, RIGHTS);
    await withSite(await flagsFor(redis, 1), async (_, a, b) => {
      await withSite(await flagsFor(redis, 2), async (__, c, d) => {
        const [here, there] = [await battleOn(a, [b]), await battleOn(c, [d])];
        assert.equal(here.id, there.id);
        await here.play(...MATE.slice(0, 3));
        await there.play(...OPENING);
        await here.red.call('chat.send', { ...here.at, text: 'only here' });
        await here.black.event('chat.message');
        assert.equal((await there.red.call('lobby.online')).users.length, 2);
        await there.red.refused('not_found', 'user.get', who(here.red));

        await redis.command('-n', '1', 'FLUSHDB');
        for (const player of here.players) player.seqMayJump = true;
        await playThrough(here, ...MATE.slice(3));
        assert.deepEqual(await there.red.settle('chat.message'), []);
        assertHas(await there.get(), { status: 'BATTLE', battle: { moves: OPENING } });
        assert.doesNotMatch(c.program.stderr + d.program.stderr, /lost data/);
      });
    });
  });
});
