import assert from 'node:assert/strict';
import { it } from 'node:test';
import { MATE } from './support/games.js';
import { httpApi } from './support/http-api.js';
import { LOGGED_OUT, member, members, newAccount, newAdmin, PASSWORD, who } from './support/people.js';
import { MESSAGES } from './support/schema.js';
import { onBothStores, withServer } from './support/suite.js';
import { startBattle } from './support/table.js';

const refusal = ({ status, code, detail }) => [status, code, detail].filter(Boolean).join(' ');
const newToken = (owner, ...scopes) => owner.call('token.create', { name: 'A script', scopes });

onBothStores('the HTTP API', ({ shared, alone }) => {
  shared('gives anyone what a guest could read, and nothing private', async (server) => {
    const api = await httpApi(server);
    const players = await members(server, 2);
    const [open, secret] = [await startBattle(server, {}, players), await startBattle(server, { private: true })];
    assert.deepEqual(
      (await api.get('watch.list', { limit: 200 })).rooms.filter(({ id }) => id === secret.id),
      [],
    );
    for (const table of [open, secret]) await table.play(...MATE);
    await Promise.all([open.replay(), secret.replay()]);

    const { replay } = await api.get('replay.get', { battle_id: open.battleId });
    assert.deepEqual(replay, await open.replay());
    assert.equal(refusal(await api.get('replay.get', { battle_id: secret.battleId })), '404 not_found');
    assert.equal((await api.get('replay.get', { battle_id: secret.battleId }, secret.red.token)).status, 200);
    assert.equal((await api.get('user.get', who(open.red))).stats.xiangqi.wins, 1);
    assert.equal((await api.get('replay.list', { ...who(open.red), limit: 1 })).battles.length, 1);
    assert.deepEqual((await api.get('replay.list', who(secret.red))).battles, []);
    assert.equal((await api.get('leaderboard.get', { game: 'gomoku' })).status, 200);
    assert.match((await api.get('leaderboard.get', { game: 'gomoku', limit: 'ten' })).message, /^limit must be/);
    assert.equal(refusal(await api.get('account.get', {}, open.red.token)), '405 bad_request');
  });

  shared('logs in, and keeps every access rule', async (server) => {
    const api = await httpApi(server);
    const form = { account: newAccount(), password: PASSWORD };
    const { token, user } = await api.post('auth.register', form);
    const guest = await api.post('auth.guest');
    assert.deepEqual((await api.post('account.get', {}, token)).user, user);
    assert.equal((await api.post('user.rename', { name: 'By HTTP' }, guest.token)).user.name, 'By HTTP');
    assert.equal(refusal(await api.post('account.get')), '401 unauthenticated');
    assert.equal(refusal(await api.post('account.get', {}, 'no.such')), '401 unauthenticated');
    assert.equal(refusal(await api.post('token.list', {}, guest.token)), '403 forbidden account_needed');
    assert.equal(refusal(await api.post('admin.audit', {}, token)), '403 forbidden not_admin');
    assert.equal(refusal(await api.post('auth.register', form)), '409 conflict name_taken');
    assert.equal(refusal(await api.post('room.create', { game: 'xiangqi' }, token)), '400 bad_request needs_websocket');
    assert.equal(refusal(await api.post('room.dance', {}, token)), '404 not_found unknown_type');
    assert.equal((await api.get('user.get', { user_id: user.id })).online, false);
    await api.post('auth.logout', {}, token);
    assert.equal((await api.post('account.get', {}, token)).status, 401);
  });

  shared('an API token does what its scopes allow, by either way, until it is revoked', async (server) => {
    const [api, owner] = [await httpApi(server), await newAdmin(server)];
    const [reader, player] = [await newToken(owner), await newToken(owner, 'play', 'library')];
    const listed = (await owner.call('token.list')).api_tokens;
    assert.deepEqual(listed.map(({ scopes }) => scopes.join()).sort(), ['read', 'read,play,library']);

    const record = { text: `[Red "${newAccount()}"]\n1. h2e2 *\n` };
    assert.equal((await api.post('library.search', {}, reader.token)).status, 200);
    assert.equal(refusal(await api.post('library.paste', record, reader.token)), '403 forbidden scope');
    assert.equal((await api.post('library.paste', record, player.token)).status, 200);
    assert.equal(refusal(await api.post('admin.audit', {}, player.token)), '403 forbidden scope');
    assert.equal((await api.post('admin.audit', {}, (await newToken(owner, 'admin')).token)).status, 200);
    const widened = reader.token.replace(/\.\d+\./, '.255.');
    assert.equal((await api.post('library.search', {}, widened)).status, 401);

    const program = await server.resume(player);
    await program.call('room.create', { game: 'xiangqi' });
    for (const [type, fields] of [
      ['account.password', { old_password: PASSWORD, password: 'taken over' }],
      ['email.bind', { email: 'thief@example.com', password: PASSWORD }],
      ['token.create', { name: 'Wider', scopes: ['admin'] }],
      ['account.delete', { password: PASSWORD }],
      ['auth.qq_start', {}],
    ]) {
      assert.equal((await program.refused('forbidden', type, fields)).detail, 'scope');
    }

    await (await member(server)).refused('not_found', 'token.revoke', { token_id: player.api_token.id });
    await owner.call('token.revoke', { token_id: player.api_token.id });
    assert.equal(await program.closed(), LOGGED_OUT);
    assert.equal((await api.post('library.search', {}, player.token)).status, 401);
    await owner.call('account.password', { old_password: PASSWORD, password: 'another one' });
    assert.equal((await api.post('library.search', {}, reader.token)).status, 401);
    assert.deepEqual((await owner.call('token.list')).api_tokens, []);
  });

  shared('a user has at most 20 API tokens', async (server) => {
    const owner = await member(server);
    for (let count = 0; count < 20; count++) await newToken(owner);
    const { detail } = await owner.refused('forbidden', 'token.create', { name: 'One more', scopes: [] });
    assert.equal(detail, 'token_limit');
  });

  const STRICT = { 'limits.enabled': true, 'limits.request_burst': 5, 'limits.requests_per_second': 1 };
  alone('limits each user as a WebSocket does', STRICT, async (server) => {
    const [api, greedy, other] = [await httpApi(server), await server.guest(), await server.guest()];
    const replies = await Promise.all(Array.from({ length: 50 }, () => api.post('site.releases', {}, greedy.token)));
    assert.ok(replies.some(({ status }) => status === 429));
    assert.equal((await api.post('site.releases', {}, other.token)).status, 200);
  });
});

