import type { ComponentChildren } from 'preact';
import type { GameName, SeatIndex, User } from '../protocol/types';
import { timeText } from '../texts/phrases';
import { texts } from '../texts/texts';
import { Avatar } from './avatar';

const LOW_TIME_MS = 20_000;

export interface ClockFace {
  ms: number;
  running: boolean;
  /** A second line, such as the time left for this move. */
  note?: string;
  /** The time until a loss, while running. */
  leftMs?: number | null;
}

interface Props {
  place: 'top' | 'bottom';
  game: GameName;
  seat: SeatIndex;
  user: User | null;
  isSelf?: boolean;
  clock: ClockFace;
  /** Shown after the side's name. */
  children?: ComponentChildren;
}

export function PlayerBar({ place, game, seat, user, isSelf, clock, children }: Props) {
  const t = texts();
  const urgency = !clock.running ? '' : (clock.leftMs ?? clock.ms) < LOW_TIME_MS ? 'running low' : 'running';
  return (
    <div class={`player ${place}`}>
      <Avatar user={user} />
      <div class="who">
        <p class="name">
          <bdi class={user ? '' : 'hint'}>{user?.name ?? t.emptySeat}</bdi>
          {isSelf && <span class="tag">{t.you}</span>}
        </p>
        <p class="standing">
          <span class={`side ${game}-${seat}`}>{t.sides[game][seat]}</span>
          {children}
        </p>
      </div>
      <div class={`clock ${urgency}`} role="timer">
        <strong>{timeText(clock.ms)}</strong>
        {clock.note && <small>{clock.note}</small>}
      </div>
    </div>
  );
}
