import { Confirm, Dialog } from '../../components/dialog';
import { Levels } from '../../components/levels';
import { Menu, type Command } from '../../components/menu';
import { TermsLine } from '../../components/terms-line';
import { UserDialog } from '../../components/user-dialog';
import { seatOf } from '../../protocol/room-state';
import type { User } from '../../protocol/types';
import { client } from '../../services/client';
import { attempt } from '../../services/toast';
import { nameOf } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { SettingsFields } from '../settings/settings-fields';
import { Chat } from './chat';
import { playComputer } from './commands';
import { Glance } from './glance';
import { Invitation } from './invitation';
import { roomTitle } from './room-facts';
import type { RoomDialog, Scene } from './scene';
import { Sanctions, Watchers } from './watchers';
import { words } from './words';

interface Props {
  scene: Scene;
  dialog: RoomDialog;
  menu: Command[];
}

function contentOf({ scene, menu }: Props, dialog: Exclude<RoomDialog, 'resign' | object>, close: () => void) {
  const { room, own, opponent } = scene;
  const [t, w] = [texts(), words()];
  const closing =
    <T extends unknown[]>(action: (...args: T) => void) =>
    (...args: T) => {
      close();
      action(...args);
    };
  const toPlay = own !== null && !opponent && !room.tournament;
  switch (dialog) {
    case 'chat':
      return { title: w.chat, children: <Chat scene={scene} onPhrase={close} /> };
    case 'watchers':
      return { title: w.watchers, children: <Watchers scene={scene} /> };
    case 'invite':
      return {
        title: toPlay ? w.inviteFriend : w.inviteWatchers,
        children: <Invitation roomId={room.id} toPlay={toPlay} />,
      };
    case 'computer':
      return {
        title: w.playComputer,
        children: <Levels onChoose={closing((level: number) => attempt(playComputer(scene, level)))} />,
      };
    case 'settings':
      return { title: t.settings, children: <SettingsFields /> };
    case 'more': {
      const commands = menu.map(({ action, ...face }) => ({
        ...face,
        action: typeof action === 'string' ? action : closing(action),
      }));
      return {
        title: roomTitle(room),
        children: (
          <div>
            <TermsLine room={room} />
            <Menu commands={commands} />
          </div>
        ),
      };
    }
  }
}

/** Of a player or a watcher. */
function ConfirmKick({ scene: { room, open }, user }: { scene: Scene; user: User }) {
  const w = words();
  const seated = seatOf(room, user.id) !== null;
  const kick = () => attempt(client.request(seated ? 'room.kick' : 'watch.kick', { room_id: room.id, user_id: user.id }));
  return (
    <Confirm
      title={w.confirmKick(nameOf(user))}
      action={seated ? w.kick : w.remove}
      onConfirm={kick}
      onClose={() => open(seated ? null : 'watchers')}
    >
      {!user.bot && <p>{w.kickHint}</p>}
    </Confirm>
  );
}

export function RoomDialogs(props: Props) {
  const { scene, dialog } = props;
  const { room, open } = scene;
  const w = words();
  const close = () => open(null);

  if (typeof dialog === 'object') {
    if ('kick' in dialog) return <ConfirmKick scene={scene} user={dialog.kick} />;
    return (
      <UserDialog user={dialog.user} roomId={room.id} onClose={close}>
        <Glance scene={scene} />
        <Sanctions scene={scene} user={dialog.user} />
      </UserDialog>
    );
  }
  if (dialog === 'resign') {
    const resign = () => attempt(client.request('battle.resign', { room_id: room.id, after_seq: room.seq }));
    return (
      <Confirm title={w.confirmResign} action={w.resign} onConfirm={resign} onClose={close}>
        <p>{w.resignHint}</p>
      </Confirm>
    );
  }
  const { title, children } = contentOf(props, dialog, close);
  return (
    <Dialog key={dialog} title={title} onClose={close}>
      {dialog !== 'chat' && <Glance scene={scene} />}
      {children}
    </Dialog>
  );
}
