// Faults of the stores that must lose nothing while the nodes run. Each ends with the store back.
import { rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';

async function freeze({ program }, awayMs) {
  program.signal('SIGSTOP');
  await delay(awayMs);
  program.signal('SIGCONT');
}

async function crash(store, awayMs) {
  await store.program.stop('SIGKILL');
  await delay(awayMs);
  await store.start();
}

export const STORE_FAULTS = {
  'Redis hung': ({ redis }, awayMs) => freeze(redis, awayMs),
  'Redis wiped': ({ redis }) => redis.wipe(),
  'Redis cut its clients': ({ redis }) => redis.command('CLIENT', 'KILL', 'USER', 'default'),
  'Redis came back empty'({ redis }, awayMs) {
    rmSync(`${redis.folder}/dump.rdb`, { force: true });
    return crash(redis, awayMs);
  },
  async 'Redis came back older'({ redis }, awayMs) {
    await redis.command('SAVE');
    await delay(awayMs / 2);
    await crash(redis, awayMs / 2);
  },
  'MySQL hung': ({ mysql }, awayMs) => freeze(mysql, awayMs),
  'MySQL crashed': ({ mysql }, awayMs) => crash(mysql, awayMs),
};
