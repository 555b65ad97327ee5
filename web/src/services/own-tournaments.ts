// The tournaments that the user plays in, kept up on every screen.
import { Store } from '../protocol/store';
import type { OwnEntry, Tournament } from '../protocol/types';
import { client } from './client';

/** A tournament with the start of its next round by this device's clock, which may differ from the server's. */
export type TimedTournament = Tournament & { due: number | null };

export interface OwnTournament {
  tournament: TimedTournament;
  me: OwnEntry;
}

/** One that finishes stays until the next login, for its final place. */
export const ownTournaments = new Store<OwnTournament[]>([]);

export function timed(tournament: Tournament): TimedTournament {
  return { ...tournament, due: tournament.starts_in_ms === null ? null : Date.now() + tournament.starts_in_ms };
}

export function ownTournament(id: string | undefined): OwnTournament | undefined {
  return ownTournaments.value.find(({ tournament }) => tournament.id === id);
}

export function noteEntry({ tournament, me }: { tournament: Tournament; me: OwnEntry | null }): void {
  const held = ownTournament(tournament.id);
  if (held && held.tournament.version > tournament.version) return;
  const others = ownTournaments.value.filter((each) => each !== held);
  ownTournaments.set(me ? [{ tournament: timed(tournament), me }, ...others] : others);
}

async function refresh(): Promise<void> {
  const before = ownTournaments.value;
  const { tournaments } = await client.request('tournament.mine', {});
  ownTournaments.set(ownTournaments.value.filter((each) => !before.includes(each)));
  tournaments.forEach(noteEntry);
}

export function followOwnTournaments(): void {
  client.on('tournament.status', noteEntry);
  // Or a round could start unheard, and be forfeited.
  client.stayAlert(() => ownTournaments.value.some(({ tournament }) => tournament.status !== 'finished'));
  client.state.subscribe(({ link, user }, before) => {
    if (user?.id !== before.user?.id) ownTournaments.set([]);
    // After a failure, the next login asks again.
    if (link === 'online' && user !== before.user && user?.guest === false) refresh().catch(() => undefined);
  });
}
