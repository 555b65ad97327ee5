import type { ComponentChildren } from 'preact';
import { GAMES } from '../boards/games';
import { extent } from '../boards/points';
import type { GameName } from '../protocol/types';

/** The layout around a board. Its children find their places by class: see styles/desk.css. */
export function Desk({ game, children }: { game: GameName; children: ComponentChildren }) {
  const { x, y } = extent(GAMES[game].board);
  return (
    <div class="desk" style={{ '--aspect': String(x / y) }}>
      {children}
    </div>
  );
}
