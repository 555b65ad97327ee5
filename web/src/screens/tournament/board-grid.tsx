import { useLayoutEffect } from 'preact/hooks';
import { BoardView } from '../../boards/board-view';
import { GAMES } from '../../boards/games';
import { SeatLine, SmallClock } from '../../components/listed-battle';
import { sideOf } from '../../protocol/room-state';
import type { SeatIndex, Tournament, TournamentBoard } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { clockTime } from '../../services/clock-time';
import { useNow } from '../../services/hooks';
import { Pending, Tappable, type BoardAction } from './parts';
import { resultNote, SCORES, seatName, words } from './texts';
import { fetchRound, isArbiter, useCurrent, type BoardState, type Hall } from './use-hall';
import * as css from './board-grid.module.css';

interface TileProps {
  tournament: Tournament;
  board: TournamentBoard;
  view: BoardState | undefined;
}

function Seat({ tournament, board, view, seat }: TileProps & { seat: SeatIndex }) {
  const running =
    view?.turn === seat && !view.paused && view.result === '*' && board.result === '*' && !tournament.cancelled;
  const now = useNow(running);
  const ms = view && view.clocks_ms[seat] - (running ? clockTime(view, now) - view.at : 0);
  return (
    <SeatLine game={tournament.game} side={sideOf(seat, view)} name={<bdi>{seatName(board.players[seat])}</bdi>}>
      {ms !== undefined && <SmallClock ms={ms} running={running} clock={tournament.clock} />}
    </SeatLine>
  );
}

function Tile(props: TileProps) {
  const { tournament, board, view } = props;
  const { game } = tournament;
  const w = words();
  const decided = board.result !== '*';
  const note = resultNote(board) ?? (!decided && view?.paused ? w.paused : null);
  return (
    <>
      <p class={css.caption}>
        <span>{w.boardOf(board.board)}</span>
        {note !== null && <span class="alarm">{note}</span>}
        {decided && <strong>{SCORES[board.result]}</strong>}
      </p>
      <Seat {...props} seat={1} />
      <BoardView
        small
        thumbnail
        game={game}
        fen={view?.fen ?? tournament.start_fen ?? GAMES[game].board.startFen}
        marks={{ lastMove: view?.last_move }}
      />
      <Seat {...props} seat={0} />
    </>
  );
}

interface Props {
  hall: Hall;
  /** The number of the first board to show, and how many. The server sends no others. */
  first: number;
  count: number;
  action: BoardAction;
  class?: string;
}

/** Boards of the latest round, live. Under a delay that is the latest round that the audience has seen begin. */
export function BoardGrid({
  hall: { tournament, results, views, showBoards },
  first,
  count,
  action,
  class: kind,
}: Props) {
  const delayed = tournament.delay_ms > 0;
  const seen = Math.max(0, ...[...views.values()].map(({ round }) => round));
  const number = delayed && seen > 0 && !isArbiter(tournament) ? seen : tournament.round;
  // Results are pushed, so the round is read again only when it ends, and by arbiters.
  const version = isArbiter(tournament) || tournament.playing === 0 ? tournament.version : 0;
  const { value: round, error } = useCurrent({ ...tournament, version }, () => fetchRound(tournament.id, number), [
    number,
  ]);

  useLayoutEffect(() => {
    showBoards(Array.from({ length: count }, (_, index) => first + index));
    return () => showBoards([]);
  }, [first, count]);

  if (!round) return <Pending error={error} />;
  const tile = (stored: TournamentBoard) => {
    const held = views.get(stored.board);
    const view = held?.round === number ? held : undefined;
    const result = (number === tournament.round ? results[stored.board - 1] : undefined) ?? stored.result;
    const board = { ...stored, result };
    // The result would give away how a delayed battle ends.
    const shown = delayed && view?.result === '*' && !isArbiter(tournament) ? { ...board, result: view.result } : board;
    return (
      <li key={board.board}>
        <Tappable class={css.tile} action={action(number, shown)}>
          <Tile tournament={tournament} board={shown} view={view} />
        </Tappable>
      </li>
    );
  };
  return <ul class={classNames(css.grid, kind)}>{round.boards.slice(first - 1, first - 1 + count).map(tile)}</ul>;
}
