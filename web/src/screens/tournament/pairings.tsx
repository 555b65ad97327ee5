import { Fragment } from 'preact';
import type { SeatIndex, TeamMatch, Tournament, TournamentBoard, TournamentRound, User } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { seatNames, tournamentWords } from '../../texts/tournaments';
import { arbiterWords } from './arbiter-texts';
import { Tappable, type BoardAction } from './parts';
import { resultNote, SCORES, seatName, words } from './texts';
import * as css from './tables.module.css';

interface Props {
  tournament: Tournament;
  round: TournamentRound;
  action?: BoardAction;
  /** In a draft, players are tapped in place of boards. */
  picking?: { picked: string | null; onPick: (userId: string) => void };
}

function Player({
  user,
  points,
  picking,
}: { user: User | null | undefined; points?: number } & Pick<Props, 'picking'>) {
  const face = (
    <>
      <bdi>{seatName(user)}</bdi> {user && points !== undefined && <span class="hint">({points})</span>}
    </>
  );
  if (!picking || !user) return face;
  return (
    <button class={css.pick} aria-pressed={picking.picked === user.id} onClick={() => picking.onPick(user.id)}>
      {face}
    </button>
  );
}

function MatchRow({ match: { teams, board_points: points } }: { match: TeamMatch }) {
  return (
    <tr class={css.match}>
      <td />
      <td class={css.name}>{teams[0]}</td>
      <td>{points.join(':')}</td>
      <td class={css.name}>{teams[1]}</td>
    </tr>
  );
}

function BoardRow({ tournament, round, board, action, picking }: Props & { board: TournamentBoard }) {
  const note = board.met_before ? arbiterWords().metBefore : resultNote(board);
  const isOwn = board.players.some((user) => user !== null && user.id === client.state.value.user?.id);
  // Each team keeps its column, though the seats alternate from board to board.
  const isLeague = tournament.system === 'team_league';
  const turned = isLeague && ((board.board - 1) % tournament.team_size) % 2 === 1;
  const score = turned ? SCORES[board.result].split(':').reverse().join(':') : SCORES[board.result];
  const player = (seat: SeatIndex) => (
    <td class={css.name}>
      <Player
        user={board.players[seat]}
        points={round.number > 1 && tournament.system === 'swiss' ? board.points[seat] : undefined}
        picking={picking}
      />
      {isLeague && <small>{seatNames(tournament)[seat]}</small>}
    </td>
  );
  return (
    <tr class={classNames(isOwn && css.own)}>
      <td>{board.board}</td>
      {player(turned ? 1 : 0)}
      <td>
        <Tappable
          class={css.score}
          action={action?.(round.number, board) ?? null}
          label={`${words().boardOf(board.board)} ${score}`}
        >
          <span class={classNames(board.result === '*' && css.undecided)}>{score}</span>
          {note !== null && <small class="alarm">{note}</small>}
        </Tappable>
      </td>
      {player(turned ? 0 : 1)}
    </tr>
  );
}

export function Pairings(props: Props) {
  const { tournament, round, picking } = props;
  const w = words();
  const sides = round.matches ? [w.team, w.team] : seatNames(tournament);
  const row = (board: TournamentBoard) => {
    const match = round.matches?.find(({ first_board: first }) => first === board.board);
    return (
      <Fragment key={board.board}>
        {match && <MatchRow match={match} />}
        <BoardRow {...props} board={board} />
      </Fragment>
    );
  };
  return (
    <table class={classNames(css.table, css.pairings)}>
      <thead>
        <tr>
          <th>{w.board}</th>
          <th class={css.name}>{sides[0]}</th>
          <th>{w.result}</th>
          <th class={css.name}>{sides[1]}</th>
        </tr>
      </thead>
      <tbody>
        {round.boards.map(row)}
        {round.byes.map((user, index) => (
          <tr key={user.id}>
            <td />
            <td class={css.name}>
              <Player user={user} picking={picking} />
            </td>
            <td>{tournamentWords().points(round.bye_points[index] ?? 0)}</td>
            <td class={css.name}>{w.bye}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
