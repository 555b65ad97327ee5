// A server with stores of its own, so that their CPU, statements and size are its alone.
import { join } from 'node:path';
import { run } from '../../e2e/support/processes.js';
import { EMBEDDED, startServer } from '../../e2e/support/server.js';
import { Mysql, sql } from '../../e2e/support/stores.js';

const MYSQL_FLAGS = ['--innodb-buffer-pool-size=1G', '--innodb-log-file-size=256M'];

const rowsOf = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split('\t'));

class Site {
  constructor(server, mysql) {
    Object.assign(this, { server, mysql });
  }

  /** Runs statements in the database, or in another SQLite file, and gives their rows. `||` joins texts. */
  async query(statements, file = 'qiguan.sqlite') {
    if (this.mysql) return rowsOf(await sql(this.mysql.url, `SET sql_mode = 'PIPES_AS_CONCAT'; ${statements}`));
    const args = ['-init', '/dev/null', '-bail', '-tabs', '-cmd', '.timeout 5000', join(this.server.folder, file)];
    return rowsOf(await run('sqlite3', args, { input: `PRAGMA synchronous = OFF; ${statements}` }));
  }

  async columnsOf(table) {
    const rows = await this.query(
      this.mysql ? `SHOW COLUMNS FROM ${table}` : `SELECT name FROM pragma_table_info('${table}')`,
    );
    return rows.map(([name]) => name);
  }

  /** MySQL's plans and sizes rest on samples, which this takes afresh. */
  async analyse() {
    if (this.mysql) await this.query(`ANALYZE TABLE ${(await this.query('SHOW TABLES')).join()}`);
  }

  /** Brings SQLite's file into memory, as MySQL's pool holds its tables, or the larger site would pay for the disk. */
  async warm() {
    if (!this.mysql) await run('cksum', [join(this.server.folder, 'qiguan.sqlite')]);
  }

  async remove() {
    await this.server.stop();
    await this.mysql?.remove();
  }
}

export async function openSite(store) {
  const mysql = store === EMBEDDED ? undefined : await Mysql.launch(MYSQL_FLAGS);
  return new Site(await startServer({ store, mysqlUrl: mysql?.url }), mysql);
}
