import type { ComponentChildren } from 'preact';
import { GAMES } from '../boards/games';
import { extent } from '../boards/points';
import type { GameName } from '../protocol/types';

/** The layout around a board. Its children find their places by class: see styles/desk.css. */
export function Desk({ game, children }: { game: GameName; children: ComponentChildren }) {
  const { board } = GAMES[game];
  const { x, y } = extent(board);
  return (
    <div class="desk" data-handling={board.handling} style={{ '--aspect': String(x / y) }}>
      {children}
    </div>
  );
}
