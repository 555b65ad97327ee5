import { ICONS } from '../components/icon';
import type { Fields, GameName, Study } from '../protocol/types';
import { client } from '../services/client';
import { navigate } from '../services/router';
import { paths } from '../services/routes';
import { attempt, tell } from '../services/toast';
import { errorText } from '../texts/phrases';
import { words } from './texts';
import { Tool } from './tools';

/** The games whose positions hide nothing, so that moves can be tried in them. */
export const STUDIED_GAMES: GameName[] = ['xiangqi', 'gomoku'];

export function attemptInStudy(action: Promise<unknown>): void {
  attempt(action.catch((error: unknown) => tell(errorText(error, words().studyErrors))));
}

interface Props {
  source: Fields<'study.create'>;
  /** Adds what the source lacks, and gives the node to show. */
  prepare?: (study: Study) => Promise<number> | number;
}

export async function openStudy({ source, prepare }: Props): Promise<void> {
  const { study } = await client.request('study.create', source);
  try {
    if (prepare) await client.request('study.show', { study_id: study.id, node_id: await prepare(study) });
  } catch (error) {
    // Half a study would pass for the whole, and the original is still there.
    await client.request('study.delete', { study_id: study.id }).catch(() => undefined);
    throw error;
  }
  navigate(paths.study(study.id));
}

/** Makes a study of what is on the board, and opens it. */
export function StudyTool(props: Props) {
  if (!STUDIED_GAMES.includes(props.source.game)) return null;
  return <Tool icon={ICONS.people} label={words().study} does={() => attemptInStudy(openStudy(props))} />;
}
