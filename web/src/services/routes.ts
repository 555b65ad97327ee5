// The addresses of the screens. No DOM.
import type { ComponentType } from 'preact';
import type { Room } from '../protocol/types';

export interface ScreenProps {
  /** What stands in the place of `:id`, else empty. */
  id: string;
  query: URLSearchParams;
}

export interface Route {
  /** A path, which may end in `/:id`. */
  path: string;
  load: () => Promise<ComponentType<ScreenProps>>;
  /** The screen needs no connection and no user. */
  standalone?: boolean;
  /** The screen is built round a board, which gets the room of the phone's tab bar. */
  desk?: boolean;
}

export const paths = {
  lobby: '/',
  create: '/create',
  online: '/online',
  friends: '/friends',
  settings: '/settings',
  more: '/more',
  room: (id: string) => `/room/${id}`,
  watch: (id: string) => `/watch/${id}`,
  login: '/login',
  register: '/register',
  forgot: '/forgot',
  account: '/account',
  user: (id: string) => `/user/${id}`,
  history: '/history',
  leaderboard: '/leaderboard',
  replay: (id: string) => `/replay/${id}`,
  library: '/library',
  board: '/board',
  clubs: '/clubs',
  club: (id: string) => `/club/${id}`,
  studies: '/studies',
  study: (id: string) => `/study/${id}`,
  puzzles: '/puzzles',
  puzzle: (id: string) => `/puzzle/${id}`,
  addPuzzle: '/puzzles/add',
  retry: '/puzzles/retry',
  tournaments: '/tournaments',
  newTournament: '/tournaments/new',
  tournament: (id: string) => `/tournament/${id}`,
  admin: '/admin',
  fairPlay: (id: string) => `/fair-play/${id}`,
  releases: '/releases',
  terms: '/terms',
  privacy: '/privacy',
  apiTokens: '/account/api',
};

/** Where one goes on leaving a room. */
export function pathOutOf(room: Room | undefined): string {
  return room?.tournament ? paths.tournament(room.tournament.id) : paths.lobby;
}

export function findRoute(routes: readonly Route[], path: string): { route: Route; id: string } | null {
  for (const route of routes) {
    const match = new RegExp(`^${route.path.replace(':id', '([\\w-]+)')}/?$`).exec(path);
    if (match) return { route, id: match[1] ?? '' };
  }
  return null;
}

/** Where a typed room id or a pasted link leads. Takes full-width digits, blanks, and words around a link. */
export function pathOfInvitation(typed: string): string | null {
  const text = typed.normalize('NFKC');
  const link = /\/(room|watch|replay|study|tournament|s)\/[\w-]+/.exec(text);
  if (link) return link[0];
  const id = text.replace(/[\s-]/g, '').toLowerCase();
  return /^[a-z0-9]+$/.test(id) ? paths.room(id) : null;
}
