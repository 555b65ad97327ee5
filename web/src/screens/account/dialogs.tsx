// The changes that the account page offers.
import { useState } from 'preact/hooks';
import { Avatar } from '../../components/avatar';
import { Dialog } from '../../components/dialog';
import { Check, Field } from '../../components/field';
import { Form } from '../../components/form';
import { runningBattle } from '../../protocol/room-state';
import type { Reply } from '../../protocol/types';
import { leaveAccount, refreshAccount } from '../../services/account';
import { client } from '../../services/client';
import { useStore } from '../../services/hooks';
import { redirect } from '../../services/router';
import { paths } from '../../services/routes';
import { attempt, tell } from '../../services/toast';
import { texts } from '../../texts/texts';
import { CodeField, EmailField, PasswordField, plain } from './fields';
import { words } from './texts';
import * as css from './account.module.css';

export interface ChangeProps {
  details: Reply<'account.get'>;
  onClose: () => void;
}

export function NameDialog({ details, onClose }: ChangeProps) {
  const [name, setName] = useState(details.user.name);
  const w = words();
  return (
    <Dialog title={w.nickname} onClose={onClose}>
      <Form action={texts().save} submit={() => client.rename(name).then(onClose)}>
        <Field label={w.newNickname} hint={w.nicknameHint} value={name} onValue={setName} required />
      </Form>
    </Dialog>
  );
}

export function AvatarDialog({ details, onClose }: ChangeProps) {
  const w = words();
  return (
    <Dialog title={w.avatar} onClose={onClose}>
      <div class={css.avatars}>
        {w.emblems.map((emblem, index) => {
          const avatar = `builtin:${index}`;
          return (
            <button
              key={avatar}
              class="quiet"
              aria-label={emblem}
              aria-pressed={avatar === details.user.avatar}
              onClick={() => attempt(client.setAvatar(avatar).then(onClose))}
            >
              <Avatar user={{ avatar }} large />
            </button>
          );
        })}
      </div>
    </Dialog>
  );
}

/** A QQ user may have none. */
function usePresentPassword({ has_password }: ChangeProps['details'], label: string) {
  const [password, setPassword] = useState('');
  return [password, has_password && <PasswordField label={label} value={password} onValue={setPassword} />] as const;
}

export function EmailDialog({ details, onClose }: ChangeProps) {
  const [email, setEmail] = useState('');
  const [code, setCode] = useState('');
  const w = words();
  const [password, passwordField] = usePresentPassword(details, w.password);
  const bind = async () => {
    await client.request('email.confirm', { code: plain(code) });
    await refreshAccount();
    onClose();
  };
  return (
    <Dialog title={w.bindEmail} onClose={onClose}>
      <p class="hint">{w.emailUse}</p>
      <Form action={w.bind} submit={bind} errors={w.codeErrors}>
        {passwordField}
        <EmailField value={email} onValue={setEmail} />
        <CodeField email={plain(email)} request="email.bind" password={password} value={code} onValue={setCode} />
      </Form>
    </Dialog>
  );
}

export function PasswordDialog({ details, onClose }: ChangeProps) {
  const w = words();
  const [old_password, field] = usePresentPassword(details, w.oldPassword);
  const [password, setPassword] = useState('');
  const change = async () => {
    await client.request('account.password', { old_password, password });
    await refreshAccount();
    tell(w.passwordChanged);
    onClose();
  };
  return (
    <Dialog title={w.changePassword} onClose={onClose}>
      <p class="hint">{w.othersLoggedOut}</p>
      <Form action={texts().save} submit={change} errors={w.passwordErrors}>
        {field}
        <PasswordField label={w.newPassword} value={password} onValue={setPassword} isNew />
      </Form>
    </Dialog>
  );
}

export function LogOutDialog({ onClose }: ChangeProps) {
  const [everywhere, setEverywhere] = useState(false);
  const w = words();
  const { table } = useStore(client.state);
  const playing = table !== null && runningBattle(table.room) !== null;
  const logOut = async () => {
    await leaveAccount(() => client.signOut(everywhere));
    tell(w.loggedOut);
    redirect(paths.lobby);
  };
  return (
    <Dialog title={w.logOut} onClose={onClose}>
      {playing && <p class="alarm">{w.logOutInBattle}</p>}
      <Form action={playing ? w.logOutAnyway : w.logOut} submit={logOut} danger={playing}>
        <Check checked={everywhere} onCheck={setEverywhere}>
          {w.everywhere}
        </Check>
      </Form>
    </Dialog>
  );
}

export function DeleteDialog({ details, onClose }: ChangeProps) {
  const w = words();
  const [password, field] = usePresentPassword(details, w.password);
  const erase = async () => {
    await leaveAccount(() => client.request('account.delete', { password }));
    // If the connection has closed with the account, the next one starts over by itself.
    await client.startOver().catch(() => undefined);
    tell(w.deleted);
    redirect(paths.lobby);
  };
  return (
    <Dialog title={w.deleteAccount} onClose={onClose}>
      <p>{w.deleteWarning}</p>
      <Form action={w.deleteForGood} submit={erase} errors={w.deleteErrors} danger>
        {field}
      </Form>
    </Dialog>
  );
}
