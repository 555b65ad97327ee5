// What the stores hold, read without qiguan.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PATIENCE_MS, run, until } from './processes.js';
import { mysqlClient, sql } from './stores.js';

export const linesOf = (text) => text.split('\n').filter(Boolean);

/** Each entry's name, with a digest of a file's bytes. */
export function filesIn(folder) {
  const digest = (name) =>
    createHash('sha256')
      .update(readFileSync(join(folder, name)))
      .digest('hex');
  const entries = readdirSync(folder, { withFileTypes: true });
  return Object.fromEntries(entries.map((entry) => [entry.name, entry.isFile() && digest(entry.name)]));
}

export function sqlite(file, statement) {
  return run('sqlite3', ['-bail', file], { input: statement });
}

/** Asks a server's database, of either kind. */
export function queryDatabase({ folder, mysqlUrl }, query) {
  return mysqlUrl ? sql(mysqlUrl, query) : sqlite(join(folder, 'qiguan.sqlite'), `.timeout ${PATIENCE_MS}\n${query}`);
}

export const QUICK_PACKING = { 'archive.pack_every_ms': 100 };

/** Resolves once some battle is packed, and no ended one has rows of snapshots. */
export function untilPacked(server, options) {
  const query = `SELECT COUNT(*) FROM packed_snapshots
    WHERE NOT EXISTS (SELECT 1 FROM snapshots s JOIN battles b ON b.id = s.battle_id WHERE b.ended_at > 0)`;
  const isDone = async () => Number(await queryDatabase(server, query)) > 0;
  return until('the ended battles to be packed', isDone, { everyMs: 100, ...options });
}

/** SQL that makes the database anew, byte for byte. */
export async function dumpMysql(url) {
  const columns = await sql(
    url,
    `SELECT table_name, column_name, data_type LIKE '%int' FROM information_schema.columns
     WHERE table_schema = DATABASE() ORDER BY table_name, ordinal_position`,
  );
  const tables = {};
  for (const [table, column, isNumber] of linesOf(columns).map((line) => line.split('\t'))) {
    const literal = isNumber === '1' ? `\`${column}\`` : `CONCAT('x''', HEX(\`${column}\`), '''')`;
    (tables[table] ??= []).push(`COALESCE(${literal}, 'NULL')`);
  }
  const queries = Object.entries(tables).map(
    ([table, values]) => `SHOW CREATE TABLE ${table};
      SELECT CONCAT('INSERT INTO ${table} VALUES (', CONCAT_WS(',', ${values}), ')') FROM ${table} ORDER BY 1;`,
  );
  const statements = linesOf(await sql(url, queries.join('\n'))).map((line) => line.replace(/^\w+\t/, ''));
  return ['SET foreign_key_checks = 0', ...statements].map((line) => `${line.replaceAll('\\n', '\n')};\n`).join('');
}

const DUMP_KEYS = String.raw`
  local readers = {
    string = function(key) return 'SET', {redis.call('GET', key)} end,
    hash = function(key) return 'HSET', redis.call('HGETALL', key) end,
    set = function(key) return 'SADD', redis.call('SMEMBERS', key) end,
    list = function(key) return 'RPUSH', redis.call('LRANGE', key, 0, -1) end,
    zset = function(key)
      local flat = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
      for i = 1, #flat, 2 do flat[i], flat[i + 1] = flat[i + 1], flat[i] end
      return 'ZADD', flat
    end,
  }
  local function quoted(word)
    local escape = function(byte) return string.format('\\x%02x', byte:byte()) end
    return '"' .. word:gsub('[%c"\\\128-\255]', escape) .. '"'
  end
  local keys, lines = redis.call('KEYS', '*'), {}
  table.sort(keys)
  for _, key in ipairs(keys) do
    local command, words = readers[redis.call('TYPE', key).ok](key)
    for i, word in ipairs(words) do words[i] = quoted(word) end
    lines[#lines + 1] = command .. ' ' .. quoted(key) .. ' ' .. table.concat(words, ' ')
    if redis.call('PTTL', key) > 0 then lines[#lines + 1] = 'EXPIRE ' .. quoted(key) .. ' 3600' end
  end
  return lines`;

/** Commands that make all keys anew. Those that expire get an hour from then. */
export function dumpRedis(redis) {
  return redis.command('EVAL', DUMP_KEYS, '0');
}

export async function loadRedis(redis, dump) {
  const replies = linesOf(await run('redis-cli', ['-h', '127.0.0.1', '-p', redis.port], { input: dump }));
  const refusal = replies.find((reply) => !/^(OK|\d+)$/.test(reply));
  if (refusal) throw new Error(`Redis refused the dump: ${refusal}`);
}

/** All that a server's stores hold, to compare. */
export async function contentsOf({ folder, redis, mysqlUrl }) {
  return {
    files: filesIn(folder),
    redis: redis && (await dumpRedis(redis)),
    mysql: redis && (await dumpMysql(mysqlUrl)),
  };
}

/** Keeps the server from saving battles in its database, and resolves to a function that lets it again. */
export async function holdUpArchive({ folder, mysqlUrl }) {
  const [program, args] = mysqlUrl ? mysqlClient(mysqlUrl) : ['sqlite3', [join(folder, 'qiguan.sqlite')]];
  const client = spawn(program, [...args, mysqlUrl ? '--unbuffered' : '-bail'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const lock = mysqlUrl
    ? 'LOCK TABLES battles READ;'
    : `.timeout ${PATIENCE_MS}\n.dbconfig no_ckpt_on_close on\nBEGIN IMMEDIATE;`;
  client.stdin.write(`${lock}\nSELECT 'locked';\n`);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  for (let said = ''; !said.includes('locked');) said += await once(client.stdout, 'data', { signal });
  return async () => {
    if (client.stdin.writableEnded) return;
    client.stdin.end();
    await once(client, 'close');
  };
}
