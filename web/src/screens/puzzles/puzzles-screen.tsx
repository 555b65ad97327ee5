import { DailyPuzzle, PUZZLE_GAMES, puzzleGameOf } from '../../components/daily-puzzle';
import { Problem } from '../../components/form';
import { Menu } from '../../components/menu';
import { Card, Page } from '../../components/page';
import { Tabs } from '../../components/tabs';
import { client } from '../../services/client';
import { useFetched, useStore } from '../../services/hooks';
import { prefer, preferences } from '../../services/preferences';
import { TOOL_ICONS } from '../../study/tools';
import { texts } from '../../texts/texts';
import { puzzlePaths } from './addresses';
import { HomeworkCard } from './homework-card';
import { PathCard } from './path-card';
import { PracticeCard } from './practice-card';
import { words } from './texts';

export function PuzzlesScreen() {
  const game = puzzleGameOf(useStore(preferences).game);
  const { value: progress, error } = useFetched(() => client.request('puzzle.progress', { game }), [game]);
  const [t, w] = [texts(), words()];
  const tabs = (
    <Tabs
      legend={t.game}
      options={PUZZLE_GAMES}
      chosen={game}
      label={(option) => t.games[option]}
      onChoose={(option) => prefer('game', option)}
    />
  );
  return (
    <Page title={w.puzzles} actions={tabs} width="narrow">
      <HomeworkCard />
      <Card>
        <DailyPuzzle game={game} />
      </Card>
      <Problem error={error} />
      {progress && <PathCard key={game} progress={progress} />}
      {progress && <PracticeCard game={game} progress={progress} />}
      <Card>
        <Menu commands={[{ icon: TOOL_ICONS.edit, label: w.ownSets, action: puzzlePaths.sets }]} />
      </Card>
    </Page>
  );
}