it('other origins may use the API and the protocol module, and may frame only the embeds', () =>
  withServer({}, async (server) => {
    const preflight = await fetch(`${server.url}/api/v1/user.get`, { method: 'OPTIONS' });
    assert.equal(preflight.status, 204);
    assert.match(preflight.headers.get('Access-Control-Allow-Headers'), /Authorization/);
    assert.equal((await fetch(`${server.url}/session`, { method: 'OPTIONS' })).status, 405);
    const paths = ['/api/shared/none', '/api/openapi.json', '/qiguan-client.js', '/', '/session', '/metrics'];
    const allowed = [];
    for (const path of paths) allowed.push((await server.get(path)).headers['access-control-allow-origin']);
    assert.deepEqual(allowed, ['*', '*', '*', undefined, undefined, undefined]);

    const framedBy = async (path) =>
      /frame-ancestors (.*)/.exec((await server.get(path)).headers['content-security-policy'])[1];
    for (const path of ['/embed/s/abc', '/embed/watch/1', '/embed/tournament/1'])
      assert.equal(await framedBy(path), '*');
    for (const path of ['/', '/account', '/embed/', '/embed/account'])
      assert.equal(await framedBy(path), "'self'", path);

    const { token } = await server.guest();
    const withCookie = await fetch(`${server.url}/api/v1/account.get`, {
      method: 'POST',
      headers: { Cookie: `qiguan_token=${token}` },
    });
    assert.equal(withCookie.status, 401);
  }));

it('the OpenAPI document has just the requests that HTTP serves, and no loose reference', () =>
  withServer({}, async (server) => {
    const api = await httpApi(server);
    for (const name of [...MESSAGES.keys()].filter((each) => each.endsWith('.request'))) {
      const type = name.slice(0, -'.request'.length);
      const response = await fetch(`${server.url}/api/v1/${type}`, { method: 'POST', body: '[]' });
      const served = (await response.json()).error.detail !== 'needs_websocket';
      assert.equal(`/api/v1/${type}` in api.document.paths, served, type);
    }
    for (const [, path] of JSON.stringify(api.document).matchAll(/"\$ref":"([^"]+)"/g)) {
      assert.ok(
        path
          .split('/')
          .slice(1)
          .reduce((part, key) => part?.[key], api.document),
        path,
      );
    }
  }));
