import { Store } from '../protocol/store';
import type { Reply } from '../protocol/types';
import { client } from './client';

/** The user's own details, such as whom they block. Null until they have come. */
export const account = new Store<Reply<'account.get'> | null>(null);

export async function refreshAccount(): Promise<void> {
  const reply = await client.request('account.get', {});
  if (reply.user.id === client.state.value.user?.id) account.set(reply);
}

export function followAccount(): void {
  client.state.subscribe(({ link, user }, before) => {
    if (user?.id !== before.user?.id) account.set(null);
    // After a failure, the next login asks again.
    if (link === 'online' && user !== before.user) refreshAccount().catch(() => undefined);
  });
}
