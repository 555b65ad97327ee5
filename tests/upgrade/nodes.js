// Two nodes on one Redis and MySQL that start as the release, and the ways to stop or upgrade one.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { QUICK_COMPUTER } from '../e2e/support/bots.js';
import { Client } from '../e2e/support/client.js';
import { QUICK_PACKING } from '../e2e/support/contents.js';
import { until } from '../e2e/support/processes.js';
import { BINARY, CLUSTER, prepareServer } from '../e2e/support/server.js';

assert.ok(process.env.QIGUAN_TEST_OLD_BINARY, 'Start this with tests/upgrade/run');
const OLD_BINARY = resolve(process.env.QIGUAN_TEST_OLD_BINARY);

// api/ describes this version, and requires fields that the release does not send.
Client.checksSchema = false;

const EXPELLED = /This node was taken for dead/;
/** What a node rightly says when it or another is stopped. */
const EXPECTED_WARNINGS = [
  /Node \S+ is gone; its rooms are taken over/,
  EXPELLED,
  /A connection to the live store was lost and made again/,
];

const programs = [];
const reported = new Set();

export async function start(node, binary = node.binary) {
  node.binary = binary;
  await node.start();
  programs.push(node.program);
}

export function upgrade(node) {
  Object.assign(node.settings, QUICK_PACKING);
  return start(node, BINARY);
}

export async function startOldCluster() {
  // Players stay away for as long as a node takes to restart, which on a busy machine is not short.
  const server = await prepareServer({ store: CLUSTER, settings: { ...QUICK_COMPUTER, 'rooms.grace_ms': 600_000 } });
  for (const node of server.nodes) await start(node, OLD_BINARY);
  return server;
}

export async function stopGently(node) {
  const { status, stderr } = await node.kill('SIGTERM');
  assert.equal(status, 0, stderr);
}

/** Stops a node's process while `body` runs. It is expelled, and joins again as the youngest node. */
export async function whileFrozen(node, body) {
  // Its clients miss events meanwhile, and then get the whole room.
  for (const client of node.server.clients) client.seqMayJump ||= client.socket.url.includes(`:${node.port}/`);
  node.program.signal('SIGSTOP');
  try {
    await body();
  } finally {
    node.program.signal('SIGCONT');
  }
  await until('the node to learn of its expulsion', () => warningsOf(node.program).some((line) => EXPELLED.test(line)));
  await node.untilReady();
}

function warningsOf({ name, stdout, stderr }) {
  const lines = (stdout + stderr).match(/^\S+ \S+ (warning|error|critical) .*$/gm) ?? [];
  return lines.map((line) => `${name}: ${line}`);
}

/** The warnings and errors that any process has logged since the last call, but for those that a failover brings. */
export function newComplaints() {
  const isNews = (line) => !reported.has(line) && !EXPECTED_WARNINGS.some((expected) => expected.test(line));
  const complaints = programs.flatMap(warningsOf).filter(isNews);
  for (const line of complaints) reported.add(line);
  return complaints;
}
