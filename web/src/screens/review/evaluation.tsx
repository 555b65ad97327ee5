// The computer's opinion of a position, for the review and the board with a move tree.
import type { Analysis, GameName } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { texts } from '../../texts/texts';
import { words } from './texts';
import * as css from './review.module.css';

export function standingText(game: GameName, { chance, ends_in, line }: Analysis): string {
  const [t, w] = [texts(), words()];
  const side = t.sides[game][chance >= 50 ? 0 : 1];
  const lead = Math.abs(chance - 50);
  if (line.length === 0) return lead === 0 ? t.drawn : t.sideWon(side);
  if (lead < 7) return w.even;
  if (ends_in !== null) return w.winsIn(side, Math.ceil(ends_in / 2));
  return (lead < 17 ? w.slightlyBetter : lead < 35 ? w.better : w.winning)(side);
}

export function ChanceBar({ game, chance }: { game: GameName; chance: number }) {
  const [first, second] = texts().sides[game];
  return (
    <div class={classNames(css.chances, css.sides)} data-game={game}>
      <span class="hint">
        {first} {chance}%
      </span>
      <span class={css.bar}>
        <span style={{ width: `${chance}%` }} />
      </span>
      <span class="hint">
        {100 - chance}% {second}
      </span>
    </div>
  );
}

interface LineProps {
  names: string[];
  /** How many of its moves are on the board. */
  shown?: number;
  onPick: (count: number) => void;
}

/** The play that the computer expects. */
export function BestLine({ names, shown, onPick }: LineProps) {
  return (
    <div class={css.line} role="group" aria-label={words().bestLine}>
      {names.map((name, index) => (
        <button key={index} aria-pressed={shown === index + 1} onClick={() => onPick(index + 1)}>
          {name}
        </button>
      ))}
    </div>
  );
}
