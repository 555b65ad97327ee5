import type { ComponentChildren } from 'preact';
import { paths } from '../services/routes';
import { errorText } from '../texts/phrases';
import { texts } from '../texts/texts';
import { Link } from './link';

/** Stands in for a screen that cannot be shown, with ways onward. */
export function Notice({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <section class="card notice">
      <p>{text}</p>
      {children}
      <Link to={paths.lobby} class="button">
        {texts().backToLobby}
      </Link>
    </section>
  );
}

/** Stands in for a screen whose subject is on its way, or failed to come. */
export function Awaited({ error }: { error: unknown }) {
  return error === undefined ? <p class="placeholder">{texts().loading}</p> : <Notice text={errorText(error)} />;
}
