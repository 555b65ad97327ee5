import type { GameName, Outcome, SeatIndex } from '../protocol/types';
import { reasonText, resultText, verdictFor } from '../texts/phrases';
import { lookUp, texts } from '../texts/texts';
import { tournamentWords } from '../texts/tournaments';

export function OutcomeHeading({ game, outcome, seat }: { game: GameName; outcome: Outcome; seat: SeatIndex | null }) {
  const won = seat !== null && verdictFor(outcome.result, seat) === 'won';
  const reason = (won ? lookUp(texts().opponentDid, outcome.reason) : undefined) ?? reasonText(outcome);
  const bothLose = outcome.result === '*' && ['forfeit', 'adjudication'].includes(outcome.reason);
  const verdict = bothLose ? tournamentWords().bothLose : resultText(game, outcome.result, seat, outcome.swapped);
  return (
    <h2 class="outcome">
      <strong>{verdict}</strong> <span>{reason}</span>
    </h2>
  );
}
