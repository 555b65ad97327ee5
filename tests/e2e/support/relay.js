// Loopback relays in front of a scratch store, which can put it far away, lose a reply, move it or cut it off.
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

/**
 * An address whose new connections go to its `target`, a scratch store, while open ones stay where they are.
 * `sent` counts the bytes of its clients. `hold()` stops all traffic and closes nothing, as a cut cable does.
 */
export async function movingAddress(t, target) {
  const sockets = new Set();
  let held = false;
  const proxy = createServer((near) => {
    const far = connect(address.target.port, '127.0.0.1');
    for (const [from, to] of [[near, far], [far, near]]) {
      sockets.add(from.setNoDelay());
      from.on('data', (data) => to.write(data)).on('error', () => {});
      from.on('close', () => sockets.delete(from) && to.end());
      if (held) from.pause();
    }
    near.on('data', (data) => (address.sent += data.length));
  });
  const address = {
    target,
    sent: 0,
    hold(holds = true) {
      held = holds;
      for (const socket of sockets) socket[holds ? 'pause' : 'resume']();
    },
  };
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  const { port } = proxy.address();
  return Object.assign(address, { port, url: Object.assign(new URL(target.url), { port }).href });
}
