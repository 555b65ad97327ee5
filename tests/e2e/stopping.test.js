import assert from 'node:assert/strict';
import { it } from 'node:test';
import { comeBack, gather } from './support/crowd.js';
import { assertHas } from './support/expect.js';
import { until } from './support/processes.js';
import { REDIS_MYSQL } from './support/server.js';
import { onBothStores, withServer } from './support/suite.js';
import { startBattle } from './support/table.js';

const RECONNECT = 1012;

onBothStores('stopping', ({ alone }) => {
  alone('a crowd is told to reconnect, and all get back in at once', { 'limits.enabled': true }, async (server) => {
    const crowd = await gather(server, 300);
    assertHas(await server.kill('SIGTERM'), { status: 0 });
    for (const client of crowd) assert.equal(await client.closed(), RECONNECT);
    await server.start();
    const returned = await comeBack(server, crowd);
    for (const client of returned) client.drop();
    assertHas(
      returned,
      crowd.map(({ user }) => ({ user, tries: 1 })),
    );
  });

  alone('a client who does not answer holds nothing up, and is told all the same', {}, async (server) => {
    const [deaf, stranger] = [await server.guest(), await server.connect()];
    deaf.socket.pause();
    assertHas(await server.kill('SIGINT'), { status: 0 });
    deaf.socket.resume();
    for (const client of [deaf, stranger]) assert.equal(await client.closed(), RECONNECT);
  });
});

it('while a hung store delays the stop, /readyz says no and no WebSocket opens', () =>
  withServer({ store: REDIS_MYSQL }, async (server) => {
    const table = await startBattle(server);
    server.redis.program.signal('SIGSTOP');
    const ended = server.kill('SIGTERM');
    const answer = await until('the signal to arrive', async () => {
      const reply = await server.get('/readyz');
      return JSON.parse(reply.body).stopping && reply;
    });
    assert.equal(answer.status, 503);
    await assert.rejects(server.connect(), /response: 503/);
    assertHas(await ended, { status: 0 });
    assert.equal(await table.red.closed(), RECONNECT);
  }));
