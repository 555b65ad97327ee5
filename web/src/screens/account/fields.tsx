import { useState } from 'preact/hooks';
import { Field } from '../../components/field';
import { Problem, useTask } from '../../components/form';
import { IconButton } from '../../components/icon';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { useNow } from '../../services/hooks';
import { words } from './texts';
import * as css from './account.module.css';

const RESEND_AFTER_MS = 60_000;
const EYE = 'M2.5 12S6 6 12 6s9.5 6 9.5 6-3.5 6-9.5 6-9.5-6-9.5-6zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5';

/** Keeps a phone's keyboard from capitalising or correcting a name. */
export const VERBATIM = { autocapitalize: 'off', autocorrect: 'off', spellcheck: false } as const;

/** An account name, address or code without the blanks and full-width forms that a Chinese keyboard adds. */
export function plain(typed: string): string {
  return typed.normalize('NFKC').replace(/\s/g, '').replace(/。/g, '.');
}

interface Props {
  value: string;
  onValue: (value: string) => void;
}

export function PasswordField({ label, isNew, ...field }: Props & { label: string; isNew?: boolean }) {
  const [shown, setShown] = useState(false);
  const w = words();
  return (
    <div class={css.password}>
      <Field
        {...field}
        {...VERBATIM}
        label={label}
        type={shown ? 'text' : 'password'}
        autocomplete={isNew ? 'new-password' : 'current-password'}
        hint={isNew ? w.passwordHint : undefined}
        required
      />
      <IconButton
        class="quiet"
        icon={shown ? `${EYE}M4 4l16 16` : EYE}
        label={shown ? w.hidePassword : w.showPassword}
        onClick={() => setShown(!shown)}
      />
    </div>
  );
}

export function EmailField({ optional, ...field }: Props & { optional?: boolean }) {
  const w = words();
  return (
    <Field
      {...field}
      {...VERBATIM}
      label={optional ? w.optionalEmail : w.email}
      hint={optional ? w.emailUse : undefined}
      inputMode="email"
      autocomplete="email"
      required={!optional}
    />
  );
}

interface CodeProps extends Props {
  email: string;
  request: 'auth.email_code' | 'auth.forgot' | 'email.bind';
  /** The user's present one, for `email.bind`. */
  password?: string;
}

/** The field for a mailed code, with the button that has it sent. */
export function CodeField({ email, request, password, ...field }: CodeProps) {
  const [sent, setSent] = useState<{ to: string; at: number } | null>(null);
  const { busy, error, run } = useTask();
  const w = words();
  const againAt = sent?.to === email ? sent.at + RESEND_AFTER_MS : 0;
  const wait = Math.ceil((againAt - useNow(Date.now() < againAt)) / 1000);
  const send = async () => {
    await client.request(request, { email, password });
    setSent({ to: email, at: Date.now() });
  };
  return (
    <div class="stack tight">
      <div class="row bottom">
        <Field {...field} label={w.code} inputMode="numeric" autocomplete="one-time-code" required />
        <button type="button" disabled={busy || wait > 0} onClick={() => run(send)}>
          {wait > 0 ? w.resendIn(wait) : w.sendCode}
        </button>
      </div>
      <p class={classNames('hint', css.sent)} role="status">
        {sent && (request === 'auth.forgot' ? w.sentIfKnown : w.sent)(sent.to)}
      </p>
      <Problem error={error} own={w.mailErrors} />
    </div>
  );
}
