import { useEffect, useRef, useState } from 'preact/hooks';
import { Choice } from '../../components/choice';
import { Icon } from '../../components/icon';
import { onSubmit } from '../../components/on-submit';
import { Card, Page } from '../../components/page';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { useStore } from '../../services/hooks';
import { TOOL_ICONS } from '../../study/tools';
import { EntryLinks } from '../account/entry-links';
import { JobCard } from './import-job';
import { addImport, jobs as allJobs, type Job } from './import-queue';
import { libraryPaths } from './names';
import { words } from './texts';
import * as css from './library.module.css';

/** Takes files that are dropped anywhere on the page, as a near miss would have the browser open them. */
function FileZone({ onFiles }: { onFiles: (files: File[]) => void }) {
  const [over, setOver] = useState(false);
  const w = words();
  useEffect(() => {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') onFiles([...event.dataTransfer.files]);
    };
    const types = ['dragover', 'dragleave', 'drop'] as const;
    for (const type of types) addEventListener(type, onDrag);
    return () => types.forEach((type) => removeEventListener(type, onDrag));
  }, [onFiles]);
  const choose = (input: HTMLInputElement) => {
    onFiles([...(input.files ?? [])]);
    input.value = '';
  };
  return (
    <label class={classNames(css.zone, over && css.over)}>
      <input class="unseen" type="file" multiple onChange={(event) => choose(event.currentTarget)} />
      <Icon path={TOOL_ICONS.share} />
      <strong>{w.chooseFiles}</strong>
      <span class="hint">{w.fileKinds}</span>
    </label>
  );
}

function Importer({ userId }: { userId: string }) {
  const jobs = useStore(allJobs).filter((job) => job.userId === userId);
  const add = (source: File | string, isPrivate: boolean, replaces?: Job) =>
    addImport(userId, source, isPrivate, replaces);
  const [isPrivate, setPrivate] = useState(true);
  const [text, setText] = useState('');
  const results = useRef<HTMLDivElement>(null);
  const w = words();
  const newest = jobs[0];
  useEffect(() => {
    if (newest) results.current?.firstElementChild?.scrollIntoView({ block: 'center' });
  }, [newest?.id]);
  // A text that was refused stays, to be put right.
  useEffect(() => {
    if (newest?.source === text && newest.report?.failed === 0) setText('');
  }, [newest?.report]);
  return (
    <>
      <Card>
        <Choice
          legend={w.whoMaySee}
          options={[true, false]}
          chosen={isPrivate}
          label={(option) => (option ? w.onlyMe : w.everyone)}
          onChoose={setPrivate}
        />
        <FileZone onFiles={(files) => files.forEach((file) => add(file, isPrivate))} />
        <form class="stack" onSubmit={onSubmit(() => add(text, isPrivate))}>
          <div class="field">
            <label for="pasted-record">{w.orPaste}</label>
            <textarea
              id="pasted-record"
              rows={4}
              placeholder={w.example}
              spellcheck={false}
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
          </div>
          <button class="primary" disabled={text.trim() === ''}>
            {w.importText}
          </button>
        </form>
      </Card>
      <div ref={results} class="stack">
        {jobs.map((job) => (
          <JobCard key={job.id} job={job} onRetry={() => job.source && add(job.source, job.isPrivate, job)} />
        ))}
      </div>
    </>
  );
}

export function ImportScreen() {
  const { user } = useStore(client.state);
  const w = words();
  return (
    <Page title={w.importTitle} width="narrow">
      {user?.guest ? (
        <Card>
          <p>{w.accountNeeded}</p>
          <EntryLinks next={libraryPaths.import} />
        </Card>
      ) : (
        user && <Importer userId={user.id} />
      )}
    </Page>
  );
}
