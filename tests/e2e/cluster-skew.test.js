import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { battleOn, insist, LEASE_MS, onCluster, playThrough, roomOf, untilRunBy } from './support/cluster.js';
import { assertBetween, assertHas } from './support/expect.js';
import { OPENING } from './support/games.js';
import { HOUR_MS, who } from './support/people.js';
import { createRoom } from './support/table.js';
import { clockAheadBy } from './support/wall-clock.js';

const TOTAL_MS = 600_000;

/** Starts a node whose wall clock is that many hours ahead. */
async function skewedNode(server, hours) {
  const node = await server.addNode();
  node.env = clockAheadBy(hours * HOUR_MS);
  await node.start();
  return node;
}

async function hoursAheadOn(client, table) {
  await insist(client, 'chat.send', { ...table.at, text: 'What time is it?' });
  const { at } = await client.event('chat.message', { user: { id: client.user.id } });
  return Math.round((at - Date.now()) / HOUR_MS);
}

async function assertClocksAreTrue(table, began, client) {
  const { status, battle } = await roomOf(table, client);
  assert.equal(status, 'BATTLE');
  for (const leftMs of battle.clocks_ms) assertBetween(TOTAL_MS - leftMs, 0, performance.now() - began + LEASE_MS);
}

describe('wall clocks that differ by hours', { concurrency: 2 }, () => {
  onCluster('clocks hold from node to node, and run out when due', { nodes: 1 }, async (server, right) => {
    const [slow, fast] = await Promise.all([skewedNode(server, -3), skewedNode(server, 5)]);
    const began = performance.now();
    const table = await battleOn(slow, [right, fast], { clock: { total_ms: TOTAL_MS } });
    assert.equal(await hoursAheadOn(table.black, table), 5);
    await table.play(...OPENING.slice(0, 2));
    for (const player of table.players) await assertClocksAreTrue(table, began, player);

    await right.kill('SIGTERM');
    await slow.kill();
    await untilRunBy([fast], 1);
    await table.resume(0);
    await playThrough(table, ...OPENING.slice(2, 4));
    await assertClocksAreTrue(table, began);

    await slow.start();
    const timed = await battleOn(fast, [slow], { clock: { total_ms: TOTAL_MS, move_ms: 4000 } });
    await timed.play(...OPENING.slice(0, 2));
    await fast.kill('SIGTERM');
    await table.resumeBoth();
    await playThrough(table, ...OPENING.slice(4, 6));
    await assertClocksAreTrue(table, began);
    assertHas(await timed.red.event('battle.ended'), { result: '0-1', reason: 'timeout' });
  });

  onCluster('invites and kicks last as long as they should', { nodes: 1 }, async (server, right) => {
    const fast = await skewedNode(server, 5);
    const [host, friend] = [await right.guest(), await fast.guest()];
    const at = { room_id: (await createRoom(host)).id };
    const { invite_id: id } = await host.call('invite.send', { ...at, ...who(friend) });
    assertBetween((await friend.event('invite.received')).expires_in_ms, 60_000, 120_000);
    await friend.call('invite.answer', { invite_id: id, accept: true });
    await host.call('room.kick', { ...at, ...who(friend) });
    await friend.refused('forbidden', 'room.join', at);
    await fast.resume(host);
    await right.kill('SIGTERM');
    await friend.refused('forbidden', 'room.join', at);
  });
});
