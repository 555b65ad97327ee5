import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Field } from '../../components/field';
import { Form } from '../../components/form';
import { Card } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import type { Table } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { tell } from '../../services/toast';
import { clockText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { words } from './texts';
import { UserLink } from './user-link';
import * as css from './admin.module.css';

function CloseDialog({ roomId, onClosed, onClose }: { roomId: string; onClosed: () => void; onClose: () => void }) {
  const [reason, setReason] = useState('');
  const w = words();
  const closeTable = async () => {
    await client.request('admin.close_table', { room_id: roomId, reason });
    tell(w.tableClosed);
    onClosed();
    onClose();
  };
  return (
    <Dialog title={w.closeTable} onClose={onClose}>
      <p>{w.closeEffect}</p>
      <Form action={w.closeThisTable} submit={closeTable} errors={w.closeErrors}>
        <Field label={w.reason} value={reason} onValue={setReason} maxLength={500} />
      </Form>
    </Dialog>
  );
}

function TableLine({ table, onClose }: { table: Table; onClose: () => void }) {
  const [t, w] = [texts(), words()];
  const facts = [table.private ? w.privateTable : table.id, t.games[table.game], clockText(table.clock)];
  return (
    <li class={css.table}>
      <div class="stack tight">
        {table.seats.map(
          (seat, index) =>
            seat && (
              <p key={index} class={classNames(`side ${table.game}-${index}`, css.seat)}>
                <UserLink user={seat.user} /> {!seat.online && <span class="tag">{w.away}</span>}
              </p>
            ),
        )}
        <p class="hint">{facts.join(' · ')}</p>
      </div>
      <button class="danger" onClick={onClose}>
        {w.closeTable}
      </button>
    </li>
  );
}

export function UnstartedTables() {
  const [closing, setClosing] = useState<string | null>(null);
  const [round, setRound] = useState(0);
  const w = words();
  const load = async (from: string | undefined) => {
    const { rooms, cursor } = await client.request('admin.tables', { limit: 20, cursor: from });
    return { items: rooms, cursor };
  };
  return (
    <Card title={w.unstarted}>
      <PagedList
        key={round}
        class={css.list}
        load={load}
        show={(table) => <TableLine key={table.id} table={table} onClose={() => setClosing(table.id)} />}
        emptyText={w.noTables}
        refreshMs={5_000}
      />
      {closing !== null && (
        <CloseDialog roomId={closing} onClosed={() => setRound(round + 1)} onClose={() => setClosing(null)} />
      )}
    </Card>
  );
}
