import type { ComponentType } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Avatar } from '../../components/avatar';
import { Link } from '../../components/link';
import { Awaited } from '../../components/notice';
import { Card, Page } from '../../components/page';
import { Setting } from '../../components/setting';
import type { User } from '../../protocol/types';
import { account, refreshAccount } from '../../services/account';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { useFetched, useStore } from '../../services/hooks';
import { paths } from '../../services/routes';
import { attempt } from '../../services/toast';
import { dateText, nameOf } from '../../texts/phrases';
import * as dialogs from './dialogs';
import { EntryLinks } from './entry-links';
import { saveOwnData } from './own-data';
import { words } from './texts';
import * as css from './account.module.css';

function GuestCard() {
  const w = words();
  return (
    <Card title={w.youAreGuest}>
      <p class="hint">{w.guestKeeps}</p>
      <EntryLinks next={paths.account} />
    </Card>
  );
}

function BlockedUsers({ users }: { users: User[] }) {
  const w = words();
  const unblock = ({ id }: User) => client.request('user.block', { user_id: id, blocked: false }).then(refreshAccount);
  return (
    <Card title={w.blocked}>
      <ul class="list">
        {users.map((user) => (
          <li key={user.id}>
            <Avatar user={user} />
            <Link to={paths.user(user.id)} class="summary">
              <strong>{nameOf(user)}</strong>
            </Link>
            <button onClick={() => attempt(unblock(user))}>{w.unblock}</button>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function AccountScreen() {
  const details = useStore(account);
  const { error } = useFetched(refreshAccount);
  const site = useFetched(() => client.request('site.get', {})).value;
  const [open, setOpen] = useState<{ Dialog: ComponentType<dialogs.ChangeProps> } | null>(null);
  useEffect(() => setOpen(null), [details?.user.id]);
  if (!details) return <Awaited error={error} />;

  const { user, email, blocked, email_waits_until: waitsUntil, muted_until: mutedUntil } = details;
  const opener = (Dialog: ComponentType<dialogs.ChangeProps>) => () => setOpen({ Dialog });
  const w = words();
  return (
    <Page title={w.account} width="narrow">
      {user.guest && <GuestCard />}
      {mutedUntil > Date.now() && <p class="card alarm">{w.mutedUntil(dateText(mutedUntil))}</p>}
      {email !== null && waitsUntil > Date.now() && (
        <p class={classNames('card', css.emailWait)}>{w.emailWaits(email, dateText(waitsUntil))}</p>
      )}
      <Card>
        <ul class="list">
          <Setting label={w.avatar} opens={opener(dialogs.AvatarDialog)}>
            <Avatar user={user} />
          </Setting>
          <Setting label={w.nickname} opens={opener(dialogs.NameDialog)}>
            <bdi>{user.name}</bdi>
          </Setting>
          <Setting label={w.profile} opens={paths.user(user.id)} />
          <Setting label={w.ownData} opens={() => attempt(saveOwnData())} />
          {details.admin && <Setting label={w.admin} opens={paths.admin} />}
        </ul>
      </Card>
      {!user.guest && (
        <Card>
          <ul class="list">
            <Setting label={w.accountName}>{details.account ?? w.qqAccount}</Setting>
            {(site?.mail === true || email !== null) && (
              <Setting label={w.email} opens={opener(dialogs.EmailDialog)}>
                <bdi>{email ?? w.notBound}</bdi>
              </Setting>
            )}
            {(details.account ?? email) !== null && (
              <Setting label={w.changePassword} opens={opener(dialogs.PasswordDialog)} />
            )}
            <Setting label={w.apiTokens} opens={paths.apiTokens} />
            <Setting label={w.logOut} opens={opener(dialogs.LogOutDialog)} />
          </ul>
        </Card>
      )}
      {blocked.length > 0 && <BlockedUsers users={blocked} />}
      <button class="quiet" onClick={opener(dialogs.DeleteDialog)}>
        {w.deleteAccount}
      </button>
      {open && <open.Dialog details={details} onClose={() => setOpen(null)} />}
    </Page>
  );
}
