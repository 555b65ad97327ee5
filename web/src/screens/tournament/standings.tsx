// The ranking of players and teams, and the crosstable.
import type {
  CrosstableCell,
  TeamStanding,
  Terms,
  Tiebreak,
  Tournament,
  TournamentStanding,
} from '../../protocol/types';
import { Link } from '../../components/link';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { paths } from '../../services/routes';
import { nameOf } from '../../texts/phrases';
import { seatNames, tournamentWords } from '../../texts/tournaments';
import { Pending } from './parts';
import { words } from './texts';
import { useStandings } from './use-hall';
import * as css from './tables.module.css';

function RoundCell({ terms, cell: { kind, points, opponent, seat, forfeit } }: { terms: Terms; cell: CrosstableCell }) {
  if (kind === 'missed') return <td>–</td>;
  return (
    <td class={css.cell}>
      <strong>{kind === 'pending' ? '…' : `${points}${forfeit ? '*' : ''}`}</strong>
      <small>{seat === undefined ? words().bye : `${seatNames(terms)[seat].charAt(0)}${opponent ?? ''}`}</small>
    </td>
  );
}

interface TableProps {
  terms: Terms;
  rows: TournamentStanding[];
  tiebreaks: Tiebreak[];
}

/** Rows that have their `rounds` make it a crosstable. */
export function PlayerTable({ terms, rows, tiebreaks }: TableProps) {
  const w = words();
  const rounds = rows[0]?.rounds;
  return (
    <table class={css.table}>
      <thead>
        <tr>
          <th>{w.rank}</th>
          {rounds && <th>{w.seed}</th>}
          <th class={css.name}>{w.player}</th>
          {rounds?.map((_, index) => (
            <th key={index} aria-label={w.roundOf(index + 1)}>
              {index + 1}
            </th>
          ))}
          <th>{w.points}</th>
          {tiebreaks.map((name) => (
            <th key={name}>{w.tiebreaks[name]}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.seed} class={classNames(row.user.id === client.state.value.user?.id && css.own)}>
            <td>{row.rank}</td>
            {rounds && <td>{row.seed}</td>}
            <td class={classNames(css.name, css.pinned)}>
              <Link to={paths.user(row.user.id)}>
                <bdi>{nameOf(row.user)}</bdi>
              </Link>
              {row.team !== null && <small>{row.team}</small>}
              {row.withdrawn && <small>{tournamentWords().withdrawn}</small>}
            </td>
            {row.rounds?.map((cell, index) => (
              <RoundCell key={index} terms={terms} cell={cell} />
            ))}
            <td>
              <strong>{row.points}</strong>
            </td>
            {tiebreaks.map((name) => (
              <td key={name}>{row.tiebreaks[name]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function TeamTable({ teams }: { teams: TeamStanding[] }) {
  const w = words();
  const headings = { match_points: w.matchPoints, board_points: w.boardPoints, rank_sum: w.rankSum };
  const figures = (['match_points', 'board_points', 'rank_sum'] as const).filter(
    (name) => teams[0]?.[name] !== undefined,
  );
  return (
    <table class={css.table}>
      <thead>
        <tr>
          <th>{w.rank}</th>
          <th class={css.name}>{w.team}</th>
          {figures.map((name) => (
            <th key={name}>{headings[name]}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {teams.map((row) => (
          <tr key={row.team}>
            <td>{row.rank}</td>
            <td class={css.name}>{row.team}</td>
            {figures.map((name) => (
              <td key={name}>{row[name]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Kept current. A league's teams come before its players, and other teams after them. */
export function Standings({ tournament, crosstable = false }: { tournament: Tournament; crosstable?: boolean }) {
  const { value, error } = useStandings(tournament, crosstable);
  if (!value) return <Pending error={error} />;
  const w = words();
  const teams = !crosstable && value.teams.length > 0 && <TeamTable teams={value.teams} />;
  const isLeague = tournament.system === 'team_league';
  return (
    <>
      {isLeague && teams}
      <div
        class={css.scroller}
        role="region"
        aria-label={crosstable ? w.sheets.crosstable : w.sheets.standings}
        tabIndex={0}
      >
        <PlayerTable terms={tournament} rows={value.rows} tiebreaks={tournament.tiebreaks} />
      </div>
      {!isLeague && teams}
      {crosstable && <p class="hint">{w.legend}</p>}
    </>
  );
}
