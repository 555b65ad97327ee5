import type { GameName, Review } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import type { Steps } from '../../services/step-keys';
import { isFault } from './grades';
import { words } from './texts';
import * as css from './review.module.css';

/** Seat 0's chance over the game. A slider lies on it unseen, for fingers, keys and screen readers. */
export function Graph({ game, review, shown, total, onShow }: Steps & { game: GameName; review?: Review }) {
  const chances = review?.positions.map(({ chance }) => chance) ?? [];
  const across = (ply: number) => (100 * ply) / Math.max(1, total);
  const curve = chances.map((chance, ply) => `L${across(ply)} ${100 - chance}`).join('');
  const end = across(Math.max(0, chances.length - 1));
  return (
    <div class={classNames(css.graph, css.sides)} data-game={game}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class={css.share1} d={`M0 0${curve}L${end} 0z`} />
        <path class={css.share0} d={`M0 100${curve}L${end} 100z`} />
        <path class={css.even} d="M0 50H100" />
      </svg>
      <span class={css.cursor} style={{ left: `${across(shown)}%` }} />
      {review?.moves.filter(isFault).map(({ ply, grade }) => (
        <span
          key={ply}
          class={classNames(css.dot, css.graded)}
          data-grade={grade}
          style={{ left: `${across(ply + 1)}%`, top: `${100 - (chances[ply + 1] ?? 50)}%` }}
        />
      ))}
      <input
        type="range"
        aria-label={words().graph}
        min={0}
        max={total}
        value={shown}
        onInput={(event) => onShow(event.currentTarget.valueAsNumber)}
        onPointerDown={(event) => {
          // An iPhone's slider ignores a tap beside its thumb.
          const { left, width } = event.currentTarget.getBoundingClientRect();
          onShow(Math.round((total * (event.clientX - left)) / width));
        }}
      />
    </div>
  );
}
