import { useState } from 'preact/hooks';
import { IconButton, ICONS } from '../../components/icon';
import { Card } from '../../components/page';
import type { ScreenProps } from '../../services/routes';
import { texts } from '../../texts/texts';
import { BoardGrid } from '../tournament/board-grid';
import { Phase } from '../tournament/parts';
import { Standings } from '../tournament/standings';
import { useHall } from '../tournament/use-hall';
import { Waiting } from './parts';

const BOARDS_A_PAGE = 6;

export function EmbeddedTournament({ id }: ScreenProps) {
  const { hall, error } = useHall(id);
  const [wanted, setFirst] = useState(1);
  if (!hall) return <Waiting error={error} />;
  const { tournament } = hall;
  const first = wanted <= tournament.boards ? wanted : 1;
  const t = texts();
  return (
    <div class="stack">
      <header class="row spaced">
        <div class="summary">
          <h2>{tournament.name}</h2>
          <p class="good">
            <Phase tournament={tournament} />
          </p>
        </div>
        {tournament.status === 'running' && tournament.boards > BOARDS_A_PAGE && (
          <IconButton icon={ICONS.next} label={t.more} onClick={() => setFirst(first + BOARDS_A_PAGE)} />
        )}
      </header>
      {tournament.status === 'running' && (
        <BoardGrid hall={hall} first={first} count={BOARDS_A_PAGE} action={() => null} />
      )}
      <Card>
        <Standings tournament={tournament} />
      </Card>
    </div>
  );
}
