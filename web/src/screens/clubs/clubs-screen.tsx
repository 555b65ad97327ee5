import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Check, Field } from '../../components/field';
import { Form } from '../../components/form';
import { Link } from '../../components/link';
import { Awaited } from '../../components/notice';
import { Card, Page } from '../../components/page';
import { Setting } from '../../components/setting';
import { client } from '../../services/client';
import { useEvent, useFetched, useStore } from '../../services/hooks';
import { thenTo } from '../../services/onward';
import { navigate } from '../../services/router';
import { paths } from '../../services/routes';
import { words } from './texts';

function FoundDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState('');
  const [listed, setListed] = useState(false);
  const w = words();
  const found = async () => navigate(paths.club((await client.request('club.create', { name, listed })).club.id));
  return (
    <Dialog title={w.found} onClose={onClose}>
      <Form action={w.found} submit={found} errors={w.errors}>
        <Field label={w.name} value={name} onValue={setName} maxLength={40} required />
        <Check checked={listed} onCheck={setListed}>
          {w.listed}
        </Check>
      </Form>
    </Dialog>
  );
}

function FindClub() {
  const [name, setName] = useState('');
  const clubs = useFetched(() => client.request('club.find', { name: name.trim() }), [name.trim()]).value?.clubs;
  const w = words();
  return (
    <Card title={w.find}>
      <Field label={w.nameBegins} type="search" value={name} onValue={setName} maxLength={40} />
      {clubs?.length === 0 && <p class="empty">{w.noneFound}</p>}
      <ul class="list">
        {clubs?.map((club) => (
          <Setting key={club.id} label={club.name} opens={paths.club(club.id)}>
            {w.memberCount(club.members)}
          </Setting>
        ))}
      </ul>
    </Card>
  );
}

export function ClubsScreen() {
  const { user } = useStore(client.state);
  const { value: own, error, reload } = useFetched(() => client.request('club.list', {}));
  const [founding, setFounding] = useState(false);
  useEvent('club.changed', reload);
  const w = words();
  if (!own) return <Awaited error={error} />;
  const rows = [
    ...own.clubs.map((club) => ({ ...club, note: w.roles[club.role] })),
    ...own.applied.map((club) => ({ ...club, note: w.waiting })),
  ];
  return (
    <Page title={w.title} width="narrow">
      <Card title={w.own}>
        {rows.length === 0 && <p class="empty">{w.noClubs}</p>}
        <ul class="list">
          {rows.map(({ id, name, note }) => (
            <Setting key={id} label={name} opens={paths.club(id)}>
              {note}
            </Setting>
          ))}
        </ul>
        {user?.guest ? (
          <Link to={thenTo(paths.login, paths.clubs)} class="button">
            {w.logInFirst}
          </Link>
        ) : (
          !own.clubs.some(({ role }) => role === 'pupil') && (
            <button onClick={() => setFounding(true)}>{w.found}</button>
          )
        )}
      </Card>
      {own.kept_to === null && <FindClub />}
      {founding && <FoundDialog onClose={() => setFounding(false)} />}
    </Page>
  );
}
