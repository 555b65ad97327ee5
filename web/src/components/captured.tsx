import { GAMES } from '../boards/games';
import { PieceIcon } from '../boards/piece-icon';
import { pieceName } from '../boards/words';
import type { GameName, SeatIndex } from '../protocol/types';
import { texts } from '../texts/texts';

const BY_WORTH = ['rcnbap', 'RCNBAP'] as const;

/** The pieces that `seat` has taken since the start. */
export function Captured({
  game,
  startFen,
  fen,
  seat,
}: {
  game: GameName;
  startFen: string;
  fen: string;
  seat: SeatIndex;
}) {
  const { board } = GAMES[game];
  const count = (text: string, letter: string) => (text.split(' ')[0] ?? '').split(letter).length - 1;
  const taken = Array.from(BY_WORTH[seat], (letter) => ({
    letter,
    number: count(startFen, letter) - count(fen, letter),
  })).filter(({ number }) => number > 0);
  if (board.handling !== 'sliding' || taken.length === 0) return null;
  const names = taken.map(({ letter, number }) => `${pieceName(game, board.pieceOf(letter))} × ${number}`);
  return (
    <span class="captured" role="img" aria-label={`${texts().captured}: ${names.join(', ')}`}>
      {taken.map(({ letter, number }) => (
        <span key={letter}>
          <PieceIcon game={game} letter={letter} />
          {number > 1 && <small>{number}</small>}
        </span>
      ))}
    </span>
  );
}
