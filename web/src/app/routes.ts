// The addresses of the screens. No DOM.

export type Route =
  { screen: 'lobby' | 'history' | 'unknown' } | { screen: 'room' | 'watch' | 'replay' | 's'; id: string };

const WITH_ID = /\/(room|watch|replay|s)\/([\w-]+)/;

export const paths = {
  lobby: '/',
  history: '/history',
  room: (id: string) => `/room/${id}`,
  watch: (id: string) => `/watch/${id}`,
  replay: (id: string) => `/replay/${id}`,
};

export function routeOf(path: string): Route {
  if (path === paths.lobby) return { screen: 'lobby' };
  if (path === paths.history) return { screen: 'history' };
  const [, screen, id] = new RegExp(`^${WITH_ID.source}/?$`).exec(path) ?? [];
  return id === undefined ? { screen: 'unknown' } : { screen: screen as 'room' | 'watch' | 'replay' | 's', id };
}

/** Where a typed room id or a pasted link leads. Takes full-width digits, blanks, and words around a link. */
export function pathOfInvitation(typed: string): string | null {
  const text = typed.normalize('NFKC');
  const link = WITH_ID.exec(text);
  if (link) return link[0];
  const id = text.replace(/[\s-]/g, '').toLowerCase();
  return /^[a-z0-9]+$/.test(id) ? paths.room(id) : null;
}
