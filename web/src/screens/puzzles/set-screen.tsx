import { useState } from 'preact/hooks';
import { BoardView } from '../../boards/board-view';
import { puzzleGameOf } from '../../components/daily-puzzle';
import { Confirm } from '../../components/dialog';
import { IconButton } from '../../components/icon';
import { Link } from '../../components/link';
import { Awaited } from '../../components/notice';
import { Card, Page } from '../../components/page';
import type { Puzzle, PuzzleSet } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { preferences } from '../../services/preferences';
import { withQuery } from '../../services/query';
import { redirect } from '../../services/router';
import { paths, type ScreenProps } from '../../services/routes';
import { attempt } from '../../services/toast';
import { TOOL_ICONS } from '../../study/tools';
import { lastSet } from './add-screen';
import { isSolved, puzzlePaths } from './addresses';
import { FileImport } from './file-import';
import { GiveCard } from './give-card';
import { setWords } from './set-texts';
import { NameDialog } from './sets-screen';
import { StatusMark } from './status-mark';
import { dueText, goalText } from './texts';
import * as css from './puzzles.module.css';

function PuzzleRow({
  puzzle,
  number,
  setId,
  onRemove,
}: {
  puzzle: Puzzle;
  number: number;
  setId: string;
  onRemove?: () => void;
}) {
  return (
    <li>
      <Link to={puzzlePaths.inSet(puzzle.id, setId)} class="line">
        <span class={css.thumbnail} aria-hidden="true">
          <BoardView small thumbnail game={puzzle.game} fen={puzzle.fen} />
        </span>
        <span class="summary">
          <strong>
            {number}. <bdi>{puzzle.title}</bdi>
          </strong>
          <span class="hint">{goalText(puzzle)}</span>
        </span>
        {!onRemove && <StatusMark status={puzzle.status} />}
      </Link>
      {onRemove && (
        <IconButton class="quiet" icon={TOOL_ICONS.bin} label={setWords().remove(number)} onClick={onRemove} />
      )}
    </li>
  );
}

function OwnerCards({ set, reload }: { set: PuzzleSet; reload: () => void }) {
  const [asking, setAsking] = useState<'name' | 'delete' | null>(null);
  const w = setWords();
  const close = () => setAsking(null);
  const rename = (name: string) => client.request('puzzle_set.rename', { set_id: set.id, name }).then(reload);
  const erase = () =>
    attempt(client.request('puzzle_set.delete', { set_id: set.id }).then(() => redirect(puzzlePaths.sets)));
  return (
    <>
      <Card title={w.addPuzzles}>
        <Link to={withQuery(paths.board, { game: puzzleGameOf(preferences.value.game), edit: 1 })} class="button">
          {w.fromEditor}
        </Link>
        <FileImport setId={set.id} onAdded={reload} />
        <p class="hint">{w.fromBoards}</p>
      </Card>
      <div class="row even">
        <button onClick={() => setAsking('name')}>{w.rename}</button>
        <button class="danger" onClick={() => setAsking('delete')}>
          {w.deleteSet}
        </button>
      </div>
      {asking === 'name' && <NameDialog title={w.rename} name={set.name} save={rename} onClose={close} />}
      {asking === 'delete' && (
        <Confirm title={w.deleteSet} action={w.confirmDelete} onConfirm={erase} onClose={close}>
          <p>{w.resultsGo}</p>
        </Confirm>
      )}
    </>
  );
}

export function SetScreen({ id }: ScreenProps) {
  const { value, error, reload } = useFetched(() => client.request('puzzle_set.get', { set_id: id }), [id]);
  const [removing, setRemoving] = useState<Puzzle | null>(null);
  if (!value) return <Awaited error={error} />;
  const { set, own, puzzles, homework } = value;
  if (own) lastSet.id = id;
  const w = setWords();
  const next = puzzles.find((puzzle) => !isSolved(puzzle));
  const due = homework[0]?.due_at;
  const remove = (puzzle_id: string) => attempt(client.request('puzzle_set.remove', { puzzle_id }).then(reload));
  const start = !own && next && (
    <Link to={puzzlePaths.inSet(next.id, id)} class="button primary">
      {w.solve}
    </Link>
  );
  return (
    <Page title={set.name} actions={start} width="narrow">
      {own && puzzles.length + homework.length > 0 && <GiveCard setId={id} homework={homework} onGiven={reload} />}
      <Card>
        <p class={next || own ? 'hint' : 'good'}>
          {own ? w.size(set.size) : w.done(puzzles.filter(isSolved).length, set.size)}
          {!own && due && ` · ${dueText(due)}`}
        </p>
        <ul class="list">
          {puzzles.map((puzzle, index) => (
            <PuzzleRow
              key={puzzle.id}
              puzzle={puzzle}
              number={index + 1}
              setId={id}
              onRemove={own ? () => setRemoving(puzzle) : undefined}
            />
          ))}
        </ul>
      </Card>
      {own && <OwnerCards set={set} reload={reload} />}
      {removing && (
        <Confirm
          title={w.remove(puzzles.indexOf(removing) + 1)}
          action={w.confirmDelete}
          onConfirm={() => remove(removing.id)}
          onClose={() => setRemoving(null)}
        >
          <p>{w.resultsGo}</p>
        </Confirm>
      )}
    </Page>
  );
}
