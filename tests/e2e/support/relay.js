// A loopback relay in front of a scratch store, which can put it far away or lose a reply.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/**
 * `delayMs` holds each reply back. After `cutAfter(text, earlier)`, the next request with that text arrives unanswered,
 * on the connection that has meanwhile sent the `earlier` one.
 */
export async function relayTo(t, storeUrl) {
  const url = new URL(storeUrl);
  const target = { host: url.hostname, port: Number(url.port) };
  let fatal;
  const relay = { delayMs: 0, cutAfter: (text, earlier) => (fatal = { text, earlier }) };
  const listener = createServer({ noDelay: true }, (client) => {
    const store = connect({ ...target, noDelay: true });
    for (const socket of [client, store]) socket.on('error', () => {});
    client.on('close', () => store.end());
    store.on('close', () => client.destroy());
    client.on('data', (data) => {
      store.write(data);
      if (fatal && data.includes(fatal.earlier)) fatal.client = client;
      if (fatal?.client !== client || !data.includes(fatal.text)) return;
      fatal = undefined;
      client.destroy();
    });
    store.on('data', (data) => (relay.delayMs ? setTimeout(() => client.write(data), relay.delayMs) : client.write(data)));
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  t.after(() => listener.close());
  url.port = listener.address().port;
  return Object.assign(relay, { url: url.href });
}
