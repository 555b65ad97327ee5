import { Client } from '../protocol/client';
import { tokenKeeper } from './identity';

const socketUrl = `${location.protocol === 'https:' ? 'wss' : 'ws'}://${location.host}/ws`;

export const client = new Client(() => new WebSocket(socketUrl), tokenKeeper());

function wake(): void {
  if (!document.hidden) client.wake();
}

/** Connects, and from then on checks the connection whenever the network or the tab comes back. */
export function connect(): void {
  for (const change of ['online', 'offline', 'pageshow']) addEventListener(change, wake);
  document.addEventListener('visibilitychange', wake);
  client.wake();
}
