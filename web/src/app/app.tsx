import { useLayoutEffect } from 'preact/hooks';
import { Link } from '../components/link';
import { Notice } from '../components/notice';
import { ROUTES } from '../screens/routes';
import { client, connect, connectIfLoggedIn } from '../services/client';
import { useStore } from '../services/hooks';
import { preferences } from '../services/preferences';
import { address } from '../services/router';
import { findRoute, paths } from '../services/routes';
import { toast } from '../services/toast';
import { errorText } from '../texts/phrases';
import { language, texts } from '../texts/texts';
import { Calls } from './calls';
import { Footer } from './footer';
import { LoginEnded } from './login-ended';
import { MissedResult } from './missed-result';
import { Masthead, TabBar } from './navigation';
import { Screen } from './screen';
import { SeatStrip } from './seat-strip';
import { TournamentStrips } from './tournament-strip';

const OPEN_TO_THE_SHUT_OUT = [paths.login, paths.forgot];

function Main({ found, url }: { found: ReturnType<typeof findRoute>; url: URL }) {
  const { user, shutOut } = useStore(client.state);
  const t = texts();
  if (!found) return <Notice text={t.noSuchPage} />;
  const ready = found.route.standalone ?? (shutOut ? OPEN_TO_THE_SHUT_OUT.includes(url.pathname) : user !== null);
  if (ready || !shutOut) return <Screen key={url.pathname} {...found} query={url.searchParams} ready={ready} />;
  return (
    <Notice text={errorText(shutOut)}>
      <Link to={paths.login} class="button primary">
        {t.logIn}
      </Link>
    </Notice>
  );
}

export function App() {
  useStore(language);
  useStore(preferences);
  const url = new URL(useStore(address), location.href);
  const { link } = useStore(client.state);
  const message = useStore(toast);
  const found = findRoute(ROUTES, url.pathname);
  const needsConnection = found !== null && !found.route.standalone;
  const desk = found?.route.desk ?? false;

  useLayoutEffect(() => {
    if (needsConnection) connect();
    else void connectIfLoggedIn();
  }, [needsConnection]);

  return (
    <div class={desk ? 'frame at-desk' : 'frame'}>
      <Masthead path={url.pathname} />
      <main>
        <SeatStrip path={url.pathname} desk={desk} />
        {!desk && <TournamentStrips path={url.pathname} />}
        {!desk && <LoginEnded path={url.pathname} />}
        <Main found={found} url={url} />
      </main>
      {!desk && <Footer />}
      {!desk && <TabBar path={url.pathname} />}
      <MissedResult path={url.pathname} />
      <div class="messages">
        <Calls desk={desk} />
        <div role="alert">
          {link === 'reconnecting' && <p class="message lasting">{texts().reconnecting}</p>}
          {message !== null && <p class="message">{message}</p>}
        </div>
      </div>
    </div>
  );
}
