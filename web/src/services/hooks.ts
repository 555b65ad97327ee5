import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { isRefusal } from '../protocol/refusal';
import type { Store } from '../protocol/store';
import type { EventOf, ServerEvent } from '../protocol/types';
import { client } from './client';

const TICK_MS = 200;

export function useStore<T>(store: Store<T>): T {
  const [, setSeen] = useState(store.value);
  useLayoutEffect(() => {
    setSeen(store.value);
    return store.subscribe((value) => setSeen(value));
  }, [store]);
  return store.value;
}

export function useEvent<T extends ServerEvent['type']>(type: T, listener: (event: EventOf<T>) => void): void {
  useLayoutEffect(() => client.on(type, listener));
}

/** The time now. While `running`, the component renders again several times a second. */
export function useNow(running: boolean): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    if (!running) return undefined;
    const timer = setInterval(() => setTick(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [running]);
  return Date.now();
}

/** Loads a value once, trying each time that `possible` turns true until it succeeds. */
export function useLoaded<T>(load: () => Promise<T>, possible: boolean): { value?: T; error?: unknown } {
  const [outcome, setOutcome] = useState<{ value?: T; error?: unknown }>({});
  useEffect(() => {
    if (!possible || outcome.value !== undefined) return;
    load().then(
      (value) => setOutcome({ value }),
      (error: unknown) => setOutcome({ error }),
    );
  }, [possible]);
  return outcome;
}

export interface Fetched<T> {
  value?: T;
  error?: unknown;
  reload: () => void;
}

/** Asks the server, and again after a reconnect, a change of user or of `keys`, or `reload()`. */
export function useFetched<T>(load: () => Promise<T>, keys: readonly unknown[] = []): Fetched<T> {
  const { link, user } = useStore(client.state);
  const [round, setRound] = useState(0);
  const subject = JSON.stringify([user?.id, ...keys]);
  const [outcome, setOutcome] = useState<{ subject?: string; value?: T; error?: unknown }>({});
  useEffect(() => {
    if (link !== 'online') return undefined;
    let wanted = true;
    load().then(
      (value) => wanted && setOutcome({ subject, value }),
      (error: unknown) => wanted && !isRefusal(error, 'offline') && setOutcome({ subject, error }),
    );
    return () => (wanted = false);
  }, [link, subject, round]);
  return { ...(outcome.subject === subject && outcome), reload: () => setRound((count) => count + 1) };
}

/** Whether a media query holds, kept up as the window changes. */
export function useMedia(query: string): boolean {
  const [holds, setHolds] = useState(() => matchMedia(query).matches);
  useLayoutEffect(() => {
    const media = matchMedia(query);
    const update = () => setHolds(media.matches);
    media.addEventListener('change', update);
    return () => media.removeEventListener('change', update);
  }, [query]);
  return holds;
}

/** Whether the page is in view, and not in a tab behind others or on a sleeping phone. */
export function useVisible(): boolean {
  const [visible, setVisible] = useState(!document.hidden);
  useLayoutEffect(() => {
    const update = () => setVisible(!document.hidden);
    document.addEventListener('visibilitychange', update);
    return () => document.removeEventListener('visibilitychange', update);
  }, []);
  return visible;
}
