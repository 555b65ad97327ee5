import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Check, Field } from '../../components/field';
import { Form } from '../../components/form';
import { Card } from '../../components/page';
import { RoomTerms, usualTerms } from '../../components/room-terms';
import { Setting } from '../../components/setting';
import type { GuestRights } from '../../protocol/types';
import type { Pair } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { navigate } from '../../services/router';
import { paths } from '../../services/routes';
import { attempt, tell } from '../../services/toast';
import { texts } from '../../texts/texts';
import { PasswordField, plain, VERBATIM } from '../account/fields';
import { ExportForm } from './export-form';
import { words } from './texts';

interface ToolProps {
  onDone: () => void;
}

function AnnounceForm({ onDone }: ToolProps) {
  const [text, setText] = useState('');
  const w = words();
  return (
    <Form action={w.announce} submit={() => client.request('admin.announce', { text }).then(onDone)}>
      <Field label={w.announcement} hint={w.announceHint} value={text} onValue={setText} maxLength={500} required />
    </Form>
  );
}

function TableForm({ onDone }: ToolProps) {
  const [accounts, setAccounts] = useState<Pair<string>>(['', '']);
  const [terms, setTerms] = useState(usualTerms('xiangqi'));
  const [rated, setRated] = useState(false);
  const [isPrivate, setPrivate] = useState(false);
  const [t, w] = [texts(), words()];
  const open = async () => {
    const names: Pair<string> = [plain(accounts[0]), plain(accounts[1])];
    const fields = { ...terms, accounts: names, rated, private: isPrivate };
    const { room } = await client.request('admin.open_table', fields);
    tell(w.tableOpened);
    onDone();
    // A private room is in no list, so this is the admin's only way to it.
    if (isPrivate) navigate(paths.watch(room.id));
  };
  return (
    <Form action={w.openTable} submit={open} errors={w.tableErrors}>
      <div class="row">
        {t.sides[terms.game].map((side, seat) => (
          <Field
            {...VERBATIM}
            key={seat}
            label={w.accountOf(side)}
            value={accounts[seat] ?? ''}
            onValue={(typed) => setAccounts(([first, second]) => (seat === 0 ? [typed, second] : [first, typed]))}
            required
          />
        ))}
      </div>
      <RoomTerms terms={terms} onChange={setTerms} />
      <div>
        <Check checked={rated && terms.fen === undefined} disabled={terms.fen !== undefined} onCheck={setRated}>
          {t.rated}
        </Check>
        <Check checked={isPrivate} onCheck={setPrivate}>
          {w.privateTable}
        </Check>
      </div>
    </Form>
  );
}

function PasswordForm({ onDone }: ToolProps) {
  const [account, setAccount] = useState('');
  const [password, setPassword] = useState('');
  const w = words();
  const reset = async () => {
    await client.request('admin.password', { account: plain(account), password });
    tell(w.passwordSet);
    onDone();
  };
  return (
    <Form action={w.setPassword} submit={reset} errors={w.passwordErrors}>
      <p class="hint">{w.passwordHint}</p>
      <Field {...VERBATIM} label={w.account} value={account} onValue={setAccount} autocomplete="off" required />
      <PasswordField label={w.newPassword} value={password} onValue={setPassword} isNew />
    </Form>
  );
}

function GuestSwitches({ first }: { first: GuestRights }) {
  const [rights, setRights] = useState(first);
  const w = words();
  const change = async (wanted: GuestRights) => {
    setRights(wanted);
    await client.request('admin.guests', wanted).catch((error: unknown) => {
      setRights(rights);
      throw error;
    });
  };
  return (
    <Card title={w.guests}>
      <div>
        {(['watch', 'chat'] as const).map((right) => (
          <Check key={right} checked={rights[right]} onCheck={(may) => attempt(change({ ...rights, [right]: may }))}>
            {w.guestsMay[right]}
          </Check>
        ))}
      </div>
    </Card>
  );
}

const FORMS = { announce: AnnounceForm, table: TableForm, export: ExportForm, password: PasswordForm };
type Tool = keyof typeof FORMS;

export function ClubTools() {
  const site = useFetched(() => client.request('site.get', {})).value;
  const [tool, setTool] = useState<Tool | null>(null);
  const w = words();
  const ToolForm = tool && FORMS[tool];
  const close = () => setTool(null);
  return (
    <>
      <Card>
        <ul class="list">
          {(Object.keys(FORMS) as Tool[]).map((name) => (
            <Setting key={name} label={w.tools[name]} opens={() => setTool(name)} />
          ))}
        </ul>
      </Card>
      {site && <GuestSwitches first={site.guests} />}
      {ToolForm && (
        <Dialog title={w.tools[tool]} onClose={close}>
          <ToolForm onDone={close} />
        </Dialog>
      )}
    </>
  );
}
