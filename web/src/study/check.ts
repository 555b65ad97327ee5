import { GAMES } from '../boards/games';
import type { GameName, SeatIndex } from '../protocol/types';

/** The seat that a stored position has in check, if any. */
export function checkedSeat(game: GameName, position?: { fen: string; check?: boolean }): SeatIndex | undefined {
  return position?.check ? GAMES[game].board.read(position.fen).turn : undefined;
}
