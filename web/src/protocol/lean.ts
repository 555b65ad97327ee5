// The lean form of a move, which leaves it to the watcher to move the piece. Pure.
import { otherSeat, withEvent, type RoomState } from './room-state';
import type { EventOf, GameName } from './types';

/** The position after a move, which is followed by the letter of what it revealed, if anything. */
export type FenAfter = (game: GameName, fen: string, move: string) => string;

/** As `withEvent`. */
export function withStep(
  held: RoomState,
  step: EventOf<'battle.step'>,
  fenAfter: FenAfter,
  now: number,
): RoomState | 'gap' {
  const { game, battle, seq } = held.room;
  if (step.seq <= seq) return held;
  if (!battle) return 'gap';
  const [first, second, moveLeftMs] = step.times_ms;
  const moved: EventOf<'battle.moved'> = {
    ...step,
    type: 'battle.moved',
    ply: battle.moves.length,
    fen: fenAfter(game, battle.fen, step.move + (step.revealed ?? '')),
    turn: step.again ? battle.turn : otherSeat(battle.turn),
    check: step.check ?? false,
    clocks_ms: [first, second],
    move_left_ms: moveLeftMs,
    legal: [],
  };
  return withEvent(held, moved, now);
}
