import { challengeWords } from '../../components/challenge-dialog';
import { CopyField } from '../../components/copy-field';
import { EmbedCode } from '../../components/embed-code';
import { QrCode } from '../../components/qr-code';
import { isWatchId } from '../../protocol/room-state';
import { client } from '../../services/client';
import { useFetched, useStore } from '../../services/hooks';
import { invites, sendInvite } from '../../services/invites';
import { paths } from '../../services/routes';
import { attempt } from '../../services/toast';
import { errorText } from '../../texts/phrases';
import { defineTexts, texts } from '../../texts/texts';
import { OnlineList } from '../online/online-list';
import { words } from './words';

const ownWords = defineTexts(
  { onlyWatches: 'This link is for watching only. Nobody can take a seat with it.', needsAccount: 'Needs an account' },
  { onlyWatches: '这个链接只能观战，不能入座。', needsAccount: '需要注册' },
);

function FreeUsers({ roomId }: { roomId: string }) {
  const rated = client.state.value.table?.room.rated;
  const invited = useStore(invites).sent.flatMap(({ room_id, to }) => (room_id === roomId ? [to?.id] : []));
  return (
    <div>
      <h3>{words().freeUsers}</h3>
      <OnlineList
        onlyFree
        action={({ id, guest }) =>
          rated && guest ? (
            <span class="hint">{ownWords().needsAccount}</span>
          ) : (
            <button disabled={invited.includes(id)} onClick={() => attempt(sendInvite(roomId, id))}>
              {invited.includes(id) ? challengeWords().invited : challengeWords().invite}
            </button>
          )
        }
      />
    </div>
  );
}

function SharedLink({ path }: { path: string }) {
  const w = words();
  const link = location.origin + path;
  return (
    <>
      <p class="hint">{w.scanHint}</p>
      <QrCode text={link} label={w.scan} />
      <CopyField label={w.invitationLink} text={link} />
    </>
  );
}

/** A private room's own id would also let its holder take a seat. */
function WatchLink({ roomId }: { roomId: string }) {
  const { value, error } = useFetched(() => client.request('watch.link', { room_id: roomId }), [roomId]);
  if (!value) return <p class="placeholder">{error === undefined ? texts().loading : errorText(error)}</p>;
  return (
    <>
      <SharedLink path={paths.watch(value.watch_id)} />
      {isWatchId(value.watch_id) && <p class="hint">{ownWords().onlyWatches}</p>}
      <EmbedCode path={paths.watch(value.watch_id)} />
    </>
  );
}

export function Invitation({ roomId, toPlay }: { roomId: string; toPlay: boolean }) {
  if (!toPlay) return <WatchLink roomId={roomId} />;
  return (
    <>
      <SharedLink path={paths.room(roomId)} />
      <FreeUsers roomId={roomId} />
    </>
  );
}
