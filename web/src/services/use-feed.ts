import { useEffect, useState } from 'preact/hooks';
import { listsAfter, listsIn, type Lists } from '../protocol/feed';
import { isRefusal } from '../protocol/refusal';
import type { FeedName } from '../protocol/types';
import { client } from './client';
import { useStore, useVisible } from './hooks';

const RETRY_MS = 10_000;

/**
 * Follows one of the lobby's feeds while the page is in view; a page may do so once at a time. Null until the lists
 * have come. Undefined while the server refuses, as a node of 0.1.0 does, and they must be asked for.
 */
export function useFeed(feed: FeedName): Lists | null | undefined {
  const { link, user } = useStore(client.state);
  const wanted = useVisible() && link === 'online' && user !== null;
  const [lists, setLists] = useState<Lists | null | undefined>(null);

  useEffect(() => {
    if (!wanted) return undefined;
    let held: Lists | undefined;
    let ended = false;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const follow = () =>
      void client.request('lobby.follow', { feed }).then(
        (reply) => ended || setLists((held = listsIn(reply))),
        (error: unknown) => {
          if (ended || isRefusal(error, 'offline')) return;
          setLists(undefined);
          timer = setTimeout(follow, RETRY_MS);
        },
      );
    const stopListening = client.on('lobby.changed', (change) => held && setLists((held = listsAfter(held, change))));
    follow();
    return () => {
      ended = true;
      clearTimeout(timer);
      stopListening();
      client.request('lobby.unfollow', { feed }).catch(() => undefined); // It has ended with the connection.
    };
  }, [wanted, user?.id]);
  return lists;
}
