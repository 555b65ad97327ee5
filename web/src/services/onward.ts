// Where a login leads: the `next` of the query, which passes from screen to screen.
import { paths } from './routes';

/** Only ever a screen of this site. */
export function onwardPath(query: URLSearchParams): string {
  const next = query.get('next') ?? '';
  return /^\/(?![/\\])\S*$/.test(next) ? next : paths.lobby;
}

export function thenTo(path: string, next: string): string {
  return next === paths.lobby ? path : `${path}?next=${encodeURIComponent(next)}`;
}
