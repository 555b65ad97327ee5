import { GAMES } from '../boards/games';
import type { Clock, GameName, Opening, Rule } from '../protocol/types';
import { defineTexts } from '../texts/texts';
import { Select } from './field';
import { handicapFen, handicapIn, handicapNames, HANDICAPS, type Handicap } from './handicaps';
import { ClockChoice, GameChoice, OpeningChoice, RuleChoice, USUAL_CLOCK } from './terms-fields';

export interface Terms {
  game: GameName;
  rule: Rule;
  opening?: Opening;
  clock: Clock;
  fen?: string;
  keep_sides?: boolean;
}

type Start = Handicap | 'standard' | 'custom';

const words = defineTexts(
  { start: 'Start position', starts: { standard: 'Standard', custom: 'Your own position' } },
  { start: '开局局面', starts: { standard: '标准开局', custom: '自摆局面' } },
);

export function usualTerms(game: GameName): Terms {
  return { game, rule: GAMES[game].rules[0], clock: USUAL_CLOCK };
}

/** From a special start the sides are unequal, so a rematch must not swap them unasked. */
export function startingFrom(terms: Terms, fen: string | undefined): Terms {
  return fen === terms.fen ? terms : { ...terms, fen, opening: undefined, keep_sides: fen !== undefined };
}

function RuleTerms({ terms, onChange }: { terms: Terms; onChange: (terms: Terms) => void }) {
  const { game, rule, opening, fen } = terms;
  return (
    <>
      <RuleChoice
        game={game}
        chosen={rule}
        onChoose={(chosen) => onChange({ ...terms, rule: chosen, opening: undefined })}
      />
      {fen === undefined && (
        <OpeningChoice rule={rule} chosen={opening} onChoose={(chosen) => onChange({ ...terms, opening: chosen })} />
      )}
    </>
  );
}

export function RoomTerms({ terms, onChange }: { terms: Terms; onChange: (terms: Terms) => void }) {
  const { game, clock, fen } = terms;
  const starts = new Map<Start, string | undefined>([['standard', undefined]]);
  if (game === 'xiangqi') for (const handicap of HANDICAPS) starts.set(handicap, handicapFen(handicap));
  const start = fen === undefined ? 'standard' : (handicapIn(fen) ?? 'custom');
  starts.set(start, fen);
  const names = { ...words().starts, ...handicapNames() };
  return (
    <>
      <GameChoice chosen={game} onChoose={(chosen) => onChange({ ...usualTerms(chosen), clock })} />
      <RuleTerms terms={terms} onChange={onChange} />
      <ClockChoice chosen={clock} onChoose={(chosen) => onChange({ ...terms, clock: chosen })} />
      {starts.size > 1 && (
        <Select<Start>
          legend={words().start}
          options={[...starts.keys()]}
          chosen={start}
          label={(option) => names[option]}
          onChoose={(chosen) => onChange(startingFrom(terms, starts.get(chosen)))}
        />
      )}
    </>
  );
}

/** What two strangers must agree on. Xiangqi's rules differ too little to split those who look for a game. */
export function PairingTerms({ terms, onChange }: { terms: Terms; onChange: (terms: Terms) => void }) {
  const { game, clock } = terms;
  return (
    <>
      <GameChoice chosen={game} onChoose={(chosen) => onChange({ ...usualTerms(chosen), clock })} />
      {game === 'gomoku' && <RuleTerms terms={terms} onChange={onChange} />}
      <ClockChoice chosen={clock} onChoose={(chosen) => onChange({ ...terms, clock: chosen })} />
    </>
  );
}
