export interface RefusalFields {
  code: string;
  detail?: string;
  message?: string;
  points?: string[];
}

/** The server's refusal of a request, or code `offline` when no reply can come. */
export class Refusal extends Error {
  readonly code: string;
  readonly detail: string | undefined;
  readonly points: string[];

  constructor({ code, detail, message, points }: RefusalFields) {
    super(message ?? code);
    this.code = code;
    this.detail = detail;
    this.points = points ?? [];
  }
}

export function isRefusal(error: unknown, ...codes: string[]): error is Refusal {
  return error instanceof Refusal && codes.includes(error.code);
}

/** Whether the same request may succeed when sent again. */
export function isPassing(error: unknown): boolean {
  return isRefusal(error, 'offline', 'unavailable', 'rate_limited');
}
