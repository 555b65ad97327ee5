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
/** Several nodes on one Redis and MySQL. */
export const CLUSTER = 'cluster';

export const BINARY = resolve(
  process.env.QIGUAN_TEST_BINARY ?? fileURLToPath(new URL('../../../build/qiguan', import.meta.url)),
);
const QUICK_SETTINGS = { 'rooms.countdown_ms': 0, 'limits.enabled': false };

/** Starts `qiguan ARGS...`, out of reach of the QIGUAN_ variables of whoever runs the tests. */
export function qiguan(args, { env, binary = BINARY, ...options } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('QIGUAN_'));
  return new Program(binary, args, { env: { ...Object.fromEntries(inherited), ...env }, ...options });
}

/** Resolves to {status, headers, body}. */
export function httpGet(url) {
  return new Promise((done, fail) => {
    get(url, { agent: false, signal: AbortSignal.timeout(PATIENCE_MS) }, (response) => {
      text(response).then((body) => done({ status: response.statusCode, headers: response.headers, body }), fail);
    }).on('error', fail);
  });
}

/** One process. */
class Node {
  /** Whether it ended without having been killed. */
  get crashed() {
    return !this.killed && this.program?.running === false;
  }

  constructor(server, port) {
    Object.assign(this, { server, port, binary: BINARY, settings: {}, env: {} });
  }

  /** Without a closing slash. */
  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Starts the program, after `kill` again on the same port and stores, and waits until it is ready. */
  async start() {
    const { server } = this;
    const settings = Object.entries({ ...server.settings, ...this.settings }).filter(([, value]) => value !== undefined);
    const args = ['serve', '--listen', `127.0.0.1:${this.port}`, '--data', server.folder, ...server.args];
    const env = { ...server.env, ...this.env };
    args.push(...settings.flatMap((pair) => ['--set', pair.join('=')]));
    this.program = qiguan(args, { env, binary: this.binary });
    this.killed = false;
    await this.program.until('it listened', () => this.program.stdout.includes('qiguan is ready at'));
    await this.untilReady();
  }

  untilReady() {
    return this.program.until('/readyz said yes', async () => (await this.get('/readyz')).status === 200);
  }

  kill(signal = 'SIGKILL') {
    this.killed = true;
    return this.program?.stop(signal);
  }

  get(path) {
    return httpGet(this.url + path);
  }

  /** A connection that has not logged in. */
  async connect(options) {
    const client = await Client.connect(this.url, options);
    this.server.clients.push(client);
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

/** The stores and their nodes. Each new connection goes to the next node that runs; all else to the first. */
class Server {
  folder = temporaryFolder();
  nodes = [];
  clients = [];
  #turn = 0;

  get url() {
    return this.nodes[0].url;
  }

  get port() {
    return this.nodes[0].port;
  }

  get program() {
    return this.nodes[0].program;
  }

  /** A node that has yet to be started. */
  async addNode() {
    const node = new Node(this, await freePort());
    this.nodes.push(node);
    return node;
  }

  async start() {
    await Promise.all(this.nodes.map((node) => node.start()));
  }

  async untilReady() {
    await Promise.all(this.nodes.filter((node) => !node.killed).map((node) => node.untilReady()));
  }

  async kill(signal) {
    return (await Promise.all(this.nodes.map((node) => node.kill(signal))))[0];
  }

  async restart() {
    await this.kill();
    await this.start();
  }

  /** Resolves to how `qiguan ARGS...` ended on these stores. */
  command(...args) {
    const { binary } = this.nodes[0];
    return qiguan([...args, '--data', this.folder, ...this.args], { env: this.env, binary }).ended();
  }

  /** Removes everything. Fails if a node ended unasked or a client saw the protocol broken. */
  async stop() {
    const crashed = this.nodes.find((node) => node.crashed);
    for (const client of this.clients) client.drop();
    await this.kill();
    await this.redis?.remove();
    removeFolder(this.folder);
    assert.ok(!crashed, `The server ended by itself:\n${crashed?.program.output}`);
    for (const client of this.clients) assert.ifError(client.violation);
  }

  get(path) {
    return this.nodes[0].get(path);
  }

  connect(options) {
    return this.#next().connect(options);
  }

  guest(name, options) {
    return this.#next().guest(name, options);
  }

  resume(client, options) {
    return this.#next().resume(client, options);
  }

  #next() {
    const running = this.nodes.filter((node) => !node.killed);
    return running[this.#turn++ % running.length] ?? this.nodes[0];
  }
}

/**
 * store: EMBEDDED, REDIS_MYSQL or CLUSTER, which has `nodes` of them. settings: for --set, on top of QUICK_SETTINGS;
 * undefined leaves a key unset. args, env: further flags and variables. mysqlUrl: a database to use instead of a
 * fresh one, and redisUrl likewise. redisFlags: for its Redis. The caller must `stop()` the server.
 */
export async function prepareServer(options = {}) {
  const { store = EMBEDDED, nodes = 2, settings, args = [], env, mysqlUrl, redisUrl, redisFlags } = options;
  assert.ok([EMBEDDED, REDIS_MYSQL, CLUSTER].includes(store), `No such store set-up: ${store}`);
  const server = Object.assign(new Server(), { settings: { ...QUICK_SETTINGS, ...settings }, args, env });
  while (server.nodes.length < (store === CLUSTER ? nodes : 1)) await server.addNode();
  if (store !== EMBEDDED) {
    const redis = redisUrl ? undefined : Redis.launch(redisFlags);
    [server.redis, server.mysqlUrl] = await Promise.all([redis, mysqlUrl ?? freshDatabase()]);
    server.args = [...args, '--redis', redisUrl ?? server.redis.url, '--mysql', server.mysqlUrl];
  }
  return server;
}

/** The same, started. */
export async function startServer(options) {
  const server = await prepareServer(options);
  await server.start();
  return server;
}
