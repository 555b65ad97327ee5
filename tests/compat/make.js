// Usage: node tests/compat/make.js
// Keeps what build/qiguan stores, in a folder named after its version, for tests/e2e/compat.test.js to open.
// Run it for each release that changes a stored format. The set of a released version must never change.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { dumpMysql, dumpRedis } from '../e2e/support/contents.js';
import { assertDone } from '../e2e/support/expect.js';
import { temporaryFolder } from '../e2e/support/processes.js';
import { withSampleSite } from '../e2e/support/sample-site.js';
import { EMBEDDED, qiguan, REDIS_MYSQL } from '../e2e/support/server.js';

const version = assertDone(await qiguan(['--version']).ended())
  .trim()
  .split(' ')[1];
const folder = fileURLToPath(new URL(version, import.meta.url));
if (existsSync(folder)) {
  console.error(`${folder} exists. Raise the version, or remove the folder if ${version} was never released.`);
  process.exit(1);
}

const files = {};

await withSampleSite(EMBEDDED, async (server, facts) => {
  const backup = join(temporaryFolder(), 'site.backup');
  assertDone(await server.command('backup', backup));
  await server.crash();
  files['embedded/facts.json'] = JSON.stringify(facts);
  files['embedded/site.backup'] = readFileSync(backup);
  for (const name of readdirSync(server.folder).filter((file) => /\.sqlite(-wal)?$/.test(file))) {
    files[`embedded/data/${name}`] = readFileSync(join(server.folder, name));
  }
});

await withSampleSite(REDIS_MYSQL, async (server, facts) => {
  await server.crash();
  files['redis-mysql/facts.json'] = JSON.stringify(facts);
  files['redis-mysql/redis.txt'] = await dumpRedis(server.redis);
  files['redis-mysql/mysql.sql'] = await dumpMysql(server.mysqlUrl);
});

for (const [name, content] of Object.entries(files)) {
  const path = join(folder, `${name}.gz`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, gzipSync(content, { level: 9 }));
}
console.log(`Made ${folder}`);
