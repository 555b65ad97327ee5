import { useEffect, useState } from 'preact/hooks';
import { Avatar } from '../../components/avatar';
import { CopyField } from '../../components/copy-field';
import { Confirm, Dialog } from '../../components/dialog';
import { IconButton, ICONS } from '../../components/icon';
import { Link } from '../../components/link';
import { Card } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import { QrCode } from '../../components/qr-code';
import type { Club, ClubMember, User } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { paths } from '../../services/routes';
import { tell } from '../../services/toast';
import { texts } from '../../texts/texts';
import { act, type ClubProps, manages } from './actions';
import { words } from './texts';
import * as css from './clubs.module.css';

/** Whoever joins or applies shows this soon to a manager who has the list open. */
const REFRESH_MS = 5_000;

function Person({ user, note }: { user: User; note?: string }) {
  return (
    <Link to={paths.user(user.id)} class={classNames('row', css.person)}>
      <Avatar user={user} />
      <span class="summary">
        <strong>{user.name}</strong>
        <span class="hint">{note}</span>
      </span>
    </Link>
  );
}

function InviteDialog({ club, reload, onClose }: ClubProps & { onClose: () => void }) {
  const page = location.origin + paths.club(club.id);
  const link = `${page}?key=${club.key ?? ''}`;
  const w = words();
  const replace = async () => {
    await client.request('club.edit', { club_id: club.id, new_key: true });
    tell(w.linkReplaced);
  };
  return (
    <Dialog title={w.invite} onClose={onClose}>
      <QrCode text={link} label={w.inviteLink} />
      <CopyField label={w.inviteLink} text={link} />
      <CopyField label={w.applyLink} text={page} />
      <button class="quiet" onClick={() => act(replace(), reload)}>
        {w.newLink}
      </button>
    </Dialog>
  );
}

function Applicants({ club, reload }: ClubProps) {
  const at = { club_id: club.id };
  const users = useFetched(() => client.request('club.applicants', at), [club.applications]).value?.users;
  const answer = (user: User, accept: boolean) =>
    act(client.request('club.answer', { ...at, user_id: user.id, accept }), reload);
  const t = texts();
  return (
    <Card title={words().applicants}>
      <ul class="list">
        {users?.map((user) => (
          <li key={user.id}>
            <Person user={user} />
            <button onClick={() => answer(user, false)}>{t.decline}</button>
            <button class="primary" onClick={() => answer(user, true)}>
              {t.accept}
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function MemberDialog({ club, reload, member, onClose }: ClubProps & { member: ClubMember; onClose: () => void }) {
  const [handingOver, setHandingOver] = useState(false);
  const { user } = member;
  const at = { club_id: club.id, user_id: user.id };
  const otherRole = member.role === 'manager' ? 'member' : 'manager';
  const w = words();
  const send = (request: Promise<unknown>) => {
    onClose();
    act(request, reload);
  };
  if (handingOver) {
    const handOver = () => send(client.request('club.appoint', { ...at, role: 'owner' }));
    return (
      <Confirm title={w.appoint.owner} action={w.appoint.owner} onConfirm={handOver} onClose={onClose}>
        <p>{w.handOverHint(user.name)}</p>
      </Confirm>
    );
  }
  return (
    <Dialog title={user.name} onClose={onClose}>
      {club.role === 'owner' && (
        <>
          <button onClick={() => send(client.request('club.appoint', { ...at, role: otherRole }))}>
            {w.appoint[otherRole]}
          </button>
          <button onClick={() => setHandingOver(true)}>{w.appoint.owner}</button>
        </>
      )}
      <button class="danger" onClick={() => send(client.request('club.remove', at))}>
        {w.remove}
      </button>
      <p class="hint">{w.removeHint}</p>
    </Dialog>
  );
}

/** Pupils are managed from their own table. */
const mayManage = (club: Club, { role }: ClubMember) =>
  role === 'member' ? manages(club) : role === 'manager' && club.role === 'owner';

export function Members({ club, reload }: ClubProps) {
  const [open, setOpen] = useState<ClubMember | 'invite' | 'leave' | null>(null);
  const [changes, setChanges] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => manages(club) && !document.hidden && reload(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [club.role]);
  const w = words();
  const close = () => setOpen(null);
  const changed = () => {
    setChanges(changes + 1);
    reload();
  };
  const load = async (from: string | undefined) => {
    const { members, cursor } = await client.request('club.members', { club_id: club.id, cursor: from });
    return { items: members, cursor };
  };
  const row = (member: ClubMember) => (
    <li key={member.user.id}>
      <Person user={member.user} note={w.roles[member.role]} />
      {mayManage(club, member) && (
        <IconButton
          class="quiet"
          icon={ICONS.more}
          label={w.manage(member.user.name)}
          onClick={() => setOpen(member)}
        />
      )}
    </li>
  );
  const leave = () => act(client.request('club.leave', { club_id: club.id }), reload);
  return (
    <>
      {Boolean(club.applications) && <Applicants club={club} reload={reload} />}
      <Card
        title={w.memberCount(club.members)}
        actions={manages(club) && <button onClick={() => setOpen('invite')}>{w.invite}</button>}
      >
        <PagedList key={`${club.members} ${changes}`} class="list" load={load} show={row} emptyText="" />
      </Card>
      {(club.role === 'member' || club.role === 'manager') && (
        <button class="quiet" onClick={() => setOpen('leave')}>
          {w.leave}
        </button>
      )}
      {open === 'invite' && <InviteDialog club={club} reload={reload} onClose={close} />}
      {open === 'leave' && (
        <Confirm title={w.leave} action={w.leave} onConfirm={leave} onClose={close}>
          <p>{w.leaveHint}</p>
        </Confirm>
      )}
      {typeof open === 'object' && open && <MemberDialog club={club} reload={changed} member={open} onClose={close} />}
    </>
  );
}
