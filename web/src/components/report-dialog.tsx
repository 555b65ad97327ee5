import { useState } from 'preact/hooks';
import type { User } from '../protocol/types';
import { client } from '../services/client';
import { attempt, tell } from '../services/toast';
import { nameOf } from '../texts/phrases';
import { defineTexts } from '../texts/texts';
import { Choice } from './choice';
import { Dialog } from './dialog';
import { Field } from './field';
import { onSubmit } from './on-submit';

const LONGEST_DETAILS = 450;

const words = defineTexts(
  {
    title: (name: string) => `Report ${name}`,
    cause: 'What happened',
    causes: ['Abuse', 'Cheating', 'Spam', 'Other'],
    details: 'Details (optional)',
    withChat: 'The recent chat is sent with the report.',
    send: 'Send report',
    sent: 'Thank you. The admins have your report.',
  },
  {
    title: (name) => `举报 ${name}`,
    cause: '举报原因',
    causes: ['辱骂', '作弊', '广告', '其他'],
    details: '补充说明（可不填）',
    withChat: '最近的聊天记录会一并提交。',
    send: '提交举报',
    sent: '谢谢，举报已交给管理员。',
  },
);

export function ReportDialog({ user, roomId, onClose }: { user: User; roomId?: string; onClose: () => void }) {
  const [cause, setCause] = useState(0);
  const [details, setDetails] = useState('');
  const w = words();
  const send = async () => {
    const reason = [w.causes[cause], details.trim()].filter(Boolean).join(': ');
    await client.request('report.send', { user_id: user.id, reason, room_id: roomId });
    tell(w.sent);
    onClose();
  };
  return (
    <Dialog title={w.title(nameOf(user))} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(() => attempt(send()))}>
        <Choice
          legend={w.cause}
          options={[...w.causes.keys()]}
          chosen={cause}
          label={(index) => w.causes[index] ?? ''}
          onChoose={setCause}
        />
        <Field
          label={w.details}
          value={details}
          onValue={setDetails}
          maxLength={LONGEST_DETAILS}
          hint={roomId === undefined ? undefined : w.withChat}
        />
        <button class="primary">{w.send}</button>
      </form>
    </Dialog>
  );
}
