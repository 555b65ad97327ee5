import { useState } from 'preact/hooks';
import { Confirm } from '../../components/dialog';
import { Check, Field } from '../../components/field';
import { Form } from '../../components/form';
import { Card } from '../../components/page';
import { client } from '../../services/client';
import { redirect } from '../../services/router';
import { paths } from '../../services/routes';
import { tell } from '../../services/toast';
import { texts } from '../../texts/texts';
import { act, type ClubProps } from './actions';
import { words } from './texts';

export function Settings({ club, reload }: ClubProps) {
  // Only what was touched is sent, so that one manager doesn't undo another's change.
  const [edit, setEdit] = useState<{ name?: string; notice?: string; listed?: boolean }>({});
  const [closing, setClosing] = useState(false);
  const { name, notice, listed } = { ...club, ...edit };
  const at = { club_id: club.id };
  const w = words();
  const save = async () => {
    await client.request('club.edit', { ...at, ...edit });
    tell(w.saved);
    reload();
  };
  const close = async () => {
    await client.request('club.close', at);
    redirect(paths.clubs);
  };
  return (
    <>
      <Card>
        <Form action={texts().save} submit={save} errors={w.errors}>
          <Field
            label={w.name}
            value={name}
            onValue={(value) => setEdit({ ...edit, name: value })}
            maxLength={40}
            required
          />
          <label class="field">
            <span>{w.notice}</span>
            <textarea
              rows={5}
              maxLength={2000}
              value={notice}
              onInput={(event) => setEdit({ ...edit, notice: event.currentTarget.value })}
            />
          </label>
          <Check checked={listed} onCheck={(checked) => setEdit({ ...edit, listed: checked })}>
            {w.listed}
          </Check>
        </Form>
      </Card>
      {club.role === 'owner' && (
        <button class="danger" onClick={() => setClosing(true)}>
          {w.close}
        </button>
      )}
      {closing && (
        <Confirm
          title={w.close}
          action={w.close}
          onConfirm={() => act(close(), reload)}
          onClose={() => setClosing(false)}
        >
          <p>{w.closeHint}</p>
        </Confirm>
      )}
    </>
  );
}
