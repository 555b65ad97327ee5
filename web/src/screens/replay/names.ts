import { preferences } from '../../app/preferences';
import type { GameName } from '../../protocol/types';
import { moveNames } from '../../texts/move-names';

/** Moves from a position, in the notation that the user reads. */
export function namesOf(game: GameName, fen: string, moves: string[], chinese: string[]): string[] {
  return moveNames(game, fen, moves, chinese, preferences.value.notation);
}
