import type { ComponentType } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Awaited } from '../components/notice';
import { Refusal } from '../protocol/refusal';
import type { Route, ScreenProps } from './routes';

const loaded = new Map<Route, ComponentType<ScreenProps>>();

export async function preload(route: Route): Promise<void> {
  loaded.set(route, await route.load());
}

/** Shows a route's screen once its code has come and `ready` holds. */
export function Screen({ route, ready, ...props }: ScreenProps & { route: Route; ready: boolean }) {
  const [outcome, setOutcome] = useState<{ error?: Refusal }>({});
  useEffect(() => {
    if (loaded.has(route)) return;
    preload(route).then(
      () => setOutcome({}),
      () => setOutcome({ error: new Refusal({ code: 'offline' }) }),
    );
  }, [route]);
  const Loaded = loaded.get(route);
  return Loaded && ready ? <Loaded {...props} /> : <Awaited error={outcome.error} />;
}
