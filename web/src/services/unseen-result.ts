// Which battle's end the user has yet to see. It is kept in the browser, as a phone may drop the page while it sleeps.
import type { ClientState } from '../protocol/client';
import { runningBattle } from '../protocol/room-state';
import { Store } from '../protocol/store';
import { client } from './client';
import { recall, remember } from './storage';

/** The id of the user's latest battle, from its start until they have seen its result. */
export const unseenBattle = new Store<string | null>(null);

const keyOf = (what: 'battle' | 'result') => `${what}.${client.state.value.user?.id ?? ''}`;

export function markResultSeen(battleId: string): void {
  if (battleId !== unseenBattle.value) return;
  remember('localStorage', keyOf('result'), battleId);
  unseenBattle.set(null);
}

function follow(battleId: string | null): void {
  if (battleId !== null) remember('localStorage', keyOf('battle'), battleId);
  unseenBattle.set(battleId === recall('localStorage', keyOf('result')) ? null : battleId);
}

/** The server's `lastBattle` is not enough: it takes a sleeping phone's socket for a connection. */
function onState({ user, table, lastBattle }: ClientState, before: ClientState): void {
  const running = table && runningBattle(table.room);
  if (running) {
    if (running.id !== unseenBattle.value) follow(running.id);
  } else if (lastBattle && lastBattle !== before.lastBattle) {
    follow(lastBattle.battle_id);
  } else if (user?.id !== before.user?.id) {
    follow(recall('localStorage', keyOf('battle')));
  }
}

export function followResults(): void {
  client.state.subscribe(onState);
  addEventListener('storage', () => {
    if (unseenBattle.value === recall('localStorage', keyOf('result'))) unseenBattle.set(null);
  });
}
