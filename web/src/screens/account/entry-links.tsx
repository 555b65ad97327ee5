import { Link } from '../../components/link';
import { thenTo } from '../../services/onward';
import { paths } from '../../services/routes';
import { words } from './texts';

/** A guest's two ways to an account, which both lead on to `next`. */
export function EntryLinks({ next }: { next: string }) {
  const w = words();
  return (
    <div class="row even">
      <Link to={thenTo(paths.login, next)} class="button">
        {w.logIn}
      </Link>
      <Link to={thenTo(paths.register, next)} class="button primary">
        {w.register}
      </Link>
    </div>
  );
}
