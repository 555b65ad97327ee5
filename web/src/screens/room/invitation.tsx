import { useState } from 'preact/hooks';
import { CopyField } from '../../components/copy-field';
import { QrCode } from '../../components/qr-code';
import { client } from '../../services/client';
import { useEvent } from '../../services/hooks';
import { paths } from '../../services/routes';
import { attempt } from '../../services/toast';
import { OnlineList, words as onlineWords } from '../online/online-list';
import { words } from './words';

function FreeUsers({ roomId }: { roomId: string }) {
  const [invited, setInvited] = useState<string[]>([]);
  const invite = async (userId: string) => {
    await client.request('invite.send', { room_id: roomId, user_id: userId });
    setInvited((ids) => [...ids, userId]);
  };
  useEvent('invite.answered', ({ user }) => setInvited((ids) => ids.filter((id) => id !== user.id)));
  return (
    <div>
      <h3>{words().freeUsers}</h3>
      <OnlineList
        onlyFree
        action={({ id }) => (
          <button disabled={invited.includes(id)} onClick={() => attempt(invite(id))}>
            {invited.includes(id) ? onlineWords().invited : onlineWords().invite}
          </button>
        )}
      />
    </div>
  );
}

export function Invitation({ roomId, toPlay }: { roomId: string; toPlay: boolean }) {
  const w = words();
  const link = location.origin + (toPlay ? paths.room : paths.watch)(roomId);
  return (
    <>
      <p class="hint">{w.scanHint}</p>
      <QrCode text={link} label={w.scan} />
      <CopyField label={w.invitationLink} text={link} />
      {toPlay && <FreeUsers roomId={roomId} />}
    </>
  );
}
