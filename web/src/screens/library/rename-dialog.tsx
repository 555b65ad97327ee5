import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Field } from '../../components/field';
import { Form } from '../../components/form';
import type { RecordSummary } from '../../protocol/types';
import { client } from '../../services/client';
import { publishWords } from '../../study/publish-texts';
import { words } from './texts';

interface Props {
  record: RecordSummary;
  onRenamed: () => void;
  onClose: () => void;
}

export function RenameDialog({ record, onRenamed, onClose }: Props) {
  const [title, setTitle] = useState(record.title);
  const w = words();
  const rename = async () => {
    await client.request('library.rename', { record_id: record.id, title });
    onRenamed();
    onClose();
  };
  return (
    <Dialog title={w.rename} onClose={onClose}>
      <Form action={w.saveTitle} submit={rename} errors={publishWords().errors}>
        <Field label={w.title} value={title} onValue={setTitle} maxLength={100} />
      </Form>
    </Dialog>
  );
}
