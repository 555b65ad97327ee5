// Faults too short to count as an outage, which hold up a move on its way from one node to another.
import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { battleOn, onCluster, playThrough } from './support/cluster.js';
import { OPENING } from './support/games.js';

const HITCH_MS = 1600;
/** What a player may lose to a hitch. */
const TOLERANCE_MS = 1000;

/** `hitch` resolves once the fault has begun, to what ends it. */
function testHitch(name, hitch) {
  onCluster(name, { nodes: 1 }, async (server, owner) => {
    const [, subscriberId] = /^id=(\d+)/.exec(await server.redis.command('CLIENT', 'LIST', 'TYPE', 'pubsub'));
    const other = await server.addNode();
    await other.start();
    const table = await battleOn(owner, [other], { clock: { total_ms: 600_000 } });
    await table.play(OPENING[0]);
    const began = performance.now();
    const before = (await table.play(OPENING[1])).clocks_ms[0];
    const end = await hitch({ redis: server.redis, owner, subscriberId });
    const sentAt = performance.now();
    const ended = delay(HITCH_MS).then(end);
    await playThrough(table, OPENING[2]);
    const heldMs = performance.now() - sentAt;
    await ended;
    const lostMs = before - (await table.get()).battle.clocks_ms[0] - (sentAt - began);
    const story = `It was held up for ${Math.round(heldMs)} ms, and charged ${Math.round(lostMs)} ms of that`;
    assert.ok(lostMs < Math.max(TOLERANCE_MS, heldMs - HITCH_MS / 2), story);
  });
}

function freeze({ program }) {
  program.signal('SIGSTOP');
  return () => program.signal('SIGCONT');
}

describe('a move that is held up between nodes is not charged for it', { concurrency: 3 }, () => {
  testHitch('the owner stands still', ({ owner }) => freeze(owner));
  testHitch('Redis stands still', ({ redis }) => freeze(redis));
  testHitch("Redis drops the owner's subscription", async ({ redis, subscriberId }) => {
    await redis.command('CLIENT', 'KILL', 'ID', subscriberId);
  });
});
