import { useEffect } from 'preact/hooks';
import { Link } from '../components/link';
import { Notice } from '../components/notice';
import { ROUTES } from '../screens/routes';
import { language, TABLES, texts } from '../texts/texts';
import { client, connect } from './client';
import { useStore } from './hooks';
import { chooseLanguage } from './language';
import { address } from './router';
import { findRoute, paths } from './routes';
import { Screen } from './screen';
import { toast } from './toast';

export function App() {
  const otherLanguage = useStore(language) === 'zh' ? 'en' : 'zh';
  const { pathname: path, searchParams } = new URL(useStore(address), location.href);
  const { link, user } = useStore(client.state);
  const message = useStore(toast);
  const t = texts();
  const found = findRoute(ROUTES, path);
  const needsLogin = found !== null && !found.route.standalone;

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
        {path !== paths.lobby && (
          <Link to={paths.lobby} class="button quiet">
            {t.lobby}
          </Link>
        )}
        <button class="quiet" lang={TABLES[otherLanguage].tag} onClick={() => chooseLanguage(otherLanguage)}>
          {TABLES[otherLanguage].languageName}
        </button>
      </header>
      <main>
        {found ? (
          <Screen key={path} {...found} query={searchParams} ready={!needsLogin || user !== null} />
        ) : (
          <Notice text={t.noSuchPage} />
        )}
      </main>
      <div class="messages" role="alert">
        {link === 'reconnecting' && <p class="message lasting">{t.reconnecting}</p>}
        {message !== null && <p class="message">{message}</p>}
      </div>
    </>
  );
}
