import assert from 'node:assert/strict';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, it } from 'node:test';
import { assertHas, outcomes } from './support/expect.js';
import { metricsOf } from './support/metrics.js';
import { from, member } from './support/people.js';
import { run, until } from './support/processes.js';
import { REDIS_MYSQL } from './support/server.js';
import { withServer } from './support/suite.js';
import { createRoom, startBattle } from './support/table.js';

const NO_LOGIN_IN_TIME = 4008;

const limited = (name, settings, body) =>
  it(name, () => withServer({ settings: { 'limits.enabled': true, ...settings } }, body));
/** With limits.enabled=false. */
const unlimited = (name, settings, body) => it(name, () => withServer({ settings }, body));
const times = (length, act) => Promise.all(Array.from({ length }, act));
const status = (code) => new RegExp(`response: ${code}`);
const forwarded = (address) => ({ headers: { 'X-Forwarded-For': address } });
const eventually = (what, attempt) => until(what, () => attempt().catch(() => false));

describe('limits on connections', { concurrency: 4 }, () => {
  const TWO_AN_ADDRESS = { 'limits.connections_per_address': 2 };

  limited('an address has only so many, whatever its headers say', TWO_AN_ADDRESS, async (server) => {
    const [first] = await times(2, () => server.connect(from(2)));
    await assert.rejects(server.connect({ ...from(2), ...forwarded('192.0.2.1') }), status(429));
    await server.connect(from(3));
    await first.close();
    await eventually('the place to be free', () => server.connect(from(2)));
  });

  const BEHIND_A_PROXY = {
    ...TWO_AN_ADDRESS,
    'limits.guests_per_address': 1,
    'server.trusted_proxies': '127.0.0.0/30',
  };

  limited('behind a trusted proxy the clients are counted, not the proxy', BEHIND_A_PROXY, async (server) => {
    await times(5, (_, index) => server.guest('Pupil', forwarded(`192.0.2.${index}`)));
    const again = await server.connect(forwarded('192.0.2.200, 192.0.2.1'));
    await again.refused('rate_limited', 'auth.guest');
    await assert.rejects(server.connect(forwarded('192.0.2.1')), status(429));
    assert.equal((await metricsOf(server))['connections_rejected_total{reason="address"}'], 1);
  });

  unlimited('a full server refuses more', { 'limits.connections': 3 }, async (server) => {
    const clients = await times(3, () => eventually('a place', () => server.connect()));
    await assert.rejects(server.connect(), status(503));
    for (const client of clients) await client.call('ping');
  });

  limited('a handshake that never ends is cut off', { 'limits.handshake_ms': 4000 }, async (server) => {
    const client = await server.guest();
    // Less than the default limit.
    const socket = connect({ host: '127.0.0.1', port: server.port, signal: AbortSignal.timeout(10_000) });
    socket.write('GET /ws HTTP/1.1\r\nHost: x\r\n');
    assert.equal(await text(socket), '');
    await client.call('ping');
  });

  limited('a connection must log in', { 'limits.login_ms': 4000, 'server.heartbeat_ms': 400 }, async (server) => {
    const [user, stranger] = [await server.guest(), await server.connect()];
    await until('the pings to be cut off', () => stranger.call('ping').then(() => false, Boolean), { everyMs: 100 });
    assert.equal(await stranger.closed(), NO_LOGIN_IN_TIME);
    await user.call('account.get');
  });

  const ORIGINS = { 'server.public_url': 'https://club.example/', 'server.allowed_origins': 'capacitor://localhost' };

  unlimited('apps and our own pages get in, and no other page', ORIGINS, async (server) => {
    for (const origin of [undefined, server.url, 'https://club.example', 'capacitor://localhost']) {
      await server.guest('Lan', { origin });
    }
    for (const origin of ['https://other.example', 'http://club.example', 'http://127.0.0.1:1', 'null']) {
      await assert.rejects(server.connect({ origin }), status(403));
    }
  });

  unlimited('a reader who falls behind is closed, and resyncs', { 'limits.outgoing_bytes': 65_536 }, async (server) => {
    const table = await startBattle(server);
    const watcher = await table.watcher();
    watcher.socket.pause();
    await until('the watcher to be dropped', async () => {
      await times(10, () => table.red.call('chat.send', { ...table.at, text: '🐴'.repeat(500) }));
      return (await metricsOf(server))['connections_ejected_total{reason="slow_reader"}'] === 1;
    });
    await table.play('h2e2');
    const again = await server.resume(watcher);
    assertHas((await again.call('watch.join', table.at)).room.battle, { moves: ['h2e2'] });
    await table.play('h9g7');
    await again.event('battle.moved', { ply: 1 });
  });

  it('out of descriptors, newcomers are refused, and the rest play on through a restart of Redis', () =>
    withServer({ store: REDIS_MYSQL }, async (server) => {
      const allow = (count) => run('prlimit', ['--pid', server.program.pid, `--nofile=${count}:`]);
      const table = await startBattle(server);
      await allow(80);
      const fill = async () => {
        const tries = await Promise.allSettled(Array.from({ length: 80 }, () => server.connect()));
        assert.ok(tries.some(({ reason }) => status(503).test(reason)));
        return tries.flatMap(({ value }) => value ?? []);
      };
      const crowd = await fill();
      await server.redis.stop();
      await table.red.refused('unavailable', 'battle.move', table.next('h2e2'));
      crowd.push(...(await fill())); // They take the descriptor that Redis had.
      await server.redis.start();
      await eventually('the battle to go on', () => table.red.call('battle.move', table.next('h2e2')));

      await allow(40); // Now fewer than are open, so that not even a refusal finds one free.
      await assert.rejects(server.connect(), status(503));
      await allow(80);
      for (const client of crowd) await client.close();
      await eventually('a newcomer to get in', () => server.guest());
    }));
});

