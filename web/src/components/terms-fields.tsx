// The choices that the lobby's dialogs share with the form for a room.
import { GAME_NAMES, GAMES, OPENINGS } from '../boards/games';
import type { Clock, GameName, Opening, Rule, SeatIndex } from '../protocol/types';
import { clockText } from '../texts/phrases';
import { texts } from '../texts/texts';
import { Choice } from './choice';
import { Select } from './field';

const MINUTE_MS = 60_000;
export const USUAL_CLOCK: Clock = { total_ms: 15 * MINUTE_MS, move_ms: 90_000 };
/** The computer does not mind waiting. */
export const LEISURELY_CLOCK: Clock = { total_ms: 60 * MINUTE_MS, increment_ms: 30_000 };
const CLOCKS: Clock[] = [
  { total_ms: 3 * MINUTE_MS, increment_ms: 2_000 },
  { total_ms: 5 * MINUTE_MS, increment_ms: 3_000 },
  { total_ms: 10 * MINUTE_MS, increment_ms: 5_000 },
  USUAL_CLOCK,
  { total_ms: 20 * MINUTE_MS, byoyomi_ms: 30_000 },
  { total_ms: 30 * MINUTE_MS, increment_ms: 10_000 },
  LEISURELY_CLOCK,
];

interface Props<T> {
  chosen: T;
  onChoose: (option: T) => void;
}

export function GameChoice(props: Props<GameName>) {
  const t = texts();
  return <Choice legend={t.game} options={GAME_NAMES} label={(game) => t.games[game]} {...props} />;
}

export function RuleChoice({ game, ...props }: Props<Rule> & { game: GameName }) {
  const t = texts();
  return (
    <div class="stack tight">
      <Choice legend={t.rule} options={GAMES[game].rules} label={(rule) => t.rules[rule]} {...props} />
      <p class="hint">{t.ruleHints[props.chosen]}</p>
    </div>
  );
}

/** Undefined is by lot, which `fixed` leaves out. */
export function SideChoice({ game, fixed, ...props }: Props<SeatIndex | undefined> & { game: GameName; fixed?: boolean }) {
  const t = texts();
  return (
    <Choice<SeatIndex | undefined>
      legend={t.yourSide}
      options={fixed ? [0, 1] : [undefined, 0, 1]}
      label={(seat) => (seat === undefined ? t.randomSide : t.sides[game][seat])}
      {...props}
    />
  );
}

/** Nothing for a rule that has no opening rules. */
export function OpeningChoice({ rule, ...props }: Props<Opening | undefined> & { rule: Rule }) {
  const t = texts();
  const openings = OPENINGS[rule];
  if (!openings) return null;
  const label = (opening: Opening | undefined) => (opening ? t.openings[opening] : t.noOpening);
  return (
    <div class="stack tight">
      <Select legend={t.opening} options={[undefined, ...openings]} label={label} {...props} />
      {props.chosen && <p class="hint">{t.openingHints[props.chosen]}</p>}
    </div>
  );
}

export function ClockChoice({ chosen, ...props }: Props<Clock>) {
  const listed = CLOCKS.find((clock) => clockText(clock) === clockText(chosen));
  const options = listed ? CLOCKS : [...CLOCKS, chosen];
  return <Select legend={texts().clock} options={options} chosen={listed ?? chosen} label={clockText} {...props} />;
}
