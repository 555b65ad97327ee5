import { LiveBattleList } from '../../components/live-battles';
import { Card } from '../../components/page';
import { client } from '../../services/client';
import { HomeworkCard } from '../puzzles/homework-card';
import type { ClubProps } from './actions';
import { words } from './texts';
import { Tournaments } from './tournaments';

export function Play({ club }: ClubProps) {
  const w = words();
  return (
    <>
      <HomeworkCard clubId={club.id} />
      <Tournaments club={club} />
      <Card title={w.liveBattles}>
        <LiveBattleList
          load={(cursor) => client.request('club.battles', { club_id: club.id, limit: 12, cursor })}
          emptyText={w.noLiveBattles}
        />
      </Card>
    </>
  );
}