describe('limits on requests', { concurrency: 4 }, () => {
  const RATES = {
    'limits.requests_per_second': 1,
    'limits.request_burst': 4,
    'limits.logins_per_minute': 1,
    'limits.login_burst': 2,
    'limits.chat_per_minute': 1,
    'limits.chat_burst': 1,
  };

  limited('each rate is a setting, and the allowance comes back', RATES, async (server) => {
    const client = await server.guest();
    const say = { room_id: (await createRoom(client)).id, text: 'hi' };
    assert.deepEqual(outcomes(await times(2, () => client.request('chat.send', say))), ['ok', 'rate_limited']);
    const renames = await times(2, () => client.request('user.rename', { name: 'Lan' }));
    assert.deepEqual(outcomes(renames), ['ok', 'rate_limited']);
    assert.ok(outcomes(await times(60, () => client.request('ping'))).includes('rate_limited'));
    await eventually('the next request', () => client.call('ping'));
  });

  const LIFTED = { ...RATES, 'limits.connections_per_address': 1, 'limits.guests_per_address': 1 };

  unlimited('limits.enabled=false lifts rates and what an address may have', LIFTED, async (server) => {
    const [client] = await times(3, () => server.guest());
    await times(60, () => client.call('ping'));
    await times(5, () => client.call('user.rename', { name: 'Lan' }));
  });

  const SIZES = {
    'limits.frame_bytes': 8192,
    'limits.json_depth': 4,
    'limits.open_requests': 1,
    'limits.uploads': 1,
    'limits.upload_bytes': 5000,
    'limits.rooms': 1,
  };

  unlimited('but not sizes and queues, each of which is a setting', SIZES, async (server) => {
    const [ann, bo] = [await member(server), await member(server)];
    await ann.call('ping', { more: [[[]]] });
    assert.equal((await ann.requestText(null, '{"id":0,"type":"ping","more":[[[[]]]]}')).error.code, 'bad_request');

    await ann.refused('bad_request', 'library.upload', { size: 5001 });
    const { upload_id: id, chunk_bytes: size } = await ann.call('library.upload', { size: 5000 });
    await ann.call('library.chunk', { upload_id: id, offset: 0, data: Buffer.alloc(size).toString('base64') });
    await bo.refused('rate_limited', 'library.upload', { size: 1 });

    await createRoom(ann);
    await bo.refused('unavailable', 'room.create', { game: 'xiangqi' });

    bo.socket._socket.cork(); // So that the second arrives while the first is at the database.
    const both = times(2, () => bo.request('auth.login', { account: bo.account, password: 'a guess' }));
    bo.socket._socket.uncork();
    assert.deepEqual(outcomes(await both), ['rate_limited', 'unauthenticated']);

    ann.socket.send('{"id":0,"type":"ping"}'.padEnd(8193));
    assert.equal(await ann.closed(), 1009);
  });
});
