// A Redis primary and its replica, watched by three real Sentinels.
import { until } from './processes.js';
import { CLUSTER, prepareServer } from './server.js';
import { Redis, Sentinel } from './stores.js';

const NAME = 'hall';

/** `t.after` gets what must be removed. With `password` all demand it, and with `tls` all speak TLS. */
export async function watchedRedis(t, { downAfterMs = 60_000, tls, password } = {}) {
  const launch = async (Kind, flags) => {
    const store = await Kind.launch(flags, { tls, password });
    t.after(() => store.remove());
    return store;
  };
  const flags = ['--repl-diskless-sync-delay', 0, ...(password ? ['--requirepass', password, '--masterauth', password] : [])];
  const primary = await launch(Redis, flags);
  const replica = await launch(Redis, [...flags, '--replicaof', '127.0.0.1', primary.port]);
  await untilReplicated(primary);
  const lines = [
    `sentinel monitor ${NAME} 127.0.0.1 ${primary.port} 2`,
    `sentinel down-after-milliseconds ${NAME} ${downAfterMs}`,
    `sentinel failover-timeout ${NAME} 3000`,
    ...(password ? [`requirepass ${password}`, `sentinel auth-pass ${NAME} ${password}`] : []),
  ];
  const sentinels = await Promise.all([1, 2, 3].map(() => launch(Sentinel, lines)));
  for (const { program } of sentinels) {
    const knowsAll = () => program.stdout.includes('+slave') && program.stdout.split('+sentinel ').length > 2;
    await program.until('it knew the others', knowsAll);
  }
  // Until then they are patient, so that a busy machine causes no failover.
  const alert = (some = sentinels) =>
    Promise.all(some.map((one) => one.command('SENTINEL', 'SET', NAME, 'down-after-milliseconds', 1500)));
  return { primary, replica, sentinels, alert };
}

export function sentinelUrl(sentinels, { scheme = 'redis', login = '', rest = '' } = {}) {
  return `${scheme}+sentinel://${login}${sentinels.map(({ port }) => `127.0.0.1:${port}`).join()}/${NAME}${rest}`;
}

/** Until a replica has confirmed a write. */
export function untilReplicated(primary) {
  const confirmed = async () => {
    await primary.command('PUBLISH', 'anyone', '');
    return /state=online,offset=[1-9]/.test(await primary.command('INFO', 'replication'));
  };
  return until('a replica', confirmed, { everyMs: 200 });
}

/** Two nodes on that Redis, started. */
export async function siteOn(t, redisUrl, settings) {
  const server = await prepareServer({ store: CLUSTER, redisUrl, settings });
  t.after(() => server.stop());
  await server.start();
  return server;
}
