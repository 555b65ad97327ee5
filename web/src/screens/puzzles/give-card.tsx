import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Field, Select } from '../../components/field';
import { Form, Problem } from '../../components/form';
import { Link } from '../../components/link';
import { Card } from '../../components/page';
import type { Homework } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { puzzlePaths } from './addresses';
import { setWords } from './set-texts';
import { dueText, words } from './texts';

interface Props {
  setId: string;
  onGiven: () => void;
}

function GiveDialog({ setId, onGiven, onClose }: Props & { onClose: () => void }) {
  const { value, error } = useFetched(() => client.request('club.list', {}));
  const clubs = value?.clubs.filter(({ role }) => role === 'owner' || role === 'manager');
  const [clubId, setClubId] = useState<string>();
  const [day, setDay] = useState('');
  const w = setWords();
  const club = clubs?.find(({ id }) => id === clubId) ?? clubs?.[0];
  const give = async (club_id: string) => {
    const due_at = day ? new Date(`${day}T23:59:59`).getTime() : undefined;
    await client.request('homework.give', { set_id: setId, club_id, due_at });
    onGiven();
    onClose();
  };
  return (
    <Dialog title={w.give} onClose={onClose}>
      <Problem error={error} />
      {clubs?.length === 0 && <p>{w.noClubs}</p>}
      {clubs && club && (
        <Form action={w.giveNow} submit={() => give(club.id)} errors={w.errors}>
          <Select
            legend={w.club}
            options={clubs}
            chosen={club}
            label={({ name }) => name}
            onChoose={({ id }) => setClubId(id)}
          />
          <Field label={w.dueDay} type="date" value={day} onValue={setDay} />
        </Form>
      )}
    </Dialog>
  );
}

/** The clubs that have a set as homework, for its owner. */
export function GiveCard({ homework, ...props }: Props & { homework: Homework[] }) {
  const [giving, setGiving] = useState(false);
  const w = words();
  const action = (
    <button class="primary" onClick={() => setGiving(true)}>
      {setWords().give}
    </button>
  );
  return (
    <Card title={w.homework} actions={action}>
      {homework.length > 0 && (
        <ul class="list">
          {homework.map(({ club_id, club_name, due_at }) => (
            <li key={club_id}>
              <Link to={puzzlePaths.report(props.setId, club_id)}>
                <span class="summary">
                  <bdi>{club_name}</bdi>
                  {due_at !== null && <span class="hint">{dueText(due_at)}</span>}
                </span>
                <span class="hint">{w.report}</span>
              </Link>
            </li>
          ))}
        </ul>
      )}
      {giving && <GiveDialog {...props} onClose={() => setGiving(false)} />}
    </Card>
  );
}
