import { Store } from '../protocol/store';
import { errorText } from '../texts/phrases';
import { holdPressedControl } from './tap-guard';

const SHOWN_MS = 4_000;

export const toast = new Store<string | null>(null);
let timer: ReturnType<typeof setTimeout> | undefined;

export function tell(text: string): void {
  toast.set(text);
  clearTimeout(timer);
  timer = setTimeout(() => toast.set(null), SHOWN_MS);
}

/** Lets something that the user asked for run, and tells them if it fails. */
export function attempt(action: Promise<unknown>): void {
  holdPressedControl(action);
  action.catch((error: unknown) => tell(errorText(error)));
}
