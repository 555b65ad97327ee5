import { useState } from 'preact/hooks';
import { Avatar } from '../../components/avatar';
import { ChallengeDialog } from '../../components/challenge-dialog';
import { Field, Select } from '../../components/field';
import { Link } from '../../components/link';
import { onSubmit } from '../../components/on-submit';
import { Card, Page } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import { PersonAction } from '../../components/person-action';
import type { Inviters, Person } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched, useStore } from '../../services/hooks';
import { thenTo } from '../../services/onward';
import { amend } from '../../services/query';
import { paths, type ScreenProps } from '../../services/routes';
import { attempt, tell } from '../../services/toast';
import { defineTexts, texts } from '../../texts/texts';

const REFRESH_MS = 4_000;
const LONGEST_NAME = 40;
const INVITERS: Inviters[] = ['anyone', 'accounts', 'followed', 'nobody'];

const words = defineTexts(
  {
    name: 'Find a player by name',
    find: 'Find',
    nobodyFound: 'No registered player’s name starts like that.',
    following: 'Players you follow',
    nobodyFollowed: 'You follow nobody yet. Find a player, and press Follow on their profile.',
    register: 'Register to follow players',
    mutual: 'follows you',
    whoMay: 'Who may invite you',
    inviters: { anyone: 'Anyone', accounts: 'Registered players', followed: 'Players I follow', nobody: 'Nobody' },
    saved: 'Saved.',
  },
  {
    name: '按昵称找棋友',
    find: '查找',
    nobodyFound: '没有昵称这样开头的注册棋友。',
    following: '我的关注',
    nobodyFollowed: '还没有关注任何人。找到棋友后，在对方主页点“关注”。',
    register: '注册后可以关注棋友',
    mutual: '互相关注',
    whoMay: '谁可以邀请我',
    inviters: { anyone: '所有人', accounts: '注册棋友', followed: '我关注的人', nobody: '不接受邀请' },
    saved: '已保存。',
  },
);

function InviteSetting({ guest }: { guest: boolean }) {
  const { value, reload } = useFetched(() => client.request('invite.setting', {}));
  const w = words();
  const choose = async (from: Inviters) => {
    await client.request('invite.setting', { from }).finally(reload);
    tell(w.saved);
  };
  if (!value) return null;
  return (
    <Card>
      <Select
        legend={w.whoMay}
        options={INVITERS.filter((option) => !guest || option !== 'followed')}
        chosen={value.from}
        label={(option) => w.inviters[option]}
        onChoose={(option) => attempt(choose(option))}
      />
    </Card>
  );
}

export function FriendsScreen({ query }: ScreenProps) {
  const { user } = useStore(client.state);
  const name = query.get('name')?.trim() ?? '';
  const [typed, setTyped] = useState(name);
  const [challenged, setChallenged] = useState<Person | null>(null);
  const [t, w] = [texts(), words()];
  const whole = ({ users }: { users: Person[] }) => ({ items: users, cursor: null });
  const show = (person: Person & { follows_you?: boolean }) => (
    <li key={person.id}>
      <Link to={paths.user(person.id)} class="line">
        <Avatar user={person} />
        <span class="summary">
          <strong>{person.name}</strong>
          <span class="hint">
            {t.activities[person.activity]}
            {person.follows_you && ` · ${w.mutual}`}
          </span>
        </span>
      </Link>
      {person.id !== user?.id && <PersonAction person={person} onInvite={setChallenged} />}
    </li>
  );
  if (!user) return null;
  return (
    <Page title={t.friends} width="narrow">
      <Card>
        <form class="row bottom" role="search" onSubmit={onSubmit(() => amend({ name: typed.trim() }))}>
          <Field label={w.name} value={typed} onValue={setTyped} maxLength={LONGEST_NAME} autocomplete="off" />
          <button>{w.find}</button>
        </form>
        {name !== '' && (
          <PagedList
            key={name}
            class="list"
            load={() => client.request('user.search', { name }).then(whole)}
            show={show}
            emptyText={w.nobodyFound}
          />
        )}
      </Card>
      <Card title={w.following}>
        {user.guest ? (
          <Link to={thenTo(paths.register, paths.friends)} class="button">
            {w.register}
          </Link>
        ) : (
          <PagedList
            class="list"
            load={() => client.request('friend.list', {}).then(whole)}
            show={show}
            emptyText={w.nobodyFollowed}
            refreshMs={REFRESH_MS}
          />
        )}
      </Card>
      <InviteSetting guest={user.guest} />
      {challenged && <ChallengeDialog user={challenged} onClose={() => setChallenged(null)} />}
    </Page>
  );
}
