import { useMemo, useState } from 'preact/hooks';
import { Check, Select } from '../../components/field';
import { Form } from '../../components/form';
import { Card, Page } from '../../components/page';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { allPages } from '../../services/downloads';
import { useFetched } from '../../services/hooks';
import { amend } from '../../services/query';
import { type ClubProps, MAX_PUPILS_AT_ONCE } from './actions';
import { readListFile, type Sheet, UnreadableFile } from './list-file';
import { showCards } from './login-cards';
import { type Candidate, namesInText } from './name-list';
import { words } from './texts';
import * as css from './clubs.module.css';

/** Enough to show that a list is too long, and few enough for a phone. */
const MAX_SHOWN = 1000;

function Choose({ club, reload, candidates }: ClubProps & { candidates: Candidate[] }) {
  const at = { club_id: club.id };
  // Also fetched after a reconnect, so that accounts whose reply was lost aren't made twice.
  const pages = useFetched(() =>
    allPages((cursor) => client.request('club.members', { ...at, limit: 200, cursor })),
  ).value;
  const [choices, setChoices] = useState<Record<string, boolean | undefined>>({});
  const [kept, setKept] = useState(true);
  const w = words();
  if (!pages || candidates.length === 0) return null;
  const present = new Set(pages.flatMap(({ members }) => members.map((member) => member.pupil_name)));
  const entries = candidates.slice(0, MAX_SHOWN).map(({ name, doubtful }, index) => {
    const earlier = candidates.slice(0, index).filter((other) => other.name === name).length;
    const key = `${name} ${earlier}`;
    const note = present.has(name) ? w.inClub : earlier > 0 && w.twice;
    return { key, name, note, chosen: choices[key] ?? (!doubtful && !present.has(name)) };
  });
  const names = entries.filter(({ chosen }) => chosen).map(({ name }) => name);
  const add = async () => {
    showCards(club.id, await client.request('club.add_pupils', { ...at, names, kept }));
    amend({ add: null });
    reload();
  };
  return (
    <Card>
      <p class="hint">{w.checkNames}</p>
      <div class={classNames('row wrap', css.names)} role="group" aria-label={w.checkNames}>
        {entries.map(({ key, name, note, chosen }) => (
          <button key={key} aria-pressed={chosen} onClick={() => setChoices({ ...choices, [key]: !chosen })}>
            {name}
            {note && <span class="tag">{note}</span>}
          </button>
        ))}
      </div>
      {names.length > MAX_PUPILS_AT_ONCE && <p class="alarm">{w.atMost(MAX_PUPILS_AT_ONCE)}</p>}
      {names.length > 0 && names.length <= MAX_PUPILS_AT_ONCE && (
        <Form action={w.makeAccounts(names.length)} submit={add} errors={w.errors}>
          <Check checked={kept} onCheck={setKept}>
            {w.kept}
            <span class="hint">{w.keptHint}</span>
          </Check>
        </Form>
      )}
    </Card>
  );
}

export function AddPupils(props: ClubProps) {
  const [text, setText] = useState('');
  const [file, setFile] = useState<{ sheets: Sheet[]; sheet?: Sheet; fault?: UnreadableFile['why'] }>({ sheets: [] });
  const typed = useMemo(() => namesInText(text), [text]);
  const w = words();
  const type = (value: string) => {
    setText(value);
    setFile({ sheets: [] });
  };
  const read = (input: HTMLInputElement) => {
    const [chosen] = input.files ?? [];
    if (!chosen) return;
    type('');
    void readListFile(chosen)
      .then(
        (sheets) => setFile({ sheets, sheet: sheets[0] }),
        (error: unknown) => setFile({ sheets: [], fault: error instanceof UnreadableFile ? error.why : 'no_list' }),
      )
      .then(() => (input.value = ''));
  };
  return (
    <Page title={w.addPupils} width="narrow">
      <Card>
        <label class="field">
          <span>{w.names}</span>
          <textarea
            rows={5}
            placeholder={w.namesHint}
            value={text}
            onInput={(event) => type(event.currentTarget.value)}
          />
        </label>
        <label class={classNames('button', css.file)}>
          <input class="unseen" type="file" onChange={(event) => read(event.currentTarget)} />
          {w.chooseFile}
        </label>
        {file.fault && (
          <p class="alarm" role="alert">
            {w.unreadable[file.fault]}
          </p>
        )}
        {file.sheet && file.sheets.length > 1 && (
          <Select
            legend={w.sheet}
            options={file.sheets}
            chosen={file.sheet}
            label={({ title }) => title}
            onChoose={(sheet) => setFile({ ...file, sheet })}
          />
        )}
      </Card>
      <Choose {...props} candidates={file.sheet?.candidates ?? typed} />
    </Page>
  );
}
