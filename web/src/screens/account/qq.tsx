// QQ login: the way there and the way back.
import { useEffect } from 'preact/hooks';
import { Link } from '../../components/link';
import { Notice } from '../../components/notice';
import { Refusal } from '../../protocol/refusal';
import { client } from '../../services/client';
import { useLoaded, useStore } from '../../services/hooks';
import { thenTo } from '../../services/onward';
import { redirect } from '../../services/router';
import { paths, type ScreenProps } from '../../services/routes';
import { recall, remember } from '../../services/storage';
import { attempt } from '../../services/toast';
import { errorText } from '../../texts/phrases';
import { LegalLinks, needsConsent } from './consent';
import { words } from './texts';

export function QqButton({ next }: { next: string }) {
  const leave = async () => {
    const { url, state } = await client.request('auth.qq_start', { mobile: navigator.userAgent.includes('Mobi') });
    // Not for the tab alone: QQ's app may come back in another.
    remember('localStorage', 'qq.state', state);
    remember('localStorage', 'qq.next', next);
    location.assign(url);
  };
  return (
    <>
      <button type="button" onClick={() => attempt(leave())}>
        {words().withQq}
      </button>
      {needsConsent && (
        <p class="hint">
          {words().qqAgrees}
          <LegalLinks />
        </p>
      )}
    </>
  );
}

async function finish(query: URLSearchParams) {
  const [code, state] = [query.get('code'), query.get('state')];
  if (!code || !state || state !== recall('localStorage', 'qq.state')) throw new Refusal({ code: 'unauthenticated' });
  const user = await client.signIn('auth.qq_finish', { code, state });
  remember('localStorage', 'qq.state', '');
  return user;
}

export function QqReturnScreen({ query }: ScreenProps) {
  const { value: user, error } = useLoaded(() => finish(query), useStore(client.state).link === 'online');
  const next = recall('localStorage', 'qq.next') ?? paths.lobby;
  const w = words();
  useEffect(() => {
    if (user) redirect(next);
  }, [user]);
  if (error === undefined) return <p class="placeholder">{w.loggingIn}</p>;
  return (
    <Notice text={errorText(error, w.qqErrors)}>
      <Link to={thenTo(paths.login, next)} class="button primary">
        {w.tryAgain}
      </Link>
    </Notice>
  );
}
