import { useState } from 'preact/hooks';
import { Problem, useTask } from '../../components/form';
import { isPassing, isRefusal } from '../../protocol/refusal';
import { client } from '../../services/client';
import { errorText } from '../../texts/phrases';
import { words as libraryWords } from '../library/texts';
import { uploadFile } from '../library/upload';
import { setWords } from './set-texts';

interface Progress {
  added: number;
  total: number;
  problems: string[];
}

/** Adds a file's positions one by one, as each may take the server a second or two. */
async function addFile(set_id: string, file: File, onProgress: (progress: Progress) => void): Promise<void> {
  const w = setWords();
  const { games, more } = await client.request('puzzle_set.read', { upload_id: await uploadFile(file) });
  const progress = { added: 0, total: games.length, problems: more ? [w.fileGoesOn(games.length)] : [] };
  for (const [index, { title, draft, problem = 'unreadable', message = '' }] of games.entries()) {
    onProgress({ ...progress });
    const note = (cause: string) => progress.problems.push(w.skipped(index + 1, title, cause));
    try {
      if (draft) await client.request('puzzle_set.add', { ...draft, set_id, title }).then(() => progress.added++);
      else note(w.problems[problem](message));
    } catch (error) {
      if (isPassing(error) || isRefusal(error, 'conflict')) throw error;
      note(errorText(error, w.errors));
    }
  }
  onProgress(progress);
}

export function FileImport({ setId, onAdded }: { setId: string; onAdded: () => void }) {
  const { busy, error, run } = useTask();
  const [progress, setProgress] = useState<Progress>();
  const w = setWords();
  const choose = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    input.value = '';
    if (file) run(() => addFile(setId, file, setProgress).finally(onAdded));
  };
  return (
    <>
      <label class="button" aria-disabled={busy}>
        <input class="unseen" type="file" disabled={busy} onChange={(event) => choose(event.currentTarget)} />
        {busy && <i class="spinner" />}
        {w.fromFile}
      </label>
      {progress && <p role="status">{w.imported(progress.added, progress.total)}</p>}
      {progress?.problems.map((problem) => (
        <p key={problem} class="hint">
          {problem}
        </p>
      ))}
      <Problem error={error} own={{ ...libraryWords().importErrors, ...w.errors, too_long: w.fileTooLarge }} />
    </>
  );
}
