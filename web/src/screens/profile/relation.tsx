// Following a player, and inviting or watching them.
import { useState } from 'preact/hooks';
import { ChallengeDialog, challengeWords } from '../../components/challenge-dialog';
import { isFree, PersonAction } from '../../components/person-action';
import type { User } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched, useStore } from '../../services/hooks';
import { attempt } from '../../services/toast';
import { words } from './texts';

export function Relation({ user }: { user: User }) {
  const mayFollow = useStore(client.state).user?.guest === false && !user.guest;
  const { value, reload } = useFetched(() => client.request('friend.get', { user_id: user.id }), [user.id]);
  const [inviting, setInviting] = useState(false);
  const w = words();
  if (!value) return null;
  const { user: person, following, follows_you: followsYou } = value;
  const toggle = () =>
    attempt(client.request('friend.follow', { user_id: user.id, following: !following }).then(reload));
  const invite = () => setInviting(true);
  if (!mayFollow && person.activity === 'offline') return null;
  return (
    <div class="row even">
      {mayFollow && (
        <button onClick={toggle}>{following ? w.unfollow : followsYou ? w.followBack : w.follow}</button>
      )}
      {!isFree(person) && <PersonAction person={person} onInvite={invite} />}
      {person.activity !== 'offline' && (
        <button class="primary" onClick={invite}>
          {challengeWords().invite}
        </button>
      )}
      {inviting && <ChallengeDialog user={user} onClose={() => setInviting(false)} />}
    </div>
  );
}
