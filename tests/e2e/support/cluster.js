// For tests that choose their nodes and break things.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { metricsOf } from './metrics.js';
import { until } from './processes.js';
import { CLUSTER } from './server.js';
import { sql } from './stores.js';
import { withServer } from './suite.js';
import { startBattle } from './table.js';

/** The default of `cluster.lease_ms`. */
export const LEASE_MS = 3000;

/** A test with a cluster of its own; `body` gets the server and its nodes. */
export function onCluster(name, options, body) {
  it(name, () => withServer({ store: CLUSTER, ...options }, (server) => body(server, ...server.nodes)));
}

/** Resends while the reply is `unavailable`, and resolves to the first other one. */
export function persist(client, type, fields) {
  const answered = async () => {
    const reply = await client.request(type, fields);
    return reply.error?.code !== 'unavailable' && reply;
  };
  return until(`an answer to ${type}`, answered, { everyMs: 100 });
}

export async function insist(client, type, fields) {
  const reply = await persist(client, type, fields);
  assert.ok(reply.ok, `${type} was refused: ${JSON.stringify(reply.error)}`);
  return reply;
}

export async function playThrough(table, ...moves) {
  for (const move of moves) {
    await insist(table.mover, 'battle.move', table.next(move));
    table.ply++;
  }
}

export async function roomOf(table, client = table.red) {
  return (await insist(client, 'room.get', table.at)).room;
}

/** A battle that the node `owner` runs, with Red connected to the first of `nodes` and Black to the last. */
export async function battleOn(owner, nodes, terms, users) {
  const [host, black] = users
    ? [await owner.resume(users[0]), await nodes.at(-1).resume(users[1])]
    : [await owner.guest(), await nodes.at(-1).guest()];
  const table = await startBattle(owner.server, terms, [host, black]);
  table.players[0] = await nodes[0].resume(host);
  await host.close();
  return table;
}

export async function watcherOn(node, table) {
  const watcher = await node.guest();
  await watcher.call('watch.join', table.at);
  return watcher;
}

export async function battlesRunBy(node) {
  return (await metricsOf(node))['rooms{status="BATTLE"}'];
}

export function untilRunBy(nodes, count) {
  const total = async () => (await Promise.all(nodes.map(battlesRunBy))).reduce((sum, some) => sum + some);
  return until(`${count} battles to run`, async () => (await total()) === count, { everyMs: 50 });
}

/** Waits until each node's /readyz blames that store: `live_store` or `database`. */
export function untilUnready(nodes, store) {
  const blames = async (node) => {
    const { status, body } = await node.get('/readyz');
    return status === 503 && JSON.parse(body)[store] === false;
  };
  return Promise.all(nodes.map((node) => until(`/readyz to blame the ${store}`, () => blames(node), { everyMs: 50 })));
}

export function untilArchived(table, moves) {
  const query = `SELECT move FROM snapshots WHERE battle_id = '${table.battleId}' ORDER BY ply`;
  const agrees = async () => (await sql(table.server.mysqlUrl, query)).trim() === moves.join('\n');
  return until('the archive to catch up', agrees, { everyMs: 200 });
}

export function movesHeardBy(client) {
  return client.events.filter((event) => event.type === 'battle.moved').map((event) => event.move);
}
