// A server charges nobody for the time that it is down, so the clocks on show stand still while it can't be reached.
import { client } from './client';

let lostAt: number | null = null;

/** The moment to run a room's clocks on to. A room that was fetched since the connection was lost runs as ever. */
export function clockTime({ at }: { at: number }, now: number): number {
  return lostAt !== null && at <= lostAt ? lostAt : now;
}

/** When it is this device that has no network, the server's clocks do run on. */
export function stopClocksWithServer(): void {
  client.state.subscribe(({ link }, before) => {
    if (before.link === 'online' && link !== 'online') lostAt = navigator.onLine ? Date.now() : null;
  });
  addEventListener('offline', () => (lostAt = null));
}
