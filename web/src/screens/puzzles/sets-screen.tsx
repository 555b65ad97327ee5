import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Field } from '../../components/field';
import { Form, Problem } from '../../components/form';
import { Link } from '../../components/link';
import { Card, Page } from '../../components/page';
import { client } from '../../services/client';
import { useFetched, useStore } from '../../services/hooks';
import { address, navigate } from '../../services/router';
import { EntryLinks } from '../account/entry-links';
import { puzzlePaths } from './addresses';
import { setWords } from './set-texts';
import { words } from './texts';

export const MOST_TITLE_CHARACTERS = 60;

interface NameProps {
  title: string;
  name?: string;
  save: (name: string) => Promise<unknown>;
  onClose: () => void;
}

export function NameDialog({ title, name: given = '', save, onClose }: NameProps) {
  const [name, setName] = useState(given);
  const w = setWords();
  return (
    <Dialog title={title} onClose={onClose}>
      <Form action={w.save} submit={() => save(name).then(onClose)} errors={w.errors}>
        <Field label={w.name} value={name} onValue={setName} maxLength={MOST_TITLE_CHARACTERS} required />
      </Form>
    </Dialog>
  );
}

export function AccountNeeded() {
  return (
    <Card>
      <p>{setWords().accountNeeded}</p>
      <EntryLinks next={address.value} />
    </Card>
  );
}

export function SetsScreen() {
  const { user } = useStore(client.state);
  const { value, error } = useFetched(() => client.request('puzzle_set.list', {}));
  const [creating, setCreating] = useState(false);
  const w = setWords();
  const create = async (name: string) =>
    navigate(puzzlePaths.set((await client.request('puzzle_set.create', { name })).set.id));
  const action = !user?.guest && (
    <button class="primary" onClick={() => setCreating(true)}>
      {w.newSet}
    </button>
  );
  return (
    <Page title={words().ownSets} actions={action} width="narrow">
      {user?.guest ? (
        <AccountNeeded />
      ) : (
        <Card>
          <Problem error={error} />
          {value?.sets.length === 0 && <p class="empty">{w.noSets}</p>}
          <ul class="list">
            {value?.sets.map(({ id, name, size }) => (
              <li key={id}>
                <Link to={puzzlePaths.set(id)}>
                  <bdi class="summary">{name}</bdi>
                  <span class="hint">{w.size(size)}</span>
                </Link>
              </li>
            ))}
          </ul>
        </Card>
      )}
      {creating && <NameDialog title={w.newSet} save={create} onClose={() => setCreating(false)} />}
    </Page>
  );
}
