import type { User } from '../protocol/types';

const ZODIAC = '鼠牛虎兔龙蛇马羊猴鸡狗猪';

export function Avatar({ user }: { user: User | null }) {
  if (!user) return <span class="avatar vacant" />;
  const index = Number(/^builtin:(\d+)$/.exec(user.avatar)?.[1] ?? 0) % ZODIAC.length;
  return (
    <span class="avatar" aria-hidden="true" style={{ background: `hsl(${index * 30}, 26%, 42%)` }}>
      {ZODIAC.charAt(index)}
    </span>
  );
}
