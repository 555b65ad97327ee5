// The few things that come by HTTP, as they need no login.
import { Refusal } from '../protocol/refusal';
import type { Replay } from '../protocol/types';

/** Rejects with a Refusal, as a request does. */
export async function fetchOk(url: string): Promise<Response> {
  const response = await fetch(url).catch(() => null);
  if (!response) throw new Refusal({ code: 'offline' });
  if (!response.ok) throw new Refusal({ code: response.status === 404 ? 'not_found' : 'unavailable' });
  return response;
}

export const sharedUrl = (code: string) => `/api/shared/${code}`;

export async function fetchShared(code: string): Promise<Replay> {
  return ((await (await fetchOk(sharedUrl(code))).json()) as { replay: Replay }).replay;
}
