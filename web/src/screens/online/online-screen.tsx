import { useState } from 'preact/hooks';
import { ChallengeDialog } from '../../components/challenge-dialog';
import { Card, Page } from '../../components/page';
import { PersonAction } from '../../components/person-action';
import { UserDialog } from '../../components/user-dialog';
import type { User } from '../../protocol/types';
import { OnlineList, words } from './online-list';

export function OnlineScreen() {
  const [shown, setShown] = useState<User | null>(null);
  const [challenged, setChallenged] = useState<User | null>(null);
  return (
    <Page title={words().title} width="narrow">
      <Card>
        <OnlineList action={(user) => <PersonAction person={user} onInvite={setChallenged} />} onOpen={setShown} />
      </Card>
      {shown && <UserDialog user={shown} onClose={() => setShown(null)} />}
      {challenged && <ChallengeDialog user={challenged} onClose={() => setChallenged(null)} />}
    </Page>
  );
}
