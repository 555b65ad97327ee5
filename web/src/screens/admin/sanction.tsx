import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Check, Field, Select } from '../../components/field';
import { Form } from '../../components/form';
import type { User } from '../../protocol/types';
import { client } from '../../services/client';
import { tell } from '../../services/toast';
import { DAY_MS, FOR_GOOD_MS, HOUR_MS, spanText } from './spans';
import { words } from './texts';
import * as css from './admin.module.css';

const DURATIONS_MS = [HOUR_MS / 6, HOUR_MS, DAY_MS, 7 * DAY_MS, 30 * DAY_MS, FOR_GOOD_MS];

type Kind = 'mute' | 'ban';

function SanctionDialog({ user, kind, onClose }: { user: User; kind: Kind; onClose: () => void }) {
  const [duration_ms, setDuration] = useState(DAY_MS);
  const [reason, setReason] = useState('');
  const [address, setAddress] = useState(false);
  const w = words();
  const impose = async () => {
    const fields = { user_id: user.id, duration_ms, reason };
    await (kind === 'ban' ? client.request('admin.ban', { ...fields, address }) : client.request('admin.mute', fields));
    tell(w.imposed[kind](user.name));
    onClose();
  };
  return (
    <Dialog title={w.sanction[kind]} onClose={onClose}>
      <p class={css.text}>{w.sanctionEffect[kind](user.name)}</p>
      <Form action={w.impose[kind]} submit={impose}>
        <Select
          legend={w.howLong}
          options={DURATIONS_MS}
          chosen={duration_ms}
          label={spanText}
          onChoose={setDuration}
        />
        <Field label={w.reason} hint={kind === 'ban' ? w.reasonIsShown : undefined} value={reason} onValue={setReason} maxLength={500} />
        {kind === 'ban' && (
          <Check checked={address} onCheck={setAddress}>
            {w.addressToo}
          </Check>
        )}
      </Form>
    </Dialog>
  );
}

export function SanctionButtons({ user }: { user: User }) {
  const [kind, setKind] = useState<Kind | null>(null);
  const w = words();
  return (
    <>
      <button onClick={() => setKind('mute')}>{w.sanction.mute}</button>
      <button onClick={() => setKind('ban')}>{w.sanction.ban}</button>
      {kind && <SanctionDialog user={user} kind={kind} onClose={() => setKind(null)} />}
    </>
  );
}
