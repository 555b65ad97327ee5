import { useLayoutEffect } from 'preact/hooks';
import { ROUTES } from '../screens/routes';
import { client, connect } from '../services/client';
import { useStore } from '../services/hooks';
import { findRoute } from '../services/routes';
import { siteName } from '../services/site';
import { errorText } from '../texts/phrases';
import { Screen } from './screen';
import * as css from './embedded.module.css';

/** Stands in for App on a page that other sites frame. It shows that one screen, whatever the address becomes. */
export function Embedded({ url }: { url: URL }) {
  const { user, shutOut } = useStore(client.state);
  const found = findRoute(ROUTES, url.pathname);
  const needsConnection = found !== null && !found.route.standalone;
  useLayoutEffect(() => {
    if (needsConnection) connect();
  }, [needsConnection]);
  return (
    <main class={css.page}>
      {shutOut && <p class="empty">{errorText(shutOut)}</p>}
      {found && !shutOut && <Screen {...found} query={url.searchParams} ready={!needsConnection || user !== null} />}
      <a class={css.source} href={url.pathname.replace('/embed', '')} target="_blank" rel="noreferrer">
        {siteName()} ↗
      </a>
    </main>
  );
}
