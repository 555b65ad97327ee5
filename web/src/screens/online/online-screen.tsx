import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Link } from '../../components/link';
import { Card, Page } from '../../components/page';
import { PairingTerms, usualTerms } from '../../components/room-terms';
import { UserDialog } from '../../components/user-dialog';
import type { OnlineUser, User } from '../../protocol/types';
import { client } from '../../services/client';
import { preferences } from '../../services/preferences';
import { navigate } from '../../services/router';
import { paths } from '../../services/routes';
import { vacating } from '../../services/seating';
import { attempt, tell } from '../../services/toast';
import { isFree, OnlineList, words } from './online-list';

/** Opens a private table for the two, so that no stranger takes the seat first. */
function ChallengeDialog({ user, onClose }: { user: User; onClose: () => void }) {
  const [terms, setTerms] = useState(usualTerms(preferences.value.game));
  const w = words();
  const challenge = async () => {
    onClose();
    const { id } = await vacating(() => client.sit('room.create', { ...terms, private: true }), { forFriend: true });
    navigate(paths.room(id));
    await client.request('invite.send', { room_id: id, user_id: user.id });
    tell(`${w.invited} ${user.name}`);
  };
  return (
    <Dialog title={`${w.invite} ${user.name}`} onClose={onClose}>
      <PairingTerms terms={terms} onChange={setTerms} />
      <button class="primary large" onClick={() => attempt(challenge())}>
        {w.invite}
      </button>
    </Dialog>
  );
}

export function OnlineScreen() {
  const [shown, setShown] = useState<User | null>(null);
  const [challenged, setChallenged] = useState<User | null>(null);
  const w = words();
  const action = (user: OnlineUser) => {
    if (isFree(user)) return <button onClick={() => setChallenged(user)}>{w.invite}</button>;
    const playing = user.activity === 'playing';
    return (
      user.room_id !== null && (
        <Link to={(playing ? paths.watch : paths.room)(user.room_id)} class="button">
          {playing ? w.watch : w.join}
        </Link>
      )
    );
  };
  return (
    <Page title={w.title} width="narrow">
      <Card>
        <OnlineList action={action} onOpen={setShown} />
      </Card>
      {shown && <UserDialog user={shown} onClose={() => setShown(null)} />}
      {challenged && <ChallengeDialog user={challenged} onClose={() => setChallenged(null)} />}
    </Page>
  );
}
