import { Link } from '../../components/link';
import { Card } from '../../components/page';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { puzzlePaths } from './addresses';
import { dueText, words } from './texts';

/** Of one club, or of all the user's. It shows only if there is some. A manager's rows lead to the report. */
export function HomeworkCard({ clubId }: { clubId?: string }) {
  const { value } = useFetched(() => client.request('homework.list', { club_id: clubId }), [clubId]);
  if (!value?.homework.length) return null;
  const w = words();
  return (
    <Card title={w.homework}>
      <ul class="list">
        {value.homework.map(({ set_id, club_id, name, club_name, size, solved, manages, due_at }) => (
          <li key={`${set_id} ${club_id}`}>
            <Link to={manages ? puzzlePaths.report(set_id, club_id) : puzzlePaths.set(set_id)}>
              <span class="summary">
                <strong>
                  <bdi>{name}</bdi>
                </strong>
                <span class="hint">
                  <bdi>{club_name}</bdi>
                  {due_at !== null && ` · ${dueText(due_at)}`}
                </span>
              </span>
              <span class={solved === size ? 'good' : 'hint'}>{manages ? w.report : `${solved ?? 0} / ${size}`}</span>
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}
