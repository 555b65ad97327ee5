import type { ComponentChildren } from 'preact';
import { Avatar } from '../../components/avatar';
import { PagedList } from '../../components/paged-list';
import { isFree } from '../../components/person-action';
import type { Page } from '../../protocol/feed';
import type { OnlineUser } from '../../protocol/types';
import { client } from '../../services/client';
import { useFeed } from '../../services/use-feed';
import { defineTexts, texts } from '../../texts/texts';

const PAGE_SIZE = 50;
const REFRESH_MS = 4_000;

export const words = defineTexts(
  {
    title: 'Who is online',
    nobody: 'Nobody else is here just now.',
    nobodyFree: 'Nobody is free just now.',
  },
  {
    title: '在线棋友',
    nobody: '现在没有别的棋友在线。',
    nobodyFree: '现在没有空闲的棋友。',
  },
);

interface Props {
  onlyFree?: boolean;
  action: (user: OnlineUser) => ComponentChildren;
  onOpen?: (user: OnlineUser) => void;
}

/** Everyone online but the user. */
export function OnlineList({ onlyFree, action, onOpen }: Props) {
  const w = words();
  const lists = useFeed('people');
  const wanted = ({ items, cursor }: Page<OnlineUser>) => {
    const others = items.filter(({ id }) => id !== client.state.value.user?.id);
    return { items: onlyFree ? others.filter(isFree) : others, cursor };
  };
  const load = async (from: string | undefined) => {
    const { users, cursor } = await client.request('lobby.online', { limit: PAGE_SIZE, cursor: from });
    return wanted({ items: users, cursor });
  };
  const Line = onOpen ? 'button' : 'div';
  const show = (user: OnlineUser) => (
    <li key={user.id}>
      <Line class="line" onClick={onOpen && (() => onOpen(user))}>
        <Avatar user={user} />
        <span class="summary">
          <strong>{user.name}</strong>
          <span class="hint">
            {texts().activities[user.activity]}
            {user.guest && ` · ${texts().guest}`}
          </span>
        </span>
      </Line>
      {action(user)}
    </li>
  );
  return (
    <PagedList
      class="list"
      load={load}
      pushed={lists && lists.online && wanted(lists.online)}
      show={show}
      emptyText={onlyFree ? w.nobodyFree : w.nobody}
      refreshMs={REFRESH_MS}
    />
  );
}
