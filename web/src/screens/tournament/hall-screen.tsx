// A tournament's one page, for its audience, its players and its arbiters.
import { useState } from 'preact/hooks';
import { IconButton, ICONS } from '../../components/icon';
import { Awaited, Notice } from '../../components/notice';
import { Tabs } from '../../components/tabs';
import { isRefusal } from '../../protocol/refusal';
import type { Tournament, TournamentBoard } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { useKeepAwake } from '../../services/keep-awake';
import { ownTournament } from '../../services/own-tournaments';
import { amend } from '../../services/query';
import type { ScreenProps } from '../../services/routes';
import { useTitle } from '../../services/title';
import { clockText, nameOf, ruleText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { tournamentWords } from '../../texts/tournaments';
import { ArbiterCard } from './arbiter-card';
import { BoardDialog } from './board-dialog';
import { EntryCard } from './entry-card';
import { HallDialogs, type HallDialog } from './hall-dialogs';
import { HallPart, PARTS, type Part } from './hall-parts';
import { boardPath, Phase, type BoardAction } from './parts';
import { Projector } from './projector';
import { words } from './texts';
import { isArbiter, useHall, type Hall } from './use-hall';
import * as css from './hall.module.css';

/** The columns of a crosstable that fit A4 upright, and on its side, in the usual type. */
const UPRIGHT_COLUMNS = 16;
const SIDEWAYS_COLUMNS = 26;

function termsText(tournament: Tournament): string {
  const { game, clock, rated, system, cycles, rounds, players, arbiters } = tournament;
  const [t, w, shared] = [texts(), words(), tournamentWords()];
  const terms = [
    t.games[game],
    ruleText(tournament),
    clockText(clock),
    rated && t.rated,
    shared.systems[system],
    system !== 'swiss' && cycles > 1 && w.double,
    rounds > 0 && w.roundCount(rounds),
    shared.playerCount(players),
    w.arbitratedBy(arbiters.map(nameOf)),
  ];
  return terms.filter(Boolean).join('\u00a0· ');
}

function partOf({ round, status }: Tournament, query: URLSearchParams): Part {
  if (round === 0) return 'players';
  return PARTS.find((part) => part === query.get('part')) ?? (status === 'finished' ? 'standings' : 'boards');
}

function HallPage({ hall, query }: { hall: Hall; query: URLSearchParams }) {
  const { tournament } = hall;
  const [dialog, open] = useState<HallDialog | null>(null);
  const [opened, openBoard] = useState<{ round: number; board: TournamentBoard } | null>(null);
  const w = words();
  const part = partOf(tournament, query);
  const arbitrates = isArbiter(tournament);
  const action: BoardAction = (round, board) =>
    arbitrates && !tournament.cancelled ? () => openBoard({ round, board }) : boardPath(tournament, board);
  const columns = part === 'crosstable' ? tournament.round + tournament.tiebreaks.length : 0;
  return (
    <div
      class={classNames('page', css.hall, columns > UPRIGHT_COLUMNS && css.sideways)}
      style={{ '--print-scale': Math.min(1, SIDEWAYS_COLUMNS / columns) }}
    >
      <header class="stack tight">
        <div class="heading">
          <h1>{tournament.name}</h1>
          <IconButton class={css.screenOnly} icon={ICONS.more} label={w.more} onClick={() => open('menu')} />
        </div>
        <p class={classNames('good', css.screenOnly)}>
          <Phase tournament={tournament} />
        </p>
        <p class={classNames('hint', css.terms)}>{termsText(tournament)}</p>
      </header>
      <div class={classNames('stack', css.screenOnly)}>
        {tournament.description && <p class={css.description}>{tournament.description}</p>}
        <EntryCard tournament={tournament} />
        {arbitrates && <ArbiterCard tournament={tournament} open={open} />}
        {tournament.round > 0 && (
          <Tabs
            legend={w.part}
            options={PARTS}
            chosen={part}
            label={(name) => w.parts[name]}
            onChoose={(name) => amend({ part: name })}
          />
        )}
      </div>
      <HallPart part={part} hall={hall} query={query} action={action} />
      {dialog !== null && <HallDialogs dialog={dialog} tournament={tournament} open={open} />}
      {opened && <BoardDialog tournament={tournament} {...opened} onClose={() => openBoard(null)} />}
    </div>
  );
}

export function HallScreen({ id, query }: ScreenProps) {
  const { hall, error } = useHall(id);
  const projecting = query.get('view') === 'projector';
  useTitle(hall?.tournament.name ?? null);
  // A phone that sleeps through the break would miss the call.
  useKeepAwake(projecting || (hall?.tournament.status === 'running' && ownTournament(id) !== undefined));
  if (isRefusal(error, 'not_found')) return <Notice text={words().noSuchTournament} />;
  if (!hall) return <Awaited error={error} />;
  return projecting ? <Projector hall={hall} /> : <HallPage hall={hall} query={query} />;
}
