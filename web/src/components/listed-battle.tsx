// The parts of a running battle in a list: its position, and each seat with its clock.
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { BoardView } from '../boards/board-view';
import { sideOf } from '../protocol/room-state';
import type { BattlePreview, Clock, GameName, ListedRoom, LobbyRoom, SeatIndex } from '../protocol/types';
import { classNames } from '../services/class-names';
import { useNow } from '../services/hooks';
import { timeText } from '../texts/phrases';
import { texts } from '../texts/texts';
import * as css from './listed-battle.module.css';

/** A list that is neither pushed nor refreshed any more knows nothing of later moves, so its clocks stop. */
const LONGEST_RUN_MS = 10_000;

export type RoomInBattle<Room = ListedRoom> = Room & { battle: BattlePreview };

export const isInBattle = <Room extends LobbyRoom>(room: Room): room is RoomInBattle<Room> => room.battle !== null;

export function ListedBoard({ room: { game, battle } }: { room: RoomInBattle<LobbyRoom> }) {
  return <BoardView small thumbnail game={game} fen={battle.fen} marks={{ lastMove: battle.last_move ?? undefined }} />;
}

export function SmallClock({ ms, running, clock }: { ms: number; running: boolean; clock: Clock }) {
  return (
    <span class={classNames(css.clock, running && css.running)} role="timer">
      {ms <= 0 && clock.byoyomi_ms ? texts().byoyomi : timeText(Math.max(0, ms))}
    </span>
  );
}

interface SeatLineProps {
  game: GameName;
  side: SeatIndex;
  name: ComponentChildren;
  /** The clock. */
  children: ComponentChildren;
}

export function SeatLine({ game, side, name, children }: SeatLineProps) {
  return (
    <p class={css.seat}>
      <span class={classNames(`side ${game}-${side}`, css.name)}>{name}</span>
      {children}
    </p>
  );
}

interface SeatInList {
  room: RoomInBattle<LobbyRoom>;
  seat: SeatIndex;
  /** Whether the server will tell of the next move. */
  isPushed?: boolean;
}

function ListedClock({ room, seat, isPushed }: SeatInList) {
  const listedAt = useMemo(() => Date.now(), [room]);
  const running = room.battle.turn === seat;
  const now = useNow(running);
  const listedMs = room.battle.clocks_ms?.[seat];
  if (listedMs === undefined) return null;
  const ms = listedMs - (running ? Math.min(now - listedAt, isPushed ? Infinity : LONGEST_RUN_MS) : 0);
  return <SmallClock ms={ms} running={running} clock={room.clock} />;
}

/** The children name the player. */
export function ListedSeat({ children, ...at }: SeatInList & { children: ComponentChildren }) {
  return (
    <SeatLine game={at.room.game} side={sideOf(at.seat, at.room.battle)} name={children}>
      <ListedClock {...at} />
    </SeatLine>
  );
}
