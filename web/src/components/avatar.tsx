import { useState } from 'preact/hooks';
import type { User } from '../protocol/types';

const ZODIAC = '鼠牛虎兔龙蛇马羊猴鸡狗猪';

export function Avatar({ user, large }: { user: Pick<User, 'avatar' | 'bot'> | null; large?: boolean }) {
  const [broken, setBroken] = useState<string | null>(null);
  const kind = large ? 'avatar large' : 'avatar';
  if (!user) return <span class={`${kind} vacant`} />;
  if (/^https?:/.test(user.avatar) && broken !== user.avatar) {
    const url = user.avatar.replace(/^http:/, 'https:');
    return <img class={kind} src={url} alt="" referrerpolicy="no-referrer" onError={() => setBroken(user.avatar)} />;
  }
  const index = Number(/^builtin:(\d+)$/.exec(user.avatar)?.[1] ?? 0) % ZODIAC.length;
  const background = user.bot ? '#44525c' : `hsl(${index * 30}, 26%, 36%)`;
  return (
    <span class={kind} aria-hidden="true" style={{ background }}>
      {user.bot ? '机' : ZODIAC.charAt(index)}
    </span>
  );
}
