import { useState } from 'preact/hooks';
import { Confirm } from '../../components/dialog';
import { Check } from '../../components/field';
import type { RecordFormat, Reply } from '../../protocol/types';
import { account } from '../../services/account';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { allPages, saveText } from '../../services/downloads';
import { useStore } from '../../services/hooks';
import { withQuery } from '../../services/query';
import { redirect } from '../../services/router';
import { paths } from '../../services/routes';
import { attempt, tell } from '../../services/toast';
import { DownloadDialog } from '../../study/download-dialog';
import { publishWords } from '../../study/publish-texts';
import { words as studyWords } from '../../study/texts';
import { Tool, TOOL_ICONS } from '../../study/tools';
import { errorText, resultText } from '../../texts/phrases';
import { lookUp } from '../../texts/texts';
import { recordFacts, recordTitle, tagText } from './names';
import { RenameDialog } from './rename-dialog';
import { words } from './texts';
import * as css from './library.module.css';

type Head = Reply<'library.get'>['record'];

async function saveRecord(record_id: string, format: RecordFormat): Promise<void> {
  const pages = await allPages((cursor) => client.request('library.export', { record_id, format, cursor }));
  saveText(pages[0].filename, pages[0].media_type, pages.map(({ text }) => text).join(''));
}

function Tags({ record }: { record: Head }) {
  const w = words();
  if (record.tags.length === 0) return null;
  return (
    <details class={css.tags}>
      <summary>{w.details}</summary>
      <dl>
        {record.tags.map(({ name, value }) => [
          <dt key={name} class="hint">
            {lookUp(w.tags, name) ?? name}
          </dt>,
          <dd key={`${name} value`}>{tagText(record, { name, value })}</dd>,
        ])}
      </dl>
    </details>
  );
}

interface Props {
  record: Head;
  onChanged: () => void;
}

export function RecordFacts({ record, onChanged }: Props) {
  const { id: record_id, game, result } = record;
  const isOwner = record.owner_id === useStore(account)?.user.id;
  const changePrivacy = (wanted: boolean) =>
    attempt(
      client
        .request('library.set_private', { record_id, private: wanted })
        .then(onChanged, (error: unknown) => tell(errorText(error, publishWords().errors))),
    );
  return (
    <div class={classNames('stack tight', css.facts)}>
      <h1>{recordTitle(record)}</h1>
      {recordFacts(record).map((fact) => (
        <p key={fact} class="hint">
          {fact}
        </p>
      ))}
      {result !== '*' && <p class="alarm">{resultText(game, result, null)}</p>}
      <Tags record={record} />
      {record.hidden_seat !== undefined && !record.private && (
        <p class="hint">{isOwner ? publishWords().opponentHidden : words().playerHidden}</p>
      )}
      {isOwner && (
        <Check checked={record.private} onCheck={changePrivacy}>
          {studyWords().onlyMe}
        </Check>
      )}
    </div>
  );
}

export function RecordTools({ record, onChanged }: Props) {
  const { id: record_id, game } = record;
  const own = useStore(account);
  const [dialog, setDialog] = useState<'download' | 'rename' | 'delete' | null>(null);
  const w = words();
  const isOwner = record.owner_id === own?.user.id;
  const close = () => setDialog(null);
  const erase = async () => {
    await client.request('library.delete', { record_id });
    tell(w.deleted);
    redirect(withQuery(paths.library, { game }));
  };
  return (
    <>
      <Tool icon={TOOL_ICONS.download} label={studyWords().download} does={() => setDialog('download')} />
      {isOwner && <Tool icon={TOOL_ICONS.edit} label={w.rename} does={() => setDialog('rename')} />}
      {(isOwner || own?.admin) && <Tool icon={TOOL_ICONS.bin} label={w.delete} does={() => setDialog('delete')} />}
      {dialog === 'download' && (
        <DownloadDialog game={game} save={(format) => saveRecord(record_id, format)} onClose={close} />
      )}
      {dialog === 'rename' && <RenameDialog record={record} onRenamed={onChanged} onClose={close} />}
      {dialog === 'delete' && (
        <Confirm title={w.deleteTitle} action={w.deleteGame} onConfirm={() => attempt(erase())} onClose={close}>
          <p>{w.deleteWarning}</p>
        </Confirm>
      )}
    </>
  );
}
