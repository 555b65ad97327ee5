import { DailyPuzzle, puzzleGameOf } from '../../components/daily-puzzle';
import { Link } from '../../components/link';
import { Card } from '../../components/page';
import { preferences } from '../../services/preferences';
import { paths } from '../../services/routes';
import { texts } from '../../texts/texts';
import { words } from './words';

export function PuzzleCard() {
  const more = (
    <Link to={paths.puzzles} class="button quiet">
      {words().morePuzzles}
    </Link>
  );
  return (
    <Card title={texts().puzzles} actions={more}>
      <DailyPuzzle game={puzzleGameOf(preferences.value.game)} />
    </Card>
  );
}
