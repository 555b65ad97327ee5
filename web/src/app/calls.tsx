// What reaches the user on whichever screen they are: invites and announcements.
import { useState } from 'preact/hooks';
import { Avatar } from '../components/avatar';
import { Dialog } from '../components/dialog';
import { IconButton, ICONS } from '../components/icon';
import type { EventOf } from '../protocol/types';
import { client } from '../services/client';
import { useEvent } from '../services/hooks';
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

/** A `brief` one is a single line, and a tap opens the whole. */
function Announcement({ text, brief, onClose }: { text: string; brief: boolean; onClose: () => void }) {
  const [opened, setOpened] = useState(false);
  const t = texts();
  const words = <bdi>{text}</bdi>;
  if (opened) {
    return (
      <Dialog title={t.announcement} onClose={onClose}>
        {words}
      </Dialog>
    );
  }
  const Body = brief ? 'button' : 'p';
  return (
    <section class="call row">
      <Body class="summary" onClick={() => setOpened(brief)}>
        <span class="hint">{t.announcement}</span>
        {words}
      </Body>
      <IconButton class="quiet" icon={ICONS.close} label={t.close} onClick={onClose} />
    </section>
  );
}

/** Beside a board they show one at a time, within the height of the masthead. */
export function Calls({ desk }: { desk: boolean }) {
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
      {invites.slice(0, INVITES_SHOWN).map((invite) => (
        <section key={invite.invite_id} class="call row">
          <Avatar user={invite.from} />
          <p class="summary">
            <strong>{invite.from.name}</strong>
            <span>{t.invitesYou(t.games[invite.game])}</span>
          </p>
          <button onClick={() => answer(invite, false)}>{t.decline}</button>
          <button class="primary" onClick={() => answer(invite, true)}>
            {t.accept}
          </button>
        </section>
      ))}
      {announcement !== null && <Announcement text={announcement} brief={desk} onClose={() => setAnnouncement(null)} />}
    </div>
  );
}
