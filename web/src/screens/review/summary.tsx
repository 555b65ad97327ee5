import type { GameName, Review } from '../../protocol/types';
import { texts } from '../../texts/texts';
import { GradeSign } from './grades';
import { words } from './texts';
import * as css from './review.module.css';

const COUNTS = [
  ['inaccuracy', 'inaccuracies'],
  ['mistake', 'mistakes'],
  ['blunder', 'blunders'],
] as const;

interface Props {
  game: GameName;
  players: string[];
  seats: Review['seats'];
  swapped?: boolean;
}

/** How well each seat played. */
export function Summary({ game, players, seats, swapped }: Props) {
  const w = words();
  return (
    <table class={css.summary}>
      <thead>
        <tr>
          <td />
          {(swapped ? ([1, 0] as const) : ([0, 1] as const)).map((side, seat) => (
            <th key={side} scope="col">
              <span class={`side ${game}-${side}`}>{texts().sides[game][side]}</span>
              <bdi class="hint">{players[seat]}</bdi>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">{w.accuracy}</th>
          {seats.map(({ accuracy }, seat) => (
            <td key={seat}>
              <strong>{accuracy === null ? '–' : `${accuracy}%`}</strong>
            </td>
          ))}
        </tr>
        {COUNTS.map(([grade, count]) => (
          <tr key={grade}>
            <th scope="row">
              {w.grades[grade]}
              <span aria-hidden="true">
                <GradeSign grade={grade} />
              </span>
            </th>
            {seats.map((tally, seat) => (
              <td key={seat}>{tally[count]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
