import { Avatar } from '../components/avatar';
import { Icon, ICONS } from '../components/icon';
import { Link } from '../components/link';
import { client, tokens } from '../services/client';
import { useStore } from '../services/hooks';
import { chooseLanguage } from '../services/language';
import { address, navigate } from '../services/router';
import { pathOutOf, paths } from '../services/routes';
import { site, siteName } from '../services/site';
import { screenTitle } from '../services/title';
import { language, TABLES, texts } from '../texts/texts';
import { tournamentWords } from '../texts/tournaments';

const PLACES = ['lobby', 'history', 'library', 'board', 'leaderboard', 'more'] as const;

function Places({ path, places, class: kind }: { path: string; places: (typeof PLACES)[number][]; class: string }) {
  const t = texts();
  return (
    <nav class={kind} aria-label={t.navigation}>
      {places.map((place) => (
        <Link key={place} to={paths[place]} aria-current={path === paths[place] ? 'page' : undefined}>
          <Icon path={ICONS[place]} />
          {t.places[place]}
        </Link>
      ))}
    </nav>
  );
}

/** A phone's navigation, under the thumb. */
export function TabBar({ path }: { path: string }) {
  return <Places class="tab-bar" path={path} places={PLACES.filter((place) => place !== 'board')} />;
}

function OwnLink({ path }: { path: string }) {
  const { user, shutOut } = useStore(client.state);
  const here = useStore(address);
  const t = texts();
  // Until the server says whose the kept login is, "Log in" may be a false word.
  if (!user && !shutOut && tokens.load()) return <span class="button quiet own" />;
  if (user && !user.guest) {
    return (
      <Link to={paths.account} class="button quiet own" aria-label={t.account}>
        <Avatar user={user} />
      </Link>
    );
  }
  const entering = [paths.login, paths.register, paths.forgot].includes(path);
  const next = entering ? location.search : path === paths.lobby ? '' : `?next=${encodeURIComponent(here)}`;
  return (
    <Link to={paths.login + next} class="button quiet own">
      {t.logIn}
    </Link>
  );
}

/** Takes the place of the navigation beside a board on a phone. A room leads to the lobby or its tournament. */
function WayBack({ path }: { path: string }) {
  const leadsOut = history.state === null || /^\/(room|watch)\//.test(path);
  const { table, watched } = useStore(client.state);
  const room = table && path === paths.room(table.room.id) ? table.room : watched?.room;
  const t = texts();
  return (
    <button class="quiet back" onClick={() => (leadsOut ? navigate(pathOutOf(room)) : history.back())}>
      <Icon path={ICONS.previous} />
      {!leadsOut ? t.back : room?.tournament ? tournamentWords().tournament : t.places.lobby}
    </button>
  );
}

export function Masthead({ path }: { path: string }) {
  const other = language.value === 'zh' ? 'en' : 'zh';
  const title = useStore(screenTitle);
  const t = texts();
  return (
    <header class="masthead">
      <Link to={paths.lobby} class="brand">
        {site.logo ? (
          <img class="logo" src={site.logo} alt="" />
        ) : (
          <span class="seal" aria-hidden="true">
            弈
          </span>
        )}
        <span class={siteName() === t.siteName ? 'site-name' : 'site-name own-name'}>{siteName()}</span>
      </Link>
      <WayBack path={path} />
      <p class="desk-title">{title}</p>
      <Places class="places" path={path} places={[...PLACES]} />
      <button class="quiet" lang={TABLES[other].tag} onClick={() => chooseLanguage(other)}>
        {TABLES[other].languageName}
      </button>
      <OwnLink path={path} />
    </header>
  );
}
