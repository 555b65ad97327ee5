// Sentences and figures that are put together from the tables.
import { Refusal } from '../protocol/refusal';
import type { Clock, GameName, Opening, Outcome, Result, Rule, SeatIndex, Stats, User } from '../protocol/types';
import { lookUp, texts } from './texts';

/** Admins ban "for good" with a hundred years. */
const FOR_GOOD_MS = 50 * 365 * 86_400_000;

function banText({ until, reason }: NonNullable<Refusal['ban']>): string {
  const t = texts();
  const end = until - Date.now() > FOR_GOOD_MS ? t.bannedForGood : t.bannedUntil(dateText(until));
  return reason === null ? end : `${end} ${t.banReason(reason)}`;
}

/** `own` has a screen's better words for some details or codes. */
export function errorText(error: unknown, own: Record<string, string> = {}): string {
  const t = texts();
  if (!(error instanceof Refusal)) return t.unknownError;
  if (error.ban) return banText(error.ban);
  const byDetail = lookUp(own, error.detail) ?? lookUp(t.errorDetails, error.detail);
  return byDetail ?? lookUp(own, error.code) ?? lookUp(t.errorCodes, error.code) ?? t.unknownError;
}

/** A bot goes by its level, and a deleted user by that fact, in the reader's language. */
export function nameOf({ name, level, deleted }: Pick<User, 'name' | 'level' | 'deleted'>): string {
  if (deleted) return texts().deletedUser;
  return level === undefined ? name : texts().botName(level);
}

/** Rounds up, so that 0:00 shows only when the time is gone. */
export function timeText(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const pad = (count: number) => String(count % 60).padStart(2, '0');
  return minutes >= 60 ? `${Math.floor(minutes / 60)}:${pad(minutes)}:${pad(seconds)}` : `${minutes}:${pad(seconds)}`;
}

export function clockText({ total_ms, increment_ms, move_ms, byoyomi_ms }: Clock): string {
  const t = texts();
  const span = (ms: number) => (ms % 60_000 === 0 ? t.minutes(ms / 60_000) : t.seconds(ms / 1000));
  const parts = [span(total_ms)];
  if (increment_ms) parts.push(t.increment(span(increment_ms)));
  if (move_ms) parts.push(t.moveCap(span(move_ms)));
  if (byoyomi_ms) parts.push(t.byoyomiOf(span(byoyomi_ms)));
  return parts.join(' · ');
}

/** An opening rule implies its rule. */
export function ruleText({ rule, opening }: { rule: Rule; opening?: Opening }): string {
  return opening ? texts().openings[opening] : texts().rules[rule];
}

export function dateText(msSince1970: number): string {
  return new Date(msSince1970).toLocaleString(texts().tag, { dateStyle: 'medium', timeStyle: 'short' });
}

export function dayText(msSince1970: number, timeZone?: string): string {
  return new Date(msSince1970).toLocaleDateString(texts().tag, { timeZone });
}

/** A question mark says that it is provisional. */
export function ratingText({ rating, provisional }: Pick<Stats, 'rating' | 'provisional'>): string {
  return provisional ? `${rating}?` : String(rating);
}

/** The title and the step of the ladder, or why there are none. */
export function titleText({ title, ladder, provisional, rank }: Stats): string {
  const t = texts();
  if (ladder) return `${lookUp(t.titles, title) ?? ''} · ${t.ladderStep(ladder)}`;
  return provisional && rank !== null ? t.provisional : t.titles.unranked;
}

export function verdictFor(result: Result, seat: SeatIndex): 'won' | 'lost' | 'drawn' | 'aborted' {
  if (result === '*') return 'aborted';
  if (result === '1/2-1/2') return 'drawn';
  return (result === '1-0') === (seat === 0) ? 'won' : 'lost';
}

/** `seat` is the reader's own, if they played. */
export function resultText(game: GameName, result: Result, seat: SeatIndex | null, swapped = false): string {
  const t = texts();
  const verdict = verdictFor(result, seat ?? (swapped ? 1 : 0));
  if (verdict === 'aborted') return t.noResult;
  if (verdict === 'drawn') return t.drawn;
  if (seat === null) return t.sideWon(t.sides[game][verdict === 'won' ? 0 : 1]);
  return verdict === 'won' ? t.youWon : t.youLost;
}

export function reasonText({ reason, detail }: Outcome): string {
  if (detail === 'admin') return texts().abortedByAdmin;
  return lookUp(texts().reasons, reason) ?? reason;
}
