import { useState } from 'preact/hooks';
import { Avatar } from '../../components/avatar';
import { Link } from '../../components/link';
import { Card } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import type { SanctionedUser } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { paths } from '../../services/routes';
import { attempt } from '../../services/toast';
import { dateText } from '../../texts/phrases';
import { FindUser } from './find-user';
import { FOR_GOOD_MS } from './spans';
import { words } from './texts';
import { UserLink } from './user-link';
import * as css from './admin.module.css';

function SanctionedItem({ user, onLifted }: { user: SanctionedUser; onLifted: () => void }) {
  const w = words();
  const line = (kind: 'mute' | 'ban', until: number) => {
    const left = until - Date.now();
    const lift = () => client.request(`admin.${kind}`, { user_id: user.id, duration_ms: 0 }).then(onLifted);
    if (left <= 0) return null;
    return (
      <div class="row">
        <p class="summary">
          <span class="alarm">{w.state[kind]}</span>
          <span class="hint">{left > FOR_GOOD_MS / 2 ? w.forGood : w.until(dateText(until))}</span>
        </p>
        <button onClick={() => attempt(lift())}>{w.lift[kind]}</button>
      </div>
    );
  };
  return (
    <li class={classNames('stack', css.text)}>
      <div class="row">
        <Avatar user={user} />
        <UserLink user={user} />
      </div>
      {line('mute', user.muted_until)}
      {line('ban', user.banned_until)}
    </li>
  );
}

export function Sanctions() {
  const [round, setRound] = useState(0);
  const w = words();
  const load = async (from: string | undefined) => {
    const { users, cursor } = await client.request('admin.sanctions', { limit: 50, cursor: from });
    return { items: users, cursor };
  };
  return (
    <>
      <Card>
        <PagedList
          key={round}
          class={css.list}
          load={load}
          show={(user) => <SanctionedItem key={user.id} user={user} onLifted={() => setRound(round + 1)} />}
          emptyText={w.noSanctions}
        />
      </Card>
      <FindUser />
      <Link to={paths.online} class="button">
        {w.whoIsOnline}
      </Link>
    </>
  );
}
