import { Client } from '../protocol/client';
import { tokenKeeper } from './identity';
import { backUpToken, recoverToken } from './login-cookie';
import { isEmbedded } from './site';

const socketUrl = `${location.protocol === 'https:' ? 'wss' : 'ws'}://${location.host}/ws`;

/** A framed page watches as a guest who is forgotten with it, never as the browser's own user. */
const NO_TOKENS = { load: () => null, save: () => undefined, recover: () => Promise.resolve(null) };

export const tokens = isEmbedded ? NO_TOKENS : { ...tokenKeeper(), recover: recoverToken };
export const client = new Client(() => new WebSocket(socketUrl), tokens);

client.state.subscribe(({ user }, before) => {
  if (user && user !== before.user) backUpToken(tokens.load());
});

function wake(): void {
  if (!document.hidden) client.wake();
}

/** Connects, and from then on checks the connection whenever the network or the tab comes back. */
export function connect(): void {
  for (const change of ['online', 'offline', 'pageshow']) addEventListener(change, wake);
  document.addEventListener('visibilitychange', wake);
  client.wake();
}

/** For a screen that needs no user, and so makes no guest. Someone who has a login may have a battle running. */
export async function connectIfLoggedIn(): Promise<void> {
  if (tokens.load() ?? (await tokens.recover().catch(() => null))) connect();
}
