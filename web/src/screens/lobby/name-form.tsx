import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { client } from '../../app/client';
import { attempt } from '../../app/toast';
import { Avatar } from '../../components/avatar';
import { onSubmit } from '../../components/on-submit';
import type { User } from '../../protocol/types';
import { texts } from '../../texts/texts';

const LONGEST_NAME = 40;

export function NameForm({ user, seated }: { user: User; seated: boolean }) {
  const [draft, setDraft] = useState<string | null>(null);
  const field = useRef<HTMLInputElement>(null);
  const editing = draft !== null;
  const t = texts();

  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [editing]);

  if (!editing) {
    return (
      <section class="card row">
        <Avatar user={user} />
        <p class="summary">
          <span class="hint">{t.playingAs}</span>
          <strong>{user.name}</strong>
        </p>
        {!seated && <button onClick={() => setDraft(user.name)}>{t.changeName}</button>}
      </section>
    );
  }
  const name = draft.trim();
  return (
    <form class="card row bottom" onSubmit={onSubmit(() => attempt(client.rename(name).then(() => setDraft(null))))}>
      <label class="field">
        <span>{t.yourName}</span>
        <input
          ref={field}
          value={draft}
          maxLength={LONGEST_NAME}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
      </label>
      <button class="primary" disabled={name === ''}>
        {t.save}
      </button>
      <button type="button" onClick={() => setDraft(null)}>
        {t.cancel}
      </button>
    </form>
  );
}
