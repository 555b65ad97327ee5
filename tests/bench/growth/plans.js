// Captures the statements that a server issues, and judges each by its plan and by the work that it did.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** More than any page, and than the rows that a rank adds up. Each table of a site's past has more. */
export const MANY_ROWS = 2000;
const SQLITE_STEPS_A_ROW = 10;
const SQLITE_TRACE = fileURLToPath(new URL('../../../build/tests/bench/growth/libsqlite_trace.so', import.meta.url));

/** Without its values, and with one item of each list of them. */
function shapeOf(text) {
  return text
    .replaceAll(/(_binary ?)?'([^'\\]|\\.)*'|(?<![\w?])-?\d+\b|(?<=[(,] ?)NULL\b/g, '?')
    .replaceAll(/\(\?(, ?\?)*\)(, ?\(\?(, ?\?)*\))*/g, '(?)');
}

/** Of each shape, the run that did the most work. */
function hardestOf(runs) {
  const hardest = new Map();
  for (const run of runs.filter(({ text }) => /^(SELECT|INSERT|REPLACE|UPDATE|DELETE) /.test(text))) {
    const shape = shapeOf(run.text);
    if (run.work >= (hardest.get(shape)?.work ?? 0)) hardest.set(shape, { ...run, shape });
  }
  return [...hardest.values()];
}

function faultOf({ scans, sorts, toils }) {
  if (scans) return 'full scan';
  if (toils) return sorts ? 'big sort' : 'too many rows';
  return undefined;
}

async function sqliteStatements({ server }, action) {
  const [file, { env }] = [join(server.folder, 'statements'), server];
  server.env = { ...env, LD_PRELOAD: SQLITE_TRACE, SQLITE_TRACE: file };
  await action();
  server.env = env;
  const runs = readFileSync(file, 'utf8').split('\x1e').slice(0, -1).map((record) => {
    const [steps, scanned, sorts, text, plan] = record.split('\x1f');
    return { work: Number(steps), scanned: Number(scanned), sorts: sorts !== '0', text, plan };
  });
  return hardestOf(runs).map(({ shape, plan, work, scanned, sorts }) => {
    const fault = faultOf({ scans: scanned > MANY_ROWS, sorts, toils: work > MANY_ROWS * SQLITE_STEPS_A_ROW });
    return { shape, plan, work: `${work} steps`, fault };
  });
}

function stepOf(row) {
  // MySQL has two more columns than MariaDB: partitions and filtered.
  const columns = row.length > 10 ? row.filter((_, at) => at !== 3 && at !== 10) : row;
  const [, , table, type, , key, , , rows, extra] = columns;
  return { table, type, key, big: Number(rows) > MANY_ROWS, sorts: extra.includes('filesort') };
}

/** The steps of each statement's plan. */
async function explain(site, texts) {
  const onlyAdds = (text) => /^\w+ INTO .* VALUES /.test(text);
  const questions = texts.map((text) => `SELECT 'next'; ${onlyAdds(text) ? '' : `EXPLAIN ${text};`}`);
  const plans = [];
  for (const row of await site.query(questions.join('\n'))) {
    if (row[0] === 'next') plans.push([]);
    else plans.at(-1).push(stepOf(row));
  }
  return plans;
}

async function mysqlStatements(site, action) {
  await site.query("SET GLOBAL log_output = 'TABLE', GLOBAL long_query_time = 0, GLOBAL slow_query_log = 1");
  await action();
  await site.query('SET GLOBAL slow_query_log = 0');
  const logged = await site.query('SELECT rows_examined, HEX(sql_text) FROM mysql.slow_log');
  const runs = logged.map(([rows, hex]) => ({ work: Number(rows), text: Buffer.from(hex, 'hex').toString() }));
  // A statement is also logged as it is prepared, without its values.
  const hardest = hardestOf(runs.filter(({ text }) => !text.includes('?')));
  const plans = await explain(site, hardest.map(({ text }) => text));
  return hardest.map(({ shape, work }, index) => {
    const steps = plans[index];
    const scans = steps.some(({ type, big }) => big && ['ALL', 'index'].includes(type));
    const sorts = steps.some((step) => step.sorts);
    const toils = work > MANY_ROWS || (sorts && steps.some(({ big }) => big));
    const words = steps.map((step) => `${step.table} ${step.type} ${step.key}${step.sorts ? ' filesort' : ''}`);
    return { shape, plan: words.join('; '), work: `${work} rows`, fault: faultOf({ scans, sorts, toils }) };
  });
}

/** `action` must start the server. Resolves to each statement's `shape`, `plan`, most `work`, and `fault` if any. */
export function judgeStatements(site, action) {
  return (site.mysql ? mysqlStatements : sqliteStatements)(site, action);
}
