import { useLayoutEffect } from 'preact/hooks';
import { Store } from '../protocol/store';

export const screenTitle = new Store<string | null>(null);

/** Names the screen in the browser's tab and history. */
export function useTitle(title: string | null): void {
  useLayoutEffect(() => {
    screenTitle.set(title);
    return () => screenTitle.set(null);
  }, [title]);
}
