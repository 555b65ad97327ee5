import { useEffect, useState } from 'preact/hooks';
import { Field } from '../../components/field';
import { Form } from '../../components/form';
import { Link } from '../../components/link';
import { Card, Page } from '../../components/page';
import { runningBattle } from '../../protocol/room-state';
import { client } from '../../services/client';
import { useFetched, useStore } from '../../services/hooks';
import { onwardPath, thenTo } from '../../services/onward';
import { address, redirect } from '../../services/router';
import { paths, type ScreenProps } from '../../services/routes';
import { tell } from '../../services/toast';
import { PasswordField, plain, VERBATIM } from './fields';
import { QqButton } from './qq';
import { words } from './texts';

export function LoginScreen({ query }: ScreenProps) {
  const { user, table } = useStore(client.state);
  const site = useFetched(() => client.request('site.get', {})).value;
  // The QR code of a login card fills the form. A browser sends the fragment nowhere.
  const card = new URLSearchParams(location.hash.slice(1));
  const [account, setAccount] = useState(card.get('account') ?? '');
  const [password, setPassword] = useState(card.get('password') ?? '');
  useEffect(() => {
    if (location.hash) redirect(address.value);
  }, []);
  const next = onwardPath(query);
  const w = words();
  const logIn = async () => {
    const { name } = await client.signIn('auth.login', { account: plain(account), password });
    tell(w.welcome(name));
    redirect(next);
  };
  return (
    <Page title={w.logIn} width="form">
      <Card>
        {table && runningBattle(table.room) && <p class="alarm">{w.battleLeftBehind}</p>}
        <Form action={w.logIn} submit={logIn} errors={w.loginErrors}>
          <Field
            {...VERBATIM}
            label={w.accountOrEmail}
            value={account}
            onValue={setAccount}
            autocomplete="username"
            required
          />
          <PasswordField label={w.password} value={password} onValue={setPassword} />
        </Form>
        {site?.qq && <QqButton next={next} />}
        <Link to={thenTo(paths.forgot, next)} class="button quiet">
          {w.forgot}
        </Link>
      </Card>
      {site?.registration !== false && (
        <Link to={thenTo(paths.register, next)} class="button large">
          {w.createAccount}
        </Link>
      )}
      {user?.guest && (
        <Link to={paths.lobby} class="button quiet">
          {w.stayGuest}
        </Link>
      )}
    </Page>
  );
}
