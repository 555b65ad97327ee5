// Ways to declare tests that need a server.
import { after, describe, it } from 'node:test';
import { CLUSTER, EMBEDDED, prepareServer, startServer } from './server.js';

export async function withServer(options, body) {
  const server = await startServer(options);
  try {
    await body(server);
  } finally {
    await server.stop();
  }
}

/** A server with empty stores, which the test may fill and then start. It is removed after the test. */
export async function unstartedServer(t, options) {
  const server = await prepareServer(options);
  t.after(() => server.stop());
  return server;
}

/**
 * Declares the same tests on the embedded store, and on Redis and MySQL with the clients spread over two nodes.
 * A few run at a time. `declare` gets two forms of `it`:
 * `shared(name, body)` shares one server with the others, `alone(name, settings, body)` has its own.
 * `commonSettings` hold for all of these servers.
 */
export function onBothStores(title, declare, commonSettings = {}) {
  for (const store of [EMBEDDED, CLUSTER]) {
    describe(`${title} (${store})`, { concurrency: 4 }, () => {
      const optionsWith = (settings) => ({ store, settings: { ...commonSettings, ...settings } });
      let common;
      after(async () => (await common)?.stop());
      declare({
        shared: (name, body) => it(name, async () => body(await (common ??= startServer(optionsWith({}))))),
        alone: (name, settings, body) => it(name, () => withServer(optionsWith(settings), body)),
      });
    });
  }
}
