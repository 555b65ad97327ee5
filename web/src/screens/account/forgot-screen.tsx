import { useState } from 'preact/hooks';
import { Form } from '../../components/form';
import { Link } from '../../components/link';
import { Card, Page } from '../../components/page';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { onwardPath, thenTo } from '../../services/onward';
import { redirect } from '../../services/router';
import { paths, type ScreenProps } from '../../services/routes';
import { tell } from '../../services/toast';
import { CodeField, EmailField, PasswordField, plain } from './fields';
import { words } from './texts';

export function ForgotScreen({ query }: ScreenProps) {
  const site = useFetched(() => client.request('site.get', {})).value;
  const [typedEmail, setEmail] = useState('');
  const [code, setCode] = useState('');
  const [password, setPassword] = useState('');
  const email = plain(typedEmail);
  const next = onwardPath(query);
  const w = words();
  const reset = async () => {
    await client.request('auth.reset', { email, code: plain(code), password });
    tell(w.passwordChanged);
    // The code is spent, so a login that fails is tried again on its own screen.
    await client.signIn('auth.login', { account: email, password }).then(
      () => redirect(next),
      () => redirect(thenTo(paths.login, next)),
    );
  };
  return (
    <Page title={w.resetPassword} width="form">
      <Card>
        <p class={site?.mail === false ? '' : 'hint'}>{site?.mail === false ? w.askAdmin : w.resetHint}</p>
        {site?.mail !== false && (
          <Form action={w.resetAndLogIn} submit={reset} errors={w.codeErrors}>
            <EmailField value={typedEmail} onValue={setEmail} />
            <CodeField email={email} request="auth.forgot" value={code} onValue={setCode} />
            <PasswordField label={w.newPassword} value={password} onValue={setPassword} isNew />
          </Form>
        )}
        <Link to={thenTo(paths.login, next)} class="button quiet">
          {w.backToLogin}
        </Link>
      </Card>
    </Page>
  );
}
