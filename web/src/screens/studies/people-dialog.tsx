import { useEffect } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { UserName } from '../../components/user-name';
import type { Fields, Study, StudyMember, User } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { attemptInStudy } from '../../study/study-tool';
import { nameOf } from '../../texts/phrases';
import { words } from './texts';
import * as css from './studies.module.css';

const REFRESH_MS = 4_000;

type Role = Fields<'study.grant'>['role'];
const ROLES: Role[] = ['follower', 'mover', 'editor', 'muted'];

export function grant(study_id: string, user: User, role: Role): void {
  attemptInStudy(client.request('study.grant', { study_id, user_id: user.id, role }));
}

function RoleControls({ study_id, member: { user, role } }: { study_id: string; member: StudyMember }) {
  const w = words();
  return (
    <>
      {role === 'follower' && <button onClick={() => grant(study_id, user, 'mover')}>{w.handOver}</button>}
      {role === 'mover' && <button onClick={() => grant(study_id, user, 'follower')}>{w.takeBack}</button>}
      <select
        aria-label={w.roleOf(nameOf(user))}
        value={role}
        onChange={(event) => grant(study_id, user, event.currentTarget.value as Role)}
      >
        {ROLES.map((each) => (
          <option key={each} value={each}>
            {w.roles[each]}
          </option>
        ))}
      </select>
    </>
  );
}

interface Props {
  study: Study;
  leads: boolean;
  onUser: (user: User) => void;
  onClose: () => void;
}

/** Who is there, and who has a role. A row stays in its place when its role changes. */
export function PeopleDialog({ study: { id: study_id, members }, leads, onUser, onClose }: Props) {
  const { value, reload } = useFetched(() => client.request('study.followers', { study_id }));
  useEffect(() => {
    const timer = setInterval(reload, REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const present = (value?.users ?? []).map((user): StudyMember => ({ user, role: 'follower' }));
  const byId = new Map([...members.slice(0, 1), ...present, ...members].map((member) => [member.user.id, member]));
  const w = words();
  return (
    <Dialog title={w.people} onClose={onClose}>
      <ul class="list">
        {[...byId].map(([id, member]) => (
          <li key={id} class={css.person}>
            <button class={css.speaker} onClick={() => onUser(member.user)}>
              <UserName user={member.user} />
            </button>
            {leads && member.role !== 'leader' ? (
              <RoleControls study_id={study_id} member={member} />
            ) : (
              <span class="tag">{w.roles[member.role]}</span>
            )}
          </li>
        ))}
      </ul>
      {leads && <p class="hint">{byId.size > 1 ? w.rolesHint : w.nobodyYet}</p>}
    </Dialog>
  );
}
