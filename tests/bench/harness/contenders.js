// The servers that are measured, each on scratch stores of its own.
import { fileURLToPath } from 'node:url';
import { freePort, Program } from '../../e2e/support/processes.js';
import { CLUSTER, EMBEDDED, startServer } from '../../e2e/support/server.js';
import { Mysql, Redis, sql } from '../../e2e/support/stores.js';
import { Generator } from './generator.js';

const BASELINE = fileURLToPath(new URL('../baseline/server.js', import.meta.url));
const MOST_COMPLAINTS = 10;

async function startBaseline(framing, atEnd) {
  const [redis, port] = await Promise.all([Redis.launch(), freePort()]);
  atEnd(() => redis.remove());
  const flags = ['--port', port, '--redis', redis.url, '--framing', framing];
  const program = new Program(process.execPath, ['--expose-gc', BASELINE, ...flags]);
  atEnd(() => program.stop());
  await program.until('the baseline listened', () => program.stdout.includes('ready'));
  const pids = { server: [program.pid], redis: [redis.program.pid], mysql: [] };
  return { framing, ports: [port], pids, collectGarbage: () => program.signal('SIGUSR2') };
}

function showComplaints({ program }, index) {
  const lines = program.stderr.split('\n').filter((line) => /warn|error/.test(line));
  for (const line of lines.slice(0, MOST_COMPLAINTS)) console.error(`Node ${index}: ${line}`);
}

async function startQiguan(options, atEnd) {
  const mysql = options.store === EMBEDDED ? undefined : await Mysql.launch();
  if (mysql) {
    atEnd(() => mysql.remove());
    await sql(mysql.url, 'SET GLOBAL innodb_flush_log_at_trx_commit = 1'); // the default, which the tests relax
  }
  const server = await startServer({ ...options, mysqlUrl: mysql?.url });
  atEnd(() => server.stop());
  atEnd(async () => server.nodes.forEach(showComplaints));
  const pidsOf = (...owners) => owners.filter(Boolean).map((owner) => owner.program.pid);
  const pids = { server: pidsOf(...server.nodes), redis: pidsOf(server.redis), mysql: pidsOf(mysql) };
  return { server, mysql, ports: server.nodes.map((node) => node.port), pids };
}

export const SOCKET_IO = { name: 'socket.io', start: (atEnd) => startBaseline('socket.io', atEnd) };
export const WS = { name: 'ws', start: (atEnd) => startBaseline('ws', atEnd) };
export const ON_SQLITE = { name: 'qiguan, embedded', start: (atEnd) => startQiguan({ store: EMBEDDED }, atEnd) };
export const onNodes = (nodes) => ({
  name: nodes === 1 ? 'qiguan' : `qiguan, ${nodes} nodes`,
  start: (atEnd) => startQiguan({ store: CLUSTER, nodes }, atEnd),
});
export const QIGUAN = onNodes(1);
export const qiguanWith = (env) => ({ ...QIGUAN, start: (atEnd) => startQiguan({ store: CLUSTER, nodes: 1, env }, atEnd) });

/**
 * Starts the contenders, hands them to `body`, and removes everything. Each has `name`, `pids` by part (server, redis,
 * mysql) and `load(options)`, which starts a generator aimed at it. Ours also have `server` and `mysql`.
 */
export async function withContenders(contenders, body) {
  const endings = [];
  const atEnd = (ending) => endings.unshift(ending);
  const failures = [];
  let result;
  try {
    const running = [];
    for (const { name, start } of contenders) {
      const { ports, framing, ...parts } = await start(atEnd);
      const load = (options) => {
        const generator = new Generator({ ports, framing, ...options });
        atEnd(() => generator.stop());
        return generator;
      };
      running.push({ name, load, ...parts });
    }
    result = await body(...running);
  } catch (error) {
    failures.push(error);
  }
  for (const ending of endings) await ending().catch((error) => failures.push(error));
  if (failures.length > 0) throw failures.length === 1 ? failures[0] : new AggregateError(failures);
  return result;
}
