// What a battle adds to each store, indexes and slack in pages included.
import { until } from '../../e2e/support/processes.js';
import { longBattle, times } from './crowd.js';

const BATTLE_TABLES = "('battles', 'snapshots', 'history', 'rating_changes')";
const sqliteBytes = (condition) =>
  `SELECT COALESCE(SUM(pgsize), 0) FROM dbstat JOIN sqlite_schema USING (name) WHERE tbl_name ${condition}`;

async function databaseBytes(site) {
  await site.analyse();
  const inMysql = `SELECT SUM(stat_value) * @@innodb_page_size FROM mysql.innodb_index_stats
    WHERE stat_name = 'n_leaf_pages' AND table_name IN ${BATTLE_TABLES}`;
  return Number(await site.query(site.mysql ? inMysql : sqliteBytes(`IN ${BATTLE_TABLES}`)));
}

/** Of rooms, their seats and their places in lists, but not of users. */
async function liveBytes(site) {
  if (!site.mysql) return Number(await site.query(sqliteBytes("<> 'cache'"), 'live.sqlite'));
  const addUp = `local bytes = 0
    for _, key in ipairs(redis.call('KEYS', '*')) do
      if not (key:find(':cache:') or key:find(':roster') or key:find(':entries:')) then
        bytes = bytes + redis.call('MEMORY', 'USAGE', key, 'SAMPLES', 0)
      end
    end
    return bytes`;
  return Number(await site.server.redis.command('EVAL', addUp, 0));
}

/** Plays that many battles on an empty site. Resolves to their mean `plies`, and bytes a battle. */
export async function measureBytes(site, count) {
  const [emptyDatabase, emptyLive] = [await databaseBytes(site), await liveBytes(site)];
  const tables = await times(count, (index) => longBattle(site.server, index));
  const running = ((await liveBytes(site)) - emptyLive) / count;
  // Leaving resigns, if the battle still runs.
  await times(count, (index) => tables[index].red.call('room.leave', tables[index].at));
  await until('the archive caught up', async () => {
    return Number(await site.query('SELECT COUNT(*) FROM battles WHERE ended_at > 0')) === count;
  });
  return {
    plies: tables.reduce((sum, table) => sum + table.ply, 0) / count,
    running,
    archived: ((await databaseBytes(site)) - emptyDatabase) / count,
  };
}
