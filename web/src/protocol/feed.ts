// What a follower holds of the lobby's lists, and how the server's messages change it. Pure.
import type { FeedLists, LobbyRoom, OnlineUser, Seeker } from './types';

export interface Page<T> {
  items: T[];
  cursor: string | null;
}

/** Each feed has some of them. */
export interface Lists {
  tables?: Page<LobbyRoom>;
  queue?: Page<Seeker>;
  battles?: Page<LobbyRoom>;
  online?: Page<OnlineUser>;
}

type Entry = LobbyRoom | Seeker | OnlineUser;

const idOf = (entry: Entry) => ('user' in entry ? entry.user.id : entry.id);

/** An entry that has not changed stays the same object. */
function pageAfter<T extends Entry>(
  held: Page<T> | undefined,
  change: { ids: string[]; changed: T[]; cursor: string | null } | undefined,
): Page<T> | undefined {
  if (!held || !change) return held;
  const known = new Map([...held.items, ...change.changed].map((entry) => [idOf(entry), entry]));
  return { items: change.ids.flatMap((id) => known.get(id) ?? []), cursor: change.cursor };
}

/** Takes in a `lobby.changed`. That of another feed changes nothing. */
export function listsAfter(held: Lists, change: FeedLists): Lists {
  return {
    tables: pageAfter(held.tables, change.tables),
    queue: pageAfter(held.queue, change.queue),
    battles: pageAfter(held.battles, change.battles),
    online: pageAfter(held.online, change.online),
  };
}

/** From the reply to `lobby.follow`. */
export function listsIn(reply: FeedLists): Lists {
  const none = (list: unknown) => (list === undefined ? undefined : { items: [], cursor: null });
  const { tables, queue, battles, online } = reply;
  return listsAfter({ tables: none(tables), queue: none(queue), battles: none(battles), online: none(online) }, reply);
}
