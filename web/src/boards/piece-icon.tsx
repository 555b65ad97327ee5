import type { GameName } from '../protocol/types';

export function PieceIcon({ letter }: { game: GameName; letter: string }) {
  return <span class="piece-icon">{letter}</span>;
}
