import { Store } from '../protocol/store';
import type { Reply, User } from '../protocol/types';
import { client } from './client';
import { noteMember, wasMember } from './identity';

/** The user's own details, such as whom they block. Null until they have come. */
export const account = new Store<Reply<'account.get'> | null>(null);

/** Whether the user has become a guest without asking to, and has yet to take note of it. */
export const loginEnded = new Store(false);

let leaving = false;

/** For a request that ends the user's own login, which is then no news to them. */
export async function leaveAccount(leave: () => Promise<unknown>): Promise<void> {
  leaving = true;
  await leave().catch((error: unknown) => {
    leaving = false;
    throw error;
  });
}

function onNewUser({ guest }: User, before: User | null): void {
  loginEnded.set(guest && !leaving && (before ? !before.guest : wasMember()));
  leaving = false;
  noteMember(!guest);
}

export async function refreshAccount(): Promise<void> {
  const reply = await client.request('account.get', {});
  if (reply.user.id === client.state.value.user?.id) account.set(reply);
}

export function followAccount(): void {
  client.state.subscribe(({ link, user }, before) => {
    if (user?.id !== before.user?.id) account.set(null);
    if (user && (user.id !== before.user?.id || user.guest !== before.user.guest)) onNewUser(user, before.user);
    // After a failure, the next login asks again.
    if (link === 'online' && user !== before.user) refreshAccount().catch(() => undefined);
  });
}
