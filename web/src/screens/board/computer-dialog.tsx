import { useState } from 'preact/hooks';
import { GAMES } from '../../boards/games';
import { Choice } from '../../components/choice';
import { Dialog } from '../../components/dialog';
import { Levels } from '../../components/levels';
import { LEISURELY_CLOCK } from '../../components/terms-fields';
import type { GameName, Rule, SeatIndex } from '../../protocol/types';
import { sitDown } from '../../services/seating';
import { texts } from '../../texts/texts';
import { words } from './texts';

interface Props {
  game: GameName;
  rule: Rule;
  fen: string;
  onClose: () => void;
}

/** Plays a position against the computer. A rematch keeps the sides, since an endgame is seldom even. */
export function ComputerDialog({ game, rule, fen, onClose }: Props) {
  const [seat, setSeat] = useState(GAMES[game].board.read(fen).turn);
  const w = words();
  const play = (level: number) =>
    sitDown('bot.play', { game, rule, fen, level, seat, keep_sides: true, clock: LEISURELY_CLOCK });
  return (
    <Dialog title={w.playComputer} onClose={onClose}>
      <Choice<SeatIndex>
        legend={w.yourSide}
        options={[0, 1]}
        chosen={seat}
        label={(option) => texts().sides[game][option]}
        onChoose={setSeat}
      />
      <p class="hint">{w.chooseLevel}</p>
      <Levels onChoose={play} />
    </Dialog>
  );
}
