// Who this tab is. All tabs share one token, except a tab that was asked to be another guest.
import type { TokenKeeper } from '../protocol/client';
import { redirect } from './router';
import { recall, remember } from './storage';

const NEW_GUEST_QUERY = '?guest=new';

/** A tab that loads this address becomes a guest of its own, then goes on to `path`. */
export function asAnotherGuest(path: string): string {
  return path + NEW_GUEST_QUERY;
}

function storageArea() {
  return recall('sessionStorage', 'token') === null ? 'localStorage' : 'sessionStorage';
}

/** Whether the kept token was an account's when it last worked. */
export function wasMember(): boolean {
  return recall(storageArea(), 'member') === 'yes';
}

export function noteMember(member: boolean): void {
  remember(storageArea(), 'member', member ? 'yes' : '');
}

export function tokenKeeper(): TokenKeeper {
  if (location.search === NEW_GUEST_QUERY) {
    remember('sessionStorage', 'token', '');
    noteMember(false);
    redirect(location.pathname);
  }
  const area = storageArea();
  return {
    load: () => recall(area, 'token') || null,
    save: (token) => remember(area, 'token', token),
  };
}
