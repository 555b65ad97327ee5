// What reaches the user on whichever screen they are: invites and announcements.
import { useState } from 'preact/hooks';
import { Avatar } from '../components/avatar';
import { Dialog } from '../components/dialog';
import { IconButton, ICONS } from '../components/icon';
import { TermList } from '../components/terms-line';
import type { Invite } from '../protocol/types';
import { client } from '../services/client';
import { useEvent, useStore } from '../services/hooks';
import { dismissInvitesFrom, invites } from '../services/invites';
import { navigate } from '../services/router';
import { paths } from '../services/routes';
import { vacating } from '../services/seating';
import { sound } from '../services/sounds';
import { attempt } from '../services/toast';
import { clockText, ruleText } from '../texts/phrases';
import { texts } from '../texts/texts';

const INVITES_SHOWN = 2;

async function accept({ invite_id, room_id }: Invite): Promise<void> {
  await vacating(() => client.answerInvite(invite_id, true), { forFriend: true });
  navigate(paths.room(room_id));
}

function termsOf({ game, rule, opening, clock, rated, seat, standard_start: standardStart }: Invite): string[] {
  const t = texts();
  const side = seat !== undefined && t.youPlay(t.sides[game][seat]);
  const played = rule && ruleText({ rule, opening });
  const terms = [played, clock && clockText(clock), standardStart === false && t.specialStart, side];
  return [...terms, rated && t.rated].flatMap((term) => (term ? term.split(' · ') : []));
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
  const { received } = useStore(invites);
  const latest = received.filter((invite) => invite === received.find(({ from }) => from.id === invite.from.id));
  const [announcement, setAnnouncement] = useState<string | null>(null);
  const t = texts();

  useEvent('site.announcement', ({ text }) => setAnnouncement(text));
  useEvent('invite.received', () => sound('call'));

  const answer = (invite: Invite, accepted: boolean) => {
    // Without a connection the answer fails at once, and can be given again.
    if (client.state.value.link === 'online') dismissInvitesFrom(invite.from.id);
    attempt(accepted ? accept(invite) : client.answerInvite(invite.invite_id, false));
  };
  return (
    <div aria-live="polite">
      {latest.slice(0, INVITES_SHOWN).map((invite) => (
        <section key={invite.invite_id} class="call row">
          <Avatar user={invite.from} />
          <p class="summary">
            <strong>{invite.from.name}</strong>
            <span>{t.invitesYou(t.games[invite.game])}</span>
            {!desk && <TermList terms={termsOf(invite)} />}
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
