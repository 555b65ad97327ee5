import { GAMES } from '../boards/games';
import { fenOf } from '../boards/points';
import type { Clock, GameName, Rule } from '../protocol/types';
import { defineTexts, texts } from '../texts/texts';
import { Choice } from './choice';
import { Select } from './field';
import { ClockChoice, GameChoice, USUAL_CLOCK } from './terms-fields';

export interface Terms {
  game: GameName;
  rule: Rule;
  clock: Clock;
  fen?: string;
}

/** The points from which Red's pieces are taken. */
const HANDICAPS = {
  horse: 'b0',
  horses: 'b0 h0',
  chariot: 'a0',
  chariotAndHorse: 'a0 b0',
  nine: 'c0 d0 f0 g0 a3 c3 e3 g3 i3',
};
type Start = keyof typeof HANDICAPS | 'standard' | 'custom';

const words = defineTexts(
  {
    start: 'Start position',
    starts: {
      standard: 'Standard',
      horse: 'Red gives a horse',
      horses: 'Red gives both horses',
      chariot: 'Red gives a chariot',
      chariotAndHorse: 'Red gives a chariot and a horse',
      nine: 'Red gives nine pieces',
      custom: 'Your own position',
    },
  },
  {
    start: '开局局面',
    starts: {
      standard: '标准开局',
      horse: '红让单马',
      horses: '红让双马',
      chariot: '红让单车',
      chariotAndHorse: '红让车马',
      nine: '红让九子',
      custom: '自摆局面',
    },
  },
);

function fenWithout(points: string): string {
  const { board } = GAMES.xiangqi;
  const kept = [...board.read(board.startFen).pieces].filter(([point]) => !points.includes(point));
  return fenOf(board, new Map(kept.map(([point, { letter }]) => [point, letter])), 0);
}

export function usualTerms(game: GameName): Terms {
  return { game, rule: GAMES[game].rules[0], clock: USUAL_CLOCK };
}

export function RoomTerms({ terms, onChange }: { terms: Terms; onChange: (terms: Terms) => void }) {
  const { game, rule, clock, fen } = terms;
  const t = texts();
  const starts = new Map<Start, string | undefined>([['standard', undefined]]);
  if (game === 'xiangqi') {
    for (const [name, points] of Object.entries(HANDICAPS)) starts.set(name as Start, fenWithout(points));
  }
  const start = [...starts.keys()].find((name) => starts.get(name) === fen) ?? 'custom';
  starts.set(start, fen);
  return (
    <>
      <GameChoice chosen={game} onChoose={(chosen) => onChange({ ...usualTerms(chosen), clock })} />
      <div class="stack tight">
        <Choice
          legend={t.rule}
          options={GAMES[game].rules}
          chosen={rule}
          label={(option) => t.rules[option]}
          onChoose={(chosen) => onChange({ ...terms, rule: chosen })}
        />
        <p class="hint">{t.ruleHints[rule]}</p>
      </div>
      <ClockChoice chosen={clock} onChoose={(chosen) => onChange({ ...terms, clock: chosen })} />
      {starts.size > 1 && (
        <Select
          legend={words().start}
          options={[...starts.keys()]}
          chosen={start}
          label={(option) => words().starts[option]}
          onChoose={(chosen) => onChange({ ...terms, fen: starts.get(chosen) })}
        />
      )}
    </>
  );
}
