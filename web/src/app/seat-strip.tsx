import { Link } from '../components/link';
import { runningBattle } from '../protocol/room-state';
import { client } from '../services/client';
import { useStore } from '../services/hooks';
import { paths } from '../services/routes';
import { tableCall } from '../services/table-call';
import { texts } from '../texts/texts';

/**
 * Leads back to the user's table or queue, and says what waits there. The lobby and the rooms do so themselves.
 * A board keeps its place unless a clock is running or someone waits.
 */
export function SeatStrip({ path, desk }: { path: string; desk: boolean }) {
  const state = useStore(client.state);
  const { table, seeking } = state;
  const call = tableCall(state);
  const t = texts();
  if (path === paths.lobby || path.startsWith(paths.room(''))) return null;
  if (table && (call ?? runningBattle(table.room) ?? (!desk && !table.room.battle))) {
    return (
      <div class={call ? 'strip calling' : 'strip'}>
        <strong role="status">{call?.text}</strong>
        <Link to={paths.room(table.room.id)}>{t.returnToTable}</Link>
      </div>
    );
  }
  return (
    seeking && (
      <div class="strip">
        <Link to={paths.lobby}>{t.seeking}</Link>
      </div>
    )
  );
}
