import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { IconButton } from '../../components/icon';
import { onSubmit } from '../../components/on-submit';
import type { ChatLine } from '../../protocol/room-state';
import { Store } from '../../protocol/store';
import type { Phrase } from '../../protocol/types';
import { account } from '../../services/account';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { useStore } from '../../services/hooks';
import { attempt, tell } from '../../services/toast';
import { errorText, nameOf } from '../../texts/phrases';
import { language } from '../../texts/texts';
import { Glance } from './glance';
import type { Scene } from './scene';
import { words } from './words';
import * as css from './chat.module.css';

const LONGEST_MESSAGE = 500;
/** A reader who has scrolled further up than this is left there. */
const FOLLOWS_WITHIN_PX = 40;
const SMILE = 'M12 3.5a8.5 8.5 0 100 17 8.5 8.5 0 000-17zM8.5 14q3.5 3.5 7 0M9.3 9.5v.6M14.7 9.5v.6';

const phrases = new Store<Phrase[]>([]);

/** A quick phrase is shown in the reader's language. */
export function lineText({ phrase, text }: ChatLine): string {
  return phrases.value.find(({ id }) => id === phrase)?.[language.value] ?? text;
}

/** Readies the chat of a room, and counts the lines that came while it was out of sight. */
export function useUnread(lines: ChatLine[], inSight: boolean): number {
  const { link, user } = useStore(client.state);
  const known = useStore(phrases).length > 0;
  const readUpTo = useRef(lines[lines.length - 1]?.at ?? 0);
  useEffect(() => {
    if (known || link !== 'online') return;
    client.request('chat.phrases', {}).then(
      (reply) => phrases.set(reply.phrases),
      () => undefined, // Asked again after a reconnect.
    );
  }, [link]);
  if (inSight) readUpTo.current = lines[lines.length - 1]?.at ?? 0;
  return lines.filter((line) => line.heardAt && line.at > readUpTo.current && line.user.id !== user?.id).length;
}

/** `onPhrase` is for a chat that covers the board, and should get out of the way. */
export function Chat({ scene, onPhrase }: { scene: Scene; onPhrase?: () => void }) {
  const { state, room, open } = scene;
  const [draft, setDraft] = useState('');
  const [picking, setPicking] = useState(onPhrase !== undefined);
  const blocked = useStore(account)?.blocked ?? [];
  const log = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  const w = words();
  const lines = state.chat.filter(({ user }) => !blocked.some(({ id }) => id === user.id));

  useLayoutEffect(() => {
    if (follows.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [state.chat, picking]);

  const noteScroll = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement) => {
    follows.current = scrollHeight - scrollTop - clientHeight < FOLLOWS_WITHIN_PX;
  };
  const send = () => {
    const text = draft.trim();
    if (text === '') return;
    setDraft('');
    follows.current = true;
    client.request('chat.send', { room_id: room.id, text }).catch((error: unknown) => {
      tell(errorText(error));
      setDraft((typedSince) => typedSince || text);
    });
  };
  const sendPhrase = (phrase: string) => {
    attempt(client.request('chat.send', { room_id: room.id, phrase }));
    setPicking(false);
    onPhrase?.();
  };
  return (
    <>
      <div
        ref={log}
        class={css.log}
        role="log"
        aria-label={w.chat}
        tabIndex={0}
        onScroll={(event) => noteScroll(event.currentTarget)}
      >
        {lines.length === 0 && <p class="empty">{w.noChat}</p>}
        {lines.map((line) => (
          <p key={`${line.at} ${line.user.id} ${line.text}`}>
            <button class={css.speaker} onClick={() => open({ user: line.user })}>
              <bdi>{nameOf(line.user)}</bdi>
            </button>
            {line.channel === 'watchers' && <span class="tag">{w.watcher}</span>} <bdi>{lineText(line)}</bdi>
          </p>
        ))}
      </div>
      {picking && (
        <div class={css.phrases}>
          {phrases.value.map((phrase) => (
            <button key={phrase.id} onClick={() => sendPhrase(phrase.id)}>
              {phrase[language.value]}
            </button>
          ))}
        </div>
      )}
      {/* Next to the field, which is all that a phone keeps in view above its keyboard. */}
      {onPhrase && <Glance scene={scene} />}
      <form class={classNames('row', css.form)} data-quick onSubmit={onSubmit(send)}>
        <IconButton class="quiet" icon={SMILE} label={w.phrases} onClick={() => setPicking(!picking)} />
        <input
          aria-label={w.chatPrompt}
          placeholder={w.chatPrompt}
          value={draft}
          maxLength={LONGEST_MESSAGE}
          autocomplete="off"
          enterkeyhint="send"
          onFocus={() => setPicking(false)}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <button>{w.send}</button>
      </form>
    </>
  );
}
