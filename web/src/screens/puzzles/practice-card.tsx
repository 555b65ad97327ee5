import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Card } from '../../components/page';
import type { Fields, PuzzleGame, Reply } from '../../protocol/types';
import { navigate } from '../../services/router';
import { attempt } from '../../services/toast';
import { practiceAddress } from './addresses';
import { goalText, words } from './texts';
import * as css from './puzzles.module.css';

const LENGTHS = [1, 2, 3, 4, 5, 6, 7];

export function PracticeCard({ game, progress }: { game: PuzzleGame; progress: Reply<'puzzle.progress'> }) {
  const [choosing, setChoosing] = useState(false);
  const w = words();
  const start = (filter?: Omit<Fields<'puzzle.next'>, 'game'>) =>
    attempt(practiceAddress({ game, ...filter }).then(navigate));
  return (
    <Card title={w.practice}>
      <p class="row">
        <strong class={css.rating}>{progress.rating}</strong>
        <span class="hint">{w.record(progress.solved, progress.tried, progress.stock)}</span>
      </p>
      <div class="row even">
        <button onClick={() => setChoosing(true)}>{w.byTheme}</button>
        <button class="primary" onClick={() => start()}>
          {w.startPractice}
        </button>
      </div>
      {choosing && (
        <Dialog title={w.byTheme} onClose={() => setChoosing(false)}>
          <div class={css.themes}>
            {progress.themes.map(({ theme, count }) => (
              <button key={theme} onClick={() => start({ theme })}>
                {w.themes[theme]} <span class="hint">{count}</span>
              </button>
            ))}
          </div>
          <h3>{w.byGoal}</h3>
          <div class={css.themes}>
            {LENGTHS.map((length) => (
              <button key={length} onClick={() => start({ goal: 'mate', length })}>
                {goalText({ game, goal: 'mate', length })}
              </button>
            ))}
            {game === 'xiangqi' && <button onClick={() => start({ goal: 'material' })}>{w.anyMaterial}</button>}
          </div>
        </Dialog>
      )}
    </Card>
  );
}
