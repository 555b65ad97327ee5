// Opens the sites that tests/compat/make.js kept of each version.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { loadRedis, QUICK_PACKING, untilPacked } from './support/contents.js';
import { assertDone } from './support/expect.js';
import { temporaryFolder } from './support/processes.js';
import { assertLastingPartsWhole, assertWhole } from './support/sample-site.js';
import { CLUSTER, EMBEDDED, REDIS_MYSQL } from './support/server.js';
import { sql } from './support/stores.js';
import { unstartedServer } from './support/suite.js';
import { clockAheadBy } from './support/wall-clock.js';

const SETS = fileURLToPath(new URL('../compat', import.meta.url));
// Before the site's mailed code runs out.
const DOWNTIME_MS = 600_000;

const versions = readdirSync(SETS).filter((name) => /^\d/.test(name));

const read = (set, name) => gunzipSync(readFileSync(join(set, `${name}.gz`)));

function unpackDataFolder(set, folder) {
  for (const name of readdirSync(join(set, 'data')).map((file) => basename(file, '.gz'))) {
    writeFileSync(join(folder, name), read(set, `data/${name}`));
  }
}

/** `load(server)` fills the empty stores. The server's clock is put back, as logins and bans run out. */
async function assertOpens(t, set, store, load, assertHolds = assertWhole) {
  const facts = JSON.parse(read(set, 'facts.json'));
  const server = await unstartedServer(t, { store, env: clockAheadBy(facts.madeAt + DOWNTIME_MS - Date.now()) });
  await load(server);
  assertDone(await server.command('check', '--listen', '127.0.0.1:0'));
  await server.start();
  if (server.settings['archive.pack_every_ms']) await untilPacked(server);
  await assertHolds(server, facts);
}

it('the data of the first version is still kept', () => assert.ok(versions.includes('0.1.0')));

for (const version of versions) {
  const [embedded, shared] = ['embedded', 'redis-mysql'].map((name) => join(SETS, version, name));

  describe(`a site of version ${version} goes on`, { concurrency: 2 }, () => {
    it('from the data folder that a crash left', (t) =>
      assertOpens(t, embedded, EMBEDDED, (server) => unpackDataFolder(embedded, server.folder)));

    it('from a backup, with its battles packed', (t) =>
      assertOpens(t, embedded, EMBEDDED, async (server) => {
        Object.assign(server.settings, QUICK_PACKING);
        const file = join(temporaryFolder(), 'site.backup');
        writeFileSync(file, read(embedded, 'site.backup'));
        assertDone(await server.command('restore', file));
      }));

    it('after a move of that folder to Redis and MySQL', (t) =>
      assertOpens(t, embedded, REDIS_MYSQL, async (server) => {
        unpackDataFolder(embedded, server.folder);
        assertDone(await server.command('move'));
      }));

    it('from Redis and MySQL, on two nodes, with its battles packed', (t) =>
      assertOpens(t, shared, CLUSTER, async (server) => {
        Object.assign(server.settings, QUICK_PACKING);
        await sql(server.mysqlUrl, read(shared, 'mysql.sql'));
        await loadRedis(server.redis, read(shared, 'redis.txt'));
      }));

    it('from a dump of MySQL alone', (t) => {
      const load = (server) => sql(server.mysqlUrl, read(shared, 'mysql.sql'));
      return assertOpens(t, shared, REDIS_MYSQL, load, assertLastingPartsWhole);
    });
  });
}
