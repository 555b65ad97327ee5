import { useState } from 'preact/hooks';
import { CopyField } from '../../components/copy-field';
import { Confirm, Dialog } from '../../components/dialog';
import { Check, Field } from '../../components/field';
import { Form } from '../../components/form';
import { QrCode } from '../../components/qr-code';
import type { RecordFormat, Study } from '../../protocol/types';
import { client } from '../../services/client';
import { saveText } from '../../services/downloads';
import { navigate, redirect } from '../../services/router';
import { paths } from '../../services/routes';
import { attempt, tell } from '../../services/toast';
import { DownloadDialog } from '../../study/download-dialog';
import { publishWords } from '../../study/publish-texts';
import { words as studyWords } from '../../study/texts';
import { Tool, TOOL_ICONS } from '../../study/tools';
import { words } from './texts';

interface Props {
  study: Study;
  leads: boolean;
}

interface DialogProps extends Props {
  onClose: () => void;
}

export function InviteDialog({ study, onClose }: DialogProps) {
  const link = location.origin + paths.study(study.id);
  const [w, s] = [words(), studyWords()];
  return (
    <Dialog title={w.invite} onClose={onClose}>
      <QrCode text={link} label={s.qrCode} />
      <CopyField label={s.shareLink} text={link} />
      <p class="hint">{w.inviteHint}</p>
    </Dialog>
  );
}

function SaveDialog({ study, leads, onClose }: DialogProps) {
  const [isPrivate, setPrivate] = useState(true);
  const s = studyWords();
  const save = async () => {
    const saved = await client.request('study.save', { study_id: study.id, private: isPrivate });
    tell(saved.duplicate ? s.keptAlready : s.kept);
    navigate(`${paths.library}/${saved.record_id}`);
  };
  return (
    <Dialog title={s.keepInLibrary} onClose={onClose}>
      <Form action={s.keepInLibrary} submit={save} errors={publishWords().errors}>
        <Check checked={isPrivate} disabled={!leads} onCheck={setPrivate}>
          {s.onlyMe}
        </Check>
        <p class="hint">{words().copyHint}</p>
      </Form>
    </Dialog>
  );
}

function ExportDialog({ study, onClose }: DialogProps) {
  const save = async (format: RecordFormat) => {
    const file = await client.request('study.export', { study_id: study.id, format });
    saveText(file.filename, file.media_type, file.text);
  };
  return <DownloadDialog game={study.game} save={save} onClose={onClose} />;
}

function RenameDialog({ study, onClose }: DialogProps) {
  const [title, setTitle] = useState(study.title);
  const w = words();
  const rename = () => client.request('study.rename', { study_id: study.id, title }).then(onClose);
  return (
    <Dialog title={w.rename} onClose={onClose}>
      <Form action={w.saveTitle} submit={rename}>
        <Field label={w.title} value={title} onValue={setTitle} maxLength={100} />
      </Form>
    </Dialog>
  );
}

function DeleteDialog({ study, onClose }: DialogProps) {
  const w = words();
  const erase = () => client.request('study.delete', { study_id: study.id }).then(() => redirect(paths.studies));
  return (
    <Confirm title={w.deleteTitle} action={w.deleteStudy} onConfirm={() => attempt(erase())} onClose={onClose}>
      <p>{w.deleteWarning}</p>
    </Confirm>
  );
}

export function StudyTools(props: Props) {
  const [open, setOpen] = useState<{ Box: typeof InviteDialog } | null>(null);
  const [w, s] = [words(), studyWords()];
  const opens = (Box: typeof InviteDialog) => () => setOpen({ Box });
  return (
    <>
      <Tool icon={TOOL_ICONS.share} label={w.invite} does={opens(InviteDialog)} />
      <Tool icon={TOOL_ICONS.keep} label={s.keep} does={opens(SaveDialog)} />
      <Tool icon={TOOL_ICONS.download} label={s.download} does={opens(ExportDialog)} />
      {props.leads && <Tool icon={TOOL_ICONS.edit} label={w.rename} does={opens(RenameDialog)} />}
      {props.leads && <Tool icon={TOOL_ICONS.bin} label={w.delete} does={opens(DeleteDialog)} />}
      {open && <open.Box {...props} onClose={() => setOpen(null)} />}
    </>
  );
}
