// The parts of the hall that its tabs choose between. Each prints as it shows, under a heading for paper.
import type { ComponentChildren } from 'preact';
import { Select } from '../../components/field';
import { Card } from '../../components/page';
import { Tabs } from '../../components/tabs';
import type { Tournament } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { amend } from '../../services/query';
import { dateText } from '../../texts/phrases';
import { BoardGrid } from './board-grid';
import { Pairings } from './pairings';
import { Pending, type BoardAction } from './parts';
import { Players } from './players';
import { Standings } from './standings';
import { spanText, words } from './texts';
import { fetchRound, useCurrent, type Hall } from './use-hall';
import * as css from './hall.module.css';

const BOARDS_A_PAGE = 24;

export const PARTS = ['boards', 'pairings', 'standings', 'crosstable', 'players'] as const;
export type Part = (typeof PARTS)[number];

interface Props {
  hall: Hall;
  query: URLSearchParams;
  action: BoardAction;
}

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

function Boards({ hall, query, action }: Props) {
  const { boards, delay_ms: delayMs } = hall.tournament;
  const w = words();
  const firsts = upTo(boards).filter((number) => number % BOARDS_A_PAGE === 1);
  const first = firsts.find((number) => String(number) === query.get('from')) ?? 1;
  const range = (from: number) => `${from}–${Math.min(boards, from + BOARDS_A_PAGE - 1)}`;
  return (
    <Card>
      {delayMs > 0 && <p class="hint">{w.delayed(spanText(delayMs))}</p>}
      {firsts.length > 1 && (
        <Tabs legend={w.board} options={firsts} chosen={first} label={range} onChoose={(from) => amend({ from })} />
      )}
      <BoardGrid hall={hall} first={first} count={BOARDS_A_PAGE} action={action} />
    </Card>
  );
}

interface SheetProps {
  title: string;
  /** What stands beside the print button, in place of the title. */
  control?: ComponentChildren;
  children: ComponentChildren;
}

function Sheet({ title, control, children }: SheetProps) {
  const w = words();
  return (
    <Card class={css.sheet}>
      <h2 class={css.paperOnly}>{title}</h2>
      <div class={classNames('row bottom', css.screenOnly)}>
        {control ?? <h2 class={css.sheetTitle}>{title}</h2>}
        <button onClick={() => print()}>{w.print}</button>
      </div>
      {children}
      <p class={classNames(css.paperOnly, css.foot)}>
        <span>{w.signature} ____________________</span>
        <span>{dateText(Date.now())}</span>
      </p>
    </Card>
  );
}

function RoundSheet({ hall: { tournament }, query, action }: Props) {
  const rounds = upTo(tournament.round);
  const number = rounds.find((each) => String(each) === query.get('round')) ?? tournament.round;
  const { value: round, error } = useCurrent(tournament, () => fetchRound(tournament.id, number), [number]);
  const w = words();
  const choose = (chosen: number) => amend({ round: chosen === tournament.round ? null : chosen });
  return (
    <Sheet
      title={`${w.sheets.pairings} · ${w.roundOf(number)}`}
      control={<Select legend={w.round} options={rounds} chosen={number} label={w.roundOf} onChoose={choose} />}
    >
      {round ? <Pairings tournament={tournament} round={round} action={action} /> : <Pending error={error} />}
    </Sheet>
  );
}

function StandingsSheet({ tournament, part }: { tournament: Tournament; part: 'standings' | 'crosstable' }) {
  const { round, playing } = tournament;
  const w = words();
  return (
    <Sheet title={`${w.sheets[part]} · ${playing > 0 ? w.duringRound(round) : w.afterRound(round)}`}>
      <Standings tournament={tournament} crosstable={part === 'crosstable'} />
    </Sheet>
  );
}

export function HallPart({ part, ...props }: Props & { part: Part }) {
  const { tournament } = props.hall;
  if (part === 'boards') return <Boards {...props} />;
  if (part === 'pairings') return <RoundSheet {...props} />;
  if (part !== 'players') return <StandingsSheet tournament={tournament} part={part} />;
  return (
    <Card>
      <Players tournament={tournament} />
    </Card>
  );
}
