import type { User } from '../protocol/types';
import { nameOf } from '../texts/phrases';
import { texts } from '../texts/texts';

export function UserName({ user }: { user: User }) {
  return (
    <span class="user-name">
      <bdi>{nameOf(user)}</bdi>
      {user.bot && <span class="tag">{texts().bot}</span>}
      {user.declared_bot && <span class="tag">{texts().declaredBot}</span>}
    </span>
  );
}
