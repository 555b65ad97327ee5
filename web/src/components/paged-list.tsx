import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Page } from '../protocol/feed';
import { client } from '../services/client';
import { useStore } from '../services/hooks';
import { attempt } from '../services/toast';
import { errorText } from '../texts/phrases';
import { texts } from '../texts/texts';

interface Props<T> {
  class?: string;
  load: (cursor: string | undefined) => Promise<Page<T>>;
  show: (item: T) => VNode;
  emptyText: string;
  /** Keeps the first page fresh, until more is asked for. */
  refreshMs?: number;
  /** The first page as the server pushes it, in place of loading it; null until it has come. */
  pushed?: Page<T> | null;
  /** Takes the place of the button for the next page. */
  more?: VNode;
}

export function PagedList<T>({ class: className, load, show, emptyText, refreshMs, pushed, more }: Props<T>) {
  const { link, user } = useStore(client.state);
  const online = link === 'online';
  const [loaded, setPages] = useState<Page<T>[]>([]);
  const [error, setError] = useState<unknown>(undefined);
  const extended = loaded.length > 1;
  const loadsFirst = pushed === undefined && !extended;
  const pages = pushed && !extended ? [pushed] : loaded;
  const t = texts();

  useEffect(() => {
    if (!online || !loadsFirst) return undefined;
    const refresh = () => void load(undefined).then((page) => setPages([page]), setError);
    refresh();
    if (refreshMs === undefined) return undefined;
    const timer = setInterval(() => {
      if (!document.hidden) refresh();
    }, refreshMs);
    return () => clearInterval(timer);
  }, [online, loadsFirst, user?.id]);

  const last = pages[pages.length - 1];
  if (!last) return <p class="empty">{error === undefined ? t.loading : errorText(error)}</p>;
  const items = pages.flatMap((page) => page.items);
  if (items.length === 0) return <p class="empty">{emptyText}</p>;
  const { cursor } = last;
  const extend = (from: string) => attempt(load(from).then((page) => setPages([...pages, page])));
  return (
    <>
      <ul class={className}>{items.map(show)}</ul>
      {cursor !== null && (more ?? <button onClick={() => extend(cursor)}>{t.more}</button>)}
    </>
  );
}
