// The real docker/Caddyfile in front of two real nodes.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { after, before, describe, it } from 'node:test';
import { Client } from '../e2e/support/client.js';
import { battlesRunBy, playThrough } from '../e2e/support/cluster.js';
import { metricsOf } from '../e2e/support/metrics.js';
import { from } from '../e2e/support/people.js';
import { freePort, Program, run, temporaryFolder } from '../e2e/support/processes.js';
import { CLUSTER, startServer } from '../e2e/support/server.js';
import { startBattle } from '../e2e/support/table.js';
import { BUILD, REPOSITORY } from './folders.js';

const SERVICE_RESTART = 1012;

/** Caddy with its own certificate authority. Only where it listens is changed. */
class Proxy {
  async start(port, server) {
    const folder = temporaryFolder();
    const env = {
      PATH: `${process.env.PATH}:${BUILD}/unpacked/usr/bin`,
      HOME: folder,
      DOMAIN: 'localhost',
      NODES: server.nodes.map((node) => `127.0.0.1:${node.port}`).join(' '),
    };
    const config = JSON.parse(await run('caddy', ['adapt', '--config', `${REPOSITORY}/docker/Caddyfile`], { env }));
    config.apps.http.https_port = port;
    Object.assign(config.apps.http.servers.srv0, {
      listen: [`127.0.0.1:${port}`],
      protocols: ['h1', 'h2'],
      automatic_https: { disable_redirects: true },
    });
    writeFileSync(`${folder}/caddy.json`, JSON.stringify(config));
    const program = new Program('caddy', ['run', '--config', `${folder}/caddy.json`], { env });
    const authority = `${folder}/.local/share/caddy/pki/authorities/local/root.crt`;
    Object.assign(this, { port, server, program, url: `https://localhost:${port}` });
    await program.until('it had a certificate', () => program.stderr.includes('certificate obtained'));
    this.tls = { ca: readFileSync(authority), family: 4 };
    await program.until('it served', () => this.get('/healthz').catch(() => false));
  }

  get(path) {
    const request = { host: 'localhost', port: this.port, path, agent: false, ...this.tls };
    return new Promise((done, fail) => get(request, (response) => done(response.resume())).on('error', fail));
  }

  async connect(options) {
    const client = await Client.connect(this.url, { ...this.tls, origin: this.url, ...options });
    this.server.clients.push(client);
    return client;
  }

  async guest(name, options) {
    const client = await this.connect(options);
    await client.call('auth.guest', { name });
    return client;
  }

  async resume({ token }) {
    const client = await this.connect();
    await client.call('auth.resume', { token });
    return client;
  }
}

describe('behind the TLS proxy', () => {
  const proxy = new Proxy();
  let server;
  before(async () => {
    const port = await freePort();
    const settings = {
      'server.public_url': `https://localhost:${port}`,
      'server.trusted_proxies': '127.0.0.1',
      'limits.enabled': true,
      'limits.guests_per_address': 1,
    };
    server = await startServer({ store: CLUSTER, settings });
    await proxy.start(port, server);
  });
  after(async () => {
    await proxy.program?.stop();
    await server?.stop();
  });

  it('the page is public and the metrics are not', async () => {
    const { statusCode, headers } = await proxy.get('/');
    assert.equal(statusCode, 200);
    assert.match(headers['strict-transport-security'], /^max-age=/);
    for (const path of ['/metrics', '/metrics?all', '//metrics', '/%6detrics']) {
      assert.equal((await proxy.get(path)).statusCode, 404, path);
    }
  });

  it("limits count each client's own address, whatever it claims", async () => {
    await proxy.guest('First', from(2));
    await proxy.guest('Second', from(3));
    const again = await proxy.connect({ ...from(2), headers: { 'X-Forwarded-For': '127.0.0.9' } });
    await again.refused('rate_limited', 'auth.guest');
  });

  it('a battle over wss:// outlives the node that runs it', async () => {
    const players = [await proxy.guest('Red', from(4)), await proxy.guest('Black', from(5))];
    const table = await startBattle(proxy, {}, players);
    await table.play('h2e2', 'h9g7');
    for (const node of server.nodes) assert.ok((await metricsOf(node)).connections > 0, 'A node got no client');

    const owner = server.nodes[(await battlesRunBy(server.nodes[0])) ? 0 : 1];
    const stopped = owner.kill('SIGTERM');
    // The host is connected to the node that made the room.
    assert.equal(await table.red.closed(), SERVICE_RESTART);
    await table.resumeBoth();
    await playThrough(table, 'h0g2', 'i9h9');
    await table.resign(table.black);
    assert.deepEqual((await table.replay()).snapshots.map(({ move }) => move), ['h2e2', 'h9g7', 'h0g2', 'i9h9']);

    const { code, url } = await table.red.call('replay.share', { battle_id: table.battleId });
    assert.equal(url, `${proxy.url}/s/${code}`);
    assert.equal((await proxy.get(`/s/${code}`)).statusCode, 200);
    assert.equal((await stopped).status, 0);
  });

  it('a request that fails is logged without its address', async () => {
    await server.kill();
    assert.ok((await proxy.get('/s/a-secret-code')).statusCode >= 502);
    await proxy.program.until('it logged that', () => proxy.program.stderr.includes('http.log.error'));
    assert.doesNotMatch(proxy.program.stderr, /a-secret-code/);
  });
});
