import type { Person } from '../protocol/types';
import { paths } from '../services/routes';
import { challengeWords } from './challenge-dialog';
import { Link } from './link';

export function isFree({ activity }: Person): boolean {
  return activity !== 'playing' && activity !== 'waiting' && activity !== 'offline';
}

/** The one thing to do about a person just now, if there is any: invite, watch or join them. */
export function PersonAction({ person, onInvite }: { person: Person; onInvite: (person: Person) => void }) {
  const w = challengeWords();
  if (isFree(person)) return <button onClick={() => onInvite(person)}>{w.invite}</button>;
  if (person.room_id === null) return null;
  const playing = person.activity === 'playing';
  return (
    <Link to={(playing ? paths.watch : paths.room)(person.room_id)} class="button">
      {playing ? w.watch : w.join}
    </Link>
  );
}
