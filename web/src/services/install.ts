import { Store } from '../protocol/store';

interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

/** Set while the browser is willing to put the client on the home screen. */
export const installPrompt = new Store<InstallPrompt | null>(null);

export function offerInstallation(): void {
  addEventListener('beforeinstallprompt', (event) => {
    event.preventDefault();
    installPrompt.set(event as InstallPrompt);
  });
  // Plain http:// has no service workers, and loses only the start without a network.
  if (!('serviceWorker' in navigator)) return;
  addEventListener('load', () => void navigator.serviceWorker.register('/sw.js').catch(() => undefined));
}
