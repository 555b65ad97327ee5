import { useState } from 'preact/hooks';
import { Choice } from '../../components/choice';
import { Dialog } from '../../components/dialog';
import { Field } from '../../components/field';
import { Link } from '../../components/link';
import { onSubmit } from '../../components/on-submit';
import type { Tournament, TournamentEntry } from '../../protocol/types';
import { client } from '../../services/client';
import { paths } from '../../services/routes';
import { attempt } from '../../services/toast';
import { nameOf } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { tournamentWords } from '../../texts/tournaments';
import { arbiterWords } from './arbiter-texts';
import { words } from './texts';

const BYES = [null, 2, 1, 0];

interface Props {
  tournament: Tournament;
  entry: TournamentEntry;
  onClose: () => void;
}

/** What an arbiter can do about one player. */
export function PlayerDialog({ tournament, entry, onClose }: Props) {
  const [team, setTeam] = useState(entry.team ?? '');
  const [w, a] = [words(), arbiterWords()];
  const target = { tournament_id: tournament.id, user_id: entry.user.id };
  const act = (request: Promise<unknown>) => attempt(request.then(onClose));
  const grantBye = (points: number | null) =>
    act(client.request('tournament.bye', { ...target, ...(points === null ? { remove: true } : { points }) }));
  const hasNextRound = tournament.system === 'swiss' && tournament.round < tournament.rounds;
  const teamIsFixed = tournament.system === 'team_league' && tournament.status !== 'open';
  return (
    <Dialog title={nameOf(entry.user)} onClose={onClose}>
      {!entry.withdrawn && hasNextRound && (
        <Choice
          legend={w.nextBye}
          options={BYES}
          chosen={entry.next_bye}
          label={(points) => (points === null ? a.noBye : tournamentWords().points(points))}
          onChoose={grantBye}
        />
      )}
      {!entry.withdrawn && !teamIsFixed && (
        <form class="row bottom" onSubmit={onSubmit(() => act(client.request('tournament.join', { ...target, team })))}>
          <Field label={w.team} value={team} onValue={setTeam} maxLength={20} />
          <button>{texts().save}</button>
        </form>
      )}
      <div class="row even">
        <Link to={paths.user(entry.user.id)} class="button">
          {a.profile}
        </Link>
        {entry.withdrawn ? (
          <button class="primary" onClick={() => act(client.request('tournament.join', target))}>
            {a.restore}
          </button>
        ) : (
          <button class="danger" onClick={() => act(client.request('tournament.withdraw', target))}>
            {w.withdraw}
          </button>
        )}
      </div>
    </Dialog>
  );
}
