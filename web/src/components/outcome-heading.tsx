import type { GameName, Outcome, SeatIndex } from '../protocol/types';
import { reasonText, resultText, verdictFor } from '../texts/phrases';
import { lookUp, texts } from '../texts/texts';

export function OutcomeHeading({ game, outcome, seat }: { game: GameName; outcome: Outcome; seat: SeatIndex | null }) {
  const won = seat !== null && verdictFor(outcome.result, seat) === 'won';
  const reason = (won ? lookUp(texts().opponentDid, outcome.reason) : undefined) ?? reasonText(outcome);
  return (
    <h2 class="outcome">
      <strong>{resultText(game, outcome.result, seat, outcome.swapped)}</strong> <span>{reason}</span>
    </h2>
  );
}
