import { useMemo } from 'preact/hooks';
import { GAMES } from '../boards/games';
import { PieceIcon } from '../boards/piece-icon';
import { capturedLetters, unseenLetters } from '../boards/uncovered';
import { pieceName } from '../boards/words';
import { otherSeat } from '../protocol/room-state';
import type { GameName, SeatIndex } from '../protocol/types';
import { texts } from '../texts/texts';

/** By the seat that owns them. */
const BY_WORTH = ['RCNBAPX', 'rcnbapx'] as const;

const count = (text: string, letter: string) => (text.split(' ')[0] ?? '').split(letter).length - 1;

interface TallyProps {
  game: GameName;
  owner: SeatIndex;
  label: string;
  numberOf: (letter: string) => number;
}

function Tally({ game, owner, label, numberOf }: TallyProps) {
  const { board } = GAMES[game];
  const kinds = Array.from(BY_WORTH[owner], (letter) => ({ letter, number: numberOf(letter) })).filter(
    ({ number }) => number > 0,
  );
  if (kinds.length === 0) return null;
  const names = kinds.map(({ letter, number }) => `${pieceName(game, board.pieceOf(letter))} × ${number}`);
  return (
    <span class="captured" role="img" aria-label={`${label}: ${names.join(', ')}`}>
      {kinds.map(({ letter, number }) => (
        <span key={letter}>
          <PieceIcon game={game} letter={letter} />
          {number > 1 && <small>{number}</small>}
        </span>
      ))}
    </span>
  );
}

interface Played {
  game: GameName;
  startFen: string;
  /** Recorded moves, up to the position on show. */
  moves: readonly string[];
}

/** The pieces that `seat` has taken since the start. */
export function Captured({ game, startFen, moves, fen, seat }: Played & { fen: string; seat: SeatIndex }) {
  const { board, chance } = GAMES[game];
  const taken = useMemo(() => (chance ? capturedLetters(startFen, moves) : ''), [chance, startFen, moves.join()]);
  if (board.handling !== 'sliding') return null;
  const numberOf = (letter: string) => (chance ? count(taken, letter) : count(startFen, letter) - count(fen, letter));
  return <Tally game={game} owner={otherSeat(seat)} label={texts().captured} numberOf={numberOf} />;
}

/** What each side's covered pieces may still be, as far as the viewer knows. */
export function UnseenPieces({ game, startFen, moves }: Played) {
  if (!GAMES[game].chance) return null;
  const t = texts();
  const row = (seat: SeatIndex) => {
    const unseen = unseenLetters(startFen, moves, seat);
    const label = t.unseenOf(t.sides[game][seat]);
    return (
      <p>
        <span class="hint" aria-hidden={unseen !== ''}>
          {label} {unseen.length}
        </span>
        <Tally game={game} owner={seat} label={label} numberOf={(letter) => count(unseen, letter)} />
      </p>
    );
  };
  return (
    <div class="pools">
      {row(0)}
      {row(1)}
    </div>
  );
}
