import { useState } from 'preact/hooks';
import { Check, Field } from '../../components/field';
import { Form } from '../../components/form';
import { Link } from '../../components/link';
import { Card, Page } from '../../components/page';
import type { User } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched, useStore } from '../../services/hooks';
import { onwardPath, thenTo } from '../../services/onward';
import { redirect } from '../../services/router';
import { paths, type ScreenProps } from '../../services/routes';
import { tell } from '../../services/toast';
import { LegalLinks, needsConsent } from './consent';
import { CodeField, EmailField, PasswordField, plain, VERBATIM } from './fields';
import { QqButton } from './qq';
import { words } from './texts';

/** The server calls a guest who chose none 棋友 and four digits. */
function chosenName(user: User | null): string | undefined {
  return user?.guest && !/^棋友\d{4}$/.test(user.name) ? user.name : undefined;
}

function RegisterForm({ withMail, next }: { withMail: boolean; next: string }) {
  const [consent, setConsent] = useState(false);
  const [account, setAccount] = useState('');
  const [password, setPassword] = useState('');
  const [typedEmail, setEmail] = useState('');
  const [code, setCode] = useState('');
  const [nickname, setNickname] = useState(chosenName(client.state.value.user));
  const email = plain(typedEmail);
  const w = words();
  const register = async () => {
    const proof = email ? { email, code: plain(code) } : {};
    const form = { account: plain(account), password, name: nickname?.trim() || undefined, ...proof };
    const { name } = await client.signIn('auth.register', { ...form, consent: consent || undefined });
    tell(w.welcome(name));
    redirect(next);
  };
  return (
    <Form action={w.register} submit={register} errors={nickname ? { ...w.codeErrors, name_taken: w.eitherNameTaken } : w.codeErrors}>
      <Field
        {...VERBATIM}
        label={w.accountName}
        hint={w.accountHint}
        value={account}
        onValue={setAccount}
        autocomplete="username"
        required
      />
      <PasswordField label={w.password} value={password} onValue={setPassword} isNew />
      {nickname !== undefined && (
        <Field label={w.nickname} hint={w.nicknameHint} value={nickname} onValue={setNickname} />
      )}
      {withMail && <EmailField value={typedEmail} onValue={setEmail} optional />}
      {email && <CodeField email={email} request="auth.email_code" value={code} onValue={setCode} />}
      {needsConsent && (
        <Check checked={consent} onCheck={setConsent}>
          {w.iAgree}
          <LegalLinks />
        </Check>
      )}
    </Form>
  );
}

export function RegisterScreen({ query }: ScreenProps) {
  const { user } = useStore(client.state);
  const site = useFetched(() => client.request('site.get', {})).value;
  const next = onwardPath(query);
  const w = words();
  return (
    <Page title={w.createAccount} width="form">
      <Card>
        {site?.registration === false ? (
          <p>{w.registrationClosed}</p>
        ) : (
          <>
            {user?.guest && <p class="hint">{w.guestKeeps}</p>}
            <RegisterForm withMail={site?.mail ?? false} next={next} />
            {site?.qq && <QqButton next={next} />}
          </>
        )}
        <Link to={thenTo(paths.login, next)} class="button quiet">
          {w.haveAccount}
        </Link>
      </Card>
    </Page>
  );
}
