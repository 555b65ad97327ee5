// The screens of puzzles, and the way from one puzzle to the next. `from` in an address says where it was chosen.
import type { Fields, Puzzle, PuzzleGame, PuzzleTheme, ReviewSubject } from '../../protocol/types';
import { client } from '../../services/client';
import { withQuery } from '../../services/query';
import { paths } from '../../services/routes';

export const puzzlePaths = {
  sets: '/puzzles/sets',
  set: (id: string) => `/puzzles/sets/${id}`,
  report: (setId: string, club: string) => withQuery(`/puzzles/report/${setId}`, { club }),
  onPath: (id: string) => withQuery(paths.puzzle(id), { from: 'path' }),
  inSet: (id: string, set: string) => withQuery(paths.puzzle(id), { from: 'set', set }),
};

export const isSolved = ({ status }: Pick<Puzzle, 'status'>) => status === 'solved' || status === 'helped';

export async function practiceAddress({ game, ...filter }: Fields<'puzzle.next'>): Promise<string> {
  const { puzzle } = await client.request('puzzle.next', { game, ...filter });
  return withQuery(paths.puzzle(puzzle.id), { from: 'practice', ...filter });
}

export function subjectIn(query: URLSearchParams): ReviewSubject {
  const [code, record_id] = [query.get('code'), query.get('record_id')];
  if (code !== null) return { code };
  return record_id === null ? { battle_id: query.get('battle_id') ?? '' } : { record_id };
}

/** The first that is not solved after this one, or else before it. */
function following<T extends Pick<Puzzle, 'id' | 'status'>>(puzzles: T[], id: string): T | undefined {
  const at = puzzles.findIndex((puzzle) => puzzle.id === id);
  return [...puzzles.slice(at + 1), ...puzzles.slice(0, Math.max(at, 0))].find((puzzle) => !isSolved(puzzle));
}

async function nextOnPath(game: PuzzleGame, id: string): Promise<string> {
  const { stages } = await client.request('puzzle.progress', { game });
  const next = following(
    stages.flatMap(({ puzzles }) => puzzles),
    id,
  );
  return next ? puzzlePaths.onPath(next.id) : paths.puzzles;
}

async function nextInSet(set_id: string, id: string): Promise<string> {
  const next = following((await client.request('puzzle_set.get', { set_id })).puzzles, id);
  return next ? puzzlePaths.inSet(next.id, set_id) : puzzlePaths.set(set_id);
}

/** Where to go after a puzzle. Once a set or a battle's mistakes are used up, that is a list. */
export async function nextAddress({ id, game }: Puzzle, query: URLSearchParams): Promise<string> {
  const [from, plies] = [query.get('from'), query.get('plies')];
  if (from === 'path') return nextOnPath(game, id);
  if (from === 'set') return nextInSet(query.get('set') ?? '', id);
  if (from === 'review') return plies ? withQuery(paths.retry, { ...subjectIn(query), plies }) : paths.puzzles;
  return practiceAddress({
    game,
    goal: (['mate', 'material'] as const).find((goal) => goal === query.get('goal')),
    length: Number(query.get('length')) || undefined,
    theme: (query.get('theme') ?? undefined) as PuzzleTheme | undefined,
  });
}
