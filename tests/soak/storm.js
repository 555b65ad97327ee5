// Battles on three nodes while these are killed, frozen and stopped.
import { setTimeout as delay } from 'node:timers/promises';
import { metricsOf } from '../e2e/support/metrics.js';
import { member } from '../e2e/support/people.js';
import { until } from '../e2e/support/processes.js';
import { CLUSTER, startServer } from '../e2e/support/server.js';
import { Mysql } from '../e2e/support/stores.js';
import { essenceOf } from './checker.js';
import { Dice } from './dice.js';
import { Match } from './match.js';
import { Person } from './person.js';
import { STORE_FAULTS } from './store-faults.js';

const SIGNALS = ['SIGKILL', 'SIGSTOP', 'SIGTERM'];

class Storm {
  matches = [];
  faults = [];
  gaps = [];
  problems = [];
  people = [];
  /** By room, the distinct essences of all that anybody was told. */
  essences = new Map();
  messages = 0;
  closing = false;
  #struck = new Set();

  constructor(server, options) {
    Object.assign(this, { server }, options);
  }

  /** As a load balancer sees them. */
  nodesUp() {
    return this.server.nodes.filter((node) => !this.#struck.has(node));
  }

  told(roomId, message) {
    if (!this.essences.has(roomId)) this.essences.set(roomId, new Set());
    this.essences.get(roomId).add(JSON.stringify(essenceOf(message)));
    this.messages++;
  }

  /** Every fourth table is rated, every third plays gomoku, and every other has a watcher. */
  async table(index) {
    const dice = new Dice(`${this.seed} table ${index}`);
    const terms = { game: index % 3 === 2 ? 'gomoku' : 'xiangqi', rated: index % 4 === 0 };
    const arrive = async () => {
      const client = await (terms.rated ? member(this.server) : this.server.guest());
      client.drop();
      this.people.push(new Person(this, client, new Dice(`${this.seed} person ${this.people.length}`)));
      return this.people.at(-1);
    };
    return { players: [await arrive(), await arrive()], watchers: index % 2 ? [await arrive()] : [], terms, dice };
  }

  async playOn(table) {
    while (!this.closing) {
      const match = new Match(this, table);
      try {
        await match.play();
      } catch (error) {
        this.problems.push(`room ${match.at?.room_id}: ${error.message}`);
        return;
      }
      this.matches.push(match);
    }
  }

  /** One in five strikes a second node while the first is still away. */
  async strikeAll(count) {
    const dice = new Dice(`${this.seed} faults`);
    const draw = (nodes) => ({
      kind: this.faults.length < SIGNALS.length ? SIGNALS[this.faults.length] : dice.pick(SIGNALS),
      node: dice.pick(nodes),
      awayMs: dice.between(0.1, 2) * this.leaseMs,
    });
    while (this.faults.length < count) {
      await delay(dice.between(0.3, 0.8) * this.leaseMs);
      if (this.mysql && dice.chance(0.5)) {
        await this.#strikeStore(dice.pick(Object.keys(STORE_FAULTS)), dice.between(0.1, 2) * this.leaseMs);
        continue;
      }
      const first = draw(this.server.nodes);
      const strikes = [this.#strike(first)];
      if (dice.chance(0.2) && this.faults.length < count) {
        const second = draw(this.server.nodes.filter((node) => node !== first.node));
        first.overlaps = second.overlaps = true;
        await delay(dice.between(0, first.awayMs));
        strikes.push(this.#strike(second));
      }
      await Promise.all(strikes);
    }
  }

  async #strikeStore(kind, awayMs) {
    this.faults.push({ kind, at: performance.now() });
    await STORE_FAULTS[kind]({ redis: this.server.redis, mysql: this.mysql }, awayMs);
    // A node that dies before it has written its rooms back may lose moves.
    await delay(this.leaseMs);
    await this.server.untilReady();
  }

  async #strike(fault) {
    const { kind, node, awayMs } = fault;
    this.faults.push(Object.assign(fault, { at: performance.now() }));
    this.#struck.add(node);
    if (kind === 'SIGSTOP') {
      node.program.signal(kind);
      await delay(awayMs / 2);
      // Half of its users lose patience; the others hear what it has to say when it wakes.
      for (const person of this.people) if (person.node === node && person.dice.chance(0.5)) person.reconnect();
      await delay(awayMs / 2);
      node.program.signal('SIGCONT');
      await node.untilReady();
    } else {
      const { status } = await node.kill(kind);
      if (kind === 'SIGTERM' && status !== 0) this.problems.push(`SIGTERM gave ${status}:\n${node.program.output}`);
      await delay(awayMs / 2);
      await node.start();
    }
    this.#struck.delete(node);
  }

  /** Through a fresh node and an empty Redis, so that all comes from the database. */
  async readArchive() {
    const { server } = this;
    const backlogs = () => Promise.all(server.nodes.map(async (node) => (await metricsOf(node)).archive_backlog));
    const inRedis = async () => Number(await server.redis.command('HLEN', 'qiguan:backlog'));
    await until('the archive', async () => Math.max(...(await backlogs()), await inRedis()) === 0);
    await server.kill();
    await server.redis.wipe();
    await server.nodes[0].start();
    const reader = await server.guest();
    const archive = { replays: new Map(), stats: new Map() };
    for (const { battleId } of this.matches) {
      archive.replays.set(battleId, (await reader.request('replay.get', { battle_id: battleId })).replay);
    }
    for (const { user } of this.people) {
      archive.stats.set(user.id, (await reader.call('user.get', { user_id: user.id })).stats);
    }
    return { ...archive, running: (await reader.call('watch.list')).rooms.length };
  }
}

/**
 * Resolves to the evidence for `check`, and the `problems` that clients met on the way. With `stores`, half of the
 * faults strike Redis or MySQL.
 */
export async function storm({ battles, faults, stores, ...options }) {
  const settings = { 'cluster.lease_ms': options.leaseMs, 'rooms.offer_cooldown_ms': 0, 'rooms.empty_ms': 5000 };
  const mysql = stores ? await Mysql.launch() : undefined;
  const server = await startServer({ store: CLUSTER, nodes: 3, settings, mysqlUrl: mysql?.url });
  const world = new Storm(server, { ...options, mysql });
  try {
    const tables = [];
    while (tables.length < battles) tables.push(await world.table(tables.length));
    const playing = tables.map((table) => world.playOn(table));
    await world.strikeAll(faults).finally(() => (world.closing = true));
    await Promise.all(playing);
    for (const person of world.people) person.go();
    const { matches, essences: told, gaps, problems, messages } = world;
    return { matches, told, gaps, problems, messages, faults: world.faults, archive: await world.readArchive() };
  } finally {
    for (const person of world.people) person.go();
    await server.stop();
    await mysql?.remove();
  }
}
