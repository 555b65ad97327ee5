import { Store } from '../protocol/store';

export const currentPath = new Store(location.pathname);

addEventListener('popstate', () => currentPath.set(location.pathname));

export function navigate(path: string): void {
  if (path === currentPath.value) return;
  history.pushState(null, '', path);
  show(path);
}

/** Leaves no trace of the present screen, so that Back does not take a seat again. */
export function redirect(path: string): void {
  history.replaceState(null, '', path);
  show(path);
}

function show(path: string): void {
  scrollTo(0, 0);
  currentPath.set(path);
}
