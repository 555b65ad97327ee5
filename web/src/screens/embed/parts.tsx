import type { ComponentChildren } from 'preact';
import { BoardView } from '../../boards/board-view';
import { UserName } from '../../components/user-name';
import { sideOf } from '../../protocol/room-state';
import type { GameName, Outcome, Pair, SeatIndex, User } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { errorText, reasonText, resultText, timeText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import * as css from './embed.module.css';

interface Props {
  game: GameName;
  fen: string;
  lastMove?: string;
  players: Pair<User | null>;
  clocksMs?: Pair<number>;
  swapped?: boolean;
  status: string;
  children?: ComponentChildren;
}

export function Diagram({ game, fen, lastMove, players, clocksMs, swapped, status, children }: Props) {
  const bar = (seat: SeatIndex) => {
    const user = players[seat];
    return (
      <p class={css.seat}>
        <span class={`side ${game}-${sideOf(seat, { swapped })}`}>
          {user ? <UserName user={user} /> : texts().emptySeat}
        </span>
        {clocksMs && <span role="timer">{timeText(clocksMs[seat])}</span>}
      </p>
    );
  };
  return (
    <div class={css.column}>
      {bar(1)}
      <BoardView small game={game} fen={fen} marks={{ lastMove }} />
      {bar(0)}
      <p class={classNames('hint', css.status)} role="status">
        {status}
      </p>
      {children}
    </div>
  );
}

export function outcomeText(game: GameName, outcome: Outcome): string {
  return `${resultText(game, outcome.result, null, outcome.swapped)} · ${reasonText(outcome)}`;
}

/** Unlike Awaited, it has no way to the lobby. */
export function Waiting({ error }: { error: unknown }) {
  return <p class="empty">{error === undefined ? texts().loading : errorText(error)}</p>;
}
