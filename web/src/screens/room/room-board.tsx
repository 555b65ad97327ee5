import { useState } from 'preact/hooks';
import { client } from '../../app/client';
import { tell } from '../../app/toast';
import { BoardView } from '../../boards/board-view';
import { GAMES } from '../../boards/games';
import type { Marks } from '../../boards/painter';
import { Refusal } from '../../protocol/refusal';
import { runningBattle, type RoomState } from '../../protocol/room-state';
import type { SeatIndex } from '../../protocol/types';
import { errorText } from '../../texts/phrases';

export function RoomBoard({ state: { room, pending }, side }: { state: RoomState; side: SeatIndex | null }) {
  const [blame, setBlame] = useState<{ seq: number; points: string[] } | null>(null);
  const { battle, game } = room;
  if (!battle) return <BoardView game={game} fen={GAMES[game].board.startFen} bottom={side ?? 0} />;

  const onMove = (move: string) => {
    client.play(move).catch((error: unknown) => {
      tell(errorText(error));
      if (error instanceof Refusal) setBlame({ seq: room.seq, points: error.points });
    });
  };
  const running = runningBattle(room) !== null;
  const ownTurn = running && battle.turn === side && !pending;
  const marks: Marks = pending
    ? { lastMove: pending.move }
    : {
        lastMove: battle.moves[battle.moves.length - 1],
        inCheck: battle.check ? battle.turn : undefined,
        line: battle.line,
        forbidden: running ? battle.forbidden : undefined,
        warnings: ownTurn ? battle.warnings : undefined,
        blamed: blame?.seq === room.seq ? blame.points : undefined,
      };
  return (
    <BoardView
      game={game}
      fen={battle.fen}
      pendingMove={pending?.move}
      bottom={side ?? 0}
      marks={marks}
      player={running && side !== null ? { seat: side, legal: ownTurn ? battle.legal : [], onMove } : undefined}
    />
  );
}
