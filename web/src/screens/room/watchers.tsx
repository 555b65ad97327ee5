// Who watches, and how the players and admins keep order among them.
import { Avatar } from '../../components/avatar';
import { Check } from '../../components/field';
import { PagedList } from '../../components/paged-list';
import { seatOf } from '../../protocol/room-state';
import type { GuestRights, User } from '../../protocol/types';
import { account } from '../../services/account';
import { client } from '../../services/client';
import { attempt } from '../../services/toast';
import { texts } from '../../texts/texts';
import type { Scene } from './scene';
import { words } from './words';
import * as css from './room.module.css';

const PAGE_SIZE = 50;
const REFRESH_MS = 4_000;

function keepsOrder({ own }: Scene): boolean {
  return own !== null || (account.value?.admin ?? false);
}

export function Sanctions({ scene, user }: { scene: Scene; user: User & { muted?: boolean } }) {
  const { room, open } = scene;
  const w = words();
  const watches = seatOf(room, user.id) === null;
  if (user.id === client.state.value.user?.id || !(watches ? keepsOrder(scene) : account.value?.admin)) return null;
  const target = { room_id: room.id, user_id: user.id };
  const act = (request: Promise<unknown>) => attempt(request.then(() => open(watches ? 'watchers' : null)));
  return (
    <div class="row even">
      <button onClick={() => act(client.request('watch.mute', { ...target, muted: !user.muted }))}>
        {user.muted ? w.unmute : w.mute}
      </button>
      {watches && <button onClick={() => open({ kick: user })}>{w.remove}</button>}
    </div>
  );
}

export function Watchers({ scene }: { scene: Scene }) {
  const { room, open } = scene;
  const w = words();
  const inRoom = { room_id: room.id };
  const load = async (from: string | undefined) => {
    const { users, cursor } = await client.request('watch.users', { ...inRoom, limit: PAGE_SIZE, cursor: from });
    return { items: users, cursor };
  };
  const show = (user: User & { muted: boolean }) => (
    <li key={user.id}>
      <button class="line" onClick={() => open({ user })}>
        <Avatar user={user} />
        <span class="summary">
          <strong>{user.name}</strong>
        </span>
        {user.guest && <span class="tag">{texts().guest}</span>}
        {user.muted && <span class="tag">{w.muted}</span>}
      </button>
    </li>
  );
  const allow = (rights: Partial<GuestRights>) =>
    attempt(client.request('watch.guests', { ...inRoom, ...room.guests, ...rights }));
  return (
    <>
      {keepsOrder(scene) && (
        <div class={css.watchRules}>
          <Check
            checked={room.watchers_muted}
            onCheck={(muted) => attempt(client.request('watch.mute', { ...inRoom, muted }))}
          >
            {w.muteAll}
          </Check>
          <Check checked={room.guests.chat} onCheck={(chat) => allow({ chat })}>
            {w.guestsChat}
          </Check>
          <Check checked={room.guests.watch} onCheck={(watch) => allow({ watch })}>
            {w.guestsWatch}
          </Check>
        </div>
      )}
      <PagedList class="list" load={load} show={show} emptyText={w.noWatchers} refreshMs={REFRESH_MS} />
    </>
  );
}
