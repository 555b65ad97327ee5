import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Field } from '../../components/field';
import { onSubmit } from '../../components/on-submit';
import { Card, Page } from '../../components/page';
import { client } from '../../services/client';
import { useStore } from '../../services/hooks';
import { navigate } from '../../services/router';
import { shareCodeIn } from '../../services/share-code';
import { BattleList } from './battle-list';
import { words } from './texts';

function CodeDialog({ onClose }: { onClose: () => void }) {
  const [typed, setTyped] = useState('');
  const [refused, setRefused] = useState<string | null>(null);
  const w = words();
  const open = () => {
    const code = shareCodeIn(typed);
    if (code === null) setRefused(typed);
    else navigate(`/s/${code}`);
  };
  return (
    <Dialog title={w.openCode} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(open)}>
        <Field
          label={w.codeOrLink}
          value={typed}
          onValue={setTyped}
          error={refused === typed ? w.notACode : null}
          autocomplete="off"
          spellcheck={false}
        />
        <button class="primary large">{w.open}</button>
      </form>
    </Dialog>
  );
}

export function HistoryScreen() {
  const { user } = useStore(client.state);
  const [asking, setAsking] = useState(false);
  const w = words();
  return (
    <Page title={w.history} width="narrow" actions={<button onClick={() => setAsking(true)}>{w.openCode}</button>}>
      <Card>{user && <BattleList userId={user.id} />}</Card>
      {asking && <CodeDialog onClose={() => setAsking(false)} />}
    </Page>
  );
}
