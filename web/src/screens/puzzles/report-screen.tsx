import { useState } from 'preact/hooks';
import { BoardView } from '../../boards/board-view';
import { GAMES } from '../../boards/games';
import { namesOf } from '../../boards/move-names';
import { fensAfter } from '../../boards/points';
import { Confirm, Dialog } from '../../components/dialog';
import { Link } from '../../components/link';
import { Awaited } from '../../components/notice';
import { Card, Page } from '../../components/page';
import type { HomeworkResult, Puzzle } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { redirect } from '../../services/router';
import type { ScreenProps } from '../../services/routes';
import { attempt } from '../../services/toast';
import { nameOf } from '../../texts/phrases';
import { isSolved, puzzlePaths } from './addresses';
import { setWords } from './set-texts';
import { StatusMark } from './status-mark';
import { goalText, words } from './texts';
import * as css from './puzzles.module.css';

const UNTRIED: HomeworkResult = { status: 'new', mistakes: 0, hint_step: 0 };

interface Row {
  id: string;
  name: string;
  results: Map<string, HomeworkResult | undefined>;
}

interface Cell {
  name: string;
  puzzle: Puzzle;
  result: HomeworkResult;
}

async function loadReport(set_id: string, club_id: string) {
  const rows: Row[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.request('homework.report', { set_id, club_id, cursor });
    for (const { user, pupil_name, results } of page.members) {
      const byPuzzle = new Map(page.puzzle_ids.map((id, index) => [id, results[index]]));
      rows.push({ id: user.id, name: pupil_name ?? nameOf(user), results: byPuzzle });
    }
    cursor = page.cursor ?? undefined;
  } while (cursor !== undefined);
  return { rows, ...(await client.request('puzzle_set.get', { set_id })) };
}

const resultOf = (row: Row, puzzle: Puzzle) => row.results.get(puzzle.id) ?? UNTRIED;

/** Where a member first went wrong. */
function MistakeDialog({ name, puzzle, result, onClose }: Cell & { onClose: () => void }) {
  const { game, fen } = puzzle;
  const { board } = GAMES[game];
  const { wrong_moves: moves = [], wrong_notation: notation = '' } = result;
  const wrong = moves[moves.length - 1];
  const before = fensAfter(board, fen, moves)[Math.max(moves.length - 1, 0)] ?? fen;
  const w = setWords();
  return (
    <Dialog title={name} onClose={onClose}>
      <p>
        <bdi>{puzzle.title}</bdi> {goalText(puzzle)} · {words().statuses[result.status]}
      </p>
      <div class={css.diagram}>
        <BoardView
          small
          game={game}
          fen={before}
          bottom={board.read(fen).turn}
          marks={{ arrows: wrong ? [{ move: wrong, tone: 'mistake' }] : [] }}
        />
      </div>
      {wrong && (
        <p class="alarm">
          {w.wentWrong((moves.length + 1) / 2, namesOf(game, before, [wrong], [notation]).join(), result.mistakes)}
        </p>
      )}
      {result.hint_step > 0 && <p class="hint">{w.hintsUsed[result.hint_step - 1]}</p>}
    </Dialog>
  );
}

function ResultTable({ rows, puzzles, onPick }: { rows: Row[]; puzzles: Puzzle[]; onPick: (cell: Cell) => void }) {
  const w = setWords();
  return (
    <div class={css.results} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">{w.member}</th>
            {puzzles.map(({ id }, index) => (
              <th key={id} scope="col">
                {index + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">{w.wentWrongCount}</th>
            {puzzles.map((puzzle) => (
              <td key={puzzle.id}>{rows.filter((row) => resultOf(row, puzzle).mistakes > 0).length}</td>
            ))}
          </tr>
          {rows.map((row) => (
            <tr key={row.id}>
              <th scope="row">
                <bdi>{row.name}</bdi> {puzzles.filter((puzzle) => isSolved(resultOf(row, puzzle))).length}/
                {puzzles.length}
              </th>
              {puzzles.map((puzzle) => (
                <td key={puzzle.id}>
                  <button
                    class="quiet"
                    onClick={() => onPick({ name: row.name, puzzle, result: resultOf(row, puzzle) })}
                  >
                    <StatusMark status={resultOf(row, puzzle).status} />
                  </button>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function ReportScreen({ id, query }: ScreenProps) {
  const clubId = query.get('club') ?? '';
  const { value, error, reload } = useFetched(() => loadReport(id, clubId), [id, clubId]);
  const [picked, setPicked] = useState<Cell | null>(null);
  const [withdrawing, setWithdrawing] = useState(false);
  if (!value) return <Awaited error={error} />;
  const { set, own, puzzles, homework, rows } = value;
  const w = setWords();
  const withdraw = async () => {
    await client.request('homework.withdraw', { set_id: id, club_id: clubId });
    redirect(own ? puzzlePaths.set(id) : puzzlePaths.sets);
  };
  return (
    <Page title={set.name} actions={<button onClick={reload}>{w.refresh}</button>}>
      <Card title={homework.find(({ club_id }) => club_id === clubId)?.club_name}>
        {rows.length === 0 ? (
          <p class="empty">{w.noMembers}</p>
        ) : (
          <ResultTable rows={rows} puzzles={puzzles} onPick={setPicked} />
        )}
        <p class="hint">{w.legend}</p>
      </Card>
      <div class="row even">
        <Link to={puzzlePaths.set(id)} class="button">
          {words().backToSet}
        </Link>
        <button class="danger" onClick={() => setWithdrawing(true)}>
          {w.withdraw}
        </button>
      </div>
      {picked && <MistakeDialog {...picked} onClose={() => setPicked(null)} />}
      {withdrawing && (
        <Confirm
          title={w.withdraw}
          action={w.withdraw}
          onConfirm={() => attempt(withdraw())}
          onClose={() => setWithdrawing(false)}
        >
          <p>{w.resultsStay}</p>
        </Confirm>
      )}
    </Page>
  );
}
