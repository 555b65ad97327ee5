import { Link } from '../../components/link';
import { Card } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import { TournamentRow } from '../../components/tournament-lines';
import type { Club } from '../../protocol/types';
import { client } from '../../services/client';
import { withQuery } from '../../services/query';
import { paths } from '../../services/routes';
import { manages } from './actions';
import { words } from './texts';

const REFRESH_MS = 10_000;

export function Tournaments({ club }: { club: Club }) {
  const w = words();
  const load = async (from: string | undefined) => {
    const { tournaments, cursor } = await client.request('tournament.list', {
      club_id: club.id,
      limit: 5,
      cursor: from,
    });
    return { items: tournaments, cursor };
  };
  const organise = (
    <Link to={withQuery(paths.newTournament, { club: club.id })} class="button">
      {w.organise}
    </Link>
  );
  return (
    <Card title={w.tournaments} actions={manages(club) && organise}>
      <PagedList
        class="list"
        load={load}
        show={(tournament) => <TournamentRow key={tournament.id} tournament={tournament} />}
        emptyText={w.noTournaments}
        refreshMs={REFRESH_MS}
      />
    </Card>
  );
}
