import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { client } from '../../app/client';
import { tell } from '../../app/toast';
import { onSubmit } from '../../components/on-submit';
import type { ChatLine } from '../../protocol/room-state';
import { errorText } from '../../texts/phrases';
import { texts } from '../../texts/texts';

const LONGEST_MESSAGE = 500;

export function Chat({ roomId, lines }: { roomId: string; lines: ChatLine[] }) {
  const [draft, setDraft] = useState('');
  const log = useRef<HTMLDivElement>(null);
  const t = texts();

  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [lines]);

  const send = () => {
    const text = draft.trim();
    if (text === '') return;
    setDraft('');
    client.request('chat.send', { room_id: roomId, text }).catch((error: unknown) => {
      tell(errorText(error));
      setDraft((typedSince) => typedSince || text);
    });
  };
  return (
    <section class="card chat">
      <h2>{t.chat}</h2>
      <div ref={log} role="log" aria-label={t.chat}>
        {lines.map(({ user, text, channel }, index) => (
          <p key={index}>
            <bdi class="speaker">{user.name}</bdi>
            {channel === 'watchers' && <span class="tag">{t.watcher}</span>} <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      <form class="row" onSubmit={onSubmit(send)}>
        <input
          aria-label={t.chatPrompt}
          placeholder={t.chatPrompt}
          value={draft}
          maxLength={LONGEST_MESSAGE}
          autocomplete="off"
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <button>{t.send}</button>
      </form>
    </section>
  );
}
