import { Store } from '../protocol/store';

const here = () => location.pathname + location.search;

/** The path and query on show. */
export const address = new Store(here());

/** For each open dialog, the way to close it. A phone's Back key closes the last instead of leaving the screen. */
export const closers: (() => void)[] = [];

addEventListener('popstate', () => {
  const close = closers[closers.length - 1];
  if (close) history.pushState({ inSite: true }, '', address.value);
  close?.();
  address.set(here());
});

export function navigate(to: string): void {
  if (to === address.value) return;
  history.pushState({ inSite: true }, '', to);
  scrollTo(0, 0);
  address.set(here());
}

/** Leaves no trace of the present screen, so that Back does not take a seat again. */
export function redirect(to: string): void {
  if (new URL(to, location.href).pathname !== location.pathname) scrollTo(0, 0);
  history.replaceState(history.state, '', to);
  address.set(here());
}
