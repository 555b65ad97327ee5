import { useState } from 'preact/hooks';
import { Avatar } from '../../components/avatar';
import { Field } from '../../components/field';
import { Form } from '../../components/form';
import { Link } from '../../components/link';
import { Card } from '../../components/page';
import type { FoundUser } from '../../protocol/types';
import { client } from '../../services/client';
import { paths } from '../../services/routes';
import { VERBATIM } from '../account/fields';
import { words } from './texts';

/** Leads to a user's profile, where an admin can mute or ban them. */
export function FindUser() {
  const [name, setName] = useState('');
  const [found, setFound] = useState<FoundUser[] | null>(null);
  const w = words();
  const find = async () => setFound((await client.request('admin.find_users', { name })).users);
  return (
    <Card>
      <Form action={w.find} submit={find}>
        <Field {...VERBATIM} label={w.userName} hint={w.userNameHint} value={name} onValue={setName} required />
      </Form>
      {found?.length === 0 && <p class="empty">{w.nobodyFound}</p>}
      {found?.[0] && (
        <ul class="list">
          {found.map((user) => (
            <li key={user.id}>
              <Link to={paths.user(user.id)}>
                <Avatar user={user} />
                <span class="summary">
                  <strong>{user.name}</strong>
                  <span class="hint">{user.account}</span>
                </span>
              </Link>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
