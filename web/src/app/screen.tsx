import type { ComponentType } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Awaited, Notice } from '../components/notice';
import type { Route, ScreenProps } from '../services/routes';
import { texts } from '../texts/texts';

const loaded = new Map<Route, ComponentType<ScreenProps>>();

/** Shows a route's screen once its code has come and `ready` holds. */
export function Screen({ route, ready, ...props }: ScreenProps & { route: Route; ready: boolean }) {
  const [outcome, setOutcome] = useState<'loaded' | 'failed' | null>(null);
  useLayoutEffect(() => {
    if (loaded.has(route)) return;
    route.load().then(
      (screen) => {
        loaded.set(route, screen);
        setOutcome('loaded');
      },
      () => setOutcome('failed'),
    );
  }, [route]);

  const Loaded = loaded.get(route);
  if (Loaded && ready) return <Loaded {...props} />;
  if (outcome !== 'failed') return <Awaited error={undefined} />;
  // Browsers remember a failed import, and the file may be of an earlier version: only a fresh page cures both.
  return (
    <Notice text={texts().screenFailed}>
      <button class="primary" onClick={() => location.reload()}>
        {texts().tryAgain}
      </button>
    </Notice>
  );
}
