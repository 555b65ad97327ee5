// A new server drops every connection, so after each reconnect the client checks that it is still the server's own.
import { runningBattle } from '../protocol/room-state';
import { client } from '../services/client';
import { address } from '../services/router';

/** These show only what the server holds, so loading them again loses nothing. */
const HOLDS_NO_WORK = /^\/($|room\/|watch\/|tournament\/)/;

/** A page younger than this that connects for the first time has just come from the server. */
const FRESH_PAGE_MS = 30_000;

let stale = false;

async function isStale(): Promise<boolean> {
  const files = (await (await fetch('/build.json', { cache: 'no-store' })).json()) as string[];
  return files.some((file) => !document.querySelector(`[src="${file}"], [href="${file}"]`));
}

function reloadIfSafe(justArrived: boolean): void {
  const { table, seeking, link } = client.state.value;
  if (!stale || link !== 'online' || seeking || (table && runningBattle(table.room))) return;
  const typing = document.querySelector('input:focus, textarea:focus, [role=dialog]') !== null;
  if (!justArrived && (typing || !HOLDS_NO_WORK.test(location.pathname))) return;
  stale = false;
  location.reload();
}

export function followServerVersion(): void {
  address.subscribe((now, before) => reloadIfSafe(now.split('?')[0] !== before.split('?')[0]));
  client.state.subscribe(({ link }, before) => {
    const isFresh = before.link === 'connecting' && performance.now() < FRESH_PAGE_MS;
    if (link !== 'online' || before.link === 'online' || isFresh) {
      reloadIfSafe(false);
      return;
    }
    isStale().then(
      (answer) => {
        stale = answer;
        reloadIfSafe(false);
      },
      () => undefined, // The connection is going again, and the next one asks anew.
    );
  });
}
