import type { ScreenProps } from '../../services/routes';
import { useTitle } from '../../services/title';
import { STUDIED_GAMES } from '../../study/study-tool';
import { gameIn } from '../board/address';
import { StudyDraftTool } from '../board/free-board';
import { AwaitedTree } from '../board/status';
import { TreeBoard } from '../board/tree-board';
import { useFreeTree } from '../board/use-free-tree';
import { FilterForm, filterIn, GameTabs } from './filter-form';
import { RecordList } from './record-list';
import { words } from './texts';

/** Finds games by playing moves on a board. */
export function ExploreScreen({ query }: ScreenProps) {
  const { game } = gameIn(query);
  const { open, error } = useFreeTree(query);
  const w = words();
  useTitle(w.byPosition);
  if (!open) return <AwaitedTree game={game} error={error} />;

  const filter = filterIn(query);
  const facts = (
    <>
      <h1>{w.byPosition}</h1>
      <GameTabs game={game} games={STUDIED_GAMES} />
      <FilterForm query={query} />
    </>
  );
  return (
    <TreeBoard
      open={open}
      query={query}
      facts={facts}
      tools={() => <StudyDraftTool open={open} />}
      libraryMoves={filter}
    >
      <section class="card stack">
        <h2>{w.gamesHere}</h2>
        <RecordList filter={{ game, fen: open.step.fen, ...filter }} limit={10} />
      </section>
    </TreeBoard>
  );
}
