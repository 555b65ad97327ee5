// Many guests, who come back as the browser client does.
import { setTimeout as delay } from 'node:timers/promises';
import { Client } from './client.js';

const MOST_TRIES = 20;

/** They come from 50 loopback addresses, so that neither a limit nor the ports of one run out. */
const homeOf = (index) => ({ localAddress: `127.0.1.${1 + (index % 50)}` });

export async function gather(server, size) {
  const crowd = [];
  const usher = async () => {
    while (crowd.length < size) {
      const index = crowd.push(undefined) - 1;
      crowd[index] = await Client.connect(server.url, homeOf(index));
      await crowd[index].call('auth.guest');
    }
  };
  await Promise.all(Array.from({ length: 100 }, usher));
  return crowd;
}

/** All connect at once. Resolves to the new clients, each with the `tries` that it took and the time `backAt`. */
export function comeBack(server, crowd) {
  const returns = crowd.map(async ({ token }, index) => {
    for (let tries = 1; ; tries++) {
      let client;
      try {
        client = await Client.connect(server.url, homeOf(index));
        await client.call('auth.resume', { token });
        return Object.assign(client, { tries, backAt: performance.now() });
      } catch (error) {
        client?.drop();
        if (tries === MOST_TRIES) throw error;
        await delay(250 * tries);
      }
    }
  });
  return Promise.all(returns);
}
