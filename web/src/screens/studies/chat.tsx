import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { onSubmit } from '../../components/on-submit';
import type { StudyLine, User } from '../../protocol/types';
import { account } from '../../services/account';
import { client } from '../../services/client';
import { useEvent, useStore } from '../../services/hooks';
import { tell } from '../../services/toast';
import { words as studyWords } from '../../study/texts';
import { errorText, nameOf } from '../../texts/phrases';
import { words } from './texts';
import * as css from './studies.module.css';

const LONGEST_MESSAGE = 500;
const MOST_LINES = 200;
/** A reader who has scrolled further up than this is left there. */
const FOLLOWS_WITHIN_PX = 40;

const keyOf = ({ at, user, text }: StudyLine) => `${at} ${user.id} ${text}`;

function merged(lines: StudyLine[], more: StudyLine[]): StudyLine[] {
  const unique = new Map([...lines, ...more].map((line) => [keyOf(line), line]));
  return [...unique.values()].sort((one, other) => one.at - other.at).slice(-MOST_LINES);
}

/** The history is read anew after each join. `unread` counts what came while the chat was out of sight. */
export function useChat(study_id: string, joined: unknown, inSight: boolean) {
  const [lines, setLines] = useState<StudyLine[]>([]);
  const [unread, setUnread] = useState(0);
  const blocked = useStore(account)?.blocked ?? [];
  useEvent('study.said', (line) => {
    if (line.study_id !== study_id) return;
    setLines((before) => merged(before, [line]));
    if (!inSight) setUnread((count) => count + 1);
  });
  useLayoutEffect(() => setUnread(0), [inSight]);
  useLayoutEffect(() => {
    client.request('study.chat', { study_id }).then(
      ({ messages }) => setLines((before) => merged(before, messages)),
      () => undefined, // Asked again after the next join.
    );
  }, [joined]);
  return { lines: lines.filter(({ user }) => !blocked.some(({ id }) => id === user.id)), unread };
}

interface Props {
  study_id: string;
  lines: StudyLine[];
  onUser: (user: User) => void;
}

export function Chat({ study_id, lines, onUser }: Props) {
  const [draft, setDraft] = useState('');
  const log = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  const w = words();
  useLayoutEffect(() => {
    if (follows.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines[lines.length - 1]]);

  const noteScroll = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement) => {
    follows.current = scrollHeight - scrollTop - clientHeight < FOLLOWS_WITHIN_PX;
  };
  const send = () => {
    const text = draft.trim();
    if (text === '') return;
    setDraft('');
    follows.current = true;
    client.request('study.say', { study_id, text }).catch((error: unknown) => {
      tell(errorText(error, studyWords().studyErrors));
      setDraft((typedSince) => typedSince || text);
    });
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
        {lines.length === 0 && <p class="hint">{w.noChat}</p>}
        {lines.map((line) => (
          <p key={keyOf(line)}>
            <button class={css.speaker} onClick={() => onUser(line.user)}>
              <bdi>{nameOf(line.user)}</bdi>
            </button>{' '}
            <bdi>{line.text}</bdi>
          </p>
        ))}
      </div>
      <form class="row" data-quick onSubmit={onSubmit(send)}>
        <input
          aria-label={w.chatPrompt}
          placeholder={w.chatPrompt}
          value={draft}
          maxLength={LONGEST_MESSAGE}
          autocomplete="off"
          enterkeyhint="send"
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <button>{w.send}</button>
      </form>
    </>
  );
}
