import type { ComponentChildren } from 'preact';
import type { GameName, SeatIndex, User } from '../protocol/types';
import { nameOf, timeText } from '../texts/phrases';
import { texts } from '../texts/texts';
import { Avatar } from './avatar';

export const LOW_TIME_MS = 20_000;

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
  rating?: ComponentChildren;
  clock?: ClockFace;
  /** What the player has just said. */
  speech?: string;
  /** Called on a tap on the player. */
  onOpen?: () => void;
  /** Shown after the side's name. */
  children?: ComponentChildren;
}

export function Clock({ ms, running, note, leftMs }: ClockFace) {
  const urgency = !running ? '' : (leftMs ?? ms) < LOW_TIME_MS ? 'running low' : 'running';
  return (
    <div class={`clock ${urgency}`} role="timer">
      <strong>{timeText(ms)}</strong>
      {note && <small>{note}</small>}
    </div>
  );
}

export function PlayerBar({ place, game, seat, user, isSelf, rating, clock, speech, onOpen, children }: Props) {
  const t = texts();
  return (
    <div class={`player ${place}`}>
      <div class="person">
        <Avatar user={user} />
        <div class={speech === undefined ? 'who' : 'who speaking'}>
          <p class="name">
            <bdi class={user ? '' : 'hint'}>{user ? nameOf(user) : t.emptySeat}</bdi>
            {isSelf && <span class="tag">{t.you}</span>}
            {user?.bot && <span class="tag">{t.bot}</span>}
            {user?.declared_bot && <span class="tag">{t.declaredBot}</span>}
            {rating !== undefined && <span class="rating">{rating}</span>}
          </p>
          <p class="standing">
            <span class={`side ${game}-${seat}`}>{t.sides[game][seat]}</span>
            {children}
          </p>
          {speech !== undefined && <q>{speech}</q>}
        </div>
        {user && onOpen && <button class="over" aria-label={t.about(nameOf(user))} onClick={onOpen} />}
      </div>
      {clock && <Clock {...clock} />}
    </div>
  );
}
