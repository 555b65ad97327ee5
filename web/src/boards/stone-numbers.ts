import { preferences } from '../services/preferences';
import type { Board } from './board';

/** Labels that number the stones of these moves, if the user wants them. */
export function stoneNumbers(board: Board, moves: readonly string[]): Record<string, string> {
  if (board.handling !== 'placing' || !preferences.value.stoneNumbers) return {};
  const stones = moves.filter((move) => /^[a-z]\d+$/.test(move));
  return Object.fromEntries(stones.map((point, index) => [point, String(index + 1)]));
}
