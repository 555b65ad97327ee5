// One greedy client, with the limits on, and somebody else who must not notice.
import assert from 'node:assert/strict';
import { get } from 'node:http';
import { describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { from, member } from './support/people.js';
import { until } from './support/processes.js';
import { relayTo } from './support/relay.js';
import { REDIS_MYSQL } from './support/server.js';
import { freshDatabase, sql } from './support/stores.js';
import { withServer } from './support/suite.js';

const LIMITED = { 'limits.enabled': true };
const limited = (name, settings, body) => it(name, () => withServer({ settings: { ...LIMITED, ...settings } }, body));
const times = (length, act) => Promise.all(Array.from({ length }, act));
const codes = (replies) => [...new Set(replies.map((reply) => reply.error?.code ?? 'ok'))];

async function behindRelay(t, body) {
  const database = await freshDatabase();
  const relay = await relayTo(t, database);
  await withServer({ store: REDIS_MYSQL, mysqlUrl: relay.url, settings: LIMITED }, (server) => body(server, relay, database));
}

describe('a fair share', { concurrency: 3 }, () => {
  const SLOW = { 'limits.requests_per_second': 1, 'limits.request_burst': 10 };

  limited('unknown, malformed and unauthenticated requests are limited too', SLOW, async (server) => {
    const mistakes = { 'no.such': 'bad_request', 'room.join': 'bad_request', 'account.get': 'unauthenticated' };
    for (const [type, code] of Object.entries(mistakes)) {
      const client = await server.connect();
      assert.deepEqual(codes(await times(60, () => client.request(type))), [code, 'rate_limited']);
      await client.call('auth.guest');
    }
  });

  limited('more tabs bring no more requests', SLOW, async (server) => {
    const first = await server.guest();
    const second = await server.resume(first);
    await times(60, () => first.request('ping'));
    assert.ok(codes(await times(10, () => second.request('ping'))).includes('rate_limited'));
    await (await server.guest()).call('ping');
  });

  limited('bytes past the allowance wait unread', { 'limits.input_bytes_per_second': 16_384 }, async (server) => {
    const [greedy, other] = [await server.connect(from(2)), await server.connect(from(3))];
    let answered = 0;
    const flood = times(23, () => greedy.call('ping', { more: 'x'.repeat(8000) }).then(() => ++answered));
    await until('the burst to be answered', () => answered >= 14);
    await other.call('ping');
    assert.ok(answered < 23);
    await flood;
  });

  limited('an address may ask for only so many tables, whatever its guests', {}, async (server) => {
    const ask = (guest) => guest.request('room.switch', { room_id: 'none' });
    const crowd = await times(41, () => server.guest(undefined, from(2)));
    const last = crowd.pop();
    assert.ok(codes(await times(60, () => ask(crowd[0]))).includes('rate_limited'));
    for (const guest of crowd.slice(1)) assert.ok(!codes(await times(30, () => ask(guest))).includes('rate_limited'));
    await last.refused('rate_limited', 'room.create', { game: 'gomoku' });
    await (await server.guest(undefined, from(3))).call('room.create', { game: 'gomoku' });
  });

  limited('an address gets only so much HTTP', { 'limits.http_per_second': 1, 'limits.http_burst': 12 }, async (server) => {
    const status = (path, address) =>
      new Promise((done, fail) => {
        get(server.url + path, { agent: false, ...from(address) }, (reply) => done(reply.resume().statusCode)).on('error', fail);
      });
    assert.deepEqual((await times(3, () => status('/api/shared/none', 2))).sort(), [404, 404, 429]);
    assert.deepEqual(new Set(await times(60, () => status('/', 2))), new Set([200, 429]));
    assert.deepEqual([await status('/readyz', 2), await status('/', 3)], [200, 200]);
  });

  it("a flood of reads from a distant database waits behind others' logins", (t) =>
    behindRelay(t, async (server, relay) => {
      const [ann, greedy] = [await member(server), await server.guest()];
      relay.delayMs = 20;
      let answered = 0;
      const flood = times(400, () => greedy.request('user.get', { user_id: ann.user.id }).then(() => ++answered));
      flood.catch(() => {}); // It outlasts the test.
      await until('the flood to begin', () => answered > 0);
      await server.guest('Newcomer');
      await (await server.resume(ann)).call('account.get');
      assert.equal((await server.get('/readyz')).status, 200);
      assert.ok(answered < 400);
    }));

  it('a flood of wrong tokens does not make a distant database seem down', (t) =>
    behindRelay(t, async (server, relay) => {
      const ann = await member(server);
      const sockets = await times(120, () => server.connect(from(2)));
      relay.delayMs = 20;
      const token = `${ann.user.id}.wrong`;
      await Promise.all(sockets.map((socket) => socket.refused('unauthenticated', 'auth.resume', { token })));
      // The node's own check is overdue after 3 s, and starts within 1 s.
      for (let count = 0; count < 25; count++) {
        assert.equal((await server.get('/readyz')).status, 200);
        await sleep(200);
      }
    }));

  it('a write whose COMMIT got no reply is not done again', (t) =>
    behindRelay(t, async (server, relay, database) => {
      const [ann, bo] = [await member(server), await member(server)];
      relay.cutAfter('COMMIT', 'INTO reports');
      await ann.refused('unavailable', 'report.send', { user_id: bo.user.id, reason: 'rude' });
      await until('the one report', async () => (await sql(database, 'SELECT COUNT(*) FROM reports')).trim() === '1');
    }));
});
