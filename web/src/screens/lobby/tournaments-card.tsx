import { useEffect } from 'preact/hooks';
import { Link } from '../../components/link';
import { Card } from '../../components/page';
import { TournamentRow } from '../../components/tournament-lines';
import { client } from '../../services/client';
import { useFetched, useVisible } from '../../services/hooks';
import { paths } from '../../services/routes';
import { tournamentWords } from '../../texts/tournaments';

const SHOWN = 3;
const REFRESH_MS = 60_000;

/** What is on and what is coming. It takes no room while there is neither. */
export function TournamentsCard() {
  const { value, reload } = useFetched(() => client.request('tournament.list', { limit: SHOWN }));
  const visible = useVisible();
  useEffect(() => {
    const timer = visible ? setInterval(reload, REFRESH_MS) : undefined;
    return () => clearInterval(timer);
  }, [visible]);
  if (!value?.tournaments.length) return null;
  const w = tournamentWords();
  return (
    <Card
      title={w.tournaments}
      actions={
        <Link to={paths.tournaments} class="button quiet">
          {w.all}
        </Link>
      }
    >
      <ul class="list">
        {value.tournaments.map((tournament) => (
          <TournamentRow key={tournament.id} tournament={tournament} />
        ))}
      </ul>
    </Card>
  );
}
