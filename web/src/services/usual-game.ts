// The terms under which a user has most often played people of late. They are kept in this browser.
import type { Room } from '../protocol/types';
import { recall, remember } from './storage';

const BATTLES_KEPT = 10;

export type UsualGame = Pick<Room, 'game' | 'rule' | 'opening' | 'clock' | 'rated'>;

/** Each as JSON, the newest first. */
function latest(userId: string): string[] {
  return recall('localStorage', `games.${userId}`)?.split('\n') ?? [];
}

export function noteGame(userId: string, { game, rule, opening, clock, rated, seats, origin }: Room): void {
  if (origin === 'tournament' || seats.some((seat) => seat?.user.level !== undefined)) return;
  const games = [JSON.stringify({ game, rule, opening, clock, rated }), ...latest(userId)];
  remember('localStorage', `games.${userId}`, games.slice(0, BATTLES_KEPT).join('\n'));
}

/** Of equally frequent ones, the latest. Null before the first battle. */
export function usualGame(userId: string): UsualGame | null {
  const games = latest(userId);
  const count = (game: string) => games.filter((each) => each === game).length;
  const [usual] = [...games].sort((one, other) => count(other) - count(one));
  try {
    return JSON.parse(usual ?? 'null') as UsualGame | null;
  } catch {
    return null;
  }
}
