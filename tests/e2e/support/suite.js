// Ways to declare tests that need a server.
import { after, describe, it } from 'node:test';
import { EMBEDDED, REDIS_MYSQL, startServer } from './server.js';

export async function withServer(options, body) {
  const server = await startServer(options);
  try {
    await body(server);
  } finally {
    await server.stop();
  }
}

/**
 * Declares the same tests on each store set-up; a few run at a time. `declare` gets two forms of `it`:
 * `shared(name, body)` shares one server with the others, `alone(name, settings, body)` has its own.
 */
export function onBothStores(title, declare) {
  for (const store of [EMBEDDED, REDIS_MYSQL]) {
    describe(`${title} (${store})`, { concurrency: 4 }, () => {
      let common;
      after(async () => (await common)?.stop());
      declare({
        shared: (name, body) => it(name, async () => body(await (common ??= startServer({ store })))),
        alone: (name, settings, body) => it(name, () => withServer({ store, settings }, body)),
      });
    });
  }
}
