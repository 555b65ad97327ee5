import { useLayoutEffect } from 'preact/hooks';
import { redirect } from '../../services/router';
import { paths, type ScreenProps } from '../../services/routes';
import { recall, remember } from '../../services/storage';
import { useTitle } from '../../services/title';
import { EditorView } from './editor-view';
import { FreeBoard } from './free-board';
import { words } from './texts';

/** Without a query it goes on with the last game, so that a look at another screen, or a trial, loses nothing. */
export function BoardScreen({ query }: ScreenProps) {
  const [search, editing] = [query.toString(), query.has('edit')];
  useTitle(words().title);
  useLayoutEffect(() => {
    if (search === '') redirect(`${paths.board}?${recall('localStorage', 'board') ?? 'game=xiangqi'}`);
    else if (!editing && !query.has('trial')) remember('localStorage', 'board', search);
  }, [search]);
  if (search === '') return null;
  return editing ? <EditorView query={query} /> : <FreeBoard query={query} />;
}
