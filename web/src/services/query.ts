// What a board screen shows is kept in its address, so that Back, reload and links lead to the same move.
import { address } from './router';

/** Browsers refuse to change the address more than about three times a second, as a held key would. */
const WRITE_EVERY_MS = 400;

type Fields = Record<string, string | number | null | undefined>;

let timer: ReturnType<typeof setTimeout> | undefined;

/** An address with some fields of its query set. An empty field is removed. */
export function withQuery(base: string, fields: Fields): string {
  const url = new URL(base, location.href);
  for (const [name, value] of Object.entries(fields)) {
    if (value === null || value === undefined || value === '') url.searchParams.delete(name);
    else url.searchParams.set(name, String(value));
  }
  return url.pathname + url.search;
}

export function amended(fields: Fields): string {
  return withQuery(address.value, fields);
}

function write(): void {
  timer = undefined;
  if (address.value === location.pathname + location.search) return;
  history.replaceState(history.state, '', address.value);
  timer = setTimeout(write, WRITE_EVERY_MS);
}

/** Changes the query of the screen on show, without a step in the history. */
export function amend(fields: Fields): void {
  address.set(amended(fields));
  if (timer === undefined) write();
}

/** How many of `total` moves are shown. */
export function plyIn(query: URLSearchParams, total: number, otherwise = 0): number {
  const ply = query.get('ply') ?? '';
  return /^\d+$/.test(ply) ? Math.min(Number(ply), total) : otherwise;
}
