// What one can do about another player.
import { useState } from 'preact/hooks';
import { Confirm } from '../../components/dialog';
import { Link } from '../../components/link';
import { ReportDialog } from '../../components/report-dialog';
import type { User } from '../../protocol/types';
import { account, refreshAccount } from '../../services/account';
import { client } from '../../services/client';
import { useStore } from '../../services/hooks';
import { paths } from '../../services/routes';
import { attempt } from '../../services/toast';
import { SanctionButtons } from '../admin/sanction';
import { words } from './texts';

export function Conduct({ user }: { user: User }) {
  const own = useStore(account);
  const [asking, setAsking] = useState<'block' | 'report' | null>(null);
  const w = words();
  const close = () => setAsking(null);
  const block = (blocked: boolean) =>
    attempt(client.request('user.block', { user_id: user.id, blocked }).then(refreshAccount));
  return (
    <div class="row even wrap">
      {own?.blocked.some(({ id }) => id === user.id) ? (
        <button onClick={() => block(false)}>{w.unblock}</button>
      ) : (
        <button onClick={() => setAsking('block')}>{w.block}</button>
      )}
      {own?.admin ? <SanctionButtons user={user} /> : <button onClick={() => setAsking('report')}>{w.report}</button>}
      {own?.admin && (
        <Link to={paths.fairPlay(user.id)} class="button">
          {w.fairPlay}
        </Link>
      )}
      {asking === 'report' && <ReportDialog user={user} onClose={close} />}
      {asking === 'block' && (
        <Confirm title={w.blockTitle} action={w.block} onConfirm={() => block(true)} onClose={close}>
          <p>{w.blockEffect}</p>
        </Confirm>
      )}
    </div>
  );
}
