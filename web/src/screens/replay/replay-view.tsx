import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { BoardView } from '../../boards/board-view';
import { GAMES } from '../../boards/games';
import { Desk } from '../../components/desk';
import { MoveList } from '../../components/move-list';
import { OutcomeHeading } from '../../components/outcome-heading';
import { PlayerBar } from '../../components/player-bar';
import { otherSeat } from '../../protocol/room-state';
import type { Replay, SeatIndex } from '../../protocol/types';
import { clockText, dateText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { Stepper } from './stepper';

interface Props {
  replay: Replay;
  firstBottom: SeatIndex;
  /** What can be done with the replay, such as sharing it. */
  children: ComponentChildren;
}

export function ReplayView({ replay, firstBottom, children }: Props) {
  const { game, snapshots } = replay;
  const [shown, setShown] = useState(0);
  const [bottom, setBottom] = useState(firstBottom);
  const t = texts();
  const { board } = GAMES[game];
  const snapshot = snapshots[shown - 1];
  const marks = { lastMove: snapshot?.move, line: shown === snapshots.length ? replay.line : undefined };
  const flip = board.handling === 'sliding' ? () => setBottom(otherSeat) : undefined;

  const bar = (place: 'top' | 'bottom', seat: SeatIndex) => {
    const clock = { ms: snapshot?.clocks_ms[seat] ?? replay.clock.total_ms, running: false };
    return <PlayerBar place={place} game={game} seat={seat} user={replay.players[seat]} clock={clock} />;
  };
  return (
    <Desk game={game}>
      {bar('top', otherSeat(bottom))}
      <BoardView game={game} fen={snapshot?.fen ?? replay.start_fen} bottom={bottom} marks={marks} />
      {bar('bottom', bottom)}
      <Stepper shown={shown} total={snapshots.length} onStep={setShown} onFlip={flip} />
      <section class="card facts">
        <OutcomeHeading game={game} outcome={replay} seat={null} />
        <p class="hint">
          {t.games[game]} · {t.rules[replay.rule]}
        </p>
        <p class="hint">{clockText(replay.clock)}</p>
        <p class="hint">{dateText(replay.ended_at)}</p>
      </section>
      <section class="card stack extras">{children}</section>
      <MoveList
        names={snapshots.map(({ notation }) => notation)}
        firstMover={board.read(replay.start_fen).turn}
        shown={shown}
        onPick={setShown}
      />
    </Desk>
  );
}
