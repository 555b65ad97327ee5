import type { Club } from '../../protocol/types';
import { attempt, tell } from '../../services/toast';
import { errorText } from '../../texts/phrases';
import { words } from './texts';

export interface ClubProps {
  club: Club;
  /** Fetches the club anew. */
  reload: () => void;
}

/** The server's limit. */
export const MAX_PUPILS_AT_ONCE = 200;

export const manages = ({ role }: Club) => role === 'manager' || role === 'owner';

/** As attempt(), with the words for clubs. `refresh` runs after a refusal too, whose cause is often a stale screen. */
export function act(request: Promise<unknown>, refresh: () => void): void {
  attempt(request.catch((error: unknown) => tell(errorText(error, words().errors))).then(refresh));
}
