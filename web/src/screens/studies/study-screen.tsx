import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { IconButton, ICONS } from '../../components/icon';
import { Awaited, Notice } from '../../components/notice';
import { UserDialog } from '../../components/user-dialog';
import type { Study, StudyRole, User } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { useMedia, useStore } from '../../services/hooks';
import { useKeepAwake } from '../../services/keep-awake';
import type { ScreenProps } from '../../services/routes';
import { useTitle } from '../../services/title';
import { TOOL_ICONS } from '../../study/tools';
import { nameOf } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { TreeBoard } from '../board/tree-board';
import { Chat, useChat } from './chat';
import { grant, PeopleDialog } from './people-dialog';
import { InviteDialog, StudyTools } from './study-tools';
import { studyTitle, words } from './texts';
import { useSharedTree } from './use-shared-tree';
import { useStudy } from './use-study';
import * as css from './studies.module.css';

/** Where the desk has a third column. */
const WIDE = '(min-width: 1150px) and (min-height: 451px) and (orientation: landscape)';

/** Who has the board, and the way back to them. */
function Lead({ study, role, onRejoin }: { study: Study; role: StudyRole; onRejoin?: () => void }) {
  const w = words();
  const movers = study.members.filter((member) => member.role === 'mover').map(({ user }) => user);
  const takeBack = () => movers.forEach((user) => grant(study.id, user, 'follower'));
  if (onRejoin) {
    return (
      <button class="primary" onClick={onRejoin}>
        {w.backToLeader}
      </button>
    );
  }
  if (role === 'leader' && movers.length > 0) return <button onClick={takeBack}>{w.takeBackMove}</button>;
  return (
    <p class={role === 'mover' ? 'good' : 'hint'} role="status">
      {w.standings[role]}
    </p>
  );
}

function StudyBoard({ study, joined, query }: { study: Study; joined: unknown; query: URLSearchParams }) {
  const { user } = useStore(client.state);
  const role = study.members.find((member) => member.user.id === user?.id)?.role ?? 'follower';
  const { open, wandering, rejoin } = useSharedTree(study, role);
  const [dialog, setDialog] = useState<'chat' | 'people' | 'invite' | User | null>(null);
  const wide = useMedia(WIDE);
  const { lines, unread } = useChat(study.id, joined, wide || dialog === 'chat');
  const [t, w] = [texts(), words()];
  useTitle(studyTitle(study));
  useKeepAwake(true);

  const leads = role === 'leader';
  const [leader] = study.members;
  const close = () => setDialog(null);
  const chat = <Chat study_id={study.id} lines={lines} onUser={setDialog} />;
  const banner = (
    <div class={classNames('row', css.banner)}>
      <Lead study={study} role={role} onRejoin={wandering ? rejoin : undefined} />
      {leads && <IconButton icon={TOOL_ICONS.share} label={w.inviteByLink} onClick={() => setDialog('invite')} />}
      <IconButton icon={ICONS.people} label={w.people} onClick={() => setDialog('people')} />
      {!wide && (
        <button onClick={() => setDialog('chat')}>
          {w.chat}
          {unread > 0 && <span class="tag">{unread}</span>}
        </button>
      )}
    </div>
  );
  const facts = (
    <div class={classNames('stack tight', css.facts)}>
      <h1>{studyTitle(study)}</h1>
      <p class="hint">
        {t.games[study.game]} · {t.rules[study.rule]}
      </p>
      {leader && <p class="hint">{w.ledBy(nameOf(leader.user))}</p>}
    </div>
  );
  return (
    <>
      <TreeBoard
        open={open}
        query={query}
        facts={facts}
        banner={banner}
        tools={() => <StudyTools study={study} leads={leads} />}
      >
        {wide && <section class="card stack">{chat}</section>}
      </TreeBoard>
      {dialog === 'chat' && (
        <Dialog title={w.chat} onClose={close}>
          {chat}
        </Dialog>
      )}
      {dialog === 'people' && <PeopleDialog study={study} leads={leads} onUser={setDialog} onClose={close} />}
      {dialog === 'invite' && <InviteDialog study={study} leads={leads} onClose={close} />}
      {dialog && typeof dialog === 'object' && <UserDialog user={dialog} onClose={close} />}
    </>
  );
}

export function StudyScreen({ id, query }: ScreenProps) {
  const { study, joined, gone, error } = useStudy(id);
  if (gone) return <Notice text={words().noSuchStudy} />;
  return study ? <StudyBoard study={study} joined={joined} query={query} /> : <Awaited error={error} />;
}
