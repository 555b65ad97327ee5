import type { SeatingRequest } from '../protocol/client';
import { Refusal } from '../protocol/refusal';
import { runningBattle } from '../protocol/room-state';
import type { Fields } from '../protocol/types';
import { client } from './client';
import { navigate } from './router';
import { paths } from './routes';
import { attempt } from './toast';

let sitting = false;

/** If a seat is in the way, gives it up: but not in a battle, nor where a friend may be coming by a private link. */
export async function vacating<T>(action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    const held = client.state.value.table?.room;
    const inTheWay = error instanceof Refusal && error.detail === 'already_seated';
    if (!inTheWay || !held || runningBattle(held) || (held.private && !held.battle)) throw error;
    await client.leave(held.id);
    return action();
  }
}

/** Takes a seat and goes there. A double tap takes only one. */
export function sitDown<T extends SeatingRequest>(type: T, fields: Fields<T>, go = navigate): void {
  if (sitting) return;
  sitting = true;
  const seated = vacating(() => client.sit(type, fields)).finally(() => (sitting = false));
  attempt(seated.then(({ id }) => go(paths.room(id))));
}
