// What a viewer of jieqi can tell from recorded moves, which have the letters that this viewer knows.
import type { SeatIndex } from '../protocol/types';
import { jieqi } from './jieqi';
import { endsOf, lettersOf, positionsAfter } from './points';

export function recordedMove(move: string, revealed?: string | null, captured?: string | null): string {
  return move + (revealed ?? '') + (captured ?? '');
}

/** The letters of all captured pieces; `x` or `X` for one whose face the viewer has not seen. */
export function capturedLetters(startFen: string, moves: readonly string[]): string {
  const positions = positionsAfter(jieqi, startFen, moves);
  const letters = moves.map((move, ply) => {
    const prey = positions[ply]?.pieces.get(endsOf(move).to);
    const known = prey?.covered && Array.from(lettersOf(move)).find((each) => jieqi.pieceOf(each).seat === prey.seat);
    return typeof known === 'string' ? known : (prey?.letter ?? '');
  });
  return letters.join('');
}

/** A letter for each piece of a side that the viewer has not seen, be it on the board or captured. */
export function unseenLetters(startFen: string, moves: readonly string[], seat: SeatIndex): string {
  const pool = Array.from((startFen.split(' ')[2] ?? '').matchAll(/([a-z])(\d)/gi), ([, letter = '', count]) =>
    jieqi.pieceOf(letter).seat === seat ? letter.repeat(Number(count)) : '',
  );
  return Array.from(moves.map(lettersOf).join('')).reduce((left, seen) => left.replace(seen, ''), pool.join(''));
}
