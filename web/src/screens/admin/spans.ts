import { texts } from '../../texts/texts';
import { words } from './texts';

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;
/** The longest that the server takes. */
export const FOR_GOOD_MS = 36_500 * DAY_MS;

export function spanText(ms: number): string {
  if (ms >= FOR_GOOD_MS) return words().forGood;
  const [unit, size] =
    ms % DAY_MS === 0 ? ['day', DAY_MS] : ms % HOUR_MS === 0 ? ['hour', HOUR_MS] : ['minute', 60_000];
  return (ms / size).toLocaleString(texts().tag, { style: 'unit', unit, unitDisplay: 'long' });
}
