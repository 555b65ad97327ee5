import { Link } from '../../components/link';
import type { User } from '../../protocol/types';
import { paths } from '../../services/routes';
import { nameOf } from '../../texts/phrases';

export function UserLink({ user }: { user: User }) {
  const name = <bdi>{nameOf(user)}</bdi>;
  if (user.bot) return name;
  return (
    <Link to={paths.user(user.id)} class="admin-user">
      {name}
    </Link>
  );
}
