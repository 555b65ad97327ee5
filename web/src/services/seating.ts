import type { SeatingRequest } from '../protocol/client';
import { Refusal } from '../protocol/refusal';
import { runningBattle } from '../protocol/room-state';
import type { Fields } from '../protocol/types';
import { client } from './client';
import { navigate } from './router';
import { paths } from './routes';
import { attempt } from './toast';

/** Gives up a seat that is in the way. A running battle is kept, and so is a private table, except `forFriend`. */
export async function vacating<T>(action: () => Promise<T>, { forFriend = false } = {}): Promise<T> {
  try {
    return await action();
  } catch (error) {
    const held = client.state.value.table?.room;
    const inTheWay = error instanceof Refusal && error.detail === 'already_seated';
    if (!inTheWay || !held || runningBattle(held) || (held.private && !held.battle && !forFriend)) throw error;
    await client.leave(held.id);
    return action();
  }
}

/** Takes a seat and goes there. */
export function sitDown<T extends SeatingRequest>(type: T, fields: Fields<T>, go = navigate): void {
  attempt(vacating(() => client.sit(type, fields)).then(({ id }) => go(paths.room(id))));
}
