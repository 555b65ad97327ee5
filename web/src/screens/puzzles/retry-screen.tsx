import { useEffect } from 'preact/hooks';
import { Notice } from '../../components/notice';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { withQuery } from '../../services/query';
import { redirect } from '../../services/router';
import { paths, type ScreenProps } from '../../services/routes';
import { errorText } from '../../texts/phrases';
import { subjectIn } from './addresses';
import { words } from './texts';

/** Makes a puzzle of the first of a review's `plies`, and hands the rest on to it. */
export function RetryScreen({ query }: ScreenProps) {
  const subject = subjectIn(query);
  const [ply = '0', ...rest] = query.get('plies')?.match(/\d+/g) ?? [];
  const { value, error } = useFetched(
    () => client.request('puzzle.retry', { ...subject, ply: Number(ply) }),
    [subject, ply],
  );
  useEffect(() => {
    if (value)
      redirect(withQuery(paths.puzzle(value.puzzle.id), { from: 'review', ...subject, plies: rest.join(' ') }));
  }, [value]);
  const w = words();
  return error === undefined ? <p class="placeholder">{w.composing}</p> : <Notice text={errorText(error, w.errors)} />;
}
