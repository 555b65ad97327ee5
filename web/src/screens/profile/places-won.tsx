import { Card } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import { TournamentRow } from '../../components/tournament-lines';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { tournamentWords } from '../../texts/tournaments';

const PAGE_SIZE = 5;

/** The tournaments of a user who has any, with their places. */
export function PlacesWon({ userId }: { userId: string }) {
  const load = async (from?: string) => {
    const { tournaments, cursor } = await client.request('tournament.list', {
      user_id: userId,
      limit: PAGE_SIZE,
      cursor: from,
    });
    return { items: tournaments, cursor };
  };
  const { value: first } = useFetched(load, [userId]);
  if (!first?.items.length) return null;
  return (
    <Card title={tournamentWords().tournaments}>
      <PagedList
        class="list"
        load={async (from) => (from === undefined ? first : load(from))}
        show={(tournament) => <TournamentRow key={tournament.id} tournament={tournament} />}
        emptyText=""
      />
    </Card>
  );
}
