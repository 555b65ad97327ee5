import { useEffect } from 'preact/hooks';
import { BoardView } from '../boards/board-view';
import { GAMES } from '../boards/games';
import type { GameName, PuzzleGame } from '../protocol/types';
import { client } from '../services/client';
import { useFetched, useVisible } from '../services/hooks';
import { paths } from '../services/routes';
import { defineTexts, texts } from '../texts/texts';
import { Link } from './link';
import * as css from './daily-puzzle.module.css';

const words = defineTexts(
  {
    title: 'Puzzle of the day',
    task: (side: string, length: number) => `${side} to move and win in ${length}`,
    solved: 'Solved today',
  },
  {
    title: '每日一题',
    task: (side: string, length: number) => `${side}先行，${length} 步取胜`,
    solved: '今天已解出',
  },
);

export const PUZZLE_GAMES: readonly PuzzleGame[] = ['xiangqi', 'gomoku'];

export const puzzleGameOf = (game: GameName): PuzzleGame => (game === 'gomoku' ? game : 'xiangqi');

/** It keeps its room while it loads, and asks again when a phone wakes, as the day may have changed. */
export function DailyPuzzle({ game }: { game: PuzzleGame }) {
  const { value, reload } = useFetched(() => client.request('puzzle.daily', { game }), [game]);
  const visible = useVisible();
  useEffect(() => {
    if (visible && value) reload();
  }, [visible]);
  if (!value) return <div class={css.daily} />;
  const { id, fen, length, status } = value.puzzle;
  const seat = GAMES[game].board.read(fen).turn;
  const w = words();
  return (
    <Link to={paths.puzzle(id)} class={css.daily}>
      <span class={css.picture} aria-hidden="true">
        <BoardView small thumbnail game={game} fen={fen} bottom={seat} />
      </span>
      <span class="summary">
        <strong>{w.title}</strong>
        <span class="hint">{w.task(texts().sides[game][seat], length)}</span>
        {(status === 'solved' || status === 'helped') && <span class="good">{w.solved}</span>}
      </span>
    </Link>
  );
}
