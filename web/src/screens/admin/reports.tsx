import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Check, Field } from '../../components/field';
import { Form } from '../../components/form';
import { Card } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import type { Report } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { amend } from '../../services/query';
import { dateText } from '../../texts/phrases';
import { SanctionButtons } from './sanction';
import { words } from './texts';
import { UserLink } from './user-link';
import * as css from './admin.module.css';

function ReportItem({ report, onResolve }: { report: Report; onResolve?: () => void }) {
  const { user, reporter, reason, chat, note } = report;
  const w = words();
  return (
    <li class={classNames('stack', css.text)}>
      <div>
        <h2>
          <UserLink user={user} />
        </h2>
        <p class="hint">
          {w.reportedBy} <UserLink user={reporter} /> · {dateText(report.created_at)}
        </p>
      </div>
      <p>{reason}</p>
      {chat.length > 0 && (
        <ul class={css.chat} tabIndex={0} aria-label={w.chatThen}>
          {chat.map((line, index) => (
            <li key={index}>
              <bdi class={line.user.id === user.id ? 'alarm' : 'hint'}>{line.user.name}</bdi> {line.text}
            </li>
          ))}
        </ul>
      )}
      {note && <p class="good">{note}</p>}
      {onResolve && (
        <div class="row even">
          {!user.deleted && <SanctionButtons user={user} />}
          <button class="primary" onClick={onResolve}>
            {w.resolve}
          </button>
        </div>
      )}
    </li>
  );
}

function ResolveDialog({ id, onResolved, onClose }: { id: string; onResolved: () => void; onClose: () => void }) {
  const [note, setNote] = useState('');
  const w = words();
  const resolve = () => client.request('admin.resolve', { report_id: id, note }).then(onResolved).then(onClose);
  return (
    <Dialog title={w.resolve} onClose={onClose}>
      <Form action={w.markResolved} submit={resolve}>
        <Field label={w.note} value={note} onValue={setNote} maxLength={500} />
      </Form>
    </Dialog>
  );
}

export function Reports({ query }: { query: URLSearchParams }) {
  const [resolving, setResolving] = useState<string | null>(null);
  const [round, setRound] = useState(0);
  const resolved = query.has('resolved');
  const w = words();
  const load = async (from: string | undefined) => {
    const { reports, cursor } = await client.request('admin.reports', { resolved, limit: 5, cursor: from });
    return { items: reports, cursor };
  };
  return (
    <Card>
      <Check checked={resolved} onCheck={(wanted) => amend({ resolved: wanted ? 1 : null })}>
        {w.showResolved}
      </Check>
      <PagedList
        key={[resolved, round].join()}
        class={css.list}
        load={load}
        show={(report) => (
          <ReportItem
            key={report.id}
            report={report}
            onResolve={resolved ? undefined : () => setResolving(report.id)}
          />
        )}
        emptyText={w.noReports}
      />
      {resolving !== null && (
        <ResolveDialog id={resolving} onResolved={() => setRound(round + 1)} onClose={() => setResolving(null)} />
      )}
    </Card>
  );
}
