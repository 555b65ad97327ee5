import assert from 'node:assert/strict';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { PATIENCE_MS } from './support/processes.js';
import { onBothStores } from './support/suite.js';

/** Everything that the server sends before it closes the connection. */
function exchange(server, request) {
  const socket = connect({ host: '127.0.0.1', port: server.port, signal: AbortSignal.timeout(PATIENCE_MS) });
  socket.write(request);
  return text(socket);
}

onBothStores('HTTP', ({ shared }) => {
  shared('the client and all that its page names are served', async (server) => {
    const page = await server.get('/?from=a-link');
    assert.equal(page.status, 200);
    assert.match(page.headers['content-type'], /^text\/html/);
    const paths = [...page.body.matchAll(/(?:src|href)="(\/[^"]+)"/g)].map((match) => match[1]);
    assert.ok(paths.some((path) => path.includes('.js')));
    for (const path of paths) assert.equal((await server.get(path)).status, 200, path);
  });

  shared('the client comes with the notices of the packages in it', async (server) => {
    assert.match((await server.get('/licences.txt')).body, /^preact\n.*MIT.*^uqr\n.*Open Font License/ms);
  });

  shared('the probes say yes, and an unknown path is not found', async (server) => {
    for (const path of ['/healthz', '/readyz']) assert.equal((await server.get(path)).status, 200, path);
    for (const path of ['/nothing', '/api/shared/', '/api/shared/%00%ff', '/api/shared/x/download']) {
      assert.equal((await server.get(path)).status, 404, path);
    }
  });

  shared('one connection carries several requests, and HEAD has no body', async (server) => {
    const requests = 'HEAD / HTTP/1.1\r\nHost: x\r\n\r\nGET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n';
    const [first, second] = (await exchange(server, requests)).split('\r\n\r\n');
    assert.match(first, /^HTTP\/1.1 200 /);
    assert.match(second, /^HTTP\/1.1 200 /);
  });

  shared('a response has a date, and a tag by which it is not sent twice', async (server) => {
    const { headers } = await server.get('/');
    assert.ok(Math.abs(Date.parse(headers.date) - Date.now()) < 60_000, headers.date);
    const ask = (tag) => exchange(server, `GET / HTTP/1.1\r\nIf-None-Match: ${tag}\r\nConnection: close\r\n\r\n`);
    assert.match(await ask(`"other", W/${headers.etag}`), /^HTTP\/1.1 304 .*\r\n\r\n$/s);
    assert.match(await ask('"other"'), /^HTTP\/1.1 200 /);
    assert.equal((await server.get('/healthz')).headers.etag, undefined);
  });

  shared('gzip is sent only to those who take it', async (server) => {
    const wishes = { 'br, GZIP;q=0.5': true, '*': true, 'gzip;q=0': false, '*, gzip; q=0.0': false, identity: false };
    for (const [wish, packed] of Object.entries(wishes)) {
      const reply = await exchange(server, `HEAD / HTTP/1.1\r\nAccept-Encoding: ${wish}\r\nConnection: close\r\n\r\n`);
      assert.equal(reply.includes('Content-Encoding: gzip'), packed, wish);
    }
  });

  shared("a cookie keeps a token for the site's own pages", async (server) => {
    const { token } = await server.guest();
    const session = (options) => fetch(`${server.url}/session`, options);
    const post = (body, origin = server.url) => session({ method: 'POST', body, headers: { origin } });
    const cookie = (await post(token)).headers.get('set-cookie');
    assert.match(cookie, /; Path=\/session; Max-Age=34560000; HttpOnly; SameSite=Strict$/);
    assert.equal(await (await session({ headers: { cookie: `a=b; ${cookie.split(';')[0]}; c=d` } })).text(), token);
    assert.equal((await session()).status, 204);
    assert.match((await post('')).headers.get('set-cookie'), /Max-Age=0;/);
    assert.equal((await post(token, 'https://other.example')).status, 403);
    assert.equal((await post('x; Domain=example')).status, 400);
    assert.equal((await post('x'.repeat(70_000))).status, 413);
  });

  shared('what is no request for a page is refused', async (server) => {
    const close = 'Host: x\r\nConnection: close\r\n\r\n';
    for (const request of [`POST / HTTP/1.1\r\n${close}`, `GET /ws HTTP/1.1\r\n${close}`]) {
      assert.match(await exchange(server, request), /^HTTP\/1.1 4\d\d /);
    }
    assert.match(await exchange(server, 'Hello there\r\n\r\n'), /^(HTTP\/1.1 400 |$)/);
    assert.equal((await server.get('/healthz')).status, 200);
  });
});
