import { Link } from '../components/link';
import { loginEnded } from '../services/account';
import { classNames } from '../services/class-names';
import { useStore } from '../services/hooks';
import { thenTo } from '../services/onward';
import { paths } from '../services/routes';
import { texts } from '../texts/texts';
import * as css from './login-ended.module.css';

/** Stays until it is answered, since the user may not be looking when it happens. */
export function LoginEnded({ path }: { path: string }) {
  const t = texts();
  if (!useStore(loginEnded) || [paths.login, paths.forgot].includes(path)) return null;
  return (
    <section class={classNames('card stack', css.loginEnded)}>
      <p role="alert">{t.loginEnded}</p>
      <div class="row even">
        <button onClick={() => loginEnded.set(false)}>{t.close}</button>
        <Link to={thenTo(paths.login, path)} class="button primary">
          {t.logIn}
        </Link>
      </div>
    </section>
  );
}
