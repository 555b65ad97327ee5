import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { GAME_NAMES } from '../boards/games';
import type { User } from '../protocol/types';
import { account, refreshAccount } from '../services/account';
import { client } from '../services/client';
import { useFetched, useStore } from '../services/hooks';
import { paths } from '../services/routes';
import { attempt } from '../services/toast';
import { nameOf, ratingText, titleText } from '../texts/phrases';
import { defineTexts, texts } from '../texts/texts';
import { Avatar } from './avatar';
import { Dialog } from './dialog';
import { Link } from './link';
import { ReportDialog } from './report-dialog';

const words = defineTexts(
  {
    record: (wins: number, draws: number, losses: number) => `${wins} won · ${draws} drawn · ${losses} lost`,
    profile: 'Profile',
    block: 'Block',
    unblock: 'Unblock',
    report: 'Report',
  },
  {
    record: (wins, draws, losses) => `${wins}胜 · ${draws}和 · ${losses}负`,
    profile: '个人主页',
    block: '屏蔽',
    unblock: '取消屏蔽',
    report: '举报',
  },
);

interface Props {
  user: User;
  roomId?: string;
  onClose: () => void;
  /** Further things that can be done about them. */
  children?: ComponentChildren;
}

/** A person's details, without leaving the screen. */
export function UserDialog({ user, roomId, onClose, children }: Props) {
  const [reporting, setReporting] = useState(false);
  const stats = useFetched(() => client.request('user.get', { user_id: user.id }), [user.id]).value?.stats;
  const blocked = useStore(account)?.blocked.some(({ id }) => id === user.id) ?? false;
  const isOther = user.id !== client.state.value.user?.id;
  const [t, w] = [texts(), words()];
  const toggleBlock = () =>
    attempt(client.request('user.block', { user_id: user.id, blocked: !blocked }).then(refreshAccount));

  if (reporting) return <ReportDialog user={user} roomId={roomId} onClose={onClose} />;
  return (
    <Dialog title={nameOf(user)} onClose={onClose}>
      <div class="row spaced">
        <Avatar large user={user} />
        <ul class="summary list">
          {GAME_NAMES.map((game) => {
            const own = stats?.[game];
            const standing = user.guest ? t.guest : own && `${ratingText(own)} · ${titleText(own)}`;
            return (
              <li key={game}>
                <p class="summary">
                  <strong>{t.games[game]}</strong>
                  <span class="hint">{own ? w.record(own.wins, own.draws, own.losses) : t.loading}</span>
                </p>
                <span class="hint">{standing}</span>
              </li>
            );
          })}
        </ul>
      </div>
      {children}
      <div class="row even">
        <Link to={paths.user(user.id)} class="button">
          {w.profile}
        </Link>
        {isOther && <button onClick={toggleBlock}>{blocked ? w.unblock : w.block}</button>}
        {isOther && (
          <button class="danger" onClick={() => setReporting(true)}>
            {w.report}
          </button>
        )}
      </div>
    </Dialog>
  );
}
