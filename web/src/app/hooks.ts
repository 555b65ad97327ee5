import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Store } from '../protocol/store';

const TICK_MS = 200;

export function useStore<T>(store: Store<T>): T {
  const [, setSeen] = useState(store.value);
  useLayoutEffect(() => {
    setSeen(store.value);
    return store.subscribe((value) => setSeen(value));
  }, [store]);
  return store.value;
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
