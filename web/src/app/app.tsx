import { useEffect } from 'preact/hooks';
import { Link } from '../components/link';
import { Notice } from '../components/notice';
import { HistoryScreen } from '../screens/history/history-screen';
import { LobbyScreen } from '../screens/lobby/lobby-screen';
import { ReplayScreen, SharedScreen } from '../screens/replay/replay-screens';
import { TableScreen, WatchScreen } from '../screens/room/room-screens';
import { language, TABLES, texts } from '../texts/texts';
import { client, connect } from './client';
import { useStore } from './hooks';
import { chooseLanguage } from './language';
import { currentPath } from './router';
import { paths, routeOf, type Route } from './routes';
import { toast } from './toast';

function Screen({ route }: { route: Route }) {
  switch (route.screen) {
    case 'lobby':
      return <LobbyScreen />;
    case 'history':
      return <HistoryScreen />;
    case 'room':
      return <TableScreen id={route.id} />;
    case 'watch':
      return <WatchScreen id={route.id} />;
    case 'replay':
      return <ReplayScreen battleId={route.id} />;
    case 's':
      return <SharedScreen code={route.id} />;
    case 'unknown':
      return <Notice text={texts().noSuchPage} />;
  }
}

export function App() {
  const otherLanguage = useStore(language) === 'zh' ? 'en' : 'zh';
  const path = useStore(currentPath);
  const { link, user } = useStore(client.state);
  const message = useStore(toast);
  const t = texts();
  const route = routeOf(path);
  const needsLogin = route.screen !== 's';

  useEffect(() => {
    if (needsLogin) connect();
  }, [needsLogin]);

  return (
    <>
      <header class="masthead">
        <Link to={paths.lobby} class="brand">
          <span class="seal" aria-hidden="true">
            弈
          </span>
          {t.siteName}
        </Link>
        {route.screen !== 'lobby' && (
          <Link to={paths.lobby} class="button quiet">
            {t.lobby}
          </Link>
        )}
        <button class="quiet" lang={TABLES[otherLanguage].tag} onClick={() => chooseLanguage(otherLanguage)}>
          {TABLES[otherLanguage].languageName}
        </button>
      </header>
      <main>
        {needsLogin && !user ? (
          <p class="placeholder">{t.connecting}</p>
        ) : (
          <Screen key={`${path} ${user?.id ?? ''}`} route={route} />
        )}
      </main>
      <div class="messages" role="alert">
        {link === 'reconnecting' && <p class="message lasting">{t.reconnecting}</p>}
        {message !== null && <p class="message">{message}</p>}
      </div>
    </>
  );
}
