import { useState } from 'preact/hooks';
import type { User } from '../protocol/types';

/** For `builtin:0` and on. One is dealt to every newcomer, so none may be a word to call a person by. */
const EMBLEMS = '松竹梅兰山海云月风雪星泉';

export function Avatar({ user, large }: { user: Pick<User, 'avatar' | 'bot'> | null; large?: boolean }) {
  const [broken, setBroken] = useState<string | null>(null);
  const kind = large ? 'avatar large' : 'avatar';
  if (!user) return <span class={`${kind} vacant`} />;
  if (/^https?:/.test(user.avatar) && broken !== user.avatar) {
    const url = user.avatar.replace(/^http:/, 'https:');
    return <img class={kind} src={url} alt="" referrerpolicy="no-referrer" onError={() => setBroken(user.avatar)} />;
  }
  const index = Number(/^builtin:(\d+)$/.exec(user.avatar)?.[1] ?? 0) % EMBLEMS.length;
  const background = user.bot ? '#44525c' : `hsl(${index * 30}, 26%, 36%)`;
  return (
    <span class={kind} aria-hidden="true" style={{ background }}>
      {user.bot ? '机' : EMBLEMS.charAt(index)}
    </span>
  );
}
