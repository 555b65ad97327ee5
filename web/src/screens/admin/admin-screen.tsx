import { Link } from '../../components/link';
import { Awaited, Notice } from '../../components/notice';
import { Page } from '../../components/page';
import { Tabs } from '../../components/tabs';
import { account, refreshAccount } from '../../services/account';
import { useFetched, useStore } from '../../services/hooks';
import { thenTo } from '../../services/onward';
import { navigate } from '../../services/router';
import { paths, type ScreenProps } from '../../services/routes';
import { KeptActivity } from './activity';
import { AuditLog } from './audit';
import { ClubTools } from './club-tools';
import { LibraryUsage } from './library-usage';
import { Overview } from './overview';
import { Reports } from './reports';
import { Rooms } from './rooms';
import { Sanctions } from './sanctions';
import { words } from './texts';
import * as css from './admin.module.css';

const PARTS = {
  rooms: Rooms,
  reports: Reports,
  sanctions: Sanctions,
  tools: ClubTools,
  library: LibraryUsage,
  audit: AuditLog,
};
const NAMES = Object.keys(PARTS) as (keyof typeof PARTS)[];

export function AdminScreen({ id, query }: ScreenProps) {
  const own = useStore(account);
  // The right may have been granted since the login.
  const { error } = useFetched(refreshAccount);
  const w = words();
  if (!own) return <Awaited error={error} />;
  if (!own.admin) {
    return (
      <Notice text={w.adminsOnly}>
        <Link to={thenTo(paths.login, paths.admin)} class="button primary">
          {w.logIn}
        </Link>
      </Notice>
    );
  }
  const name = NAMES.find((each) => each === id) ?? 'rooms';
  const Part = PARTS[name];
  return (
    <Page title={w.title} width="narrow">
      <div class={css.tabs}>
        <Tabs
          legend={w.title}
          options={NAMES}
          chosen={name}
          label={(each) => w.parts[each]}
          onChoose={(each) => navigate(`${paths.admin}/${each}`)}
        />
      </div>
      {name === 'rooms' && <Overview />}
      <Part query={query} />
      {name === 'reports' && <KeptActivity />}
    </Page>
  );
}
