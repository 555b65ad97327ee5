import type { User } from '../protocol/types';
import { texts } from '../texts/texts';

export function UserName({ user }: { user: User }) {
  return (
    <span class="user-name">
      <bdi>{user.name}</bdi>
      {user.bot && <span class="tag">{texts().bot}</span>}
    </span>
  );
}
