import { IconButton, ICONS } from '../../components/icon';
import type { ScreenProps } from '../../services/routes';
import { stepsOf, usePageKeys } from '../../services/step-keys';
import { useTitle } from '../../services/title';
import { Aside, Study } from '../../study/study';
import { bottomIn, FlipTool, Tools } from '../../study/tools';
import { TryMovesTool } from '../../study/try-moves';
import { texts } from '../../texts/texts';
import { LineBoard } from '../free-board/line-board';
import { AwaitedLine } from '../free-board/line-status';
import { useLine } from '../free-board/use-line';
import { FilterForm, filterIn, GameTabs } from './filter-form';
import { PlayedMoves } from './played-moves';
import { RecordList } from './record-list';
import { words } from './texts';

/** Finds games by playing moves on a board. */
export function ExploreScreen({ query }: ScreenProps) {
  const line = useLine(query);
  const { game, fen, steps, position } = line;
  const [t, w] = [texts(), words()];
  const go = stepsOf(steps);
  usePageKeys(go);
  useTitle(w.byPosition);
  if (fen === undefined || line.error !== undefined) return <AwaitedLine line={line} />;

  const bottom = bottomIn(query);
  const filter = { game, fen, ...filterIn(query) };
  const { shown, total } = steps;
  return (
    <Study game={game}>
      <LineBoard line={line} fen={fen} bottom={bottom} />
      <section class="panel">
        <div class="row even" data-quick>
          <IconButton icon={ICONS.first} label={t.firstMove} disabled={shown === 0} onClick={go.Home} />
          <IconButton icon={ICONS.previous} label={t.previousMove} disabled={shown === 0} onClick={go.ArrowLeft} />
          <IconButton icon={ICONS.next} label={t.nextMove} disabled={shown === total} onClick={go.ArrowRight} />
        </div>
      </section>
      <section class="card moves">
        <h2>{w.playedFromHere}</h2>
        <PlayedMoves filter={filter} onMove={(move) => line.extend([move])} />
      </section>
      <Aside>
        <section class="card stack">
          <h1>{w.byPosition}</h1>
          <GameTabs game={game} />
          <FilterForm query={query} />
          <Tools>
            <TryMovesTool {...position} bottom={bottom} />
            <FlipTool game={game} bottom={bottom} />
          </Tools>
        </section>
        <section class="card stack">
          <h2>{w.gamesHere}</h2>
          <RecordList filter={filter} limit={10} />
        </section>
      </Aside>
    </Study>
  );
}
