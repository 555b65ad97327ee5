// Usage: node with-stores.js COMMAND...
// Runs the command with QIGUAN_TEST_REDIS and QIGUAN_TEST_MYSQL pointing at scratch stores.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Mysql, Redis } from './stores.js';

const [command, ...args] = process.argv.slice(2);
if (!command) {
  console.error('Usage: node with-stores.js COMMAND...');
  process.exit(2);
}

// Benchmarks keep a MySQL that syncs.
const launching = args.includes('--test') ? Mysql.launchShared() : Mysql.launch();
const [redis, mysql] = await Promise.all([Redis.launch(), launching]);
const env = { ...process.env, QIGUAN_TEST_REDIS: redis.url, QIGUAN_TEST_MYSQL: mysql.url };
const child = spawn(command, args, { env, stdio: 'inherit' });
process.on('exit', () => child.kill());
const [status] = await once(child, 'exit');
await Promise.all([redis.remove(), mysql.remove()]);
process.exitCode = status ?? 1;
