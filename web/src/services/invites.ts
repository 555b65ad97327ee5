// The user's open invites. No event tells of every way in which one can lapse, so they are asked for again while
// there are any.
import { Store } from '../protocol/store';
import type { Invite } from '../protocol/types';
import { client } from './client';

const POLL_MS = 2_000;

/** The newest first. */
export const invites = new Store<{ received: Invite[]; sent: Invite[] }>({ received: [], sent: [] });

const answered = new Set<string>();
/** Rises with each change, so that an answer from before it is not believed. */
let version = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

function change(part: Partial<typeof invites.value>): void {
  const { received, sent } = { ...invites.value, ...part };
  invites.set({ received: received.filter(({ invite_id }) => !answered.has(invite_id)), sent });
  version++;
  clearTimeout(timer);
  if (received.length + sent.length > 0) timer = setTimeout(refresh, POLL_MS);
}

function refresh(): void {
  const asked = ++version;
  // Those sent through a node of 0.1.0 are in no list.
  const unlisted = invites.value.received.filter(({ to }) => to === undefined);
  client.request('invite.list', {}).then(
    ({ received, sent }) => asked === version && change({ received: [...received, ...unlisted], sent }),
    () => asked === version && change({}),
  );
}

/** Takes all the invites of one sender out of sight. */
export function dismissInvitesFrom(userId: string): void {
  for (const { invite_id, from } of invites.value.received) if (from.id === userId) answered.add(invite_id);
  change({});
}

export async function sendInvite(roomId: string, userId: string): Promise<void> {
  await client.request('invite.send', { room_id: roomId, user_id: userId });
  refresh();
}

export function followInvites(): void {
  client.state.subscribe(({ link, user }, before) => {
    if (user?.id !== before.user?.id) change({ received: [], sent: [] });
    if (user && link === 'online' && (before.link !== 'online' || user.id !== before.user?.id)) refresh();
  });
  client.on('invite.answered', refresh);
  client.on('invite.received', (invite) => {
    const others = (all: Invite[]) => all.filter(({ invite_id }) => invite_id !== invite.invite_id);
    change({ received: [invite, ...others(invites.value.received)] });
    setTimeout(() => change({ received: others(invites.value.received) }), invite.expires_in_ms);
  });
}
