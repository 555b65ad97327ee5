import { BoardView } from '../../boards/board-view';
import { GAMES } from '../../boards/games';
import { namesOf } from '../../boards/move-names';
import { fensAfter } from '../../boards/points';
import { ICONS } from '../../components/icon';
import { MoveList } from '../../components/move-list';
import { Awaited } from '../../components/notice';
import type { Puzzle } from '../../protocol/types';
import { client } from '../../services/client';
import { useLoaded, useStore } from '../../services/hooks';
import { paths, type ScreenProps } from '../../services/routes';
import { useTitle } from '../../services/title';
import { Aside, Study } from '../../study/study';
import { Tool, Tools } from '../../study/tools';
import { TryMovesTool } from '../../study/try-moves';
import { puzzlePaths } from './addresses';
import { SolvePanel } from './solve-panel';
import { words } from './texts';
import { useSolving } from './use-solving';

function SolveView({ puzzle, query }: { puzzle: Puzzle; query: URLSearchParams }) {
  const { game, rule, fen } = puzzle;
  const { board } = GAMES[game];
  const solving = useSolving(puzzle, query);
  const { moves, whole, position, judged, hint } = solving;
  const w = words();
  const seat = board.read(fen).turn;
  const settled = moves.length === whole.length ? position : undefined;
  const names = namesOf(game, fen, whole, position?.notation ?? []).slice(0, moves.length);
  const mistake =
    moves.length === 0 && puzzle.played !== undefined ? [{ move: puzzle.played, tone: 'mistake' as const }] : [];
  const set = query.get('set');
  const title = puzzle.title ?? (puzzle.played === undefined ? w.puzzles : w.retrying);
  useTitle(title);
  return (
    <Study game={game}>
      <BoardView
        game={game}
        fen={fensAfter(board, fen, moves)[moves.length] ?? fen}
        bottom={seat}
        marks={{
          lastMove: moves[moves.length - 1],
          inCheck: settled?.check ? settled.turn : undefined,
          forbidden: settled?.forbidden,
          line: settled?.line,
          blamed: hint?.move === undefined ? hint?.points : undefined,
          arrows: hint?.move === undefined ? mistake : [{ move: hint.move, tone: 'best' }],
        }}
        player={judged || solving.waiting ? undefined : { seat, legal: position?.legal ?? [], onMove: solving.play }}
        moveName={names[moves.length - 1]}
      />
      <SolvePanel puzzle={puzzle} seat={seat} solving={solving} query={query} />
      <Aside>
        <section class="card stack">
          <h1>
            <bdi>{title}</bdi>
          </h1>
          <p class="hint">
            {w.difficulty(puzzle.rating)} · {w.statuses[judged?.status ?? puzzle.status]}
          </p>
          <Tools>
            <Tool
              icon={ICONS.previous}
              label={set ? w.backToSet : w.allPuzzles}
              does={set ? puzzlePaths.set(set) : paths.puzzles}
            />
            <Tool
              icon={ICONS.undo}
              label={w.restart}
              does={solving.restart}
              disabled={moves.length === 0 || solving.waiting}
            />
            {judged?.verdict === 'solved' && (
              <TryMovesTool game={game} rule={rule} fen={fen} moves={moves} bottom={seat} analyse />
            )}
          </Tools>
        </section>
      </Aside>
      <MoveList names={names} firstMover={seat} shown={moves.length} />
    </Study>
  );
}

function Solve({ id, query }: ScreenProps) {
  const online = useStore(client.state).link === 'online';
  const { value, error } = useLoaded(() => client.request('puzzle.get', { puzzle_id: id }), online);
  return value ? <SolveView puzzle={value.puzzle} query={query} /> : <Awaited error={error} />;
}

export function SolveScreen(props: ScreenProps) {
  return <Solve key={props.id} {...props} />;
}
