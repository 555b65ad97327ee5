import { BoardView } from '../../boards/board-view';
import type { SeatIndex } from '../../protocol/types';
import type { Line } from './use-line';

/** The board of a line, on which whoever is to move may move. `best` is drawn as an arrow. */
export function LineBoard({ line, fen, bottom, best }: { line: Line; fen: string; bottom: SeatIndex; best?: string }) {
  const arrows = best === undefined ? [] : [{ move: best, tone: 'best' as const }];
  return (
    <BoardView
      game={line.game}
      fen={fen}
      bottom={bottom}
      marks={{ ...line.marks, arrows }}
      player={line.player}
      moveName={line.names[line.steps.shown - 1]}
    />
  );
}
