// What can be done with the game on the board, as a grid of labelled icons.
import type { ComponentChildren } from 'preact';
import { GAMES } from '../boards/games';
import { Icon, ICONS } from '../components/icon';
import { Link } from '../components/link';
import type { GameName, SeatIndex } from '../protocol/types';
import { prefer, preferences } from '../services/preferences';
import { amend } from '../services/query';
import { texts } from '../texts/texts';
import { words } from './texts';
import * as css from './tools.module.css';

export const TOOL_ICONS = {
  review: 'M4 4v16h16M7.5 15l3.5-5 3.5 3L19 6.5',
  share: 'M12 15V4M8 7.5L12 4l4 3.5M6 11v9h12v-9',
  picture: 'M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15.5 9h.01',
  download: 'M12 4v11M8 11.5l4 3.5 4-3.5M5 20h14',
  keep: 'M7 4h10v16l-5-4-5 4z',
  board: 'M4 4h16v16H4zM4 12h16M12 4v16',
  book: 'M12 6.5C10 5 7 4.5 4 5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5V5c-3-.5-6 0-8 1.5zv13',
  edit: 'M4 20l1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5',
  fresh: 'M12 5v14M5 12h14',
  online: 'M12 3.5a8.5 8.5 0 100 17 8.5 8.5 0 000-17c-5 5-5 12 0 17 5-5 5-12 0-17M3.5 12h17',
  lock: 'M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3',
  analysis: 'M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20',
  numbers: 'M12 3.5a8.5 8.5 0 100 17 8.5 8.5 0 000-17zM10 10l2.5-2v8',
  bin: 'M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13',
};

export function Tools({ children }: { children: ComponentChildren }) {
  return (
    <div class={css.tools} role="group" aria-label={texts().tools}>
      {children}
    </div>
  );
}

interface Props {
  icon: string;
  label: string;
  /** An address, or what to do. */
  does: string | (() => void);
  pressed?: boolean;
  disabled?: boolean;
}

export function Tool({ icon, label, does, pressed, disabled }: Props) {
  const content = (
    <>
      <Icon path={icon} />
      {label}
    </>
  );
  return typeof does === 'string' ? (
    <Link to={does} class="button quiet">
      {content}
    </Link>
  ) : (
    <button class="quiet" aria-pressed={pressed} disabled={disabled} onClick={does}>
      {content}
    </button>
  );
}

/** The seat at the near end of the board. */
export function bottomIn(query: URLSearchParams, otherwise: SeatIndex = 0): SeatIndex {
  return query.has('seat') ? (query.get('seat') === '1' ? 1 : 0) : otherwise;
}

/** Only for a board that has an end for each seat. */
export function FlipTool({ game, bottom }: { game: GameName; bottom: SeatIndex }) {
  if (GAMES[game].board.handling !== 'sliding') return null;
  return <Tool icon={ICONS.flip} label={texts().flip} does={() => amend({ seat: 1 - bottom })} />;
}

/** Only for a board on which stones are placed. */
export function NumbersTool({ game }: { game: GameName }) {
  if (GAMES[game].board.handling !== 'placing') return null;
  const { stoneNumbers } = preferences.value;
  const toggle = () => prefer('stoneNumbers', !stoneNumbers);
  return <Tool icon={TOOL_ICONS.numbers} label={words().stoneNumbers} pressed={stoneNumbers} does={toggle} />;
}
