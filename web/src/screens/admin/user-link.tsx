import { Link } from '../../components/link';
import type { User } from '../../protocol/types';
import { paths } from '../../services/routes';
import { nameOf } from '../../texts/phrases';
import { words } from './texts';
import * as css from './admin.module.css';

/** Reports and the audit log keep a deleted user's name; where they have none, the server sends this. */
const NO_NAME = '已注销';

export function recordedName(user: User): string {
  return user.deleted && user.name !== NO_NAME ? words().deletedSince(user.name) : nameOf(user);
}

export function UserLink({ user }: { user: User }) {
  const name = <bdi>{recordedName(user)}</bdi>;
  if (user.bot ?? user.deleted) return name;
  return (
    <Link to={paths.user(user.id)} class={css.user}>
      {name}
    </Link>
  );
}
