// What a battle adds to each store, indexes and slack in pages included.
import { QUICK_PACKING, untilPacked } from '../../e2e/support/contents.js';
import { until } from '../../e2e/support/processes.js';
import { longBattle, times } from './crowd.js';

const BATTLE_TABLES = "('battles', 'snapshots', 'packed_snapshots', 'history', 'rating_changes')";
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

/** Resolves to the battles packed a second. Moves first get up to 30 s of thought each, as people's pack less well. */
async function packAll(site, count) {
  const { server } = site;
  await server.kill('SIGTERM');
  const spent = (plies) => {
    const turn = `(${plies} - (${plies}) % 2)`;
    return `7500 * ${turn} + (${turn} * ${turn} * ${turn} * 7919 + ${turn} * 104729) % 14983`;
  };
  await site.query(`UPDATE snapshots SET clock0_ms = 3600000 - (${spent('ply + 2')}), clock1_ms = 3599000 - (${spent('ply + 201')})`);
  Object.assign(server.settings, QUICK_PACKING);
  await server.start();
  const packed = async () => Number(await site.query('SELECT COUNT(*) FROM packed_snapshots'));
  const [atFirst, startedAt] = [await until('packing to begin', packed), performance.now()];
  await untilPacked(server, { patienceMs: 600_000 });
  const rate = ((count - atFirst) * 1000) / (performance.now() - startedAt);
  // InnoDB frees the pages of deleted rows a little later.
  const pages = "SELECT MAX(stat_value) FROM mysql.innodb_index_stats WHERE stat_name = 'n_leaf_pages' AND table_name = 'snapshots'";
  const isPurged = () => site.analyse().then(async () => Number(await site.query(pages)) <= 1);
  if (site.mysql) await until('the deleted rows to be purged', isPurged, { everyMs: 500, patienceMs: 120_000 });
  return rate;
}

/** Plays that many battles on an empty site. Resolves to their mean `plies`, bytes a battle, and `packedASecond`. */
export async function measureBytes(site, count) {
  await site.server.kill('SIGTERM');
  site.server.settings['archive.pack_every_ms'] = 0;
  await site.server.start();
  const [emptyDatabase, emptyLive] = [await databaseBytes(site), await liveBytes(site)];
  const tables = await times(count, (index) => longBattle(site.server, index));
  const running = ((await liveBytes(site)) - emptyLive) / count;
  // Leaving resigns, if the battle still runs.
  await times(count, (index) => tables[index].red.call('room.leave', tables[index].at));
  await until('the archive caught up', async () => {
    return Number(await site.query('SELECT COUNT(*) FROM battles WHERE ended_at > 0')) === count;
  });
  const added = async () => ((await databaseBytes(site)) - emptyDatabase) / count;
  const [archived, packedASecond, packed] = [await added(), await packAll(site, count), await added()];
  return { plies: tables.reduce((sum, table) => sum + table.ply, 0) / count, running, archived, packed, packedASecond };
}
