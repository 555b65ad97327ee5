// Scratch Redis and MySQL servers on loopback. QIGUAN_TEST_MYSQLD names a real MySQL to run in place of MariaDB.
import { randomUUID } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort, Program, removeFolder, run, temporaryFolder } from './processes.js';

function findProgram(...names) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin', '/usr/libexec'];
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`${names[0]} is not installed; "./run test" installs it`);
  return path;
}

/** `stop` and `start` keep the port and the data; `remove` is final. */
class ScratchStore {
  folder = temporaryFolder();

  /** With `tls`, the files {ca, cert, key}, it speaks TLS. A Redis takes `password` for its `command`. */
  static async launch(extraFlags = [], { tls, password } = {}) {
    const store = Object.assign(new this(), { extraFlags, tls, password });
    store.port = await freePort();
    await store.prepare?.();
    await store.start();
    return store;
  }

  async stop() {
    await this.program.stop('SIGTERM');
  }

  async remove() {
    await this.program.stop();
    removeFolder(this.folder);
  }
}

// Debian's redis-server is a link to this binary of redis-tools, a package that starts no system service.
const redisProgram = () => findProgram('redis-server', 'redis-check-rdb');

export class Redis extends ScratchStore {
  get url() {
    return `${this.tls ? 'rediss' : 'redis'}://127.0.0.1:${this.port}`;
  }

  get portFlags() {
    if (!this.tls) return ['--port', this.port];
    const files = ['--tls-cert-file', this.tls.cert, '--tls-key-file', this.tls.key, '--tls-ca-cert-file', this.tls.ca];
    return ['--port', 0, '--tls-port', this.port, '--tls-replication', 'yes', ...files];
  }

  async start() {
    const args = ['--bind', '127.0.0.1', ...this.portFlags, '--dir', this.folder, '--save', ''];
    this.program = new Program(redisProgram(), [...args, ...this.extraFlags], { argv0: 'redis-server' });
    await this.program.until('Redis was ready', () => this.program.stdout.includes('Ready to accept'));
  }

  async stop() {
    await this.command('SAVE');
    await super.stop();
  }

  async wipe() {
    await this.command('FLUSHALL');
    await this.command('SCRIPT', 'FLUSH');
  }

  command(...words) {
    const flags = ['-e', '-h', '127.0.0.1', '-p', this.port, ...(this.password ? ['-a', this.password] : [])];
    if (this.tls) flags.push('--tls', '--cacert', this.tls.ca, '--cert', this.tls.cert, '--key', this.tls.key);
    return run(findProgram('redis-cli'), [...flags, ...words]);
  }
}

/** Its flags are the lines of its configuration file, which it rewrites. */
export class Sentinel extends Redis {
  prepare() {
    writeFileSync(`${this.folder}/sentinel.conf`, this.extraFlags.join('\n'));
  }

  async start() {
    const args = [`${this.folder}/sentinel.conf`, '--sentinel', '--bind', '127.0.0.1', '--dir', this.folder];
    this.program = new Program(redisProgram(), [...args, ...this.portFlags], { argv0: 'redis-server' });
    await this.program.until('Sentinel was ready', () => this.program.stdout.includes('+monitor'));
  }
}

const realMysql = process.env.QIGUAN_TEST_MYSQLD;

export class Mysql extends ScratchStore {
  /** For many tests at once, each of which migrates a database and keeps up to 8 connections a node. */
  static launchShared() {
    const unsynced = ['--debug-no-sync', '--innodb-flush-method=nosync', '--innodb-file-per-table=0'];
    return this.launch(['--max-connections=1000', ...(realMysql ? [] : unsynced)]);
  }

  get url() {
    return `mysql://qiguan:scratch-secret@127.0.0.1:${this.port}/qiguan`;
  }

  get #flags() {
    const flags = ['--no-defaults', `--datadir=${this.folder}/data`, '--innodb-flush-log-at-trx-commit=2'];
    // A server that starts removes the temporary tables that it finds, other servers' too.
    flags.push(`--tmpdir=${this.folder}`);
    if (userInfo().uid === 0) flags.push('--user=root');
    return [...flags, ...(realMysql ? ['--mysqlx=OFF', '--skip-log-bin'] : ['--innodb-log-file-size=16M'])];
  }

  async prepare() {
    if (realMysql) await run(realMysql, [...this.#flags, '--initialize-insecure']);
    else await run(findProgram('mariadb-install-db'), [...this.#flags, '--skip-test-db', '--skip-name-resolve']);
    const statements = [
      'CREATE DATABASE IF NOT EXISTS qiguan;',
      "CREATE USER IF NOT EXISTS qiguan@'127.0.0.1' IDENTIFIED BY 'scratch-secret';",
      "GRANT ALL ON *.* TO qiguan@'127.0.0.1' WITH GRANT OPTION;",
    ];
    writeFileSync(`${this.folder}/init.sql`, `${statements.join('\n')}\n`);
  }

  async start() {
    this.program = new Program(realMysql ?? findProgram('mariadbd'), [
      ...this.#flags,
      '--bind-address=127.0.0.1',
      `--port=${this.port}`,
      `--socket=${this.folder}/socket`,
      '--skip-name-resolve',
      `--init-file=${this.folder}/init.sql`,
      ...Object.entries(this.tls ?? {}).map(([name, file]) => `--ssl-${name}=${file}`),
      ...this.extraFlags,
    ]);
    await this.program.until('MySQL was ready', () => this.program.stderr.includes('ready for connections'));
  }
}

/** The program and arguments of a client for the database at a mysql:// address. */
export function mysqlClient(url) {
  const { hostname, port, username, password, pathname } = new URL(url);
  const login = [`--host=${hostname}`, `--port=${port}`, `--user=${username}`, `--password=${password}`];
  const args = ['--no-defaults', ...login, '--batch', '--skip-column-names', pathname.slice(1)];
  return [findProgram('mariadb', 'mysql'), args];
}

/** Runs a statement there, and gives its rows as tab-separated lines. */
export function sql(url, statement) {
  return run(...mysqlClient(url), { input: statement });
}

let sharedMysql;

/** The address of an empty database: on the server of with-stores.js, else on one that this process shares. */
export async function freshDatabase() {
  sharedMysql ??= process.env.QIGUAN_TEST_MYSQL ?? Mysql.launch().then((mysql) => mysql.url);
  const url = new URL(await sharedMysql);
  const name = `qiguan_${randomUUID().replaceAll('-', '')}`;
  await sql(url.href, `CREATE DATABASE ${name}`);
  url.pathname = `/${name}`;
  return url.href;
}
