// The real qiguan program, on a free loopback port with scratch stores.
import assert from 'node:assert/strict';
import { get } from 'node:http';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { Client } from './client.js';
import { freePort, PATIENCE_MS, Program, removeFolder, temporaryFolder } from './processes.js';
import { freshDatabase, Redis } from './stores.js';

export const EMBEDDED = 'embedded';
export const REDIS_MYSQL = 'redis+mysql';

const BINARY = resolve(
  process.env.QIGUAN_TEST_BINARY ?? fileURLToPath(new URL('../../../build/qiguan', import.meta.url)),
);
const QUICK_SETTINGS = { 'rooms.countdown_ms': 0, 'limits.enabled': false };

/** Starts `qiguan ARGS...`, out of reach of the QIGUAN_ variables of whoever runs the tests. */
export function qiguan(args, { env, ...options } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('QIGUAN_'));
  return new Program(BINARY, args, { env: { ...Object.fromEntries(inherited), ...env }, ...options });
}

/** Resolves to {status, headers, body}. */
export function httpGet(url) {
  return new Promise((done, fail) => {
    get(url, { agent: false, signal: AbortSignal.timeout(PATIENCE_MS) }, (response) => {
      text(response).then((body) => done({ status: response.statusCode, headers: response.headers, body }), fail);
    }).on('error', fail);
  });
}

class Server {
  folder = temporaryFolder();
  #clients = [];
  #killed = false;

  /** Without a closing slash. */
  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Starts the program, after `kill` again on the same port and stores, and waits until it is ready. */
  async start() {
    const settings = Object.entries(this.settings).filter(([, value]) => value !== undefined);
    const args = ['serve', '--listen', `127.0.0.1:${this.port}`, '--data', this.folder, ...this.args];
    this.program = qiguan([...args, ...settings.flatMap((pair) => ['--set', pair.join('=')])], { env: this.env });
    this.#killed = false;
    await this.program.until('it listened', () => this.program.stdout.includes('qiguan is ready at'));
    await this.untilReady();
  }

  untilReady() {
    return this.program.until('/readyz said yes', async () => (await this.get('/readyz')).status === 200);
  }

  kill(signal = 'SIGKILL') {
    this.#killed = true;
    return this.program.stop(signal);
  }

  async restart() {
    await this.kill();
    await this.start();
  }

  /** Removes everything. Fails if the program ended unasked or a client saw the protocol broken. */
  async stop() {
    const crashed = !this.#killed && !this.program.running;
    for (const client of this.#clients) client.drop();
    await this.kill();
    await this.redis?.remove();
    removeFolder(this.folder);
    assert.ok(!crashed, `The server ended by itself:\n${this.program.output}`);
    for (const client of this.#clients) assert.ifError(client.violation);
  }

  get(path) {
    return httpGet(this.url + path);
  }

  /** A connection that has not logged in. */
  async connect(options) {
    const client = await Client.connect(this.url, options);
    this.#clients.push(client);
    return client;
  }

  async guest(name, options) {
    const client = await this.connect(options);
    await client.call('auth.guest', { name });
    return client;
  }

  /** Another connection of the same user. */
  async resume({ token }, options) {
    const client = await this.connect(options);
    await client.call('auth.resume', { token });
    return client;
  }
}

/**
 * store: EMBEDDED or REDIS_MYSQL. settings: for --set, on top of QUICK_SETTINGS; undefined leaves a key unset.
 * args, env: further flags and variables. mysqlUrl: a database to use instead of a fresh one.
 * The caller must `stop()` the server.
 */
export async function startServer({ store = EMBEDDED, settings, args = [], env, mysqlUrl } = {}) {
  assert.ok([EMBEDDED, REDIS_MYSQL].includes(store), `No such store set-up: ${store}`);
  const server = new Server();
  Object.assign(server, { port: await freePort(), settings: { ...QUICK_SETTINGS, ...settings }, args, env });
  if (store === REDIS_MYSQL) {
    [server.redis, server.mysqlUrl] = await Promise.all([Redis.launch(), mysqlUrl ?? freshDatabase()]);
    server.args = [...args, '--redis', server.redis.url, '--mysql', server.mysqlUrl];
  }
  await server.start();
  return server;
}
