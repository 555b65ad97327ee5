// What reaches the user on whichever screen they are: invites, announcements, and their own table or queue.
import { useState } from 'preact/hooks';
import { Avatar } from '../components/avatar';
import { IconButton, ICONS } from '../components/icon';
import { Link } from '../components/link';
import { runningBattle } from '../protocol/room-state';
import type { EventOf } from '../protocol/types';
import { client } from '../services/client';
import { useEvent, useStore } from '../services/hooks';
import { navigate } from '../services/router';
import { paths } from '../services/routes';
import { vacating } from '../services/seating';
import { sound } from '../services/sounds';
import { attempt } from '../services/toast';
import { texts } from '../texts/texts';

type Invite = EventOf<'invite.received'>;

const INVITES_SHOWN = 2;

async function accept({ invite_id, room_id }: Invite): Promise<void> {
  await vacating(() => client.answerInvite(invite_id, true), { forFriend: true });
  navigate(paths.room(room_id));
}

export function Calls() {
  const [invites, setInvites] = useState<Invite[]>([]);
  const [announcement, setAnnouncement] = useState<string | null>(null);
  const t = texts();
  const dismiss = (invite: Invite) => setInvites((open) => open.filter((each) => each !== invite));

  useEvent('site.announcement', ({ text }) => setAnnouncement(text));
  useEvent('invite.received', (invite) => {
    setInvites((open) => [invite, ...open.filter(({ from }) => from.id !== invite.from.id)]);
    setTimeout(() => dismiss(invite), invite.expires_in_ms);
    sound('call');
  });

  const answer = (invite: Invite, accepted: boolean) => {
    // Without a connection the answer fails at once, and can be given again.
    if (client.state.value.link === 'online') dismiss(invite);
    attempt(accepted ? accept(invite) : client.answerInvite(invite.invite_id, false));
  };
  return (
    <div aria-live="polite">
      {announcement !== null && (
        <section class="call row">
          <p class="summary">
            <span class="hint">{t.announcement}</span>
            <bdi>{announcement}</bdi>
          </p>
          <IconButton class="quiet" icon={ICONS.close} label={t.close} onClick={() => setAnnouncement(null)} />
        </section>
      )}
      {invites.slice(0, INVITES_SHOWN).map((invite) => (
        <section key={invite.invite_id} class="call stack">
          <div class="row">
            <Avatar user={invite.from} />
            <p class="summary">
              <strong>{invite.from.name}</strong>
              {t.invitesYou(t.games[invite.game])}
            </p>
          </div>
          <div class="row even">
            <button onClick={() => answer(invite, false)}>{t.decline}</button>
            <button class="primary" onClick={() => answer(invite, true)}>
              {t.accept}
            </button>
          </div>
        </section>
      ))}
    </div>
  );
}

/** The lobby and the rooms show more of this themselves. A board keeps its place unless a clock is running. */
export function SeatStrip({ path, desk }: { path: string; desk: boolean }) {
  const { table, seeking } = useStore(client.state);
  const t = texts();
  if (path === paths.lobby || path.startsWith(paths.room(''))) return null;
  if (table && (runningBattle(table.room) ?? (!desk && !table.room.battle))) {
    return (
      <Link to={paths.room(table.room.id)} class="strip">
        {t.returnToTable}
      </Link>
    );
  }
  return (
    seeking && (
      <Link to={paths.lobby} class="strip">
        {t.seeking}
      </Link>
    )
  );
}
