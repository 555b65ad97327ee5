import type { GameName, Outcome, SeatIndex } from '../protocol/types';
import { reasonText, resultText } from '../texts/phrases';

export function OutcomeHeading({ game, outcome, seat }: { game: GameName; outcome: Outcome; seat: SeatIndex | null }) {
  return (
    <h2 class="outcome">
      <strong>{resultText(game, outcome.result, seat)}</strong> <span>{reasonText(outcome)}</span>
    </h2>
  );
}
