import type { ErrorFields } from './types';

/** The client adds codes of its own, and needs no message for them. */
export type RefusalFields = Partial<Omit<ErrorFields, 'code'>> & { code: string };

/** The server's refusal of a request, or code `offline` when no reply can come. */
export class Refusal extends Error {
  readonly code: string;
  readonly detail: string | undefined;
  readonly points: string[];
  /** When a ban ends, and the admin's words. */
  readonly ban: { until: number; reason: string | null } | null;

  constructor({ code, detail, message, points, until, reason = null }: RefusalFields) {
    super(message ?? code);
    this.code = code;
    this.detail = detail;
    this.points = points ?? [];
    this.ban = until === undefined ? null : { until, reason };
  }
}

export function isRefusal(error: unknown, ...codes: string[]): error is Refusal {
  return error instanceof Refusal && codes.includes(error.code);
}

/** Whether the same request may succeed when sent again. */
export function isPassing(error: unknown): boolean {
  return isRefusal(error, 'offline', 'unavailable', 'rate_limited');
}
