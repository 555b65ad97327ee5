import { useState } from 'preact/hooks';
import { BoardView } from '../../boards/board-view';
import { GAMES } from '../../boards/games';
import { Field, Select } from '../../components/field';
import { Form } from '../../components/form';
import { Awaited } from '../../components/notice';
import { Card, Page } from '../../components/page';
import type { PuzzleDraft, PuzzleSet } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched, useStore } from '../../services/hooks';
import { redirect } from '../../services/router';
import type { ScreenProps } from '../../services/routes';
import { tell } from '../../services/toast';
import { puzzlePaths } from './addresses';
import { setWords } from './set-texts';
import { AccountNeeded, MOST_TITLE_CHARACTERS } from './sets-screen';
import { goalText } from './texts';
import * as css from './puzzles.module.css';

/** The set that was open last, to which a coach most likely adds. */
export const lastSet = { id: '' };

function draftIn(query: URLSearchParams): PuzzleDraft {
  const game = query.get('game') === 'gomoku' ? 'gomoku' : 'xiangqi';
  const { rules, board } = GAMES[game];
  return {
    game,
    rule: rules.find((rule) => rule === query.get('rule')),
    fen: query.get('fen') ?? board.startFen,
    moves: query.get('moves')?.match(/(?:[a-o]\d{1,2}){1,2}/g) ?? [],
  };
}

function AddForm({ draft, sets }: { draft: PuzzleDraft; sets: PuzzleSet[] }) {
  const [set, setSet] = useState(sets.find(({ id }) => id === lastSet.id) ?? sets[0] ?? null);
  const [name, setName] = useState('');
  const [title, setTitle] = useState('');
  const w = setWords();
  const add = async () => {
    const into = set ?? (await client.request('puzzle_set.create', { name })).set;
    setSet(into);
    const { puzzle } = await client.request('puzzle_set.add', { ...draft, set_id: into.id, title: title.trim() });
    tell(w.addedAs(goalText(puzzle)));
    redirect(puzzlePaths.set(into.id));
  };
  const options = [...(set && !sets.includes(set) ? [set] : []), ...sets, null];
  return (
    <Form action={w.add} submit={add} errors={w.errors}>
      {options.length > 1 && (
        <Select
          legend={w.set}
          options={options}
          chosen={set}
          label={(option) => option?.name ?? w.newSet}
          onChoose={setSet}
        />
      )}
      {!set && <Field label={w.name} value={name} onValue={setName} maxLength={MOST_TITLE_CHARACTERS} required />}
      <Field label={w.title} value={title} onValue={setTitle} maxLength={MOST_TITLE_CHARACTERS} hint={w.howComposed} />
    </Form>
  );
}

/** Adds the position in the address to a set. The boards lead here. */
export function AddScreen({ query }: ScreenProps) {
  const { user } = useStore(client.state);
  const draft = draftIn(query);
  const { value, error } = useFetched(async () => {
    const [{ sets }, start] = await Promise.all([
      client.request('puzzle_set.list', {}),
      client.request('position.get', { ...draft, moves: [] }),
    ]);
    return { sets, start };
  }, [draft]);
  if (!value) return <Awaited error={error} />;
  return (
    <Page title={setWords().makePuzzle} width="form">
      {user?.guest ? (
        <AccountNeeded />
      ) : (
        <Card>
          <div class={css.diagram}>
            <BoardView small game={draft.game} fen={value.start.fen} bottom={value.start.turn} />
          </div>
          <AddForm draft={draft} sets={value.sets} />
        </Card>
      )}
    </Page>
  );
}
