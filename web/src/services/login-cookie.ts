// Safari erases what scripts have stored after a week without a visit, but not a cookie that the server has set.
// So the server keeps a copy of the tabs' shared token in one.
import { recall } from './storage';

const COOKIE_URL = '/session';

let inCookie: string | null = null;

const isAnotherGuest = () => recall('sessionStorage', 'token') !== null;

/** Rejects while the server can't say, as going on as a new guest would overwrite the cookie. */
export async function recoverToken(): Promise<string | null> {
  if (isAnotherGuest()) return null;
  const response = await fetch(COOKIE_URL, { cache: 'no-store' });
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  return response.status === 200 ? response.text() : null;
}

/** Also renews the cookie, once for each loading of the page. After a failure, the next login tries again. */
export function backUpToken(token: string | null): void {
  if (isAnotherGuest() || token === null || token === inCookie) return;
  fetch(COOKIE_URL, { method: 'POST', body: token }).then(
    ({ ok }) => (inCookie = ok ? token : null),
    () => undefined,
  );
}
